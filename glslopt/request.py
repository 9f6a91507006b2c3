"""A caller's arguments, checked and sorted into what each phase reads."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Final

from glslopt.options import Options
from glslopt.pipeline import PASS_NAMES
from glslopt.syntax.preprocessor.assumptions import DESKTOP_VERSIONS, ES_VERSIONS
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
        self.constants: dict[str, object] = {}  # by name, path or `constant_id`
        self.freezes_defaults = False
        self.kept_outputs: list[str] = []
        self.interface_names: dict[str, str] | None = None  # the map to follow and extend

    @property
    def changes_interface(self) -> bool:
        return bool(self.constants) or self.freezes_defaults or self.interface_names is not None

    def for_stage(self, stage: str, filename: str) -> Request:
        other = Request(filename, stage, self.environment, self.options)
        vars(other).update(vars(self), filename=filename, stage=stage)
        return other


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


def checked_std(std: object) -> str:
    """What follows `#version`.

    >>> [checked_std(each) for each in ("300es", 310, "330 core", None)]
    ['300 es', '310 es', '330 core', '']
    """
    if std is None:
        return ""
    match = re.fullmatch(r"([0-9]{3}) ?(es|core|compatibility|)", str(std))
    number, profile = (int(match[1]), match[2]) if match else (0, "")
    if number in ES_VERSIONS and profile in ("", "es"):
        return "100" if number == 100 else f"{number} es"
    if number in DESKTOP_VERSIONS and (not profile or (profile != "es" and number >= 150)):
        return f"{number} {profile}".rstrip()
    raise ArgumentError(f"{std!r} is not a GLSL version such as 330 or 300es")


def checked_constants(constants: object) -> dict[str, object]:
    if constants is None:
        return {}
    if not isinstance(constants, Mapping) or any(type(key) not in (str, int) for key in constants):
        raise TypeError("constants must map names or constant_id numbers to values")
    return {str(key).strip(): value for key, value in constants.items()}


def checked_name_map(names: object) -> dict[str, str] | None:
    if names is None:
        return None
    if not isinstance(names, Mapping):
        raise TypeError(f"rename_interface must be a mapping, not {type(names).__name__}")
    old = checked_names("the keys of rename_interface", names)
    new = checked_names("the values of rename_interface", names.values())
    if len(set(new)) < len(new):
        raise ArgumentError("the map of interface names gives two of them the same name")
    return dict(zip(old, new, strict=True))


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
