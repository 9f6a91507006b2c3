"""A caller's arguments, checked and sorted into what each phase reads."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Final

from glslopt.options import Options
from glslopt.pipeline import PASS_NAMES
from glslopt.syntax.preprocessor.limits import Refusal
from glslopt.syntax.preprocessor.macros import parse_definition
from glslopt.syntax.preprocessor.unit import Environment
from glslopt.syntax.source import is_name
from glslopt.tree.dialect import STAGES

_STAGE_SUFFIXES: Final = {
    "vert": ("vert", "vs", "vsh", "glslv", "vertex"),
    "tesc": ("tesc", "tcs"),
    "tese": ("tese", "tes"),
    "geom": ("geom", "gs", "gsh", "geometry"),
    "frag": ("frag", "fs", "fsh", "glslf", "fragment"),
    "comp": ("comp", "cs", "csh", "compute"),
}


class ArgumentError(ValueError):
    """The caller's mistake, as against a ValueError from a fault in glslopt."""


class Request:
    """Everything about a job but the source text."""

    def __init__(
        self, filename: str, stage: str, environment: Environment, options: Options
    ) -> None:
        self.filename = filename
        self.stage = stage  # empty if unknown
        self.environment = environment
        self.options = options
        self.wants_stats = False
        self.only_preprocesses = False


def stage_of(filename: str) -> str:
    """The stage that a file's name tells, or nothing.

    >>> [stage_of(name) for name in ("a.FS", "a.vert.glsl", "vert.glsl")]
    ['frag', 'vert', '']
    """
    suffix = os.path.splitext(filename.lower().removesuffix(".glsl"))[1][1:]
    for stage, suffixes in _STAGE_SUFFIXES.items():
        if suffix in suffixes:
            return stage
    return ""


def checked_stage(stage: object, filename: str) -> str:
    if stage is None:
        return stage_of(filename)
    if not isinstance(stage, str) or stage not in STAGES:
        raise ArgumentError(f"the stage must be one of {', '.join(STAGES)}, not {stage!r}")
    return stage


def checked_path(what: str, path: object) -> str:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a string or a path, not {type(path).__name__}")
    if "\0" in text:
        raise ArgumentError(f"{what} cannot hold a null character")
    return text


def checked_list(what: str, items: object) -> list[object]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{what} must be a list, not {type(items).__name__}")
    return list(items)


def checked_strings(what: str, items: object) -> list[str]:
    strings: list[str] = []
    for item in checked_list(what, items):
        if not isinstance(item, str):
            raise TypeError(f"{what} must hold strings, not {type(item).__name__}")
        strings.append(item)
    return strings


def checked_names(what: str, items: object, may_be_globs: bool = False) -> list[str]:
    names = checked_strings(what, items)
    for name in names:
        if not is_name(re.sub(r"[*?]|\[!?[\w-]+\]", "x", name) if may_be_globs else name):
            raise ArgumentError(f"{name!r} is not a GLSL name")
    return names


def checked_passes(what: str, items: object) -> list[str]:
    names = checked_strings(what, items)
    for name in names:
        if name not in PASS_NAMES:
            raise ArgumentError(
                f"no pass is called {name!r}; the passes are {', '.join(PASS_NAMES)}"
            )
    return names


def checked_count(what: str, count: object) -> int:
    if not isinstance(count, int) or isinstance(count, bool):
        raise TypeError(f"{what} must be an integer, not {type(count).__name__}")
    if count < 0:
        raise ArgumentError(f"{what} cannot be negative")
    return count


def checked_defines(defines: object) -> dict[str, str]:
    if not isinstance(defines, Mapping):
        raise TypeError(f"defines must map names to values, not be a {type(defines).__name__}")
    checked: dict[str, str] = {}
    for head in checked_strings("the keys of defines", defines):
        if not re.fullmatch(r"[A-Za-z_]\w*(\([\w, ]*\))?", head, re.ASCII):
            raise ArgumentError(f"{head!r} is not a macro name")
        checked[head] = _macro_body(head, defines[head])
        try:
            parse_definition(f"{head} {checked[head]}").read()
        except Refusal as refusal:
            raise ArgumentError(refusal.message) from None
    return checked


def _macro_body(head: str, value: object) -> str:
    if value is None:
        return "1"
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        if value - value != 0:
            raise ArgumentError(f"GLSL has no literal for {value}, the value of {head}")
        return repr(float(value))
    if not isinstance(value, str):
        raise TypeError(f"the value of {head} must be a string, a number or None")
    if not value.isascii() or re.search(r"[\r\n]|//|/\*", value):
        raise ArgumentError(f"the value of {head} must be one line of GLSL, with no comment")
    return value


def make_environment(
    defines: object, undefines: object, keep_defines: object, include_dirs: object
) -> Environment:
    environment = Environment()
    if defines is not None:
        environment.defines = checked_defines(defines)
    environment.undefines = checked_names("undefines", undefines)
    environment.keep_defines = checked_names("keep_defines", keep_defines, may_be_globs=True)
    for head in environment.defines:
        if head.partition("(")[0] in environment.undefines:
            raise ArgumentError(f"{head} is both defined and undefined")
    if include_dirs is not None:
        folders = checked_list("include_dirs", include_dirs)
        environment.include_dirs = [checked_path("an include folder", each) for each in folders]
    return environment
