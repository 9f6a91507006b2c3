"""Axes of variation, their cross product, and the options that each setting stands for."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Final

from glslopt.request import ArgumentError, checked_list

MAX_SETTINGS: Final = 65_536

# For a macro, False is undefined and True is defined as 1.
Value = bool | int | float | str
Setting = dict[str, Value]
Axes = dict[str, list[Value]]
AxesArgument = Mapping[str, Iterable[Value] | None] | Iterable[str]


def checked_axes(given: object) -> Axes:
    """Takes a mapping of names to values, or a list in the command's form.

    >>> checked_axes(["FOG", "QUALITY=0,1", "TINT=vec2(0, 1),vec2(1)"])
    {'FOG': [False, True], 'QUALITY': [0, 1], 'TINT': ['vec2(0, 1)', 'vec2(1)']}
    """
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [_parsed(each) for each in checked_list("variants", given)]
    axes: Axes = {}
    for name, values in pairs:
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w.\[\]]*", name, re.ASCII):
            raise ArgumentError(f"{name!r} is not a macro or a constant to vary")
        if name in axes:
            raise ArgumentError(f"the variant {name} is given twice")
        listed = [False, True] if values is None else checked_list(f"the values of {name}", values)
        checked = [each for each in listed if isinstance(each, Value)]
        if len(checked) < len(listed):
            raise TypeError(f"the values of {name} must be booleans, numbers or GLSL text")
        if not checked or len(set(map(repr, checked))) < len(checked):
            raise ArgumentError(f"the variant {name} needs values, each given once")
        axes[name] = checked
    return axes


def _parsed(text: object) -> tuple[str, list[Value] | None]:
    if not isinstance(text, str):
        raise TypeError(f"variants must hold strings, not {type(text).__name__}")
    name, sign, rest = text.partition("=")
    parts, depth = [""], 0
    for character in rest:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    parts = [part.strip() for part in parts]
    if sign and "" in parts:
        raise ArgumentError(f"the variant {name} has an empty value")
    is_integer = re.compile(r"0|-?[1-9][0-9]{0,9}").fullmatch
    return name, [int(part) if is_integer(part) else part for part in parts] if sign else None


def settings_of(axes: Axes, exclude: object = ()) -> list[Setting]:
    """The cross product, less each setting that agrees with the whole of an exclusion.

    >>> settings_of({"A": [False, True], "B": [0, 1]}, [{"A": False}, {"A": True, "B": [0]}])
    [{'A': True, 'B': 1}]
    """
    count = math.prod(map(len, axes.values()))
    if count > MAX_SETTINGS:
        raise ArgumentError(f"{count:,} variants are more than the limit of {MAX_SETTINGS:,}")
    exclusions = [_checked_exclusion(each, axes) for each in checked_list("exclude", exclude)]
    settings = [dict(zip(axes, row, strict=True)) for row in itertools.product(*axes.values())]
    for exclusion in exclusions:
        settings = [
            setting
            for setting in settings
            if not all(repr(setting[name]) in values for name, values in exclusion.items())
        ]
    if not settings:
        raise ArgumentError("every variant is excluded")
    return settings


def _checked_exclusion(exclusion: object, axes: Axes) -> dict[str, set[str]]:
    """Values are compared as text, since Python takes False for 0."""
    if not isinstance(exclusion, Mapping):
        raise TypeError("an exclusion must map variant names to values")
    checked: dict[str, set[str]] = {}
    for name, given in exclusion.items():
        if name not in axes:
            raise ArgumentError(f"{name!r} is excluded, but is no variant{suggestion(name, axes)}")
        checked[name] = set(map(repr, given if isinstance(given, list | tuple) else [given]))
        for value in sorted(checked[name] - set(map(repr, axes[name]))):
            raise ArgumentError(f"{value} is excluded, but is no value of {name}: {axes[name]}")
    return checked


def suggestion(name: object, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    closest = get_close_matches(str(name), list(known), n=1)
    return f"; did you mean {closest[0]!r}?" if closest else ""


def constants_among(names: Iterable[str], texts: list[str]) -> set[str]:
    """The names that are no macros: the texts declare them as uniforms or specialization constants.

    >>> source = "uniform vec4 lights[N], tint; uniform LOWP float x; f_uniform() { N; }"
    >>> sorted(constants_among(["N", "LOWP", "tint", "sun.power", "7"], [source]))
    ['7', 'sun.power', 'tint']
    """
    code = re.sub(r"//[^\n]*|/\*.*?(?:\*/|\Z)|#[^\n]*", " ", "\n".join(texts), flags=re.DOTALL)
    declared: set[str] = set()
    for text in re.findall(
        r"\b(?:uniform\b|constant_id\b[^);]*\))([^;{]*(?:\{[^}]*\}[^;]*)?;)", code
    ):
        # Names in layouts, sizes and initializers are uses.
        declarators = re.sub(r"=[^,;]*", "", re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text))
        declared.update(re.findall(r"\b(\w+)\s*[,;]", declarators))
    return {name for name in names if name in declared or not name.isidentifier()}


def options_for(setting: Setting, constants: set[str], options: dict[str, Any]) -> dict[str, Any]:
    """A setting overrides what the options say about the same names."""
    if not setting:
        return options
    macros = {name: value for name, value in setting.items() if name not in constants}
    defines = {**(options.get("defines") or {}), **macros}
    undefines = [name for name in options.get("undefines", ()) if name not in macros]
    for name, value in macros.items():
        if value is False:
            del defines[name]
            undefines.append(name)
    changed = {**options, "defines": defines, "undefines": undefines}
    if constants:
        baked = {name: value for name, value in setting.items() if name in constants}
        changed["constants"] = {**(options.get("constants") or {}), **baked}
    return changed


def describe_setting(setting: Setting) -> str:
    """
    >>> describe_setting({"FOG": True, "SKIN": False, "QUALITY": 0})
    'FOG !SKIN QUALITY=0'
    """
    return " ".join(
        name if value is True else f"!{name}" if value is False else f"{name}={value}"
        for name, value in setting.items()
    )
