"""The interval that every component of an expression lies in."""

from __future__ import annotations

import math
from typing import Final

from glslopt.evaluate.values import rounded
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
    root_variable,
)
from glslopt.tree.symbols import INPUT, UNIFORM, Variable
from glslopt.tree.types import HIGHP, MATRIX, NO_PRECISION

MAX_SIZE: Final = 200
MAX_BOUND: Final = 1024.0  # of a computed end; past this, mediump has gaps between whole numbers


class Interval:
    """A NaN is no part of it, but matters: `max(x, 0.0)` is often there to get rid of one."""

    __slots__ = ("high", "low", "may_be_nan")

    def __init__(self, low: float, high: float, may_be_nan: bool) -> None:
        self.low = low
        self.high = high
        self.may_be_nan = may_be_nan

    def union(self, other: Interval) -> Interval:
        may_be_nan = self.may_be_nan or other.may_be_nan
        return Interval(min(self.low, other.low), max(self.high, other.high), may_be_nan)

    def negated(self) -> Interval:
        return Interval(-self.high, -self.low, self.may_be_nan)

    def greater(self, other: Interval) -> Interval:
        """Of `max`, which drivers make return the other argument where one is a NaN."""
        result = Interval(max(self.low, other.low), max(self.high, other.high), False)
        if self.may_be_nan:
            result.low = min(result.low, other.low)
        if other.may_be_nan:
            result.low = min(result.low, self.low)
        result.may_be_nan = self.may_be_nan and other.may_be_nan
        return result

    def lesser(self, other: Interval) -> Interval:
        return self.negated().greater(other.negated()).negated()

    def rounded(self, precision: int) -> Interval:
        """Rounding never carries a value past an end that the format holds exactly."""
        low, high = _rounded_down(self.low, precision), -_rounded_down(-self.high, precision)
        return Interval(low, high, self.may_be_nan)


ANY: Final = Interval(-math.inf, math.inf, True)
_ANY_NUMBER: Final = Interval(-math.inf, math.inf, False)
_UNIT: Final = Interval(0.0, 1.0, True)
_POSITIVE: Final = Interval(0.0, math.inf, True)
_FIXED: Final = {
    "step": Interval(0.0, 1.0, False), "smoothstep": _UNIT, "fract": _UNIT, "abs": _POSITIVE,
    "length": _POSITIVE, "distance": _POSITIVE, "exp": _POSITIVE, "exp2": _POSITIVE,
}  # fmt: skip


class Ranges:
    """It knows what it is told of variables, until they are written."""

    def __init__(self) -> None:
        self._by_variable: dict[Variable, Interval] = {}
        self.known = 0

    def store(self, variable: Variable, interval: Interval) -> None:
        if variable.is_tracked and variable.type.base == "float" and interval is not ANY:
            self._by_variable[variable] = interval.rounded(variable.precision)
            self.known |= variable.mask

    def forget(self, writes: int) -> None:
        self.known &= ~writes

    def of(self, node: Expr) -> Interval:
        if not node.type.is_numeric or node.size > MAX_SIZE:
            return ANY
        if isinstance(node, Constant):
            return Interval(float(min(node.value)), float(max(node.value)), False)
        if isinstance(node, Swizzle):
            return self.of(node.operands[0])
        if isinstance(node, BuiltinCall):
            return self._of_call(node)
        if node.type.base != "float" or node.type.kind == MATRIX:
            return ANY if node.type.is_float else _ANY_NUMBER
        if isinstance(node, Reference):
            is_known = not node.reads & ~self.known
            return self._by_variable.get(node.variable, ANY) if is_known else ANY
        if isinstance(node, Binary):
            return self._of_arithmetic(node)
        if isinstance(node, Unary):
            return self.of(node.operands[0]).negated()
        if isinstance(node, Ternary):
            return self._of_any(node.operands[1:])
        return self._of_any(node.operands) if isinstance(node, Construct) else ANY

    def _of_any(self, nodes: list[Expr]) -> Interval:
        result: Interval | None = None
        for node in nodes:
            interval = self.of(node) if node.type.base == "float" else ANY
            if interval is ANY:
                return ANY
            result = interval if result is None else result.union(interval)
        return result or ANY

    def _of_arithmetic(self, node: Binary) -> Interval:
        first, second = node.operands[0], node.operands[1]
        if first.type.kind == MATRIX or second.type.kind == MATRIX or node.op == "/":
            return ANY
        left = self.of(first)
        if left is ANY:
            return ANY
        right = self.of(second).negated() if node.op == "-" else self.of(second)
        if node.op != "*":
            low, high = left.low + right.low, left.high + right.high
        elif left.low >= 0 and right.low >= 0 and left.high and right.high:
            low, high = left.low * right.low, left.high * right.high
        else:
            return ANY
        # Infinities may cancel, or meet a zero.
        may_be_nan = left.may_be_nan or right.may_be_nan or not math.isfinite(high - low)
        return Interval(low, high, may_be_nan).rounded(node.precision)

    def _of_call(self, node: BuiltinCall) -> Interval:
        name, arguments = node.builtin.name, node.operands
        if name == "clamp":
            least, most = self.of(arguments[1]), self.of(arguments[2])
            is_ordered = least.high <= most.low and not least.may_be_nan and not most.may_be_nan
            return Interval(least.low, most.high, False) if is_ordered else ANY
        if name == "min" or name == "max":
            first, second = self.of(arguments[0]), self.of(arguments[1])
            return first.lesser(second) if name == "min" else first.greater(second)
        if not node.type.is_float:
            return _ANY_NUMBER
        found = _FIXED.get(name, ANY)
        if found is not ANY and len(arguments) == 1 and _is_input(arguments[0]):
            return Interval(found.low, found.high, False)
        return found


def _is_input(node: Expr) -> bool:
    """Those are taken to be finite."""
    variable = root_variable(node)
    return variable is not None and variable.storage in (UNIFORM, INPUT)


def _rounded_down(end: float, precision: int) -> float:
    if not abs(end) <= MAX_BOUND:
        return -math.inf
    # A mediump 1e-6 may be zero, as may a denormal.
    is_full = precision in (NO_PRECISION, HIGHP) and abs(end) > 1e-30
    return end if is_full and rounded(end, "float") == end else float(math.floor(end))
