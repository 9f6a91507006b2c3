"""The values of constant expressions."""

from __future__ import annotations

from glslopt.evaluate.builtins import call_builtin
from glslopt.evaluate.operators import binary, construct, element, unary
from glslopt.evaluate.values import NotConstant
from glslopt.tree.effects import ASSIGNS, CALLS, OBSERVABLE, UNTYPED
from glslopt.tree.expressions import (
    Binary,
    BuiltinCall,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Length,
    Reference,
    Swizzle,
    Ternary,
    Unary,
    Value,
)
from glslopt.tree.types import ARRAY, CORE_BASES, STRUCT, Type


def fold(node: Expr) -> Constant | None:
    """The value of one operation whose operands are all `Constant`, if GLSL defines it."""
    values: list[Value] = []
    for operand in node.operands:
        if not isinstance(operand, Constant):
            return None
        values.append(operand.value)
    try:
        return Constant(node.type, operate(node, values), node.precision, node.position)
    except NotConstant:
        return None


def constant_value(expr: Expr) -> Constant | None:
    """The value of a whole constant expression, however deep."""
    if isinstance(expr, Constant):
        return expr
    pending = [expr]
    parents_first: list[Expr] = []
    while pending:
        node = pending.pop()
        parents_first.append(node)
        if not isinstance(node, Length):
            pending.extend(node.operands)
    # None stands for an undefined value, which is harmless in an operand that is skipped.
    stack: list[Value | None] = []
    for node in reversed(parents_first):
        if node.operands and not isinstance(node, Length):
            if node.effects & (ASSIGNS | CALLS) or not _is_operation(node):
                return None
            start = len(stack) - len(node.operands)
            stack[start:] = [_operate_if_defined(node, stack[start:])]
        else:
            leaf = leaf_value(node)
            if leaf is None:
                return None
            stack.append(leaf)
    value = stack[0]
    return None if value is None else Constant(expr.type, value, expr.precision, expr.position)


def leaf_value(node: Expr) -> Value | None:
    """The value of a literal, a constant's name, or the length of something of known size."""
    if isinstance(node, Constant):
        return node.value
    if isinstance(node, Reference):
        known = node.variable.value
        return None if known is None else known.value
    if isinstance(node, Length) and not node.effects & (ASSIGNS | CALLS | OBSERVABLE):
        length = node.operands[0].type.length
        return (length,) if length > 0 else None
    return None


def _is_operation(node: Expr) -> bool:
    if isinstance(node, BuiltinCall):
        return not node.builtin.effects
    return isinstance(node, (Binary, Construct, Unary, Swizzle, Index, Field, Ternary))


def _operate_if_defined(node: Expr, operands: list[Value | None]) -> Value | None:
    first = operands[0]
    if first is not None:
        if isinstance(node, Ternary):
            return operands[1] if first[0] else operands[2]
        if isinstance(node, Binary) and skips_right(node.op, first):
            return first
    values = [operand for operand in operands if operand is not None]
    try:
        return operate(node, values) if len(values) == len(operands) else None
    except NotConstant:
        return None


def skips_right(op: str, left: Value) -> bool:
    """Does the left operand of `&&` or `||` settle it?"""
    return (op == "&&" and not left[0]) or (op == "||" and bool(left[0]))


def operate(node: Expr, values: list[Value]) -> Value:
    """Apply the operation of `node` to these values of its operands."""
    operands = node.operands
    if not operands or node.effects & UNTYPED or not is_computable(node.type):
        raise NotConstant("only the driver knows this value")
    for operand in operands:
        if not is_computable(operand.type):
            raise NotConstant("only the driver knows this type")
    if isinstance(node, Binary):
        return binary(node.op, values[0], values[1], operands[0].type, operands[1].type)
    if isinstance(node, Construct):
        return construct(node.type, operands, values)
    if isinstance(node, Unary):
        return unary(node.op, values[0], node.type.base)
    if isinstance(node, Swizzle):
        vector = values[0]
        return tuple([vector[lane] for lane in node.lanes])
    if isinstance(node, BuiltinCall):
        return call_builtin(node, values)
    if isinstance(node, Index):
        return element(operands[0].type, values[0], values[1][0])
    if isinstance(node, Field):
        field: Value = values[0][node.member.index]
        return field
    if isinstance(node, Ternary):
        return values[1] if values[0][0] else values[2]
    if isinstance(node, Length) and operands[0].type.length > 0:
        return (operands[0].type.length,)
    raise NotConstant("not an operation on values")


def is_computable(type: Type) -> bool:
    return type.base in CORE_BASES or type.kind == ARRAY or type.kind == STRUCT
