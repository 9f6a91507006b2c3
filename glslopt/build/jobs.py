"""One shader or program in one setting. A job holds all that it reads, so it can run anywhere."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from glslopt.api import link, make_request, optimize
from glslopt.build.includes import Includes
from glslopt.build.source_map import encode_mappings, spans_of
from glslopt.compiler import ONLY_PRUNED
from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.request import ArgumentError, checked_std, make_environment
from glslopt.result import LinkResult, Result
from glslopt.runtime import collector_pause
from glslopt.syntax.preprocessor.configurations import read_configurations
from glslopt.syntax.preprocessor.limits import Inseparable
from glslopt.syntax.preprocessor.unit import Environment, Unit


class ShaderFile(NamedTuple):
    name: str
    text: str
    stage: str  # empty if unknown


class Extras(NamedTuple):
    """What is wanted of a job besides plain code."""

    source_map: bool = False
    line_directives: bool = False
    reflection: bool = False


class Job(NamedTuple):
    files: tuple[ShaderFile, ...]
    is_linked: bool
    options: dict[str, Any]
    includes: Includes
    extras: Extras


class Output(NamedTuple):
    code: str
    sources: list[str]  # with `mappings`, for a source map
    mappings: str


class Outcome(NamedTuple):
    """A job's result as plain data. With no `outputs`, it failed."""

    outputs: dict[str, Output]  # by stage, or under "glsl" if that is unknown
    is_program: bool  # linked, or a multi-stage file
    diagnostics: list[Diagnostic]
    remarks: list[Diagnostic]
    stats: dict[str, tuple[int, int]]
    included: list[str]
    interface_names: dict[str, str]
    reflection: dict[str, Any] | None

    @staticmethod
    def failure(job: Job, why: str | list[Diagnostic]) -> Outcome:
        errors = [Diagnostic(job.files[0].name, 1, 1, why)] if isinstance(why, str) else why
        return Outcome({}, False, errors, [], {}, list(job.includes.texts()), {}, None)

    @staticmethod
    def from_json(fields: list[Any]) -> Outcome:
        outputs, is_program, diagnostics, remarks, stats, *rest = fields
        return Outcome(
            {stage: Output(*output) for stage, output in outputs.items()},
            is_program,
            [_diagnostic(each) for each in diagnostics],
            [_diagnostic(each) for each in remarks],
            {name: (before, after) for name, (before, after) in stats.items()},
            *rest,
        )


def _diagnostic(fields: list[Any]) -> Diagnostic:
    diagnostic = Diagnostic(*fields)
    return diagnostic._replace(notes=tuple(diagnostic.notes))


def check_options(options: Mapping[str, Any]) -> None:
    """Raises what `optimize` would for a bad argument, before any work is sent away."""
    defaults = optimize.__kwdefaults__ or {}
    for name in options.keys() - defaults.keys():
        raise TypeError(f"there is no option {name!r}")
    make_request({**defaults, **options})


def environment_of(options: Mapping[str, Any]) -> Environment:
    environment = make_environment(
        options.get("defines"),
        options.get("undefines", ()),
        options.get("keep_defines", ()),
        options.get("include_dirs"),
    )
    environment.version = checked_std(options.get("std"))
    return environment


def _carried_options(job: Job) -> dict[str, Any]:
    options = {**job.options, "include": job.includes}
    options.pop("stage", None)
    if not job.includes.needs_folders():
        options["include_dirs"] = None
    return options


def run_job(job: Job) -> Outcome:
    first, options = job.files[0], _carried_options(job)
    names = {file.stage: file.name for file in job.files}
    result: Result | LinkResult
    try:
        if job.is_linked:
            result = link({file.stage: file.text for file in job.files}, filenames=names, **options)
        else:
            result = optimize(first.text, stage=first.stage or None, filename=first.name, **options)
    except CompileError as error:
        return Outcome.failure(job, error.diagnostics)
    except ArgumentError as error:
        return Outcome.failure(job, str(error))
    stages = result.stages
    if isinstance(result, Result) and not stages:
        stages = {first.stage or "glsl": result}
    return Outcome(
        {s: _output(each, names.get(s, first.name), job.extras) for s, each in stages.items()},
        bool(result.stages),
        result.diagnostics,
        result.remarks,
        result.stats,
        result.included,
        result.interface_names,
        result.reflection if job.extras.reflection else None,
    )


def _output(result: Result, filename: str, extras: Extras) -> Output:
    if not extras.source_map and not extras.line_directives:
        return Output(result.code, [], "")
    spans, sources = spans_of(result.pieces, filename)
    if extras.line_directives and any(piece.stream for piece in result.pieces):
        from glslopt.build.line_directives import with_line_directives

        spans = with_line_directives(spans, sources)
    return Output("".join([text for text, _ in spans]), sources, encode_mappings(spans))


def fingerprint(job: Job) -> str | None:
    """Equal for jobs that differ only in macros, and preprocess to the same tokens."""
    options = _carried_options(job)
    environment = environment_of(options)
    environment.include = job.includes
    others = {name: each for name, each in job.options.items() if not name.endswith("defines")}
    others.pop("undefines", None)
    parts = [repr((others, environment.keep_defines, job.is_linked, job.extras))]
    for file in job.files:
        try:
            with collector_pause:
                unit = Unit(file.text, file.name, environment)
                configurations = read_configurations(unit)
        except (CompileError, Inseparable):
            return None
        parts.append(repr((file.name, file.stage, list(unit.included), unit.licences)))
        for each in configurations:
            stream = each.stream
            # The stages of a multi-stage file each have macros of their own.
            if each.errors or any("MSP" in text for _, text in stream.directives):
                return None
            facts = stream.directives, sorted(stream.open_macros), stream.assumes_es
            parts += [repr((each.tests, each.answers, facts)), "\n".join(stream.texts)]
            if job.extras.source_map or job.extras.line_directives:
                origins = [(o.numbering.source.name, o.part, o.token) for o in stream.origins]
                parts.append(repr((stream.origin_starts, origins)))
    return digest(parts)


def is_shareable(job: Job, outcome: Outcome) -> bool:
    """Does the outcome depend on nothing but the fingerprint?

    Where optimizing was given up, or minifying gained nothing, the output is the source's own
    text with its macros.
    """
    if not outcome.outputs or any(ONLY_PRUNED in each.message for each in outcome.diagnostics):
        return False
    sizes = {file.stage: len(file.text.removeprefix("\ufeff")) for file in job.files}
    return not job.options.get("minify") or all(
        len(output.code) < sizes.get(stage, len(job.files[0].text) - 1)
        for stage, output in outcome.outputs.items()
    )


def digest(parts: list[str]) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass")
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()
