"""Seeded textures and images of every shape."""

from __future__ import annotations

import re
from contextlib import ExitStack
from typing import Final

import numpy as np

from glslopt.verify.gl import GL
from glslopt.verify.inputs import DTYPES, Inputs
from glslopt.verify.job import Array, Slot
from glslopt.verify.verdict import CannotRun

_SIDE: Final = 8
_IMAGE_SIDE: Final = 32
# The target, the dimensions that shrink from level to level, and the layers.
_SHAPES: Final = {
    "1D": (0x0DE0, 1, 0), "2D": (0x0DE1, 2, 0), "3D": (0x806F, 3, 0), "Cube": (0x8513, 2, 6),
    "1DArray": (0x8C18, 1, 4), "2DArray": (0x8C1A, 2, 4), "CubeArray": (0x9009, 2, 12),
    "2DRect": (0x84F5, 2, 0), "Buffer": (0x8C2A, 1, 0),
}  # fmt: skip
_FORMATS: Final = {
    "rgba32f": 0x8814, "rgba16f": 0x881A, "rg32f": 0x8230, "rg16f": 0x822F, "r32f": 0x822E,
    "r16f": 0x822D, "r11f_g11f_b10f": 0x8C3A, "rgba16": 0x805B, "rgb10_a2": 0x8059,
    "rgba8": 0x8058, "rg16": 0x822C, "rg8": 0x822B, "r16": 0x822A, "r8": 0x8229,
    "rgba16_snorm": 0x8F9B, "rgba8_snorm": 0x8F97, "rg16_snorm": 0x8F99, "rg8_snorm": 0x8F95,
    "r16_snorm": 0x8F98, "r8_snorm": 0x8F94, "rgba32i": 0x8D82, "rgba16i": 0x8D88,
    "rgba8i": 0x8D8E, "rg32i": 0x823B, "rg16i": 0x8239, "rg8i": 0x8237, "r32i": 0x8235,
    "r16i": 0x8233, "r8i": 0x8231, "rgba32ui": 0x8D70, "rgba16ui": 0x8D76, "rgb10_a2ui": 0x906F,
    "rgba8ui": 0x8D7C, "rg32ui": 0x823C, "rg16ui": 0x823A, "rg8ui": 0x8238, "r32ui": 0x8236,
    "r16ui": 0x8234, "r8ui": 0x8232,
}  # fmt: skip
_WIDEST: Final = {"float": "rgba32f", "int": "rgba32i", "uint": "rgba32ui"}
SCALAR_TYPES: Final = {"int": 0x1404, "uint": 0x1405, "float": 0x1406, "double": 0x140A}
_TEXTURE0: Final = 0x84C0
_FIRST_FACE: Final = 0x8515
_RGBA: Final = 0x1908
_RGBA_INTEGER: Final = 0x8D99
_DEPTH_COMPONENT: Final = 0x1902
_DEPTH_COMPONENT32F: Final = 0x8CAC
_MAG_FILTER: Final = 0x2800
_MIN_FILTER: Final = 0x2801
_NEAREST: Final = 0x2600
_LINEAR: Final = 0x2601
_NEAREST_MIPMAP_NEAREST: Final = 0x2700
_LINEAR_MIPMAP_LINEAR: Final = 0x2703
_COMPARE_MODE: Final = 0x884C
_COMPARE_REF_TO_TEXTURE: Final = 0x884E
_READ_WRITE: Final = 0x88BA


class Texture:
    """The texture behind one sampler or image. Each level has values of its own."""

    def __init__(self, gl: GL, stack: ExitStack, slot: Slot, name: str, unit: int) -> None:
        match = re.fullmatch(r"([iu]?)(sampler|image)(\w+?)(Shadow)?", slot.base)
        if match is None or match[3] not in _SHAPES:
            raise CannotRun(f"verify cannot fill a {slot.base}")
        self.gl, self.name, self.unit, self.shape = gl, name, unit, match[3]
        self.base = {"": "float", "i": "int", "u": "uint"}[match[1]]
        self.is_image, self.is_shadow = match[2] == "image", bool(match[4])
        self.target = _SHAPES[self.shape][0]
        self.format = _FORMATS.get(slot.format) or _FORMATS[_WIDEST[self.base]]
        self.channels = _RGBA if self.base == "float" else _RGBA_INTEGER
        if self.is_shadow:
            self.format, self.channels = _DEPTH_COMPONENT32F, _DEPTH_COMPONENT
        self.has_levels = not self.is_image and self.shape not in ("2DRect", "Buffer")
        self.texture = gl.new_name("Textures")
        stack.callback(gl.delete, "Textures", self.texture)
        self._bind()
        if self.shape == "Buffer":
            self.buffer = gl.context.buffer(reserve=self._texels(_IMAGE_SIDE).nbytes)
            stack.callback(self.buffer.release)
            gl.TexBuffer(self.target, self.format, self.buffer.glo)
        else:
            self._set_filters()

    def _bind(self) -> None:
        # Images have units of their own, so they borrow the last texture unit to be filled.
        unit = self.gl.context.default_texture_unit if self.is_image else self.unit
        self.gl.ActiveTexture(_TEXTURE0 + unit)
        self.gl.BindTexture(self.target, self.texture)

    def _set_filters(self) -> None:
        is_smooth = self.base == "float"
        within = _LINEAR if is_smooth else _NEAREST
        between = _LINEAR_MIPMAP_LINEAR if is_smooth else _NEAREST_MIPMAP_NEAREST
        self.gl.TexParameteri(self.target, _MAG_FILTER, within)
        self.gl.TexParameteri(self.target, _MIN_FILTER, between if self.has_levels else within)
        if self.is_shadow:
            self.gl.TexParameteri(self.target, _COMPARE_MODE, _COMPARE_REF_TO_TEXTURE)

    def _texels(self, side: int) -> Array:
        _, dimensions, layers = _SHAPES[self.shape]
        shape = [layers] * bool(layers) + [side] * dimensions + [1 if self.is_shadow else 4]
        return np.zeros(shape, DTYPES[self.base])

    def fill(self, inputs: Inputs) -> None:
        self._bind()
        for level in range(_SIDE.bit_length() if self.has_levels else 1):
            texels = self._texels(_SIDE >> level if self.has_levels else _IMAGE_SIDE)
            name = f"{self.name} {level}"
            if self.base == "float":
                texels[...] = inputs.floats(name, texels.shape, 0.0, 1.0)
            else:
                texels[...] = inputs.integers(name, texels.shape, self.base)
            if self.shape == "Buffer":
                self.buffer.write(texels)
                continue
            for target, part in self._parts(texels):
                upload = getattr(self.gl, f"TexImage{part.ndim - 1}D")
                sizes = part.shape[-2::-1]
                upload(target, level, self.format, *sizes, 0, *self._pixels(part))
        if self.is_image:
            self.gl.BindImageTexture(self.unit, self.texture, 0, 1, 0, _READ_WRITE, self.format)

    def read(self) -> Array:
        """The image as [texel, channel]."""
        self._bind()
        texels = self._texels(_IMAGE_SIDE)
        if self.shape == "Buffer":
            self.buffer.read_into(texels)
        else:
            for target, part in self._parts(texels):
                self.gl.GetTexImage(target, 0, *self._pixels(part))
        return texels.reshape(-1, 4)

    def _parts(self, texels: Array) -> list[tuple[int, Array]]:
        if self.shape == "Cube":
            return [(_FIRST_FACE + face, part) for face, part in enumerate(texels)]
        return [(self.target, texels)]

    def _pixels(self, part: Array) -> tuple[int, int, object]:
        return self.channels, SCALAR_TYPES[self.base], part.ctypes
