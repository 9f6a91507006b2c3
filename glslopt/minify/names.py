"""The short names, in the order that they are handed out."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.reserved import is_reserved
from glslopt.tree.symbols import Variable
from glslopt.tree.types import Type

# Letters that are common in the rest of a shader come first, since they compress best.
_FIRST: Final = "etoainrlcsmxvyzfdpuhgwbkjqPMCDLSTNVRABEFGHIOUWXYZJKQ_"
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


class Habits:
    """Keeps a letter for one type, and for one of the author's names, so that text repeats."""

    def __init__(self, global_names: list[str]) -> None:
        self.unused = [each for each in _FIRST[:26] if each not in global_names]
        self.by_type: dict[Type, list[str]] = {}
        self.by_name: dict[tuple[str, Type], list[str]] = {}

    def favourites(self, variable: Variable) -> list[str]:
        same_name = self.by_name.get((variable.name, variable.type), [])
        return same_name + self.by_type.get(variable.type, []) + self.unused[:1]

    def note(self, variable: Variable) -> None:
        name = variable.output_name
        if len(name) > 1:
            return
        self.by_name[variable.name, variable.type] = [name]
        names = self.by_type.setdefault(variable.type, [])
        if name not in names:
            names.append(name)
        if name in self.unused:
            self.unused.remove(name)
