"""`glslopt FILE`: optimize one shader."""

from __future__ import annotations

import argparse
import sys

from glslopt import CompileError, Result, optimize
from glslopt.cli.arguments import library_arguments, make_optimize_parser
from glslopt.cli.files import is_same_file, read_input, write_output
from glslopt.cli.messages import report, report_failure
from glslopt.request import ArgumentError


def main(argv: list[str]) -> int:
    parser = make_optimize_parser()
    flags = parser.parse_args(argv)
    try:
        source = read_input(flags.file)
    except OSError as error:
        report_failure(f"cannot read {flags.file}: {error.strerror}")
        return 2
    try:
        result = _optimize(source, flags)
        status = _verify(source, result, flags) if flags.verify else 0
    except CompileError as error:
        report(error.diagnostics, {}, flags.diagnostics)
        return 1
    except ArgumentError as error:
        parser.error(str(error))
    report(result.diagnostics + result.remarks, result.stats, flags.diagnostics)
    if status == 1:
        return status
    output = flags.output or "-"
    if any(is_same_file(output, path) for path in [flags.file, *result.included]):
        parser.error(f"the output would overwrite the input {output}")
    try:
        write_output(output, _formatted(result.code, flags))
    except BrokenPipeError:
        raise
    except OSError as error:
        report_failure(f"cannot write {flags.output or 'the output'}: {error.strerror}")
        return 1
    return status


def _optimize(source: str, flags: argparse.Namespace) -> Result:
    return optimize(
        source,
        filename="<stdin>" if flags.file == "-" else flags.file,
        preprocess_only=flags.preprocess_only,
        explain=flags.explain,
        stats=flags.stats,
        **library_arguments(flags),
    )


def _verify(source: str, result: Result, flags: argparse.Namespace) -> int:
    from glslopt.cli.verify import as_diagnostic, check

    verdict = check(source, result.code, [flags.file, *result.included], flags)
    result.diagnostics.append(as_diagnostic(verdict, flags.file))
    return verdict.exit_status


def _formatted(code: str, flags: argparse.Namespace) -> str:
    if flags.format == "glsl":
        # Only a prompt needs the newline that minified text ends without.
        is_on_screen = flags.output in (None, "-") and sys.stdout.isatty()
        return code + "\n" if is_on_screen and not code.endswith("\n") else code
    from glslopt.cli.formats import embed

    return embed(code, flags.format, "shader" if flags.file == "-" else flags.file)
