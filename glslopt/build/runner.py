"""From jobs to outcomes, doing each piece of work once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from glslopt.build.cache import Cache, key_of
from glslopt.build.jobs import Job, Outcome, fingerprint, is_shareable, run_job
from glslopt.build.workers import Lost, Workers

Progress = Callable[[int, int], None]  # given how many jobs are done, and of how many


class Run:
    """Takes what the cache has, then optimizes one job of each group with equal tokens."""

    def __init__(
        self, jobs: list[Job], workers: Workers, cache: Cache | None, progress: Progress | None
    ) -> None:
        self._jobs = jobs
        self._workers = workers
        self._cache = cache
        self._progress = progress
        self._keys = [key_of(job) for job in jobs] if cache else []
        self._outcomes: dict[int, Outcome] = {}
        self.cached = 0  # how many jobs the cache answered

    def outcomes(self) -> list[Outcome]:
        if self._cache is not None:
            for number, key in enumerate(self._keys):
                outcome = self._cache.load(key)
                if outcome is not None:
                    self._outcomes[number] = outcome
            self.cached = len(self._outcomes)
        self._optimize(self._groups())
        self._optimize({number: [] for number in self._unfinished()})
        return [self._outcomes[number] for number in range(len(self._jobs))]

    def _unfinished(self) -> dict[int, Job]:
        return {n: job for n, job in enumerate(self._jobs) if n not in self._outcomes}

    def _groups(self) -> dict[int, list[int]]:
        """The first job of each group, with the others that preprocess as it does."""
        jobs = self._unfinished()
        counts = Counter(job.files for job in jobs.values())
        variants = {number: job for number, job in jobs.items() if counts[job.files] > 1}
        prints = dict(self._workers.run(fingerprint, variants))
        groups: dict[object, list[int]] = {}
        for number in jobs:
            found = prints.get(number)
            groups.setdefault(found if isinstance(found, str) else number, []).append(number)
        return {first: others for first, *others in groups.values()}

    def _optimize(self, groups: dict[int, list[int]]) -> None:
        for number, outcome in self._workers.run(run_job, {n: self._jobs[n] for n in groups}):
            job = self._jobs[number]
            if isinstance(outcome, Lost):
                outcome = Outcome.failure(job, f"could not be built: {outcome.reason}")
            others = groups[number] if groups[number] and is_shareable(job, outcome) else []
            for each in number, *others:
                self._outcomes[each] = outcome
                if self._cache is not None and outcome.outputs:
                    self._cache.store(self._keys[each], outcome)
            if self._progress is not None:
                self._progress(len(self._outcomes), len(self._jobs))
