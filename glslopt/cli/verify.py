"""`glslopt verify ORIGINAL OPTIMIZED`, and the check behind `--verify`."""

from __future__ import annotations

import argparse
from typing import Any

from glslopt import CompileError, Diagnostic
from glslopt.cli.arguments import (
    add_shader_flags,
    add_verify_flags,
    library_arguments,
    make_parser,
)
from glslopt.cli.files import is_same_file, read_input, write_output
from glslopt.cli.messages import printable, report, report_failure
from glslopt.request import ArgumentError, stage_of
from glslopt.verify.api import Sources, verify
from glslopt.verify.verdict import Verdict

_SEVERITIES = {"equal": "remark", "different": "error", "inconclusive": "warning"}


def main(argv: list[str]) -> int:
    parser = make_parser(
        "glslopt verify",
        "Run two shaders on the same inputs, on a real driver, and compare their results. "
        "On a difference, the optimizer's flags serve to find the pass that causes it.",
        "Exit status: 0 if equal, 1 if different, 2 for bad usage or a bad original, "
        "3 if inconclusive.",
    )
    parser.usage = "glslopt verify [options] ORIGINAL OPTIMIZED [ORIGINAL OPTIMIZED ...]"
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="one pair, or one for each stage of a linked program",
    )
    add_shader_flags(parser)
    add_verify_flags(parser)
    flags = parser.parse_args(argv)
    if len(flags.files) % 2 or flags.files.count("-") > 1:
        parser.error("give each original with its optimized form; only one file can be -")
    try:
        sources = [read_input(path) for path in flags.files]
    except OSError as error:
        report_failure(f"cannot read {error.filename}: {error.strerror}")
        return 2
    original: Sources = sources[0]
    optimized: Sources = sources[1]
    if len(sources) > 2:
        stages = [stage_of(path) for path in flags.files[::2]]
        if "" in stages or len(set(stages)) < len(stages):
            parser.error("the names of linked originals must tell their stages, one file for each")
        original = dict(zip(stages, sources[::2], strict=True))
        optimized = dict(zip(stages, sources[1::2], strict=True))
    try:
        verdict = check(original, optimized, flags.files, flags)
    except CompileError as error:
        report(error.diagnostics, {}, "text")
        return 2
    except ArgumentError as error:
        parser.error(str(error))
    print("\n".join(map(printable, str(verdict).splitlines())))
    return verdict.exit_status


def check(
    original: Sources,
    optimized: Sources,
    paths: list[str],
    flags: argparse.Namespace,
    constants: dict[str, Any] | None = None,
) -> Verdict:
    """Verify as the flags say, and write the picture. `paths` are the inputs, original first."""
    if flags.diff_image and any(is_same_file(flags.diff_image, path) for path in paths):
        raise ArgumentError(f"the picture would overwrite the input {flags.diff_image}")
    if not all("=" in each for each in flags.uniforms):
        raise ArgumentError("--uniform takes NAME=VALUE")
    options = library_arguments(flags)
    options["constants"] |= constants or {}
    arguments: dict[str, Any] = {
        name: options.pop(name) for name in ("stage", "defines", "undefines", "include_dirs")
    }
    for name in ("tolerance", "seed", "rounds", "timeout"):
        if getattr(flags, name) is not None:
            arguments[name] = getattr(flags, name)
    verdict = verify(
        original,
        optimized,
        filename=_name(paths[0]),
        uniforms=dict(each.split("=", 1) for each in flags.uniforms),
        optimize_options=options,
        **arguments,
    )
    if flags.diff_image and verdict.image is not None:
        try:
            write_output(flags.diff_image, verdict.image)
        except OSError as error:
            report_failure(f"cannot write {flags.diff_image}: {error.strerror}")
    return verdict


def as_diagnostic(verdict: Verdict, path: str) -> Diagnostic:
    message, *notes = str(verdict).splitlines()
    severity = _SEVERITIES[verdict.outcome]
    return Diagnostic(_name(path), 1, 1, f"verify: {message}", severity, notes=tuple(notes))


def _name(path: str) -> str:
    return "<stdin>" if path == "-" else path
