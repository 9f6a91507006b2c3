"""The interval that every component of an expression lies in."""

from __future__ import annotations

import math
from array import array
from typing import Final

from glslopt.tree.expressions import (
    Binary,
    BuiltinCall,
    Constant,
    Construct,
    Expr,
    Reference,
    Swizzle,
    Ternary,
    Unary,
)
from glslopt.tree.symbols import Variable
from glslopt.tree.types import HIGHP, MATRIX, NO_PRECISION

Interval = tuple[float, float]

ANY = (-math.inf, math.inf)  # not Final: mypyc cannot load a final tuple of floats
MAX_SIZE: Final = 200
MAX_BOUND: Final = 1024.0  # of a computed end; past this, mediump has gaps between whole numbers
_FIXED: Final = {
    "step": (0.0, 1.0), "smoothstep": (0.0, 1.0), "fract": (0.0, 1.0),
    "length": (0.0, math.inf), "distance": (0.0, math.inf), "exp": (0.0, math.inf),
    "exp2": (0.0, math.inf),
}  # fmt: skip


class Ranges:
    """It knows what it is told of variables, until they are written."""

    def __init__(self) -> None:
        self._by_variable: dict[Variable, Interval] = {}
        self.known = 0

    def store(self, variable: Variable, interval: Interval) -> None:
        if variable.is_tracked and variable.type.base == "float" and interval != ANY:
            self._by_variable[variable] = _rounded_outward(interval, variable.precision)
            self.known |= variable.mask

    def forget(self, writes: int) -> None:
        self.known &= ~writes

    def of(self, node: Expr) -> Interval:
        """Only for operations that are defined everywhere: `max(sqrt(x), 0.0)` may hide a NaN."""
        if not node.type.is_numeric or node.size > MAX_SIZE:
            return ANY
        if isinstance(node, Constant):
            return float(min(node.value)), float(max(node.value))
        if isinstance(node, Reference):
            is_known = not node.reads & ~self.known
            return self._by_variable.get(node.variable, ANY) if is_known else ANY
        if isinstance(node, Swizzle):
            return self.of(node.operands[0])
        if isinstance(node, BuiltinCall):
            return self._of_call(node)
        if node.type.base != "float" or node.type.kind == MATRIX:
            return ANY
        if isinstance(node, Binary):
            return _rounded_outward(self._of_arithmetic(node), node.precision)
        if isinstance(node, Unary):
            low, high = self.of(node.operands[0])
            return -high, -low
        if isinstance(node, Ternary):
            return self._of_any(node.operands[1:])
        return self._of_any(node.operands) if isinstance(node, Construct) else ANY

    def _of_any(self, nodes: list[Expr]) -> Interval:
        intervals = [self.of(each) if each.type.base == "float" else ANY for each in nodes]
        return min([each[0] for each in intervals]), max([each[1] for each in intervals])

    def _of_arithmetic(self, node: Binary) -> Interval:
        first, second = node.operands[0], node.operands[1]
        if first.type.kind == MATRIX or second.type.kind == MATRIX or node.op == "/":
            return ANY
        left = self.of(first)
        if left == ANY:
            return ANY
        right = self.of(second)
        if node.op == "+":
            return left[0] + right[0], left[1] + right[1]
        if node.op == "-":
            return left[0] - right[1], left[1] - right[0]
        if left[0] < 0 or right[0] < 0:
            return ANY
        return left[0] * right[0], left[1] * right[1] if left[1] and right[1] else 0.0

    def _of_call(self, node: BuiltinCall) -> Interval:
        name = node.builtin.name
        if name == "abs" and node.type.is_float:
            return 0.0, math.inf
        if name == "clamp":
            least, most = self.of(node.operands[1]), self.of(node.operands[2])
            return (least[0], most[1]) if least[1] <= most[0] else ANY
        if name == "min" or name == "max":
            first, second = self.of(node.operands[0]), self.of(node.operands[1])
            if name == "min":
                return min(first[0], second[0]), min(first[1], second[1])
            return max(first[0], second[0]), max(first[1], second[1])
        return _FIXED.get(name, ANY)


def _rounded_outward(interval: Interval, precision: int) -> Interval:
    """Rounding never carries a value past an end that the format holds exactly."""
    low, high = interval
    return _rounded_down(low, precision), -_rounded_down(-high, precision)


def _rounded_down(end: float, precision: int) -> float:
    if not abs(end) <= MAX_BOUND:
        return -math.inf
    # A mediump 1e-6 may be zero, as may a denormal.
    is_full = precision in (NO_PRECISION, HIGHP) and abs(end) > 1e-30
    return end if is_full and array("f", (end,))[0] == end else float(math.floor(end))
