"""Gives a linked program its uniforms, textures and blocks, and reads back what it stored."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Final

import numpy as np

from glslopt.verify.gl import GL
from glslopt.verify.inputs import DTYPES, Inputs
from glslopt.verify.job import Array, Block, Interface, Slot
from glslopt.verify.textures import Texture

_BUFFER_TARGETS: Final = {"uniform": 0x8A11, "buffer": 0x90D2, "counter": 0x92C0}
_SHADER_STORAGE_BLOCK: Final = 0x92E6
_SUFFIXES: Final = {"float": "f", "double": "d", "int": "i", "uint": "ui", "bool": "ui"}


def free_numbers(taken: set[int]) -> Iterator[int]:
    return (number for number in itertools.count() if number not in taken)


class Resources:
    """Where the original states a location or a binding, only that one is filled, as by a host."""

    def __init__(self, gl: GL, stack: ExitStack, program: int, interface: Interface) -> None:
        self.gl, self.stack, self.program = gl, stack, program
        located = [(slot, self._location(slot.name)) for slot in interface.uniforms]
        self.uniforms = [
            (slot, place if slot.location is None else slot.location)
            for slot, place in located
            if place >= 0
        ]
        self.textures: list[Texture] = []
        for kind in ("sampler", "image"):
            self._add_textures([slot for slot in interface.textures if kind in slot.base])
        self.blocks = [(block, gl.context.buffer(reserve=block.size)) for block in interface.blocks]
        free = free_numbers({each.binding for each in interface.blocks if each.binding is not None})
        for block, buffer in self.blocks:
            stack.callback(buffer.release)
            binding = self._bind(block, next(free)) if block.binding is None else block.binding
            gl.BindBufferBase(_BUFFER_TARGETS[block.kind], binding, buffer.glo)

    def _location(self, name: str) -> int:
        return int(self.gl.GetUniformLocation(self.program, name.encode()))

    def _add_textures(self, slots: list[Slot]) -> None:
        bound = [(slot.binding, slot.count) for slot in slots if slot.binding is not None]
        free = free_numbers({first + index for first, count in bound for index in range(count)})
        for slot in slots:
            for index, name in enumerate(slot.element_names):
                location = self._location(name)
                if slot.binding is not None:
                    unit = slot.binding + index
                elif location >= 0:
                    unit = next(free)
                    self.gl.Uniform1i(location, unit)
                elif "image" in slot.base:
                    unit = next(free)  # unused here, but compared with the other shader's
                else:
                    continue
                self.textures.append(Texture(self.gl, self.stack, slot, name, unit))

    def _bind(self, block: Block, binding: int) -> int:
        gl, name = self.gl, block.name.encode()
        if block.kind == "uniform":
            index, assign = gl.GetUniformBlockIndex(self.program, name), gl.UniformBlockBinding
        else:
            index = gl.GetProgramResourceIndex(self.program, _SHADER_STORAGE_BLOCK, name)
            assign = gl.ShaderStorageBlockBinding
        if index >= 0:
            assign(self.program, index, binding)
        return binding

    def fill(self, inputs: Inputs) -> None:
        for slot, location in self.uniforms:
            if not inputs.keeps_default(slot):
                self.set_uniform(slot, location, inputs.uniform(slot))
        for texture in self.textures:
            texture.fill(inputs)
        for block, buffer in self.blocks:
            data = bytearray(block.size)
            for slot in block.slots:
                _view(data, slot)[...] = inputs.uniform(slot)
            buffer.write(data)

    def set_uniform(self, slot: Slot, location: int, values: Array) -> None:
        suffix = _SUFFIXES[slot.base]
        if slot.columns == 1:
            getattr(self.gl, f"Uniform{slot.rows}{suffix}v")(location, slot.count, values.ctypes)
        else:
            shape = slot.rows if slot.rows == slot.columns else f"{slot.columns}x{slot.rows}"
            setter = getattr(self.gl, f"UniformMatrix{shape}{suffix}v")
            setter(location, slot.count, 0, values.ctypes)

    def memory(self) -> dict[str, Array]:
        """Whatever the program could have stored to, as [element, component]."""
        found = {texture.name: texture.read() for texture in self.textures if texture.is_image}
        for block, buffer in self.blocks:
            if block.kind != "uniform":
                data = bytearray(buffer.read())
                for slot in block.slots:
                    found[slot.name] = _view(data, slot).reshape(slot.count, -1)
        return found


def _view(data: bytearray, slot: Slot) -> Array:
    shape = (slot.count, slot.columns, slot.rows)
    return np.ndarray(shape, DTYPES[slot.base], data, slot.offset, slot.strides)
