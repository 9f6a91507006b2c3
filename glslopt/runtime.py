"""Interpreter settings that glslopt changes while it works, and puts back afterwards.

They belong to the whole process, so each has a count of the calls that now depend on it.
"""

from __future__ import annotations

import gc
import sys
from _thread import allocate_lock
from collections.abc import Callable
from typing import Final, TypeVar

_T = TypeVar("_T")

_LOCK: Final = allocate_lock()
# Within these bounds the walks fit the stack of any thread, and the usual recursion limit.
_SHALLOW_DEPTH: Final = 100
_FEW_TOKENS: Final = 20_000
_STACK_BYTES: Final = 256 << 20  # address space only, until it is touched
_RECURSION_LIMIT: Final = 400_000


class _CollectorPause:
    """Trees are young and large: the collector would scan them again and again for nothing."""

    def __init__(self) -> None:
        self._users = 0
        self._was_enabled = False

    def __enter__(self) -> None:
        with _LOCK:
            if self._users == 0:
                self._was_enabled = gc.isenabled()
                gc.disable()
            self._users += 1

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        with _LOCK:
            self._users -= 1
            if self._users == 0 and self._was_enabled:
                gc.enable()
            is_starved = self._users > 0 and self._was_enabled and gc.get_count()[0] > 1_000_000
        # Calls that overlap without a gap would otherwise never let the collector run.
        if is_starved:
            gc.collect()


class _RaisedRecursionLimit:
    def __init__(self) -> None:
        self._users = 0
        self._usual = 0

    def __enter__(self) -> None:
        with _LOCK:
            if self._users == 0:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._usual, _RECURSION_LIMIT))
            self._users += 1

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        with _LOCK:
            self._users -= 1
            if self._users == 0:
                sys.setrecursionlimit(self._usual)


collector_pause: Final = _CollectorPause()
_raised_recursion_limit: Final = _RaisedRecursionLimit()


def with_enough_stack(work: Callable[[], _T], depth: int, tokens: int) -> _T:
    """Run tree walks for a source of this depth and size. `work` may be started twice.

    Compiled code overflows its stack without an exception, so size alone must tell when call
    chains and inlining might go deep.
    """
    if depth <= _SHALLOW_DEPTH and tokens <= _FEW_TOKENS:
        try:
            return work()
        except RecursionError:
            pass
    return _on_large_stack(work)


def _on_large_stack(work: Callable[[], _T]) -> _T:
    import threading

    results: list[_T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            with _raised_recursion_limit:
                results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, name="glslopt", daemon=True)
    with _LOCK:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    thread.join()
    if errors:
        raise errors[0]
    return results[0]
