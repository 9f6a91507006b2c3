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
        for port in [each for shader in shaders for each in ports_of(shader, OUTPUT).values()]:
            # A member without a location of its own lies somewhere in its block's.
            is_member = port.block is not None and port.location and port.location[1] < 0
            size = _location_count(port.block.type if port.block and is_member else port.type)
            if port.block and port.variable.type.kind == ARRAY and port.block.has_instance:
                size *= port.is_arrayed
            if port.location is None or not size:
                self._is_possible = False
            else:
                self._taken.update(range(port.location[0], port.location[0] + size))

    def qualifier(self, name: str, type: Type) -> str:
        size = _location_count(type)
        if not self._is_possible or not size:
            return ""
        if name not in self._given:
            first = next(n for n in count() if self._taken.isdisjoint(range(n, n + size)))
            self._taken.update(range(first, first + size))
            self._given[name] = first
        return f"layout(location = {self._given[name]}) "
