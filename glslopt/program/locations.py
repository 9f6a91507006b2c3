"""Finds free locations for the outputs that `passthrough` adds. Vulkan needs one on each."""

from __future__ import annotations

from itertools import count

from glslopt.program.ports import ports_of
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import OUTPUT
from glslopt.tree.types import ARRAY, STRUCT, Type


def _location_count(type: Type) -> int:
    """Zero if only the driver knows."""
    if type.kind == ARRAY:
        return max(type.length, 0) * _location_count(type.element)
    if type.kind == STRUCT:
        counts = [_location_count(each.type) for each in type.members]
        return sum(counts) if all(counts) else 0
    is_wide = (type.base == "double" or "64" in type.base) and type.rows > 2
    return type.columns * (2 if is_wide else 1)


class LocationPlanner:
    """It gives none unless the version has them, and every other output of the stage has one."""

    def __init__(self, shaders: list[Shader]) -> None:
        self._taken: set[int] = set()
        self._given: dict[str, int] = {}
        self._is_possible = all(each.dialect.at_least(410, 310) for each in shaders)
        end = 0
        for port in [each for shader in shaders for each in ports_of(shader, OUTPUT).values()]:
            size, member = _location_count(port.type), port.member
            is_repeated = port.place is member and port.variable.type.kind == ARRAY
            if port.location is None or not size or (is_repeated and not port.is_arrayed):
                self._is_possible = False
                break
            # A member without a location of its own follows the one before it.
            follows = member is not None and member.index and port.location[1] < 0
            start = end if follows else port.location[0]
            end = start + size
            self._taken.update(range(start, end))

    def qualifier(self, name: str, type: Type) -> str:
        size = _location_count(type)
        if not self._is_possible or not size:
            return ""
        if name not in self._given:
            first = next(n for n in count() if self._taken.isdisjoint(range(n, n + size)))
            self._taken.update(range(first, first + size))
            self._given[name] = first
        return f"layout(location = {self._given[name]}) "
