"""`glslopt FILE... -o DIR`, variants, and any run that wants a map, a depfile or a report."""

from __future__ import annotations

import argparse
import os

from glslopt.build.inputs import read_programs
from glslopt.build.jobs import ShaderFile
from glslopt.build.programs import Program, Variation
from glslopt.build.variants import checked_axes
from glslopt.cli.arguments import library_arguments
from glslopt.cli.build_run import BuildRun
from glslopt.cli.files import read_input
from glslopt.cli.messages import report_failure
from glslopt.cli.pipeline_flags import is_many
from glslopt.request import ArgumentError, checked_stage


def main(parser: argparse.ArgumentParser, flags: argparse.Namespace, paths: list[str]) -> int:
    try:
        if flags.output in (None, "-"):
            _check_standard_output(flags, paths)
        if not flags.cache_dir and not is_many(flags, paths):
            flags.no_cache = True
        return BuildRun(flags, _programs(flags, paths), is_many(flags, paths)).run()
    except ArgumentError as error:
        parser.error(str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        report_failure(f"cannot read {error.filename}: {error.strerror}")
        return 2


def _check_standard_output(flags: argparse.Namespace, paths: list[str]) -> None:
    if is_many(flags, paths):
        raise ArgumentError("variants, folders and several files need -o DIR")
    if flags.source_map or flags.depfile:
        raise ArgumentError("--source-map and --depfile need -o")


def _programs(flags: argparse.Namespace, paths: list[str]) -> list[Program]:
    options = library_arguments(flags) | {"preprocess_only": flags.preprocess_only}
    variation = Variation.over(checked_axes(flags.variant), checked_axes(flags.variant_constant))
    if "-" not in paths:
        return read_programs(paths, flags.output or os.devnull, flags.link, options, variation)
    if len(paths) > 1:
        raise ArgumentError("standard input cannot be one of several files")
    text = flags.input if "input" in flags else read_input("-")
    file = ShaderFile("<stdin>", text, checked_stage(flags.stage, ""))
    name = f"shader.{file.stage or 'glsl'}"
    return [Program(name, (file,), (name,), False, options, variation)]
