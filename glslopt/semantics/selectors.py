"""Resolves what picks a part of a value: fields, swizzles, indices and `.length()`."""

from __future__ import annotations

from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.semantics.context import Context, is_unknown, is_unsized, suggestion
from glslopt.tree.effects import ASSIGNS, CALLS, RUNTIME
from glslopt.tree.expressions import (
    Binary,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Length,
    Reference,
    Swizzle,
)
from glslopt.tree.symbols import INPUT, LOCAL, OUTPUT, PRIVATE, UNIFORM, Variable
from glslopt.tree.types import INT, NO_PRECISION, SCALAR, STRUCT, UNKNOWN, VECTOR, Member

_LETTER_SETS: Final = ("xyzw", "rgba", "stpq")
_MAX_CHECKED_INDEX: Final = 32  # nodes, so that indices within indices take linear time
_lanes_by_spelling: Final[dict[str, list[int]]] = {}


def select(context: Context, base: Expr, position: int) -> Expr:
    """`base.name`, where `position` is that of the name."""
    name = context.texts[position]
    type = base.type
    if type.kind == VECTOR or (type.kind == SCALAR and _has_scalar_swizzles(context)):
        lanes = _lanes_by_spelling.get(name) or _read_lanes(name)
        if not lanes:
            note = "a swizzle has up to four letters, all from one of xyzw, rgba and stpq"
            return context.error(position, f"'.{name}' is not a swizzle", (note,))
        for lane in lanes:
            if lane >= type.rows:
                return context.error(position, f"'.{name}' reaches past the end of {type.name}")
        return Swizzle(base, lanes, base.position)
    if type.kind == STRUCT:
        for member in type.members:
            if member.name == name:
                return Field(base, member, base.position)
    if is_unknown(type) or (type.is_builtin and type.is_block and context.is_open):
        return Field(base, Member(name, UNKNOWN, 0, NO_PRECISION, None), base.position)
    notes = suggestion(name, [member.name for member in type.members])
    return context.error(position, f"{type.describe()} has no member '{name}'", notes)


def _has_scalar_swizzles(context: Context) -> bool:
    return not context.dialect.is_es


def _read_lanes(name: str) -> list[int]:
    for letters in _LETTER_SETS:
        lanes = [letters.find(letter) for letter in name[:5]]
        if len(lanes) <= 4 and -1 not in lanes:
            return _lanes_by_spelling.setdefault(name, lanes)
    return []


def subscript(context: Context, base: Expr, index: Expr, position: int) -> Expr:
    type = base.type
    if type.is_pointer and index.type.is_integer:
        return Binary("+", base, index, type, position)
    if type.element is type and not is_unknown(type):
        return context.error(position, f"{type.describe()} cannot be indexed")
    if not (index.type.kind == SCALAR and index.type.is_integer) and not is_unknown(index.type):
        message = f"an index must be an integer, not {index.type.describe()}"
        return context.error(index.position, message)
    is_evaluated = not index.effects & RUNTIME and index.size <= _MAX_CHECKED_INDEX
    known = constant_value(index) if is_evaluated else None
    if known is not None and type.length > 0 and not 0 <= known.value[0] < type.length:
        message = f"index {known.value[0]} is out of range for {type.describe()}"
        return context.error(index.position, message)
    if (
        known is not None
        and isinstance(base, Reference)
        and _is_sized_by_use(context, base.variable)
    ):
        highest = context.shader.highest_indices
        highest[base.variable] = max(known.value[0], highest.get(base.variable, 0))
    if isinstance(base, Reference) and base.variable.name.startswith("gl_SampleMask"):
        _keep_variable(index)
    return Index(base, index, position)


def _keep_variable(index: Expr) -> None:
    """A constant index past the end would not compile, and nothing tells where the end is."""
    if isinstance(index, Reference) and index.variable.storage in (LOCAL, PRIVATE):
        index.variable.is_pinned = True
    for operand in index.operands:
        _keep_variable(operand)


def _is_sized_by_use(context: Context, array: Variable) -> bool:
    """Does its highest constant index give it a size that the host or another stage sees?"""
    if not is_unsized(array.type) or array.storage not in (UNIFORM, INPUT, OUTPUT):
        return False
    if array.is_builtin:
        return array.name in ("gl_ClipDistance", "gl_CullDistance")
    return array.storage != INPUT or context.dialect.stage not in ("tesc", "tese", "geom")


def length_of(context: Context, base: Expr, position: int) -> Expr:
    type = base.type
    if type.element is type and not is_unknown(type):
        return context.error(position, f"{type.describe()} has no length()")
    if type.length > 0 and not base.effects & (ASSIGNS | CALLS):
        # It is a constant expression even when `base` is not, which a Length node could not show.
        return Constant(INT, (type.length,), NO_PRECISION, position)
    symbolic = type.length_expression
    if symbolic is not None and not base.effects & (ASSIGNS | CALLS):
        return symbolic if symbolic.type is INT else Construct(INT, [symbolic], position)
    return Length(base, position)
