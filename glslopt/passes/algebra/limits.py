"""`min`, `max`, `clamp` and `abs` of values whose range is known."""

from __future__ import annotations

from glslopt.analysis.equality import same
from glslopt.analysis.ranges import Ranges
from glslopt.tree.building import widened
from glslopt.tree.expressions import BuiltinCall, Expr


def without_idle_limit(node: BuiltinCall, ranges: Ranges) -> Expr | None:
    """The argument that the call always returns, if there is one."""
    name, arguments = node.builtin.name, node.operands
    if name not in ("min", "max", "clamp", "abs") or not node.is_pure:
        return None
    value, limit = arguments[0], arguments[-1]
    low, high = ranges.of(value)
    if name == "abs":
        return value if low >= 0 else None
    limit_low, limit_high = ranges.of(limit)
    if name == "clamp":
        return value if low >= ranges.of(arguments[1])[1] and high <= limit_low else None
    if same(value, limit) or (low >= limit_high if name == "max" else high <= limit_low):
        return value
    if high <= limit_low if name == "max" else low >= limit_high:
        return widened(limit, node.type)
    return None
