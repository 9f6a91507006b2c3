"""`--verify` for every variant of a batch."""

from __future__ import annotations

import argparse
import copy

from glslopt.build.jobs import Outcome
from glslopt.build.programs import Built, Variant
from glslopt.cli.verify import as_diagnostic, check


def verified(results: list[Built], flags: argparse.Namespace) -> tuple[list[Built], int]:
    """A variant that differs from its source fails. The status is 3 if any was inconclusive."""
    checked = [[_verified(variant, flags) for variant in built.variants] for built in results]
    return [
        Built(built.program, [variant for variant, _ in pairs])
        for built, pairs in zip(results, checked, strict=True)
    ], max(status for pairs in checked for _, status in pairs)


def _verified(variant: Variant, flags: argparse.Namespace) -> tuple[Variant, int]:
    if variant.failed:
        return variant, 0
    job, outcome = variant.job, variant.outcome
    flags = copy.copy(flags)
    flags.undefines = job.options["undefines"]
    flags.defines = [
        f"{name}={1 if value is True else value}" for name, value in job.options["defines"].items()
    ]
    original = {file.stage: file.text for file in job.files} if job.is_linked else job.files[0].text
    paths = [file.name for file in job.files] + outcome.included
    verdict = check(original, variant.code, paths, flags, job.options["constants"])
    messages = [*outcome.diagnostics, as_diagnostic(verdict, paths[0])]
    if verdict.outcome == "different":
        outcome = Outcome.failure(job, messages[-1:])
    return variant._replace(outcome=outcome._replace(diagnostics=messages)), verdict.exit_status
