"""The built-ins that work on each lane alone."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from glslopt.evaluate.values import NotConstant, rounded

# GPUs reduce angles in single precision, and build the hyperbolic functions from `exp`.
# Past these arguments they disagree with each other by far more than a rounding.
_MAX_ANGLE: Final = 256.0
_MAX_HYPERBOLIC: Final = 40.0
_MAX_TANGENT: Final = 1000.0
_MAX_QUOTIENT: Final = 8388608.0  # from here on a float has no fraction

# Each with the largest argument that we fold. `math` itself refuses what is out of its domain.
_TRANSCENDENTAL: Final[dict[str, tuple[Callable[[float], float], float]]] = {
    "radians": (math.radians, math.inf),
    "degrees": (math.degrees, math.inf),
    "sin": (math.sin, _MAX_ANGLE),
    "cos": (math.cos, _MAX_ANGLE),
    "tan": (math.tan, _MAX_ANGLE),
    "asin": (math.asin, 1.0),
    "acos": (math.acos, 1.0),
    "atan": (math.atan, math.inf),
    "sinh": (math.sinh, _MAX_HYPERBOLIC),
    "cosh": (math.cosh, _MAX_HYPERBOLIC),
    "tanh": (math.tanh, _MAX_HYPERBOLIC),
    "asinh": (math.asinh, _MAX_ANGLE),
    "acosh": (math.acosh, _MAX_QUOTIENT),
    "atanh": (math.atanh, 1.0),
    "exp": (math.exp, math.inf),
    "exp2": (math.exp2, math.inf),
    "log": (math.log, math.inf),
    "log2": (math.log2, math.inf),
    "sqrt": (math.sqrt, math.inf),
}


def of_one_float(name: str, x: float, base: str) -> Any:
    row = _TRANSCENDENTAL.get(name)
    if row is not None:
        if abs(x) > row[1]:
            raise NotConstant("drivers disagree on so large an argument")
        result = row[0](x)
        if name == "tan" and abs(result) > _MAX_TANGENT:
            raise NotConstant("drivers disagree so near a pole")
        return rounded(result, base)
    if name == "inversesqrt":
        return rounded(1.0 / math.sqrt(x), base)
    if name == "abs":
        return abs(x)
    if name == "sign":
        return 0.0 if x == 0.0 else math.copysign(1.0, x)
    if name == "fract":
        fraction = rounded(x - whole("floor", x), base)
        if fraction == 1.0:
            raise NotConstant("some drivers keep a fraction below one")
        return fraction
    if name == "isnan" or name == "isinf":
        return math.isnan(x) if name == "isnan" else math.isinf(x)
    return whole(name, x)


def whole(name: str, x: float) -> float:
    """One of the roundings to a whole number. Zero keeps the sign of the argument."""
    if name == "floor":
        number = math.floor(x)
    elif name == "ceil":
        number = math.ceil(x)
    elif name == "trunc":
        number = math.trunc(x)
    elif name == "roundEven" or (name == "round" and abs(x) % 1.0 != 0.5):
        number = round(x)
    else:
        raise NotConstant(f"no value for {name}({x})")
    return math.copysign(float(number), x)


def of_two_floats(name: str, x: float, y: float, base: str) -> float:
    if name == "step":
        return 0.0 if y < x else 1.0
    if name == "pow" and (x > 0.0 or (x == 0.0 and y > 0.0)):
        return rounded(math.pow(abs(x), y), base)
    if name == "mod":
        quotient = whole("floor", rounded(x / y, base))
        # Where rounding carries the quotient over a whole number, the result jumps by `y`.
        if abs(quotient) < _MAX_QUOTIENT and quotient == x // y:
            return rounded(x - rounded(y * quotient, base), base)
    # On the negative axis the sign of a zero decides between pi and -pi, and drivers may drop it.
    if name == "atan" and (x != 0.0 or y > 0.0 or (y < 0.0 and math.copysign(1.0, x) > 0.0)):
        return rounded(math.atan2(x, y), base)
    raise NotConstant(f"no value for {name}({x}, {y})")


def of_three_floats(name: str, x: float, y: float, z: float, base: str) -> float:
    if name == "mix":
        return rounded(rounded(x * rounded(1.0 - z, base), base) + rounded(y * z, base), base)
    if name == "fma":
        return rounded(x * y + z, base)
    if name == "smoothstep" and x < y:
        t = min(max(rounded(rounded(z - x, base) / rounded(y - x, base), base), 0.0), 1.0)
        return rounded(rounded(t * t, base) * rounded(3.0 - 2.0 * t, base), base)
    raise NotConstant(f"no value for {name}({x}, {y}, {z})")


def of_one_integer(name: str, x: int) -> int:
    """The result, before it wraps."""
    if name == "abs":
        return abs(x)
    if name == "sign":
        return 0 if x == 0 else 1 if x > 0 else -1
    if name == "bitCount":
        return (x & 0xFFFFFFFF).bit_count()
    if name == "findLSB":
        return (x & -x).bit_length() - 1
    if name == "findMSB":
        return (~x if x < 0 else x).bit_length() - 1
    if name == "bitfieldReverse":
        return int(format(x & 0xFFFFFFFF, "032b")[::-1], 2)
    raise NotConstant(f"no value for {name}")


def bitfield(arguments: list[int], is_signed: bool) -> int:
    """`bitfieldExtract` of three arguments, or `bitfieldInsert` of four, before it wraps."""
    offset, bits = arguments[-2], arguments[-1]
    if offset < 0 or bits < 0 or offset + bits > 32:
        raise NotConstant("the field lies outside the integer")
    mask = ((1 << bits) - 1) << offset
    if len(arguments) == 4:
        return arguments[0] & ~mask | (arguments[1] << offset) & mask
    field = (arguments[0] & mask) >> offset
    return field - (1 << bits) if is_signed and bits and field >> (bits - 1) else field
