"""Runs a function over jobs: here, in local processes, or on the caller's executor."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar

from glslopt.build.cache import build_id
from glslopt.build.jobs import Job

if TYPE_CHECKING:
    from concurrent.futures import Executor

_T = TypeVar("_T")
_Chunk = dict[int, Job]

_MAX_CHUNK: Final = 16  # jobs sent together: enough to hide the cost of sending them
_CHUNKS_PER_WORKER: Final = 8  # so that workers finish at about the same time


class Lost(NamedTuple):
    """In place of the result of a job that could not be run."""

    reason: str


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """With no executor, and `count` above 1, it starts processes of its own when there is work."""

    def __init__(self, executor: Executor | None = None, count: int = 1) -> None:
        self._executor = executor
        self._count = count if executor is None else usable_cores()
        self._pool: Executor | None = None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def run(self, work: Callable[[Job], _T], jobs: _Chunk) -> Iterator[tuple[int, _T | Lost]]:
        """Each job's number with its result, as they finish."""
        if self._executor is None and min(self._count, len(jobs)) <= 1:
            for number, job in jobs.items():
                yield number, _attempt(work, job)
            return
        items = list(jobs.items())
        size = max(1, min(_MAX_CHUNK, len(items) // (self._count * _CHUNKS_PER_WORKER)))
        chunks = [dict(items[start : start + size]) for start in range(0, len(items), size)]
        while chunks:
            orphans: list[_Chunk] = []
            yield from self._run_chunks(work, chunks, orphans)
            orphans.sort(key=min)
            chunks = orphans[self._count :]
            # The earliest were running when a worker died. Alone, only a deadly job kills again.
            for number, job in [item for each in orphans[: self._count] for item in each.items()]:
                again: list[_Chunk] = []
                yield from self._run_chunks(work, [{number: job}], again)
                if again:
                    yield number, Lost("its worker process died, perhaps for lack of memory")

    def _run_chunks(
        self, work: Callable[[Job], _T], chunks: list[_Chunk], orphans: list[_Chunk]
    ) -> Iterator[tuple[int, _T | Lost]]:
        """Chunks that a broken pool of our own did not finish go to `orphans`."""
        from concurrent.futures import BrokenExecutor, Future, as_completed

        executor = self._executor or self._own_pool(len(chunks))
        futures: dict[Future[list[_T | Lost]], _Chunk] = {}
        try:
            for chunk in chunks:
                try:
                    future = executor.submit(_run_chunk, work, list(chunk.values()), build_id())
                except BrokenExecutor as error:
                    future = Future()
                    future.set_exception(error)
                futures[future] = chunk
            for future in as_completed(futures):
                chunk = futures.pop(future)
                try:
                    results = future.result()
                except Exception as error:
                    if self._executor is None:
                        orphans.append(chunk)
                        continue
                    results = [Lost(f"the executor failed: {error!r}")] * len(chunk)
                yield from zip(chunk, results, strict=True)
        finally:
            for future in futures if self._executor else ():
                future.cancel()
        if orphans:
            self.close()

    def _own_pool(self, chunk_count: int) -> Executor:
        from concurrent.futures import ProcessPoolExecutor

        if self._pool is None:
            count = min(self._count, max(chunk_count, usable_cores()))
            self._pool = ProcessPoolExecutor(count, initializer=_start_worker)
        return self._pool


def _run_chunk(work: Callable[[Job], _T], jobs: list[Job], build: str) -> list[_T | Lost]:
    if build != build_id():  # its results would be cached as ours
        return [Lost("the worker has another build of glslopt")] * len(jobs)
    return [_attempt(work, job) for job in jobs]


def _attempt(work: Callable[[Job], _T], job: Job) -> _T | Lost:
    try:
        return work(job)
    except Exception as error:
        return Lost(f"a fault in glslopt: {error!r}")


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive its parent."""
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        if parent is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
