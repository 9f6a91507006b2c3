"""Joins the comparisons in a chain of `&&` or `||`."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.cost import CostModel
from glslopt.analysis.equality import same
from glslopt.passes.algebra.functions import Builtins, is_call_of
from glslopt.tree.building import is_fixed_path, swizzled
from glslopt.tree.effects import DERIVATIVE
from glslopt.tree.expressions import Binary, Constant, Expr, Swizzle
from glslopt.tree.types import BOOL, FLOAT, HIGHP, numeric_type

MAX_NODES: Final = 120


def joined_tests(node: Binary, builtins: Builtins, cost: CostModel) -> Expr | None:
    """`v.x >= 0. && v.x <= 1. && v.y >= 0. && v.y <= 1.` as `clamp(v.xy, 0., 1.) == v.xy`."""
    if not node.is_pure or node.size > MAX_NODES or node.effects & DERIVATIVE:
        return None
    tests: list[Expr] = []
    _flatten(node, node.op, tests)
    # A NaN fails `x < 0. || x > 1.` but would pass `clamp(x, 0., 1.) != x`.
    if node.op == "&&":
        tests = _with_ranges(tests, builtins)
    tests = _with_vector_equality(tests, "==" if node.op == "&&" else "!=")
    result = tests[0]
    for test in tests[1:]:
        result = Binary(node.op, result, test, BOOL, node.position)
    return result if cost.of_expression(result) < cost.of_expression(node) else None


def _flatten(node: Expr, op: str, tests: list[Expr]) -> None:
    if isinstance(node, Binary) and node.op == op:
        _flatten(node.operands[0], op, tests)
        _flatten(node.operands[1], op, tests)
    else:
        tests.append(node)


def _bound(test: Expr, op: str) -> Constant | None:
    """The `k` of `x op k`, where x is a float variable or lane that sets the precision."""
    if not isinstance(test, Binary) or test.op != op:
        return None
    subject, bound = test.operands[0], test.operands[1]
    if (
        subject.type is not FLOAT
        or not is_fixed_path(subject)
        or bound.precision > subject.precision
    ):
        return None
    # Below highp, a driver may round the result of `clamp` but not the value it is compared with.
    if 0 < subject.precision < HIGHP:
        return None
    return bound if isinstance(bound, Constant) else None


def _with_ranges(tests: list[Expr], builtins: Builtins) -> list[Expr]:
    rest = tests[:]
    for lower in tests:
        low = _bound(lower, ">=")
        for upper in rest:
            high = _bound(upper, "<=")
            if low is None or high is None or not same(lower.operands[0], upper.operands[0]):
                continue
            subject = lower.operands[0]
            clamped = builtins.call("clamp", [subject, low, high], lower.position)
            if clamped is not None and low.value[0] <= high.value[0]:
                rest[rest.index(lower)] = Binary("==", clamped, subject, BOOL, lower.position)
                rest.remove(upper)
            break
    return _with_vector_clamps(rest, builtins)


def _clamp_of(test: Expr) -> Expr | None:
    """The call in `clamp(v.x, a, b) == v.x`."""
    if not isinstance(test, Binary) or test.op != "==" or not isinstance(test.operands[1], Swizzle):
        return None
    call = test.operands[0]
    if not is_call_of(call, "clamp") or not same(call.operands[0], test.operands[1]):
        return None
    is_fixed = all(isinstance(each, Constant) and each.type is FLOAT for each in call.operands[1:])
    return call if is_fixed else None


def _with_vector_clamps(tests: list[Expr], builtins: Builtins) -> list[Expr]:
    result: list[Expr] = []
    for test in tests:
        first, second = _clamp_of(result[-1]) if result else None, _clamp_of(test)
        if first is not None and second is not None:
            both = _joined_swizzle(first.operands[0], second.operands[0])
            limits = first.operands[1:]
            if both is not None and all(
                same(x, second.operands[n + 1]) for n, x in enumerate(limits)
            ):
                clamped = builtins.call("clamp", [both, *limits], test.position)
                if clamped is not None:
                    result[-1] = Binary("==", clamped, both, BOOL, test.position)
                    continue
        result.append(test)
    return result


def _joined_swizzle(first: Expr, second: Expr) -> Expr | None:
    if not isinstance(first, Swizzle) or not isinstance(second, Swizzle):
        return None
    lanes = first.lanes + second.lanes
    is_joinable = len(lanes) <= 4 and same(first.operands[0], second.operands[0])
    return swizzled(first.operands[0], lanes) if is_joinable else None


def _with_vector_equality(tests: list[Expr], op: str) -> list[Expr]:
    """`a.x == b.x && a.y == b.y` as `a.xy == b.xy`."""
    result: list[Expr] = []
    for test in tests:
        last = result[-1] if result else None
        if isinstance(last, Binary) and isinstance(test, Binary) and last.op == test.op == op:
            left = _joined_swizzle(last.operands[0], test.operands[0])
            first, second = last.operands[1], test.operands[1]
            right = _joined_swizzle(first, second)
            if left is not None and isinstance(first, Constant) and isinstance(second, Constant):
                type = numeric_type(left.type.base, left.type.rows)
                right = Constant(
                    type, first.value + second.value, max(first.precision, second.precision)
                )
            if left is not None and right is not None:
                result[-1] = Binary(op, left, right, BOOL, test.position)
                continue
        result.append(test)
    return result
