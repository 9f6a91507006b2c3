"""Joins the same operation on neighbouring lanes into one vector operation."""

from __future__ import annotations

from glslopt.analysis.cost import CostModel
from glslopt.analysis.equality import same
from glslopt.analysis.precision import side_by_side
from glslopt.passes.algebra.functions import COMPONENTWISE, Builtins
from glslopt.passes.algebra.operators import binary
from glslopt.tree.building import is_componentwise, swizzled, widened
from glslopt.tree.expressions import Binary, BuiltinCall, Constant, Construct, Expr, Swizzle, Unary
from glslopt.tree.types import SCALAR, VECTOR, numeric_type


def joined_lanes(node: Construct, builtins: Builtins, cost: CostModel) -> Expr | None:
    """`vec2(a.x * s, a.y * s)` as `vec2(a.xy * s)`."""
    arguments = node.operands
    if node.type.kind != VECTOR or len(arguments) < 2 or not node.is_pure:
        return None
    if sum([each.type.components for each in arguments]) != node.type.rows:
        return None
    for count in range(len(arguments), 1, -1):
        for start in range(len(arguments) - count + 1):
            group = arguments[start : start + count]
            if not _is_same_operation(group):
                continue
            joined = _joined(group, builtins)
            if joined.type.kind == SCALAR or isinstance(joined, Construct):
                continue
            rest = [*arguments[:start], joined, *arguments[start + count :]]
            is_whole = len(rest) == 1 and joined.type is node.type
            result = joined if is_whole else Construct(node.type, rest, node.position)
            if cost.of_expression(result) < cost.of_expression(node):
                return result
    return None


def joined_pair(first: Expr, second: Expr, builtins: Builtins) -> Expr | None:
    """Both values as one vector, if every operand already lies side by side in a vector."""
    if first.size != second.size or not _is_same_operation([first, second]):
        return None
    joined = _joined([first, second], builtins)
    return joined if joined.type.rows == 2 and not _gathers(joined) else None


def _gathers(node: Expr) -> bool:
    if isinstance(node, Construct) and len(node.operands) > 1:
        return True
    return any(_gathers(each) for each in node.operands)


def _operation(node: Expr) -> str:
    if isinstance(node, Binary):
        return node.op if is_componentwise(node) and node.op not in ("<<", ">>") else ""
    if isinstance(node, BuiltinCall):
        return node.builtin.name if node.builtin.name in COMPONENTWISE else ""
    return "negate" if isinstance(node, Unary) and node.op == "-" else ""


def _is_same_operation(group: list[Expr]) -> bool:
    first = group[0]
    operation = _operation(first)
    return bool(operation) and all(
        _operation(each) == operation
        and each.type.kind <= VECTOR
        and each.precision == first.precision
        and len(each.operands) == len(first.operands)
        and all(operand.type.base == first.type.base for operand in each.operands)
        for each in group
    )


def _joined(group: list[Expr], builtins: Builtins) -> Expr:
    """One expression for these values side by side; a scalar if it serves for every lane."""
    first = group[0]
    type = numeric_type(first.type.base, sum([each.type.rows for each in group]))
    scalars = [each.operands[0] if _is_splat(each) else each for each in group]
    if scalars[0].type.kind == SCALAR and all(same(each, scalars[0]) for each in scalars):
        return scalars[0]
    constants = [each for each in scalars if isinstance(each, Constant)]
    if len(constants) == len(group):
        value = [lane for n, each in enumerate(constants) for lane in _repeated(each, group[n])]
        return Constant(type, tuple(value), max([each.precision for each in group]), first.position)
    swizzles = [each for each in group if isinstance(each, Swizzle)]
    if len(swizzles) == len(group) and all(
        same(each.operands[0], first.operands[0]) for each in group
    ):
        return swizzled(first.operands[0], [lane for each in swizzles for lane in each.lanes])
    if _is_same_operation(group):
        operands: list[Expr] = []
        for index in range(len(first.operands)):
            column = [widened(each.operands[index], each.type) or each for each in group]
            safe = side_by_side(column, first.precision)
            if safe is None:
                return Construct(type, group, first.position)
            operands.append(_joined(safe, builtins))
        if isinstance(first, Binary):
            return binary(first.op, operands[0], operands[1], first.position)
        if not isinstance(first, BuiltinCall):
            return first.rebuilt(operands)
        wide = [widened(each, type) or each for each in operands]
        call = builtins.call(first.builtin.name, wide, first.position)
        if call is not None:
            return call
    return Construct(type, group, first.position)


def _is_splat(node: Expr) -> bool:
    return (
        isinstance(node, Construct)
        and len(node.operands) == 1
        and node.type.kind == VECTOR
        and node.operands[0].type is node.type.element
    )


def _repeated(constant: Constant, place: Expr) -> list[object]:
    return list(constant.value) * (place.type.rows // constant.type.rows)
