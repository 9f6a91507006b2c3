"""Turns the values that a user gives to uniforms into numbers."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Real

import numpy as np

from glslopt.program.baked_reads import part_type
from glslopt.program.baking import Baker
from glslopt.program.values import BadValue, value_of
from glslopt.request import ArgumentError
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import Shader
from glslopt.tree.types import Type, numeric_type
from glslopt.verify.job import Interface, Slot
from glslopt.verify.verdict import CannotRun


def pinned_values(uniforms: Mapping[str, object], interface: Interface) -> dict[str, list[float]]:
    """The components of each pinned element. Raises ValueError for a bad name or value."""
    if not uniforms:
        return {}
    targets: dict[str, tuple[Slot, list[str]]] = {}
    for slot in interface.uniforms + [slot for block in interface.blocks for slot in block.slots]:
        targets |= {name: (slot, [name]) for name in slot.element_names}
        targets[slot.name] = (slot, slot.element_names)
    pins: dict[str, list[float]] = {}
    pending = list(uniforms.items())
    for name, value in pending:
        if name in targets:
            slot, elements = targets[name]
            pins |= zip(elements, _numbers(name, value, slot, len(elements)), strict=True)
        elif isinstance(value, Mapping):
            pending += [(f"{name}.{field}", each) for field, each in value.items()]
        elif isinstance(value, (list, tuple)) and any(f"{name}[0]" in each for each in targets):
            pending += [(f"{name}[{index}]", each) for index, each in enumerate(value)]
        else:
            close = difflib.get_close_matches(name, targets, 1)
            hint = f"; did you mean '{close[0]}'?" if close else ""
            raise ArgumentError(f"there is no uniform '{name}' that takes numbers{hint}")
    return pins


def _numbers(name: str, value: object, slot: Slot, count: int) -> list[list[float]]:
    type = numeric_type(slot.base, slot.rows, slot.columns)
    whole = type.array_of(count) if slot.is_array and name == slot.name else type
    numbers = _flattened(_evaluated(value, whole) if isinstance(value, str) else value)
    if len(numbers) == 1 and slot.columns == 1:
        numbers *= count * slot.rows
    is_whole = all(number % 1 == 0 and -(2**31) <= number < 2**32 for number in numbers)
    if len(numbers) != count * type.components or not (slot.is_float or is_whole):
        raise ArgumentError(f"{value!r} is not a value for '{name}', whose type is {whole!r}")
    size = type.components
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _evaluated(text: str, type: Type) -> object:
    """The value of a GLSL constant expression, or of a constructor's arguments."""
    for expression in (text, f"{type.describe()}({text})"):
        with suppress(BadValue):
            return value_of(expression, type)
    return ()


def baked_pins(baker: Baker, shader: Shader, stream: TokenStream) -> dict[str, object]:
    """The values that the original needs in order to compute what its baked form does."""
    pins: dict[str, object] = {}
    pending = [(x.name, x.type, known) for x, known in baker.uniforms(shader, stream, []).items()]
    for name, type, known in pending:
        if type.is_numeric and isinstance(known, dict):
            raise CannotRun(f"only some components of '{name}' are baked, and a pin sets them all")
        if type.is_numeric:
            pins[name] = known
            continue
        for index, part in known.items() if isinstance(known, dict) else enumerate(known):
            step = f".{type.members[index].name}" if type.members else f"[{index}]"
            pending.append((name + step, part_type(type, index), part))
    return pins


def _flattened(value: object) -> list[float]:
    if isinstance(value, (Real, np.bool_)):
        return [float(value)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [number for each in value for number in _flattened(each)]
    return []
