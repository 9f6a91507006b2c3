"""What one condition, known to be true, says about another."""

from __future__ import annotations

import math
from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.precision import operating_precision
from glslopt.tree.expressions import Binary, Constant, Expr
from glslopt.tree.types import HIGHP, NO_PRECISION, SCALAR

MAX_SIZE: Final = 64  # nodes of a conjunction that is searched
_ORDERINGS: Final = ("<", "<=", "==", ">=", ">")


def implied_value(known: Expr, condition: Expr, opposite: Expr) -> bool | None:
    """`opposite` is the negation of `condition`."""
    if same(known, condition):
        return True
    if same(known, opposite):
        return False
    if isinstance(known, Binary) and known.op == "&&" and known.size <= MAX_SIZE:
        first = implied_value(known.operands[0], condition, opposite)
        return implied_value(known.operands[1], condition, opposite) if first is None else first
    given, asked = _accepted(known), _accepted(condition)
    if given is None or asked is None or not same(known.operands[0], condition.operands[0]):
        return None
    if asked[0] <= given[0] and given[1] <= asked[1]:
        return True
    return False if given[1] < asked[0] or asked[1] < given[0] else None


def _accepted(test: Expr) -> tuple[float, float] | None:
    """The least and the greatest x for which `x op constant` holds. A NaN passes none of these."""
    if not isinstance(test, Binary) or test.op not in _ORDERINGS:
        return None
    limit = test.operands[1]
    if not isinstance(limit, Constant) or limit.type.kind != SCALAR:
        return None
    # Two constants that differ may be one at a lower precision, or if a driver flushes denormals.
    number = float(limit.value[0])
    if operating_precision(test) not in (NO_PRECISION, HIGHP) or 0 < abs(number) < 1e-30:
        return None
    if limit.type.base not in ("float", "int", "uint"):
        return None
    low = -math.inf if "<" in test.op else number
    high = math.inf if ">" in test.op else number
    if test.op == ">":
        low = math.nextafter(low, math.inf)
    elif test.op == "<":
        high = math.nextafter(high, -math.inf)
    return low, high
