"""Joins the same operation on neighbouring lanes into one vector operation."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.cost import CostModel
from glslopt.analysis.equality import same
from glslopt.analysis.precision import operating_precision, side_by_side
from glslopt.analysis.speculation import can_run_unasked
from glslopt.passes.algebra.functions import COMPONENTWISE, Builtins
from glslopt.passes.algebra.operators import binary
from glslopt.tree.building import filled, is_componentwise, is_fixed_path, swizzled, widened
from glslopt.tree.expressions import (
    Binary,
    BuiltinCall,
    Constant,
    Construct,
    Expr,
    Swizzle,
    Ternary,
    Unary,
)
from glslopt.tree.types import FLOAT, HIGHP, SCALAR, VECTOR, Type, numeric_type

MAX_ARM_NODES: Final = 6  # of a choice, for both arms to be computed
_COMPARISONS: Final = {
    "<": "lessThan", "<=": "lessThanEqual", ">": "greaterThan", ">=": "greaterThanEqual",
    "==": "equal", "!=": "notEqual",
}  # fmt: skip


def joined_lanes(node: Construct, builtins: Builtins, cost: CostModel) -> Expr | None:
    """`vec2(a.x * s, a.y * s)` as `vec2(a.xy * s)`."""
    arguments = node.operands
    if node.type.kind != VECTOR or len(arguments) < 2 or not node.is_pure:
        return None
    if sum([each.type.components for each in arguments]) != node.type.rows:
        return None
    for count in range(len(arguments), 1, -1):
        for start in range(len(arguments) - count + 1):
            group = _as_products(arguments[start : start + count])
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


def _as_products(group: list[Expr]) -> list[Expr]:
    """`x, x * 256.0` as `x * 1.0, x * 256.0`."""
    bare = next((each for each in group if is_fixed_path(each)), None)
    if bare is None:
        return group
    others = [each for each in group if not same(each, bare)]
    if not others or not all(_is_multiple(each, bare) for each in others):
        return group
    once = binary("*", bare, filled(bare.type, 1), bare.position)
    return [once if same(each, bare) else each for each in group]


def _is_multiple(node: Expr, base: Expr) -> bool:
    if _operation(node) != "*":
        return False
    return same(node.operands[0], base) and isinstance(node.operands[1], Constant)


def _gathers(node: Expr) -> bool:
    if isinstance(node, Construct) and len(node.operands) > 1:
        return True
    return any(_gathers(each) for each in node.operands)


def _operation(node: Expr) -> str:
    if isinstance(node, Binary):
        return node.op if is_componentwise(node) and node.op not in ("<<", ">>") else ""
    if isinstance(node, BuiltinCall):
        return node.builtin.name if node.builtin.name in COMPONENTWISE else ""
    if isinstance(node, Ternary):
        return "?:"
    return "negate" if isinstance(node, Unary) and node.op == "-" else ""


def _values(node: Expr) -> list[Expr]:
    """The operands that lie lane by lane with the result, as a condition does not."""
    return node.operands[1:] if isinstance(node, Ternary) else node.operands


def _is_same_operation(group: list[Expr]) -> bool:
    first = group[0]
    operation = _operation(first)
    return bool(operation) and all(
        _operation(each) == operation
        and each.type.kind <= VECTOR
        and each.precision == first.precision
        and len(each.operands) == len(first.operands)
        and all(x.type.base == first.type.base for x in _values(each))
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
    joined = _joined_operation(group, type, builtins) if _is_same_operation(group) else None
    return joined or Construct(type, group, first.position)


def _joined_operation(group: list[Expr], type: Type, builtins: Builtins) -> Expr | None:
    first = group[0]
    rows = [[widened(value, each.type) or each for value in _values(each)] for each in group]
    operands = _joined_columns(rows, first.precision, builtins)
    if operands is None:
        return None
    if isinstance(first, Binary):
        return binary(first.op, operands[0], operands[1], first.position)
    if isinstance(first, Unary):
        return first.rebuilt(operands)
    wide = [widened(each, type) or each for each in operands]
    if isinstance(first, BuiltinCall):
        return builtins.call(first.builtin.name, wide, first.position)
    return _joined_choice(group, wide[0], wide[1], builtins)


def _joined_columns(
    rows: list[list[Expr]], precision: int, builtins: Builtins
) -> list[Expr] | None:
    """Each row holds the operands of one operation, which runs at `precision`."""
    columns: list[Expr] = []
    for index in range(len(rows[0])):
        safe = side_by_side([each[index] for each in rows], precision)
        if safe is None:
            return None
        columns.append(_joined(safe, builtins))
    return columns


def _joined_choice(
    choices: list[Expr], then: Expr, otherwise: Expr, builtins: Builtins
) -> Expr | None:
    """`a.x < s ? b.x : 0.0, a.y < s ? b.y : 0.0` as `mix(vec2(0.0), b, lessThan(a, vec2(s)))`."""
    tests, position = [each.operands[0] for each in choices], choices[0].position
    if all(same(each, tests[0]) for each in tests):
        return Ternary(tests[0], then, otherwise, position)
    if not builtins.dialect.at_least(130, 300) or then.type.base != "float":
        return None
    # `mix` computes both. What it does not select has no effect, even a NaN.
    arms = [arm for each in choices for arm in each.operands[1:]]
    if not all(x.type is FLOAT and x.size <= MAX_ARM_NODES and can_run_unasked(x) for x in arms):
        return None
    # Between the literals of `mix(vec2(0.0), vec2(1e5), flags)`, Mesa takes the tests' precision.
    is_unqualified = builtins.dialect.has_precision and not choices[0].precision
    if is_unqualified and operating_precision(tests[0]) != HIGHP:
        return None
    flags = _joined_comparison(tests, builtins)
    call = None if flags is None else builtins.call("mix", [otherwise, then, flags], position)
    return None if call is None or _gathers(call) else call


def _joined_comparison(tests: list[Expr], builtins: Builtins) -> Expr | None:
    first = tests[0]
    if not isinstance(first, Binary) or first.op not in _COMPARISONS:
        return None
    scalar, precision = first.operands[0].type, operating_precision(first)
    if scalar.kind != SCALAR or scalar.base not in ("float", "int", "uint"):
        return None
    for each in tests:
        if not isinstance(each, Binary) or each.op != first.op:
            return None
        if operating_precision(each) != precision:
            return None
        if any(side.type is not scalar for side in each.operands):
            return None
    sides = _joined_columns([each.operands for each in tests], precision, builtins)
    if sides is None:
        return None
    type = numeric_type(scalar.base, len(tests))
    wide = [widened(each, type) or each for each in sides]
    return builtins.call(_COMPARISONS[first.op], wide, first.position)


def _is_splat(node: Expr) -> bool:
    return (
        isinstance(node, Construct)
        and len(node.operands) == 1
        and node.type.kind == VECTOR
        and node.operands[0].type is node.type.element
    )


def _repeated(constant: Constant, place: Expr) -> list[object]:
    return list(constant.value) * (place.type.rows // constant.type.rows)
