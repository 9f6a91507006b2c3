"""The flags for variants, batches and build systems. Every run imports this, so it stays light."""

from __future__ import annotations

import argparse
import os


def add_variant_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("variants")
    for flag, metavar, text in (
        (
            "--variant",
            "NAME[=A,B]",
            "build once for each value; a bare name is undefined or defined",
        ),
        ("--variant-constant", "NAME=A,B", "the same, where NAME is surely a constant to bake"),
    ):
        group.add_argument(flag, metavar=metavar, help=text, action="append", default=[])


def add_pipeline_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("batches and build systems")
    group.add_argument("-j", "--jobs", type=int, metavar="N", help="processes to use (all cores)")
    for flag, metavar, text in (
        ("--cache-dir", "DIR", "keep results here, to use them again"),
        ("--depfile", "PATH", "list the files read, for Make, Ninja or CMake"),
        ("--report", "PATH", "describe the build in an HTML page"),
    ):
        group.add_argument(flag, metavar=metavar, help=text)
    for flag, text in (
        ("--no-cache", "neither read nor write the cache"),
        ("--source-map", "write a Source Map v3 beside each output"),
        ("--line-directives", "add #line, so that a driver reports the source's lines"),
    ):
        group.add_argument(flag, action="store_true", help=text)


def is_many(flags: argparse.Namespace, paths: list[str]) -> bool:
    """Is it more than one shader or program, in one setting?"""
    suffixes = {os.path.splitext(path.removesuffix(".glsl"))[1] for path in paths}
    is_one_program = len(paths) == 1 or (flags.link and len(suffixes) == len(paths))
    has_folder = any(map(os.path.isdir, paths))
    return bool(flags.variant or flags.variant_constant) or has_folder or not is_one_program


def needs_pipeline(flags: argparse.Namespace) -> bool:
    extras = flags.cache_dir, flags.depfile, flags.report, flags.source_map, flags.line_directives
    return any(extras) or is_many(flags, flags.files) or names_folder(flags.output)


def names_folder(output: str | None) -> bool:
    return output is not None and (output.endswith(("/", os.sep)) or os.path.isdir(output))
