"""The value of a call of a built-in function."""

from __future__ import annotations

import math
from typing import Any, Final

from glslopt.evaluate.geometry import GEOMETRIC, geometric
from glslopt.evaluate.operators import lanewise, unary
from glslopt.evaluate.packing import BIT_LAYOUTS, reinterpreted
from glslopt.evaluate.scalars import (
    bitfield,
    of_one_float,
    of_one_integer,
    of_three_floats,
    of_two_floats,
    whole,
)
from glslopt.evaluate.values import NotConstant, broadcast, rounded, wrapped
from glslopt.tree.expressions import BuiltinCall, Value

_OPERATORS: Final = {
    "lessThan": "<", "lessThanEqual": "<=", "greaterThan": ">", "greaterThanEqual": ">=",
    "equal": "==", "notEqual": "!=", "matrixCompMult": "*",
}  # fmt: skip


def call_builtin(node: BuiltinCall, values: list[Value]) -> Value:
    builtin = node.builtin
    if builtin.effects or builtin.reads_memory or not values:
        raise NotConstant("the function depends on more than its arguments")
    name = builtin.name
    type = node.operands[0].type
    if name in _OPERATORS:
        return lanewise(_OPERATORS[name], values[0], values[1], type.base)
    if name == "any" or name == "all":
        return (any(values[0]) if name == "any" else all(values[0]),)
    if name == "not":
        return unary("!", values[0], "bool")
    try:
        if name in GEOMETRIC:
            return geometric(name, values, type)
        if name in BIT_LAYOUTS:
            return reinterpreted(name, values[0], node.type)
        count = node.type.components
        vectors = [broadcast(value, count) for value in values]
        lanes: list[Any] = []
        for lane in range(count):
            lanes.append(_one_lane(name, [vector[lane] for vector in vectors], type.base))
        return tuple(lanes)
    except (ArithmeticError, ValueError, IndexError) as error:
        # IndexError: an extension's function whose arguments do not line up lane by lane.
        raise NotConstant(f"{name} has no value here") from error


def _one_lane(name: str, arguments: list[Any], base: str) -> Any:
    x = arguments[0]
    if name == "min":
        return min(x, arguments[1])
    if name == "max":
        return max(x, arguments[1])
    if name == "clamp":
        if arguments[1] > arguments[2]:
            raise NotConstant("the bounds are in the wrong order")
        return min(max(x, arguments[1]), arguments[2])
    if name == "mix" and isinstance(arguments[2], bool):
        return arguments[1] if arguments[2] else x
    if name == "bitfieldExtract" or name == "bitfieldInsert":
        return wrapped(bitfield(arguments, base == "int"), base)
    if base == "int" or base == "uint":
        result = of_one_integer(name, x)
        return result if name == "findLSB" or name == "findMSB" else wrapped(result, base)
    if base == "bool" or len(arguments) > 3:
        raise NotConstant(f"no value for {name}")
    if len(arguments) == 1:
        return of_one_float(name, x, base)
    if name == "ldexp":
        if not -126 <= arguments[1] <= 128:
            raise NotConstant("the exponent is out of range")
        return rounded(math.ldexp(x, arguments[1]), base)
    if len(arguments) == 2:
        return of_two_floats(name, x, arguments[1], base)
    return of_three_floats(name, x, arguments[1], arguments[2], base)


def call_splitting_builtin(name: str, values: list[Value], base: str) -> list[Value]:
    """For a built-in with `out` parameters: its result, then the value of each of those."""
    pairs = [
        _split(name, values[0][lane], values[-1][lane], base) for lane in range(len(values[0]))
    ]
    parts: list[Value] = [tuple([pair[0] for pair in pairs]), tuple([pair[1] for pair in pairs])]
    return [(), *parts] if name.endswith("mulExtended") else parts


def _split(name: str, x: Any, y: Any, base: str) -> tuple[Any, Any]:
    if name == "modf":
        return math.copysign(rounded(x - whole("trunc", x), base), x), whole("trunc", x)
    if name == "frexp":
        return math.frexp(rounded(x, base))
    if name == "uaddCarry":
        return wrapped(x + y, base), (x + y) >> 32
    if name == "usubBorrow":
        return wrapped(x - y, base), int(x < y)
    if name == "umulExtended" or name == "imulExtended":
        return (x * y) >> 32, wrapped(x * y, base)
    raise NotConstant(f"no value for {name}")
