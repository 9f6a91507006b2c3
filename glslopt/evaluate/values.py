"""Values as a shader holds them: 32-bit integers, binary32 floats and binary64 doubles."""

from __future__ import annotations

from struct import Struct
from typing import Any, Final

from glslopt.tree.expressions import Value
from glslopt.tree.types import ARRAY, STRUCT, Type

_BINARY32: Final = Struct("<f")
_FLOAT_OVERFLOW: Final = 3.4028235677973366e38  # the first magnitude that rounds to infinity
_FLOAT_NORMAL: Final = 1.1754943508222875e-38
_DOUBLE_MAX: Final = 1.7976931348623157e308
_DOUBLE_NORMAL: Final = 2.2250738585072014e-308
_MAX_ELEMENTS: Final = 4096


class NotConstant(Exception):
    """The value is unknown, undefined, or the driver's to choose. This is a normal result."""


def rounded(number: float, base: str) -> float:
    """The nearest float or double. Drivers disagree on infinities, NaN and denormals."""
    if base == "float":
        if -_FLOAT_OVERFLOW < number < _FLOAT_OVERFLOW:
            result: float = _BINARY32.unpack(_BINARY32.pack(number))[0]
            if result >= _FLOAT_NORMAL or result <= -_FLOAT_NORMAL or result == 0.0:
                return result
    elif number == 0.0 or _DOUBLE_NORMAL <= abs(number) <= _DOUBLE_MAX:
        return number
    raise NotConstant("the result is infinite or denormal")


def wrapped(number: int, base: str) -> int:
    """The int or uint with the same low 32 bits."""
    if base == "uint":
        return number & 0xFFFFFFFF
    return ((number + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def converted(scalar: Any, source: str, base: str) -> Any:
    """What the constructor `base(scalar)` gives."""
    if source == base:
        return scalar
    if base == "bool":
        return bool(scalar)
    if base == "float" or base == "double":
        return rounded(float(scalar), base)
    whole = int(scalar)
    result = wrapped(whole, base)
    is_real = source == "float" or source == "double"
    if is_real and (result != whole or (base == "uint" and scalar < 0)):
        raise NotConstant("the conversion is out of range")
    return result


def broadcast(value: Value, count: int) -> Value:
    """A scalar repeated to match the other operands; anything else as it is."""
    return value * count if len(value) == 1 else value


def unset_value(type: Type) -> Value:
    """A variable before its first store: None in every lane, field or element."""
    if type.kind == STRUCT:
        return (None,) * len(type.members)
    if type.kind != ARRAY:
        return (None,) * type.components
    if not 0 < type.length <= _MAX_ELEMENTS:
        raise NotConstant("the array is too long")
    return (None,) * type.length


def is_complete(value: Value) -> bool:
    """Is every part of it set?"""
    for part in value:
        if part is None or (isinstance(part, tuple) and not is_complete(part)):
            return False
    return True
