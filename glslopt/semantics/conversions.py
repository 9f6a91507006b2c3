"""Implicit conversions: which exist, which are better, and the nodes that make them explicit."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context, is_unknown
from glslopt.semantics.versions import ALL_CONVERSIONS, NO_CONVERSIONS
from glslopt.tree.expressions import Construct, Expr
from glslopt.tree.types import ARRAY, Type, numeric_type

IMPOSSIBLE: Final = -1
_PROMOTION: Final = 1
_CONVERSION: Final = 2
_CONVERSION_TO_DOUBLE: Final = 3

# A scalar converts to later ones only, and `_cost` has the exceptions.
_ORDER: Final = (
    "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t",
    "float16_t", "float", "double",
)  # fmt: skip


def _cost(source: str, target: str, conversions: int) -> int:
    if source == "bool" or target == "bool" or _ORDER.index(source) > _ORDER.index(target):
        return IMPOSSIBLE
    is_word = source == "int" or source == "uint"
    if is_word and target == "uint":
        return _CONVERSION if conversions == ALL_CONVERSIONS else IMPOSSIBLE
    if is_word and target == "float":
        return IMPOSSIBLE if conversions == NO_CONVERSIONS else _CONVERSION
    if target == "double":
        return _PROMOTION if source == "float" else _CONVERSION_TO_DOUBLE
    if "64" in source and "float" in target:
        return IMPOSSIBLE
    if target == "float16_t":
        return IMPOSSIBLE if is_word else _CONVERSION
    return _PROMOTION if target == "int" or source == "float16_t" else _CONVERSION


def conversion_cost(source: Type, target: Type, conversions: int) -> int:
    """Zero for a match, more for a worse conversion, or IMPOSSIBLE."""
    if source is target:
        return 0
    if source.base and target.base:
        if source.rows != target.rows or source.columns != target.columns:
            return IMPOSSIBLE
        return _cost(source.base, target.base, conversions)
    return 0 if may_be_same(source, target) else IMPOSSIBLE


def may_be_same(first: Type, second: Type) -> bool:
    """Are they one type, or might they be, once the driver knows them and their sizes?"""
    while first is not second and not is_unknown(first) and not is_unknown(second):
        if first.kind != ARRAY or second.kind != ARRAY:
            return False
        if first.length != second.length and first.length > 0 and second.length > 0:
            return False
        first, second = first.element, second.element
    return True


def common_base(first: str, second: str, conversions: int) -> str:
    """The scalar that operands of these two meet in, or an empty string."""
    if first == second:
        return first
    if _cost(first, second, conversions) != IMPOSSIBLE:
        return second
    if _cost(second, first, conversions) != IMPOSSIBLE:
        return first
    if first == "bool" or second == "bool" or "_t" not in first + second:
        return ""
    return "double" if "64" in first + second else "float"


def with_base(value: Expr, base: str) -> Expr:
    type = value.type
    if type.base == base:
        return value
    return Construct(numeric_type(base, type.rows, type.columns), [value], value.position)


def converted(value: Expr, target: Type) -> Expr:
    """`value` as a `target`, which `conversion_cost` has allowed."""
    if value.type is target or not value.type.base or not target.base:
        return value
    return Construct(target, [value], value.position)


def convert(context: Context, value: Expr, target: Type, purpose: str) -> Expr:
    """`value` as a `target`, or an error that says what it was for."""
    source = value.type
    if source is target:
        return value
    if conversion_cost(source, target, context.conversions) != IMPOSSIBLE:
        return converted(value, target)
    message = f"cannot convert {source.describe()} to {target.describe()} {purpose}"
    return context.error(value.position, message, conversion_notes(context, source, target))


def conversion_notes(context: Context, source: Type, target: Type) -> tuple[str, ...]:
    """Explain a mismatch that a later or a desktop version would have converted."""
    if not source.base or not target.base or source.base == target.base:
        return ()
    base = common_base(source.base, target.base, ALL_CONVERSIONS)
    if not base or common_base(source.base, target.base, context.conversions):
        return ()
    return (f"this version of GLSL has no implicit conversion to {base}: use a constructor",)
