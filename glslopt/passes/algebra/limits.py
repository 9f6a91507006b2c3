"""`min`, `max`, `clamp` and `abs` of values whose range is known."""

from __future__ import annotations

from glslopt.analysis.equality import same
from glslopt.analysis.ranges import Interval, Ranges
from glslopt.tree.building import widened
from glslopt.tree.expressions import BuiltinCall, Expr


def without_idle_limit(node: BuiltinCall, ranges: Ranges) -> Expr | None:
    """The argument that the call always returns, if there is one."""
    name, arguments = node.builtin.name, node.operands
    if name not in ("min", "max", "clamp", "abs") or not node.is_pure:
        return None
    value, limit = arguments[0], arguments[-1]
    own = ranges.of(value)
    if name == "abs":
        return value if own.low >= 0 else None
    other = ranges.of(limit)
    if name == "clamp":
        is_inside = _wins("max", own, ranges.of(arguments[1])) and _wins("min", own, other)
        return value if is_inside else None
    if same(value, limit) or _wins(name, own, other):
        return value
    return widened(limit, node.type) if _wins(name, other, own) else None


def _wins(name: str, first: Interval, second: Interval) -> bool:
    is_beyond = first.low >= second.high if name == "max" else first.high <= second.low
    return is_beyond and not first.may_be_nan
