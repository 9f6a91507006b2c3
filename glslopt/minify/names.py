"""The short names, in the order that they are handed out."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.reserved import is_reserved

# Letters that are common in the rest of a shader come first, since they compress best.
_FIRST: Final = "tseoainrlpcmvfdxuhgqyzwbkjPMCDLSTNVRABEFGHIOUWXYZJKQ_"
_LATER: Final = _FIRST[:-1] + "0123456789"
_KEYWORDS_OF_TWO: Final = ("do", "if", "in")


def short_name(number: int) -> str:
    if number < len(_FIRST):
        return _FIRST[number]
    number -= len(_FIRST)
    name = _FIRST[number % len(_FIRST)] + _LATER[number // len(_FIRST) % len(_LATER)]
    number //= len(_FIRST) * len(_LATER)
    while number:
        name += _LATER[(number - 1) % len(_LATER)]
        number = (number - 1) // len(_LATER)
    is_taken = name in _KEYWORDS_OF_TWO if len(name) == 2 else is_reserved(name)
    return name + "_" if is_taken else name
