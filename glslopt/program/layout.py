"""Layout qualifiers, and where the std140 and std430 rules put each member of a block."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

from glslopt.evaluate.constants import constant_value
from glslopt.tree.shader import BlockDeclaration, QualifierDeclaration, Shader
from glslopt.tree.symbols import Qualifiers
from glslopt.tree.types import ARRAY, MATRIX, STRUCT, Member, Type

_PACKINGS: Final = ("std140", "std430", "shared", "packed", "scalar")


def layout_number(qualifiers: Qualifiers | None, key: str) -> int | None:
    for name, expression in reversed(qualifiers.layout if qualifiers else []):
        constant = constant_value(expression) if name == key and expression else None
        if constant is not None:
            return int(constant.value[0])
    return None


def layout_words(qualifiers: Qualifiers | None) -> list[str]:
    return [name for name, value in qualifiers.layout if value is None] if qualifiers else []


class UnknownLayout(Exception):
    """Only the driver knows a size."""


class Placement(NamedTuple):
    """All in bytes. `parts` are a struct's members, or the first element of an array."""

    name: str
    type: Type
    offset: int  # from the start of whatever holds it
    size: int
    alignment: int
    stride: int = 0  # between elements, or between a matrix's columns or rows
    is_row_major: bool = False
    parts: tuple[Placement, ...] = ()


def aligned(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


def block_kind(block: BlockDeclaration | QualifierDeclaration) -> str:
    """`uniform`, `buffer`, or nothing for any other."""
    return next((word for word in block.qualifiers.words if word in ("uniform", "buffer")), "")


def resource_blocks(shader: Shader) -> list[BlockDeclaration]:
    return [
        each
        for each in shader.declarations
        if isinstance(each, BlockDeclaration) and each.variables and block_kind(each)
    ]


def _words_in_force(shader: Shader, block: BlockDeclaration) -> list[str]:
    words: list[str] = []
    for each in shader.declarations[: shader.declarations.index(block)]:
        if isinstance(each, QualifierDeclaration) and block_kind(each) == block_kind(block):
            words += layout_words(each.qualifiers)
    return words + layout_words(block.qualifiers)


def packing_of(shader: Shader, block: BlockDeclaration) -> str:
    """The rule that the source states, or else nothing."""
    return ["", *(word for word in _words_in_force(shader, block) if word in _PACKINGS)][-1]


def place_block(shader: Shader, block: BlockDeclaration, packing: str) -> Placement:
    """An array that its buffer sizes takes no room. Raises UnknownLayout."""
    orders = [word for word in _words_in_force(shader, block) if word.endswith("_major")]
    align = layout_number(block.qualifiers, "align") or 1
    return _Packer(packing).struct(block.type.name, block.type, orders[-1:] == ["row_major"], align)


def length_of(array: Type) -> int:
    """Zero for an array that its buffer sizes."""
    if array.length_expression is None:
        return max(array.length, 0)
    length = constant_value(array.length_expression)
    if length is None:
        raise UnknownLayout
    return int(length.value[0])


def scalar_size(type: Type) -> int:
    bits = re.search(r"\d+", type.base)
    return 8 if type.base == "double" else int(bits[0]) // 8 if bits else 4


class _Packer:
    def __init__(self, packing: str) -> None:
        self.is_scalar = packing == "scalar"
        # Of arrays and structs.
        self.least_alignment = 1 if packing in ("std430", "scalar") else 16

    def place(self, name: str, type: Type, is_row_major: bool) -> Placement:
        if type.is_pointer:
            return Placement(name, type, 0, 8, 8)
        if type.kind == STRUCT:
            return self.struct(name, type, is_row_major, 1)
        if type.kind == ARRAY:
            element = self.place("", type.element, is_row_major)
            alignment = max(element.alignment, self.least_alignment)
            stride = aligned(element.size, alignment)
            size = stride * length_of(type)
            return Placement(name, type, 0, size, alignment, stride, parts=(element,))
        if not type.is_numeric:
            raise UnknownLayout
        scalar = scalar_size(type)
        is_row_major = is_row_major and type.kind == MATRIX
        lanes, vectors = (type.columns, type.rows) if is_row_major else (type.rows, type.columns)
        alignment = scalar if self.is_scalar else scalar * (4 if lanes == 3 else lanes)
        if type.kind != MATRIX:
            return Placement(name, type, 0, scalar * lanes, alignment)
        alignment = max(alignment, self.least_alignment)
        stride = aligned(scalar * lanes, alignment)
        return Placement(name, type, 0, stride * vectors, alignment, stride, is_row_major)

    def struct(self, name: str, type: Type, is_row_major: bool, align: int) -> Placement:
        parts: list[Placement] = []
        end, size, largest = 0, 0, self.least_alignment
        for member in type.members:
            part = self.place(member.name, member.type, _is_row_major(member, is_row_major))
            alignment = max(part.alignment, layout_number(member.qualifiers, "align") or align)
            stated = layout_number(member.qualifiers, "offset")
            start = aligned(end, alignment) if stated is None else stated
            start = aligned(start, layout_number(member.qualifiers, "align") or align)
            parts.append(part._replace(offset=start))
            end, largest = start + part.size, max(largest, alignment)
            size = max(size, end)
        return Placement(name, type, 0, aligned(size, largest), largest, parts=tuple(parts))


def _is_row_major(member: Member, inherited: bool) -> bool:
    words = layout_words(member.qualifiers)
    return "row_major" in words or (inherited and "column_major" not in words)
