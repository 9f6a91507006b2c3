"""The built-in type names."""

from __future__ import annotations

from typing import Final

from glslopt.tree.types import NUMERIC_TYPES, OPAQUE, VOID, Type

_ALIASES: Final = (
    ("float32_t", "float"), ("float64_t", "double"), ("int32_t", "int"), ("uint32_t", "uint"),
    ("f32", ""), ("f64", "d"), ("i32", "i"), ("u32", "u"),
)  # fmt: skip
_TEXEL_BASES: Final = {"": "float", "i": "int", "u": "uint"}
# Each shape with the size of its coordinates, not counting a layer.
_SHAPES: Final = {
    "1D": 1, "2D": 2, "3D": 3, "Cube": 3, "2DRect": 2, "Buffer": 1, "2DMS": 2,
    "1DArray": 1, "2DArray": 2, "CubeArray": 3, "2DMSArray": 2,
}  # fmt: skip
_SHADOW_SHAPES: Final = ("1D", "2D", "Cube", "2DRect", "1DArray", "2DArray", "CubeArray")
_PLAIN_OPAQUES: Final = ("atomic_uint", "sampler", "samplerShadow")


class ImageForm:
    """What the name of a sampler, texture, image or subpass input type says about it."""

    __slots__ = ("base", "dimensions", "family", "is_shadow", "shape")

    def __init__(self, base: str, family: str, shape: str, is_shadow: bool) -> None:
        self.base = base
        self.family = family
        self.shape = shape
        self.is_shadow = is_shadow
        self.dimensions = _SHAPES[shape]


_types: Final[dict[str, Type]] = {"void": VOID, **NUMERIC_TYPES}


def builtin_type(name: str) -> Type | None:
    found = _types.get(name)
    if found is None:
        found = _aliased_type(name)
        if found is None and (name in _PLAIN_OPAQUES or image_form(name) is not None):
            found = Type(OPAQUE, name)
        if found is not None:
            found = _types.setdefault(name, found)
    return found


def _aliased_type(name: str) -> Type | None:
    if name[-1:] not in "234t":
        return None
    for alias, canonical in _ALIASES:
        if name == alias or (name.startswith(alias) and name[3:6] in ("vec", "mat")):
            name = canonical + name[len(alias) :]
    if name.endswith(("mat2x2", "mat3x3", "mat4x4")):
        name = name[:-2]
    return NUMERIC_TYPES.get(name)


def image_form(name: str) -> ImageForm | None:
    if name == "samplerExternalOES":
        return ImageForm("float", "sampler", "2D", False)
    for family in ("sampler", "texture", "image", "subpassInput"):
        prefix, found, shape = name.partition(family)
        if not found or prefix not in _TEXEL_BASES:
            continue
        if family == "subpassInput":
            shape = "2D" + shape if shape in ("", "MS") else ""
        if family == "sampler" and not prefix and shape.endswith("Shadow"):
            shape = shape.removesuffix("Shadow")
            return ImageForm("float", family, shape, True) if shape in _SHADOW_SHAPES else None
        if shape in _SHAPES:
            return ImageForm(_TEXEL_BASES[prefix], family, shape, False)
    return None
