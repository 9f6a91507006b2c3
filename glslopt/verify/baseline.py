"""The original's results, and the judging of other shaders against them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

from glslopt.diagnostics import CompileError
from glslopt.syntax.preprocessor.unit import Environment
from glslopt.verify import compare
from glslopt.verify.driver import SHARED_DRIVER, Driver
from glslopt.verify.image import side_by_side
from glslopt.verify.job import Array, Job, Results, Trial
from glslopt.verify.pins import pinned_values
from glslopt.verify.program import Program
from glslopt.verify.sources import GUESSED_VERSIONS, at_full_precision, stated_version
from glslopt.verify.verdict import (
    DEFAULT_TIMEOUT,
    DEFAULT_TOLERANCE,
    CannotRun,
    Rejected,
    Verdict,
)

_NUDGES: Final = (1, -1, 2, -2, 3, -3)
# A sample is unstable if a nudge of the inputs moves it by this much of the tolerance.
_UNSTABLE: Final = 0.25
# How much more than the original the optimized shader may lose to mediump and lowp.
_PRECISION_SLACK: Final = 4.0

Programs = list[dict[str, str]]


@dataclass
class Settings:
    uniforms: Mapping[str, object] = field(default_factory=dict)
    tolerance: float = DEFAULT_TOLERANCE
    seed: int = 0
    rounds: int = 8
    timeout: float = DEFAULT_TIMEOUT
    environment: Environment = field(default_factory=Environment)
    filename: str = "<source>"
    size: int = 32
    driver: Driver = SHARED_DRIVER
    constants: Mapping[str, object] = field(default_factory=dict)


class Baseline:
    """Runs the original once. Raises CannotRun, CompileError, or ValueError for a bad pin."""

    def __init__(self, stages: Mapping[str, str], settings: Settings) -> None:
        self.settings = settings
        is_stated = all(stated_version(source) for source in stages.values())
        refusals: list[Exception] = []
        versions = (
            [settings.environment.version] if settings.environment.version else GUESSED_VERSIONS
        )
        for version in [""] if is_stated else versions:
            try:
                self.program = Program(
                    stages,
                    version,
                    settings.driver,
                    settings.environment,
                    settings.filename,
                    settings.constants,
                )
                uniforms = {**settings.uniforms, **self.program.baked}
                self.pins = pinned_values(uniforms, self.program.interface)
                self.original = self.program.runnable(stages, is_original=True)
                self.results = self._run(self.original)
            except (CompileError, Rejected) as error:
                refusals.append(error)
            else:
                return
        raise next((each for each in refusals if isinstance(each, Rejected)), refusals[-1])

    def _run(self, programs: Programs, nudges: tuple[int, ...] = (0,)) -> Results:
        settings, interface = self.settings, self.program.interface
        trials = [Trial(round, nudge) for round in range(settings.rounds) for nudge in nudges]
        job = Job(programs, interface, trials, settings.seed, self.pins, settings.size)
        return settings.driver.run(job, settings.timeout)

    def _errors(self, expected: Results, found: Results) -> compare.Errors:
        return compare.errors(expected, found, self.settings.tolerance)

    def judge(self, stages: Mapping[str, str]) -> Verdict:
        seed = self.settings.seed
        try:
            programs = self.program.runnable(stages, is_original=False)
            results = self._run(programs)
        except (CannotRun, CompileError) as error:
            message = f"the driver runs the original, but not the optimized shader: {error}"
            return Verdict("different", message, seed)
        try:
            verdict = self._verdict(results)
            if verdict.outcome == "different" and self._is_only_rounding(programs, results):
                message = "the results agree in highp, and lose no more to mediump than before"
                return Verdict("equal", message, seed)
        except CannotRun as error:
            return Verdict("inconclusive", f"a run to explain a difference failed: {error}", seed)
        return verdict

    def _verdict(self, results: Results) -> Verdict:
        seed = self.settings.seed
        errors = self._errors(self.results, results)
        excused = compare.count_different(errors)
        unstable = self._unstable if excused else None
        if unstable is not None:
            errors = {name: np.where(unstable[name], 0, each) for name, each in errors.items()}
        if compare.count_different(errors):
            found = compare.largest_difference(self.results, results, errors)
            before, after = (each[found.output].values for each in (self.results, results))
            at = found.round
            image = side_by_side(before[at], after[at], errors[found.output][at])
            return Verdict("different", str(found), seed, found, image=image)
        if not compare.varies(self.results, unstable):
            reason = "rounding alone changes every" if excused else "no input changed any"
            return Verdict("inconclusive", f"{reason} output of the original", seed)
        written = [name for name, output in self.results.items() if output.written.any()]
        message = f"{_summary(written)} agree over {self.settings.rounds} rounds"
        if excused:
            message += f", but for {excused} samples that rounding alone changes in the original"
        return Verdict("equal", message, seed)

    @cached_property
    def _unstable(self) -> dict[str, Array]:
        return self._unstable_samples(self.original, self.results)

    def _unstable_samples(self, programs: Programs, results: Results) -> dict[str, Array]:
        """Where a threshold or a hash magnifies rounding, so that no two compilers need agree."""
        nudged = self._run(programs, _NUDGES)
        moves = [
            self._errors(results, compare.every(nudged, start, len(_NUDGES)))
            for start in range(len(_NUDGES))
        ]
        return {name: np.any([each[name] > _UNSTABLE for each in moves], 0) for name in results}

    def _is_only_rounding(self, programs: Programs, results: Results) -> bool:
        """A driver with 16-bit floats may round each mediump operation, or not, as it likes."""
        promoted = _promoted(self.original)
        if promoted == self.original:
            return False
        try:
            exact, exact_after = self._run(promoted), self._run(_promoted(programs))
        except Rejected:
            return False
        lost_before = self._errors(exact, self.results)
        lost_after = self._errors(exact, results)
        for name, lost in lost_after.items():
            # Capped, so that a few wild samples count as samples and not by their size.
            before, after = (np.minimum(each, 100).mean() for each in (lost_before[name], lost))
            if after > _PRECISION_SLACK * before + 1:
                return False
        errors = self._errors(exact, exact_after)
        if compare.count_different(errors):
            unstable = self._unstable_samples(promoted, exact)
            errors = {name: each[~unstable[name]] for name, each in errors.items()}
        return compare.varies(exact) and not compare.count_different(errors)


def _promoted(programs: Programs) -> Programs:
    return [{stage: at_full_precision(text) for stage, text in each.items()} for each in programs]


def _summary(names: list[str]) -> str:
    names = [name for name in names if name != "discard"] or ["discards"]
    more = f" and {len(names) - 4} more" if len(names) > 4 else ""
    return f"the values of {', '.join(names[:4])}{more}"
