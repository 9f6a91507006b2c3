"""Turns what a user gives for a constant into a value of its type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import isfinite
from numbers import Integral, Real

from glslopt.diagnostics import CompileError
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import Value
from glslopt.tree.shader import VariableDeclaration
from glslopt.tree.types import BOOL, MATRIX, SCALAR, Type
from glslopt.tree.unsupported import Unsupported

MAX_VALUE_TOKENS = 20_000
MAX_VALUE_DEPTH = 100


class BadValue(Exception):
    """Its text says why."""


def as_python(value: object) -> object:
    """Arrays and their scalars, such as NumPy's, as lists and numbers."""
    to_list = getattr(value, "tolist", None)
    return value if to_list is None else to_list()


def items_of(value: object) -> list[object] | None:
    if isinstance(value, (str, bytes, Mapping, set)) or not isinstance(value, Iterable):
        return None
    return [as_python(each) for each in value]


def value_of(given: object, type: Type) -> Value:
    """A string is a GLSL constant expression. Raises BadValue."""
    if not type.is_plain_data:
        raise BadValue(f"GLSL has no constant of type {type.describe()}")
    text = _text(as_python(given), type)
    if not re.fullmatch(r"[\w \t.,()\[\]{}+\-*/%<>=!&|^~?:]+", text, re.ASCII) or "//" in text:
        raise BadValue("expected one GLSL constant expression")
    structs = "".join(_struct_declarations(type, {}).values())
    try:
        stream = preprocess(f"#version 460\n{structs} const {type.describe()} value_ = {text};")
        syntax = parse(stream)
        if syntax.depth > MAX_VALUE_DEPTH or len(stream.texts) > MAX_VALUE_TOKENS:
            raise BadValue("the value is too large")
        declaration = resolve(syntax, stream, "frag").declarations[-1]
    except CompileError as error:
        raise BadValue(error.diagnostics[0].message.replace("'value_'", "it")) from None
    except Unsupported as unsupported:
        raise BadValue(unsupported.reason) from None
    variable = declaration.variable if isinstance(declaration, VariableDeclaration) else None
    if variable is None or variable.name != "value_" or variable.value is None:
        raise BadValue("the expression has no one defined value")
    return variable.value.value


def _text(given: object, type: Type) -> str:
    if type is BOOL and given in (0, 1, "0", "1"):
        return "true" if given in (1, "1") else "false"
    if isinstance(given, str):
        return given
    items = items_of(given)
    if items is not None and type.is_numeric and type.kind != SCALAR:
        if type.kind == MATRIX and len(items) == type.components:
            items = [items[at : at + type.rows] for at in range(0, len(items), type.rows)]
        return f"{{{', '.join(_text(each, type.element) for each in items)}}}"
    if isinstance(given, bool):
        return str(given).lower()
    if isinstance(given, Integral) and not type.is_float:
        low = 0 if type.base == "uint" else -(1 << 31)
        if not low <= int(given) < low + (1 << 32):
            raise BadValue("the number is out of range")
        return f"{int(given)}{'u' if type.base == 'uint' else ''}"
    with suppress(OverflowError):
        if isinstance(given, Real) and isfinite(given):
            return f"{float(given)!r}{'lf' if type.base == 'double' else ''}"
    raise BadValue(f"expected {type.describe()}")


def _struct_declarations(type: Type, found: dict[Type, str]) -> dict[Type, str]:
    type = type.innermost
    if type.members and type not in found:
        for member in type.members:
            _struct_declarations(member.type, found)
        fields = " ".join(f"{each.type.describe()} {each.name};" for each in type.members)
        found[type] = f"struct {type.name} {{ {fields} }};"
    return found


def literal(value: Value, type: Type) -> str:
    """A scalar as GLSL."""
    if type is BOOL:
        return str(value[0]).lower()
    suffixes = {"uint": "u", "double": "lf"}
    return f"{value[0]!r}{suffixes.get(type.base, '')}"
