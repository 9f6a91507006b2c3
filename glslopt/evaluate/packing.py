"""The built-ins that see a number's bits: casts, packing and unpacking."""

from __future__ import annotations

import struct
from typing import Final

from glslopt.evaluate.scalars import whole
from glslopt.evaluate.values import NotConstant, rounded
from glslopt.tree.expressions import Value
from glslopt.tree.types import Type

# The `struct` code of a lane of the argument, and of the result.
BIT_LAYOUTS: Final = {
    "floatBitsToInt": "fi", "floatBitsToUint": "fI",
    "intBitsToFloat": "if", "uintBitsToFloat": "If",
    "packDouble2x32": "Id", "unpackDouble2x32": "dI",
    "packHalf2x16": "eI", "unpackHalf2x16": "Ie",
    "packUnorm2x16": "HI", "unpackUnorm2x16": "IH",
    "packSnorm2x16": "hI", "unpackSnorm2x16": "Ih",
    "packUnorm4x8": "BI", "unpackUnorm4x8": "IB",
    "packSnorm4x8": "bI", "unpackSnorm4x8": "Ib",
}  # fmt: skip
_NORMALIZED_ONE: Final = {"H": 65535.0, "h": 32767.0, "B": 255.0, "b": 127.0}
_HALF_NORMAL: Final = 2.0**-14


def reinterpreted(name: str, value: Value, result: Type) -> Value:
    source, target = BIT_LAYOUTS[name][0], BIT_LAYOUTS[name][1]
    if source in _NORMALIZED_ONE:
        lowest = 0.0 if source.isupper() else -1.0
        one = _NORMALIZED_ONE[source]
        scaled = [rounded(min(max(lane, lowest), 1.0) * one, "float") for lane in value]
        value = tuple([int(whole("round", lane)) for lane in scaled])
    data = struct.pack(f"<{len(value)}{source}", *value)
    lanes = struct.unpack(f"<{result.components}{target}", data)
    if source == "e" or target == "e":
        halves = struct.unpack("<2e", data)
        is_denormal = any([0.0 < abs(lane) < _HALF_NORMAL for lane in halves])
        if is_denormal or (source == "e" and halves != value):
            raise NotConstant("drivers round and flush halves as they like")
    if target in _NORMALIZED_ONE:
        lanes = tuple([max(lane / _NORMALIZED_ONE[target], -1.0) for lane in lanes])
    return tuple([rounded(lane, result.base) for lane in lanes]) if result.is_float else lanes
