"""`glslopt FILE`: optimize one shader."""

from __future__ import annotations

import argparse
import sys

from glslopt import CompileError, Result, optimize
from glslopt.cli.arguments import library_arguments, make_optimize_parser
from glslopt.cli.files import is_same_file, read_input, write_output
from glslopt.cli.messages import report, report_failure
from glslopt.cli.pipeline_flags import needs_pipeline
from glslopt.request import ArgumentError


def main(argv: list[str]) -> int:
    parser = make_optimize_parser()
    flags = parser.parse_args(argv)
    if flags.verify and flags.rename_interface:
        parser.error("--verify matches inputs by name, so it cannot follow --rename-interface")
    if flags.link or flags.reflect or flags.rename_interface or needs_pipeline(flags):
        return _build(parser, flags)
    [flags.file] = flags.files
    try:
        source = read_input(flags.file)
    except OSError as error:
        report_failure(f"cannot read {flags.file}: {error.strerror}")
        return 2
    try:
        if flags.output not in (None, "-") and _has_sections(source, flags):
            flags.input = source  # standard input can be read only once
            return _build(parser, flags)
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
        write_output(output, _formatted(result, flags))
    except BrokenPipeError:
        raise
    except OSError as error:
        report_failure(f"cannot write {flags.output or 'the output'}: {error.strerror}")
        return 1
    return status


def _build(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> int:
    """For anything that reads or writes more than one file."""
    from glslopt.cli import batch

    return batch.main(parser, flags, flags.files)


def _has_sections(source: str, flags: argparse.Namespace) -> bool:
    if "MSP" not in source or flags.stage:
        return False
    from glslopt.program.sections import split_sections
    from glslopt.syntax.source import Source

    return bool(split_sections(Source(flags.file, source)))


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


def _formatted(result: Result, flags: argparse.Namespace) -> str:
    code = result.code
    if flags.format == "glsl":
        # Only a prompt needs the newline that minified text ends without.
        is_on_screen = flags.output in (None, "-") and sys.stdout.isatty()
        return code + "\n" if is_on_screen and not code.endswith("\n") else code
    from glslopt.cli.formats import by_path, embed

    stages = {stage: each.code for stage, each in result.stages.items()}
    return embed(
        by_path(stages or code, "shader" if flags.file == "-" else flags.file), flags.format
    )
