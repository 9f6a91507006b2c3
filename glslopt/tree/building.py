"""Shorthands for the small expressions that passes build and look for."""

from __future__ import annotations

from typing import Any, Final

from glslopt.tree.effects import CALLS, MEMORY, OBSERVABLE
from glslopt.tree.expressions import (
    Binary,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Reference,
    Swizzle,
    Unary,
)
from glslopt.tree.types import BOOL, INT, MATRIX, SCALAR, STRUCT, VECTOR, Type, numeric_type

_OPPOSITES: Final = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def boolean(value: bool, position: int = -1) -> Constant:
    return Constant(BOOL, (value,), 0, position)


def filled(type: Type, number: float, precision: int = 0) -> Constant:
    """A constant with `number` in every component."""
    scalar: Any = float(number) if type.is_float else int(number)
    if type.base == "bool":
        scalar, precision = bool(number), 0
    return Constant(type, (scalar,) * type.components, precision)


def is_filled_with(node: Expr, number: float) -> bool:
    if not isinstance(node, Constant) or not node.type.is_numeric:
        return False
    return node.value.count(number) == len(node.value)


def is_uniform_value(node: Constant) -> bool:
    """Are all its components equal, zeros' signs included?"""
    first = node.value[0]
    if node.value.count(first) != len(node.value):
        return False
    return bool(first) or len({str(each) for each in node.value}) == 1


def splatted_scalar(node: Expr) -> Expr | None:
    """The `s` of a vector that is `vecN(s)`."""
    if node.type.kind != VECTOR:
        return None
    if isinstance(node, Constant):
        if not is_uniform_value(node):
            return None
        scalar = Constant(node.type.element, node.value[:1], node.precision, node.position)
        if node.origin is not None:
            scalar.origin = splatted_scalar(node.origin)
        return scalar
    if isinstance(node, Construct) and len(node.operands) == 1:
        argument = node.operands[0]
        return argument if argument.type is node.type.element else None
    if isinstance(node, Swizzle) and node.lanes.count(node.lanes[0]) == len(node.lanes):
        return swizzled(node.operands[0], node.lanes[:1])
    return None


def widened(node: Expr, type: Type) -> Expr | None:
    """`node` as the result of an operation of this type that left it unchanged."""
    if node.type is type:
        return node
    if type.kind == VECTOR and node.type is type.element:
        return Construct(type, [node], node.position)
    return None


def negated(condition: Expr) -> Expr:
    if isinstance(condition, Unary) and condition.op == "!":
        return condition.operands[0]
    if isinstance(condition, Binary) and condition.op in _OPPOSITES:
        left, right = condition.operands[0], condition.operands[1]
        # A NaN fails both `a < b` and `a >= b`.
        if condition.op in ("==", "!=") or (left.type.is_integer and right.type.is_integer):
            return Binary(_OPPOSITES[condition.op], left, right, BOOL, condition.position)
    return Unary("!", condition, condition.position)


def swizzled(base: Expr, lanes: list[int]) -> Expr:
    """Some lanes of a scalar or vector, in the simplest spelling."""
    if isinstance(base, Swizzle):
        return swizzled(base.operands[0], [base.lanes[lane] for lane in lanes])
    if len(lanes) == base.type.rows and lanes == [0, 1, 2, 3][: len(lanes)]:
        return base
    type = numeric_type(base.type.base, len(lanes))
    if isinstance(base, Constant):
        value = tuple([base.value[lane] for lane in lanes])
        return Constant(type, value, base.precision, base.position)
    if base.type.kind == SCALAR:
        return Construct(type, [base], base.position)
    return Swizzle(base, lanes, base.position)


def part_count(type: Type) -> int:
    return len(type.members) if type.kind == STRUCT else type.length


def part_of(whole: Expr, index: int) -> Expr:
    """One field of a struct or one element of an array."""
    if whole.type.kind == STRUCT:
        member = whole.type.members[index]
        if isinstance(whole, Constant):
            return Constant(member.type, whole.value[index], member.precision, whole.position)
        return Field(whole, member, whole.position)
    if isinstance(whole, Constant):
        return Constant(whole.type.element, whole.value[index], whole.precision, whole.position)
    return Index(whole, Constant(INT, (index,)), whole.position)


def is_fixed_path(node: Expr) -> bool:
    """A variable or a fixed part of one, which costs nothing to read again."""
    if node.reads & MEMORY or node.effects & OBSERVABLE:
        return False
    while not isinstance(node, Reference):
        if isinstance(node, Index):
            if not isinstance(node.operands[1], Constant):
                return False
        elif not isinstance(node, (Swizzle, Field)):
            return False
        node = node.operands[0]
    return True


def is_leaf(node: Expr) -> bool:
    """A variable or a literal. `f()` has no operands either, but computes something."""
    return not node.operands and not node.effects & CALLS


def is_trivial(node: Expr) -> bool:
    return isinstance(node, Constant) or is_fixed_path(node)


def is_componentwise(node: Binary) -> bool:
    """Does each component of the result depend only on that component of the operands?"""
    if node.type is BOOL or not node.type.is_numeric:
        return False
    if node.op != "*":
        return True
    left, right = node.operands[0].type.kind, node.operands[1].type.kind
    return left == SCALAR or right == SCALAR or (left != MATRIX and right != MATRIX)
