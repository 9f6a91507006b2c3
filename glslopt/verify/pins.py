"""Turns the values that a user gives to uniforms into numbers."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from numbers import Real

import numpy as np

from glslopt.diagnostics import CompileError
from glslopt.request import ArgumentError
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.shader import VariableDeclaration
from glslopt.tree.types import numeric_type
from glslopt.verify.job import Interface, Slot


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
    spelling = f"{type.name}[{count}]" if slot.is_array and name == slot.name else type.name
    numbers = _flattened(_evaluated(value, spelling) if isinstance(value, str) else value)
    if len(numbers) == 1 and slot.columns == 1:
        numbers *= count * slot.rows
    is_whole = all(number % 1 == 0 and -(2**31) <= number < 2**32 for number in numbers)
    if len(numbers) != count * type.components or not (slot.is_float or is_whole):
        raise ArgumentError(f"{value!r} is not a value for '{name}', whose type is {spelling}")
    size = type.components
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _evaluated(text: str, type: str) -> object:
    """The value of a GLSL constant expression, or of a constructor's arguments."""
    for expression in (text, f"{type}({text})"):
        try:
            stream = preprocess(f"#version 460\nconst {type} value = {expression};")
            declaration = resolve(parse(stream), stream, "frag").declarations[-1]
        except CompileError:
            continue
        if isinstance(declaration, VariableDeclaration) and declaration.variable.value:
            return declaration.variable.value.value
    return ()


def _flattened(value: object) -> list[float]:
    if isinstance(value, (Real, np.bool_)):
        return [float(value)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [number for each in value for number in _flattened(each)]
    return []
