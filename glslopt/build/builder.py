"""Turns programs into jobs, and their outcomes into built programs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from glslopt.build.cache import Cache
from glslopt.build.includes import Includes, may_include
from glslopt.build.jobs import Extras, Job, Outcome, check_options, environment_of
from glslopt.build.programs import Built, Program, Variant
from glslopt.build.runner import Progress, Run
from glslopt.build.variants import constants_among, options_for
from glslopt.build.workers import Workers
from glslopt.request import checked_defines


class Builder:
    def __init__(self, workers: Workers, cache_dir: str | None, extras: Extras) -> None:
        self._workers = workers
        self._cache = None if cache_dir is None else Cache(cache_dir)
        self._extras = extras
        self.options: dict[str, Any] = {}  # for all programs, over their own
        self.progress: Progress | None = None
        self.interface_names: dict[str, str] | None = None  # one map for all programs, extended
        self.cached = 0  # how many settings the cache answered

    def build(self, programs: list[Program]) -> list[Built]:
        jobs: list[list[Job]] = []
        given: dict[str, Any] | None = None
        for program in programs:
            if program.options is not given:  # most programs share theirs
                given, options = program.options, _plain_options(program.options | self.options)
                check_options(options)
            jobs.append(_jobs_of(program, options, self._extras))
        try:
            outcomes = iter(self._run_with_one_map([job for own in jobs for job in own]))
        finally:
            self._workers.close()
        return [
            Built(program, list(map(Variant, program.variation.settings, own, outcomes)))
            for program, own in zip(programs, jobs, strict=True)
        ]

    def _run_with_one_map(self, jobs: list[Job]) -> list[Outcome]:
        """Jobs that run at once would give one new name to two things.

        So those that bring new names extend the map in turn, and then all run with the whole map.
        """
        outcomes = self._run(jobs, self.progress)
        names = self.interface_names
        if names is None:
            return outcomes
        known = len(names)
        # No new name may be one that stays in another shader, such as an output called `C`.
        texts = [output.code for each in outcomes for output in each.outputs.values()]
        sources = [text for job in jobs for text in _texts_of(job)]
        staying = _short_words(texts) & _short_words(sources)
        staying -= {name for each in outcomes for name in each.interface_names}
        for job, outcome in zip(jobs, outcomes, strict=True):
            if not outcome.interface_names.keys() <= names.keys():
                kept = sorted({*job.options.get("keep_names", ()), *staying})
                careful = job._replace(options=job.options | {"keep_names": kept})
                names.update(self._run([careful], None)[0].interface_names)
        return outcomes if len(names) == known else self._run(jobs, self.progress)

    def _run(self, jobs: list[Job], progress: Progress | None) -> list[Outcome]:
        if self.interface_names is not None:
            renaming = {"rename_interface": dict(sorted(self.interface_names.items()))}
            jobs = [job._replace(options=job.options | renaming) for job in jobs]
        run = Run(jobs, self._workers, self._cache, progress)
        outcomes = run.outcomes()
        self.cached = run.cached
        return outcomes


def _texts_of(job: Job) -> list[str]:
    return [*job.includes.texts().values(), *[file.text for file in job.files]]


def _short_words(texts: list[str]) -> set[str]:
    return {word for text in set(texts) for word in re.findall(r"\b[A-Za-z]\w?\b", text, re.ASCII)}


def _jobs_of(program: Program, options: dict[str, Any], extras: Extras) -> list[Job]:
    """One for each setting."""
    includes = Includes()
    including = [file for file in program.files if may_include(file.text)]

    def gather(settled: dict[str, Any]) -> bool:
        environment = environment_of(settled)
        environment.include = program.options.get("include")
        return any([includes.gather(file.name, file.text, environment) for file in including])

    has_computed_include = bool(including) and gather(options)
    settings, constants = program.variation
    if settings[0]:
        texts = [*includes.texts().values(), *[file.text for file in program.files]]
        constants = constants | constants_among(settings[0], texts)
    jobs = []
    for setting in settings:
        settled = options_for(setting, constants, options)
        if has_computed_include:
            gather(settled)
        elif setting:
            checked_defines(settled["defines"])
        jobs.append(Job(program.files, program.is_linked, settled, includes, extras))
    return jobs


def _plain_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options as built-in types, which can be sent to a worker and whose repr says all."""
    return {name: _plain(value) for name, value in options.items() if name != "include"}


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        return [_plain(each) for each in items]
    return value
