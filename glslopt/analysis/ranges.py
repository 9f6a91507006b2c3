"""The interval that every component of an expression lies in."""

from __future__ import annotations

import math
from typing import Final

from glslopt.tree.expressions import Binary, BuiltinCall, Constant, Expr, Swizzle

ANY = (-math.inf, math.inf)  # not Final: mypyc cannot load a final tuple of floats
MAX_SIZE: Final = 200
_FIXED: Final = {
    "step": (0.0, 1.0), "smoothstep": (0.0, 1.0), "fract": (0.0, 1.0),
    "length": (0.0, math.inf), "distance": (0.0, math.inf), "exp": (0.0, math.inf),
    "exp2": (0.0, math.inf),
}  # fmt: skip


def bounds(node: Expr) -> tuple[float, float]:
    """Only for operations that are defined everywhere: `max(sqrt(x), 0.0)` often hides a NaN."""
    if isinstance(node, Constant):
        return (float(min(node.value)), float(max(node.value))) if node.type.is_numeric else ANY
    if node.size > MAX_SIZE:
        return ANY
    if isinstance(node, Swizzle):
        return bounds(node.operands[0])
    if isinstance(node, Binary) and node.op == "*" and node.type.is_float and node.type.rows == 1:
        left, right = bounds(node.operands[0]), bounds(node.operands[1])
        if left[0] >= 0 and right[0] >= 0 and left[1] <= 1 and right[1] <= 1:
            return 0.0, 1.0
    if not isinstance(node, BuiltinCall):
        return ANY
    name = node.builtin.name
    if name == "abs" and node.type.is_float:
        return 0.0, math.inf
    if name == "clamp":
        least, most = bounds(node.operands[1]), bounds(node.operands[2])
        return (least[0], most[1]) if least[1] <= most[0] else ANY
    if name == "min" or name == "max":
        first, second = bounds(node.operands[0]), bounds(node.operands[1])
        if name == "min":
            return min(first[0], second[0]), min(first[1], second[1])
        return max(first[0], second[0]), max(first[1], second[1])
    return _FIXED.get(name, ANY)
