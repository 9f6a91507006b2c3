"""Reads number literals."""

from __future__ import annotations

from array import array
from math import inf
from typing import Final

from glslopt.semantics.context import Context
from glslopt.tree.expressions import Constant, Expr, Value, Verbatim
from glslopt.tree.types import FLOAT, INT, UINT, UNKNOWN, Type, numeric_type

_FLOAT_SUFFIXES: Final = {"": "float", "f": "float", "lf": "double", "hf": "float16_t"}
_INTEGER_SUFFIXES: Final = {
    "": "int", "u": "uint", "l": "int64_t", "ul": "uint64_t", "s": "int16_t", "us": "uint16_t",
}  # fmt: skip
_MAX_DIGITS: Final = 100  # of an integer, after its leading zeros


class Literal:
    """`value` is None when the literal must be printed as it was written."""

    __slots__ = ("type", "value")

    def __init__(self, type: Type, value: Value | None) -> None:
        self.type = type
        self.value = value


def number(context: Context, position: int, known: dict[str, Literal]) -> Expr:
    """The literal at `position`. `known` caches this shader's literals by spelling."""
    text = context.texts[position]
    literal = known.get(text)
    if literal is None:
        try:
            literal = _read(text.lower())
        except OverflowError:
            return context.error(position, f"{text} does not fit in 32 bits")
        except (ValueError, KeyError):
            if not context.is_open:
                return context.error(position, f"'{text}' is not a valid number")
            literal = Literal(UNKNOWN, None)
        if text[-1] in "uU" or (text[-1] in "fF" and literal.type is FLOAT):
            context.needs_es_300(position, f"the suffix '{text[-1]}'")
        known[text] = literal
    if literal.value is None:
        return Verbatim(literal.type, text, position)
    return Constant(literal.type, literal.value, 0, position)


def _read(text: str) -> Literal:
    if "_" in text:  # Python would take it for a digit separator
        raise ValueError(text)
    if text.startswith("0x") or not ("." in text or "e" in text):
        return _read_integer(text)
    digits = text.rstrip("flh")
    type = numeric_type(_FLOAT_SUFFIXES[text[len(digits) :]])
    value = float(digits)
    if type is FLOAT:
        value = array("f", (value,))[0]
    return Literal(type, None if value == inf or type.base == "float16_t" else (value,))


def _read_integer(text: str) -> Literal:
    digits = text.rstrip("uls")
    type = numeric_type(_INTEGER_SUFFIXES[text[len(digits) :]])
    if len(digits.lstrip("0x")) > _MAX_DIGITS:
        raise OverflowError(text)
    radix = 16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10
    if radix == 8 and not digits.isdigit():
        raise ValueError(text)
    value = int(digits, radix)
    if type is not INT and type is not UINT:
        return Literal(type, None)
    if value > 0xFFFFFFFF:
        raise OverflowError(text)
    return Literal(type, (value - 0x100000000 if type is INT and value > 0x7FFFFFFF else value,))
