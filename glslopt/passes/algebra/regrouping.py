"""The rewrites of `--fast-math`: equal over the reals, but rounded differently."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.cost import CostModel
from glslopt.analysis.equality import same
from glslopt.passes.algebra.functions import Builtins
from glslopt.passes.algebra.operators import binary, is_negation, minus
from glslopt.tree.building import filled, is_componentwise, is_filled_with, widened
from glslopt.tree.expressions import Binary, Constant, Construct, Expr, Swizzle, Unary
from glslopt.tree.types import FLOAT, MATRIX, SCALAR, VECTOR, numeric_type

MAX_NODES: Final = 300
_INVERSES: Final = {"+": "-", "-": "+", "*": "/", "/": "*"}

# A term of a sum or a factor of a product, and whether it is subtracted or divided by.
Part = tuple[Expr, bool]


def regrouped(node: Binary, builtins: Builtins, cost: CostModel) -> Expr | None:
    if not node.is_pure or node.size > MAX_NODES:
        return None
    if _has_mixed_precision(node, node.precision):
        return None
    if not is_componentwise(node):
        return _vector_first(node)
    if node.type.kind == MATRIX:
        return None
    result = _product(_factors(node)) if node.op in ("*", "/") else _sum(node, builtins)
    wide = widened(result, node.type)
    if wide is None or (wide.precision != node.precision and not isinstance(wide, Constant)):
        return None
    if cost.of_expression(wide) == cost.of_expression(node):
        return wide if _lane_work(wide) < _lane_work(node) else None
    return wide if cost.of_expression(wide) < cost.of_expression(node) else None


def regrouped_comparison(node: Binary) -> Expr | None:
    """`a - b < 0.` as `a < b`, and `x * 2. + 1. < 3.` as `x < 1.`."""
    left, limit = node.operands[0], node.operands[1]
    if not isinstance(left, Binary) or not isinstance(limit, Constant) or left.type is not FLOAT:
        return None
    first, second = left.operands[0], left.operands[1]
    if left.op == "-" and is_filled_with(limit, 0):
        return node.rebuilt([first, second])
    inverse = _INVERSES.get(left.op)
    if inverse is None or not isinstance(second, Constant) or first.precision != left.precision:
        return None
    moved = binary(inverse, limit, second, node.position)
    keeps_order = left.op in "+-" or second.value[0] > 0
    return node.rebuilt([first, moved]) if keeps_order and isinstance(moved, Constant) else None


def _has_mixed_precision(node: Expr, precision: int) -> bool:
    """`x * m + x * p` as `x * (m + p)` would add at the precision of m and p."""
    if node.precision != precision and not isinstance(node, Constant):
        return True
    if not isinstance(node, (Binary, Unary)):
        return False
    return any(_has_mixed_precision(each, precision) for each in node.operands)


def _lane_work(node: Expr) -> int:
    own = node.type.rows * (4 if node.op == "/" else 1) if isinstance(node, Binary) else 0
    return own + sum([_lane_work(each) for each in node.operands])


def _vector_first(node: Binary) -> Expr | None:
    """`(A * B) * v` as `A * (B * v)`."""
    left, right = node.operands[0], node.operands[1]
    if right.type.kind != VECTOR or not isinstance(left, Binary) or is_componentwise(left):
        return None
    outer, inner = left.operands[0], left.operands[1]
    moved = Binary("*", inner, right, numeric_type(node.type.base, inner.type.rows), left.position)
    return Binary("*", outer, moved, node.type, node.position)


def _flatten(node: Expr, ops: str, precision: int, is_inverse: bool, parts: list[Part]) -> None:
    is_link = isinstance(node, Binary) and node.op in ops and is_componentwise(node)
    if isinstance(node, Binary) and is_link and node.precision == precision:
        _flatten(node.operands[0], ops, precision, is_inverse, parts)
        _flatten(node.operands[1], ops, precision, is_inverse != (node.op == ops[1]), parts)
    elif is_negation(node):
        if ops == "*/":
            parts.append((filled(numeric_type(node.type.base), -1), False))
        _flatten(node.operands[0], ops, precision, is_inverse != (ops == "+-"), parts)
    else:
        parts.append((node, is_inverse))


def _factors(node: Expr) -> list[Part]:
    parts: list[Part] = []
    _flatten(node, "*/", node.precision, False, parts)
    return parts


def _combined(parts: list[Part], ops: str, neutral: int) -> Expr:
    """Constants folded into one, then scalars before vectors."""
    first = parts[0][0]
    position = first.position
    constant: Expr = filled(numeric_type(first.type.base), neutral)
    rest: list[Part] = []
    for part, is_inverse in parts:
        if isinstance(part, Constant):
            merged = binary(ops[is_inverse], constant, part, position)
            if isinstance(merged, Constant):
                constant = merged
                continue
        twins = [each for each in rest if each[1] != is_inverse and same(each[0], part)]
        if twins:
            rest.remove(twins[0])
        else:
            rest.append((part, is_inverse))
    if not is_filled_with(constant, neutral) or all(is_inverse for _, is_inverse in rest):
        rest.append((constant, False))
    rest.sort(key=lambda each: (each[0].type.kind, each[1]))
    lead = next(index for index, each in enumerate(rest) if not each[1])
    result = rest.pop(lead)[0]
    for part, is_inverse in rest:
        result = binary(ops[is_inverse], result, part, position)
    return result


def _product(parts: list[Part]) -> Expr:
    return _combined(parts, "*/", 1)


def _sum(node: Binary, builtins: Builtins) -> Expr:
    terms: list[Part] = []
    _flatten(node, "+-", node.precision, False, terms)
    if len(terms) <= 12:
        while _merge_one_pair(terms, builtins):
            pass
        _distribute(terms)
        _gather_dot(terms, builtins)
    return _combined(terms, "+-", 0)


def _merge_one_pair(terms: list[Part], builtins: Builtins) -> bool:
    for index, first in enumerate(terms):
        for other in range(len(terms)):
            merged = None if other == index else _merged(first, terms[other], builtins)
            if merged is not None:
                terms[index] = (merged, first[1])
                del terms[other]
                return True
    return False


def _merged(first: Part, second: Part, builtins: Builtins) -> Expr | None:
    """Two terms as one with the sign of the first: factored, or as a `mix`."""
    ours, theirs = _factors(first[0]), _factors(second[0])
    position, is_opposite = first[0].position, first[1] != second[1]
    if is_opposite and same(first[0], second[0]):
        return filled(first[0].type, 0)
    mixed = _as_mix(first[0], ours, theirs, is_opposite, builtins)
    if mixed is not None:
        return mixed
    common: list[Part] = []
    for factor in ours[:]:
        twins = [each for each in theirs if each[1] == factor[1] and same(each[0], factor[0])]
        if twins:
            common.append(factor)
            ours.remove(factor)
            theirs.remove(twins[0])
    if not common:
        return None
    one: Part = (filled(numeric_type(first[0].type.base), 1), False)
    inner = binary(
        "-" if is_opposite else "+", _product([*ours, one]), _product([*theirs, one]), position
    )
    if (not ours or not theirs) and len(common) == 1 and not isinstance(inner, Constant):
        return None
    return _product([*common, (inner, False)])


def _as_mix(
    start: Expr, ours: list[Part], theirs: list[Part], is_opposite: bool, builtins: Builtins
) -> Expr | None:
    """`a + (b - a) * t`, and `a * (1 - t) + b * t`."""
    for index, (factor, is_inverse) in enumerate(theirs):
        if is_inverse or not isinstance(factor, Binary) or factor.op != "-" or len(theirs) < 2:
            continue
        rest = _product(theirs[:index] + theirs[index + 1 :])
        if same(factor.operands[0 if is_opposite else 1], start):
            return _mix(start, factor.operands[1 if is_opposite else 0], rest, builtins)
        if is_opposite or not is_filled_with(factor.operands[0], 1):
            continue
        amount = factor.operands[1]
        for found, each in enumerate(ours):
            if not each[1] and same(each[0], amount):
                end = _product([*ours[:found], *ours[found + 1 :], (factor.operands[0], False)])
                return _mix(rest, end, amount, builtins)
    return None


def _mix(start: Expr, end: Expr, amount: Expr, builtins: Builtins) -> Expr | None:
    type = numeric_type(start.type.base, max(start.type.rows, end.type.rows, amount.type.rows))
    ends = [widened(each, type) or each for each in (start, end)]
    return builtins.call("mix", [*ends, amount], start.position)


def _distribute(terms: list[Part]) -> None:
    """`(x + a) * b + c` as `x * b + (a * b + c)`, when a, b and c are constants."""
    if not any(isinstance(each, Constant) for each, _ in terms):
        return
    for index, (term, is_inverse) in enumerate(terms[:]):
        factors = _factors(term)
        varying = [each for each in factors if not isinstance(each[0], Constant)]
        if len(varying) != 1 or len(factors) < 2 or varying[0][1]:
            continue
        inner: list[Part] = []
        _flatten(varying[0][0], "+-", term.precision, is_inverse, inner)
        if len(inner) == 2 and any(isinstance(each, Constant) for each, _ in inner):
            factors.remove(varying[0])
            scaled = [(_product([*_factors(each), *factors]), sign) for each, sign in inner]
            terms[index] = scaled[0]
            terms.append(scaled[1])


def _is_lane_of(node: Expr, lane: Swizzle) -> bool:
    return isinstance(node, Swizzle) and same(node.operands[0], lane.operands[0])


def _gather_dot(terms: list[Part], builtins: Builtins) -> None:
    """A sum of scalar products as one `dot`."""
    chosen: list[Part] = []
    lefts: list[Expr] = []
    rights: list[Expr] = []
    for term, is_inverse in terms:
        if term.type.kind != SCALAR or len(chosen) == 4:
            continue
        if isinstance(term, Binary) and term.op == "*":
            left, right = term.operands[0], term.operands[1]
            if isinstance(left, Constant):
                left, right = term.operands[1], term.operands[0]
        elif isinstance(term, Swizzle) and all(_is_lane_of(each, term) for each, _ in terms[:3]):
            left, right = term, filled(term.type, 1)
        else:
            continue
        if not is_inverse or isinstance(right, Constant):
            chosen.append((term, is_inverse))
            lefts.append(left)
            rights.append(minus(right) if is_inverse else right)
    if len(chosen) < 2:
        return
    type = numeric_type(lefts[0].type.base, len(chosen))
    position = lefts[0].position
    dot = builtins.call(
        "dot", [Construct(type, each, position) for each in (lefts, rights)], position
    )
    if dot is not None:
        for each in chosen:
            terms.remove(each)
        terms.append((dot, False))
