"""The command's flags, and the library arguments that they stand for."""

from __future__ import annotations

import argparse
import os
from typing import Any

from glslopt import __version__
from glslopt.cli.pipeline_flags import add_pipeline_flags, add_variant_flags
from glslopt.request import ArgumentError
from glslopt.tree.dialect import STAGES

FORMATS = ("glsl", "c", "js", "json", "rust", "python")


def make_parser(prog: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    # Given no width, argparse imports shutil and three compression modules to find one.
    return argparse.ArgumentParser(
        prog=prog,
        description=description,
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=_terminal_width()),
    )


def _terminal_width() -> int:
    try:
        return max(os.get_terminal_size().columns - 2, 40)
    except OSError:
        return 98


def add_shader_flags(parser: argparse.ArgumentParser) -> None:
    """The flags that `library_arguments` reads."""
    parser.add_argument("--stage", choices=STAGES, help="by default, the file's name tells")
    parser.add_argument(
        "--std", metavar="VERSION", help="for a source with no #version: 330, 300es"
    )

    group = parser.add_argument_group("preprocessor")
    for flag, name, metavar, text in (
        ("-D", "defines", "NAME[=VALUE]", "define a macro; the value is 1 by default"),
        ("-U", "undefines", "NAME", "take a macro as undefined, even one of the driver's"),
        ("-I", "include_dirs", "DIR", "look for #include files here"),
        ("--keep-define", "keep_defines", "GLOB", "leave these macros for the engine to set"),
    ):
        group.add_argument(flag, dest=name, metavar=metavar, help=text, action="append", default=[])

    group = parser.add_argument_group("optimizer")
    group.add_argument("--minify", action="store_true", help="aim at the fewest bytes")
    group.add_argument("--fast-math", action="store_true", help="allow float rounding to change")
    group.add_argument(
        "--unroll", type=int, default=0, metavar="N", help="unroll all loops of at most N trips"
    )
    for flag, name, metavar, text in (
        ("--entry", "entries", "NAME", "keep this function and what it uses, in place of main"),
        ("--keep-name", "keep_names", "NAME", "do not shorten this name"),
        ("--passes", "passes", "A,B", "run only these passes"),
        ("--disable", "disable", "A,B", "skip these passes"),
    ):
        group.add_argument(
            flag, dest=name, metavar=metavar, help=text, action="extend", type=_split
        )
    group.add_argument("--no-license", action="store_true", help="drop licence comments")

    group = parser.add_argument_group("whole programs")
    for flag, name, metavar, text in (
        ("--constant", "constants", "NAME=VALUE", "fix a uniform or a specialization constant"),
        ("--keep-output", "keep_outputs", "NAME", "keep this output for transform feedback"),
    ):
        group.add_argument(flag, dest=name, metavar=metavar, help=text, action="append", default=[])
    group.add_argument(
        "--freeze-defaults", action="store_true", help="fix all specialization constants"
    )


def add_verify_flags(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("verifying")
    group.add_argument(
        "--uniform",
        dest="uniforms",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="pin a uniform, as in tint=1,0.5,0",
    )
    for flag, kind, metavar, text in (
        ("--tolerance", float, "X", "the relative error allowed in floats (0.001)"),
        ("--seed", int, "N", "choose other inputs (0)"),
        ("--rounds", int, "N", "how many sets of inputs to run (8)"),
        ("--timeout", float, "SECONDS", "give up on one shader after this long (60)"),
        ("--diff-image", str, "PATH", "on a difference, draw it as a PNG"),
    ):
        group.add_argument(flag, type=kind, metavar=metavar, help=text)
    return group


def _split(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def library_arguments(flags: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments for `glslopt.optimize`."""
    definitions = [each.partition("=") for each in flags.defines]
    constants = [each.partition("=") for each in flags.constants]
    if not all(sign for _, sign, _ in constants):
        raise ArgumentError("--constant takes NAME=VALUE")
    return {
        "stage": flags.stage,
        "defines": {name: value if sign else "1" for name, sign, value in definitions},
        "undefines": flags.undefines,
        "keep_defines": flags.keep_defines,
        "include_dirs": flags.include_dirs,
        "minify": flags.minify,
        "fast_math": flags.fast_math,
        "unroll": flags.unroll,
        "passes": flags.passes,
        "disable": flags.disable or [],
        "entries": flags.entries or [],
        "keep_names": flags.keep_names or [],
        "keep_license": not flags.no_license,
        "std": flags.std,
        "constants": {name: value for name, _, value in constants},
        "freeze_defaults": flags.freeze_defaults,
        "keep_outputs": flags.keep_outputs,
    }


def make_optimize_parser() -> argparse.ArgumentParser:
    parser = make_parser(
        "glslopt",
        "Optimize or minify a GLSL shader, source to source.",
        "Exit status: 0 on success, 1 for a bad shader or a failed write, 2 for bad usage. "
        "With --verify, 1 if the results differ and 3 if that could not be told.",
    )
    parser.usage = "glslopt [options] FILE..."
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a shader, or - for standard input"
    )
    parser.add_argument("--link", action="store_true", help="optimize the stages of a program")
    parser.add_argument("--version", action="version", version=f"glslopt {__version__}")
    add_shader_flags(parser)
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="PATH", help="write here, whole or not at all")
    group.add_argument("-E", dest="preprocess_only", action="store_true", help="only preprocess")
    group.add_argument("--format", choices=FORMATS, default="glsl", help="write source to embed")
    group.add_argument("--reflect", metavar="FILE.json", help="describe the interface here")
    group.add_argument(
        "--rename-interface", metavar="MAP.json", help="shorten interface names, by this map"
    )
    group.add_argument("--explain", action="store_true", help="say what each pass did, by line")
    group.add_argument("--stats", action="store_true", help="count the work before and after")
    group.add_argument(
        "--diagnostics", choices=("text", "json"), default="text", help="the form of messages"
    )
    add_variant_flags(parser)
    add_pipeline_flags(parser)
    add_verify_flags(parser).add_argument(
        "--verify", action="store_true", help="run input and output; write nothing if they differ"
    )
    return parser
