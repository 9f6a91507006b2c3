"""Fixes specialization constants. This edits tokens, so that sizes and labels resolve anew."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from glslopt.diagnostics import CompileError
from glslopt.evaluate.constants import constant_value
from glslopt.program.layout import (
    Placement,
    UnknownLayout,
    block_kind,
    layout_number,
    packing_of,
    place_block,
    resource_blocks,
)
from glslopt.program.splicing import Splice, end_of_item
from glslopt.program.values import literal
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.expressions import Constant, Value
from glslopt.tree.shader import BlockDeclaration, QualifierDeclaration, Shader
from glslopt.tree.symbols import CONST, Qualifiers, Variable
from glslopt.tree.types import ARRAY, INT, UINT, Type

# Given the keys that would name a constant, its type and its position: the user's value, if any.
Lookup = Callable[[list[str], Type, int], Value | None]


def specialization_constants(shader: Shader) -> list[tuple[Variable, int]]:
    """Each with its `constant_id`."""
    found = [(x, layout_number(x.qualifiers, "constant_id")) for x in shader.global_variables()]
    return [(variable, id) for variable, id in found if id is not None and variable.initializer]


def layout_setting(shader: Shader, key: str) -> int | None:
    """The `n` of `layout(key = n) in;`."""
    found = [x.qualifiers for x in shader.declarations if isinstance(x, QualifierDeclaration)]
    return next((n for each in found if (n := layout_number(each, key)) is not None), None)


@contextmanager
def at_defaults(shader: Shader) -> Iterator[None]:
    """Meanwhile, specialization constants and those made from them have their default values."""
    symbolic = [x for x in shader.global_variables() if x.storage == CONST and x.value is None]
    try:
        for variable in symbolic:
            if variable.initializer is not None:
                variable.value = constant_value(variable.initializer)
        yield
    finally:
        for variable in symbolic:
            variable.value = None


def specializing_splices(
    shader: Shader, texts: list[str], lookup: Lookup, freezes: bool, fixed: list[str]
) -> list[Splice]:
    """The names of the constants that become plain ones are added to `fixed`."""
    splices: list[Splice] = []
    by_id: dict[int, Value] = {}
    for variable, id in specialization_constants(shader):
        value = lookup([variable.name, str(id)], variable.type, variable.position)
        if value is None and not freezes:
            continue
        fixed.append(variable.name)
        layout = next(n for n in range(variable.position, -1, -1) if texts[n] == "constant_id")
        layout = next(n for n in range(layout, -1, -1) if texts[n] == "layout")
        splices.append(Splice(layout, end_of_item(texts, layout + 2) + 1, ""))
        if value is not None:
            by_id[id], start = value, variable.position + 2
            splices.append(Splice(start, end_of_item(texts, start), literal(value, variable.type)))
    for axis in ("local_size_x", "local_size_y", "local_size_z"):
        number = layout_setting(shader, axis + "_id")
        if number is not None:
            size = by_id.get(number) or lookup([str(number)], UINT, texts.index(axis + "_id"))
            if size is not None or freezes:
                size = size or (layout_setting(shader, axis) or 1,)
                splices += _work_group_splices(texts, axis, size[0])
    return splices


def _work_group_splices(texts: list[str], axis: str, size: int) -> Iterator[Splice]:
    for start, text in enumerate(texts):
        if text in (axis, axis + "_id") and texts[start + 1] == "=":
            end = end_of_item(texts, start)
            if text != axis and axis in texts and texts[start - 1] == ",":
                yield Splice(start - 1, end, "")
            else:
                yield Splice(start, end, f"{axis} = {size}")


def vulkan_packing(shader: Shader, block: BlockDeclaration) -> str:
    is_tight = block_kind(block) == "buffer" or block.qualifiers.has_layout("push_constant")
    return packing_of(shader, block) or ("std430" if is_tight else "std140")


def block_layouts(shader: Shader) -> dict[str, Placement]:
    """By name. Specializing never moves a member: an array has the room of its default size."""
    layouts: dict[str, Placement] = {}
    with at_defaults(shader):
        for block in resource_blocks(shader):
            try:
                layouts[block.type.name] = place_block(shader, block, vulkan_packing(shader, block))
            except UnknownLayout:
                continue
    return layouts


def hold_layouts(before: dict[str, Placement], shader: Shader, stream: TokenStream) -> None:
    """State the offsets that a changed array size would move. Raises CompileError if none can."""
    after = block_layouts(shader)
    for block in resource_blocks(shader):
        name = block.type.name
        if name not in before or name not in after:
            continue
        end = 0
        for member, old, new in zip(
            block.type.members, before[name].parts, after[name].parts, strict=True
        ):
            if (end > old.offset and new.offset != old.offset) or _inside(old) != _inside(new):
                message = (
                    f"with these constants, '{member.name}' of '{name}' cannot keep its layout"
                )
                note = "a block is laid out for the default sizes of its arrays"
                raise CompileError([stream.diagnostic(block.position, message, notes=(note,))])
            if new.offset != old.offset:
                stated = member.qualifiers or Qualifiers([], [])
                words = list(dict.fromkeys(["layout", *stated.words]))
                layout = [*stated.layout, ("offset", Constant(INT, (old.offset,)))]
                member.qualifiers = Qualifiers(words, layout)
            end = old.offset + new.size


def _inside(placement: Placement) -> object:
    """The strides and offsets within a member, which no qualifier can set."""
    is_array = placement.type.kind == ARRAY
    parts = [(0 if is_array else part.offset, _inside(part)) for part in placement.parts]
    return placement.stride, parts
