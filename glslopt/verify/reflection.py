"""Finds a shader's interface in its tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.program.layout import (
    Placement,
    UnknownLayout,
    aligned,
    block_kind,
    layout_number,
    layout_words,
    packing_of,
    place_block,
    resource_blocks,
    scalar_size,
)
from glslopt.tree.expressions import Call, Expr, Index, Reference
from glslopt.tree.shader import BlockDeclaration, Shader, VariableDeclaration
from glslopt.tree.statements import Stmt
from glslopt.tree.symbols import INPUT, OUTPUT, UNIFORM, Variable
from glslopt.tree.types import ARRAY, STRUCT, Type
from glslopt.verify.job import Block, Interface, Slot
from glslopt.verify.verdict import CannotRun

_RUNTIME_LENGTH: Final = 256  # for an array that its buffer sizes
_MAX_BLOCK_SIZE: Final = 1 << 24
_MAX_AGGREGATES: Final = 4096  # each element of an array of structs is filled by name
_DRAW_BUFFERS: Final = 8


def _length(array: Type) -> int:
    if array.length_expression is not None:
        raise CannotRun("only the driver knows the length of one of its arrays")
    if array.length > (_MAX_BLOCK_SIZE if array.element.is_numeric else _MAX_AGGREGATES):
        raise CannotRun(f"{array.describe()} is too long to fill")
    return array.length if array.length > 0 else _RUNTIME_LENGTH


def slots(name: str, type: Type) -> Iterator[Slot]:
    """The parts of a variable, under the names that OpenGL gives them."""
    if type.kind == STRUCT:
        for member in type.members:
            yield from slots(f"{name}.{member.name}", member.type)
    elif type.kind != ARRAY:
        yield Slot(name, type.base or type.name, type.rows, type.columns)
    elif type.element.kind in (ARRAY, STRUCT):
        for index in range(_length(type)):
            yield from slots(f"{name}[{index}]", type.element)
    else:
        yield replace(next(slots(name, type.element)), count=_length(type), is_array=True)


def _variable_slots(variable: Variable) -> list[Slot]:
    found = list(slots(variable.name, variable.type))
    for slot in found:
        slot.has_default = variable.initializer is not None
    if len(found) == 1:
        found[0].location = layout_number(variable.qualifiers, "location")
        found[0].binding = layout_number(variable.qualifiers, "binding")
        found[0].format = "".join(layout_words(variable.qualifiers)[-1:])
    return found


def _placed_slots(name: str, placed: Placement, start: int) -> Iterator[Slot]:
    type, offset = placed.type, start + placed.offset
    if type.kind == STRUCT:
        for part in placed.parts:
            yield from _placed_slots(f"{name}.{part.name}".lstrip("."), part, offset)
    elif type.kind != ARRAY:
        steps = (placed.stride, scalar_size(type))
        column, row = reversed(steps) if placed.is_row_major else steps
        yield replace(next(slots(name, type)), offset=offset, strides=(0, column, row))
    elif placed.stride * _length(type) > _MAX_BLOCK_SIZE:
        raise CannotRun(f"{name} is too large to fill")
    elif type.element.is_numeric:
        first = next(_placed_slots(name, placed.parts[0], offset))
        strides = (placed.stride, *first.strides[1:])
        yield replace(first, count=_length(type), is_array=True, strides=strides)
    else:
        for n in range(_length(type)):
            yield from _placed_slots(f"{name}[{n}]", placed.parts[0], offset + n * placed.stride)


def _blocks(shader: Shader, declaration: BlockDeclaration) -> Iterator[Block]:
    try:
        placed = place_block(shader, declaration, packing_of(shader, declaration))
    except UnknownLayout:
        raise CannotRun(f"only the driver knows the layout of {declaration.type.name}") from None
    last = placed.parts[-1]
    is_open_ended = last.type.kind == ARRAY and not last.size
    size = aligned(placed.size + is_open_ended * last.stride * _RUNTIME_LENGTH, 16)
    binding = layout_number(declaration.qualifiers, "binding")
    instance = declaration.variables[0] if declaration.has_instance else None
    subscripts = [""]
    if instance is not None and instance.type.kind == ARRAY:
        subscripts = [f"[{index}]" for index in range(_length(instance.type))]
    for index, subscript in enumerate(subscripts):
        found = list(_placed_slots(instance.name + subscript if instance else "", placed, 0))
        place = None if binding is None else binding + index
        yield Block(declaration.type.name + subscript, block_kind(declaration), place, size, found)


def add_resources(interface: Interface, shader: Shader) -> None:
    """Add the uniforms, textures and blocks that another stage has not declared already."""
    known = {each.name for each in interface.uniforms + interface.textures}
    known_blocks = {block.name for block in interface.blocks}
    for declaration in shader.declarations:
        if isinstance(declaration, VariableDeclaration) and declaration.variable.storage == UNIFORM:
            for slot in _variable_slots(declaration.variable):
                if slot.name not in known:
                    _add_uniform(interface, slot, known_blocks)
    for block in resource_blocks(shader):
        interface.blocks += [x for x in _blocks(shader, block) if x.name not in known_blocks]


def _add_uniform(interface: Interface, slot: Slot, known_blocks: set[str]) -> None:
    if slot.base == "atomic_uint":
        name = f"counters at binding {slot.binding or 0}"
        if name not in known_blocks:
            known_blocks.add(name)
            counters = Slot(name, "uint", count=64, is_array=True, strides=(4, 4, 4))
            interface.blocks.append(Block(name, "counter", slot.binding or 0, 256, [counters]))
    elif "sampler" in slot.base or "image" in slot.base:
        interface.textures.append(slot)
    else:
        interface.uniforms.append(slot)


def stage_variables(shader: Shader, storage: int) -> list[Variable | BlockDeclaration]:
    """The inputs or the outputs that the author declared."""
    found: list[Variable | BlockDeclaration] = []
    for declaration in shader.declarations:
        if isinstance(declaration, VariableDeclaration):
            variable = declaration.variable
            if variable.storage == storage and not variable.name.startswith("gl_"):
                found.append(variable)
        elif (
            isinstance(declaration, BlockDeclaration)
            and ("in" if storage == INPUT else "out") in declaration.qualifiers.words
            and not declaration.type.name.startswith("gl_")
        ):
            found.append(declaration)
    return found


def names_in_use(shader: Shader) -> set[str]:
    """The inputs and outputs that `main` can reach, each also with any constant index: `a[1]`."""
    names: set[str] = set()
    reached = {function for function in shader.functions if function.name == "main"}
    pending: list[Expr | Stmt] = [
        statement for main in reached if main.body for statement in main.body.statements
    ]
    while pending:
        node = pending.pop()
        if isinstance(node, Stmt):
            pending += node.expressions + [
                each for block in node.blocks for each in block.statements
            ]
            continue
        pending += node.operands
        if isinstance(node, Call) and node.function not in reached and node.function.body:
            reached.add(node.function)
            pending += node.function.body.statements
        elif isinstance(node, Reference) and node.variable.storage in (INPUT, OUTPUT):
            names.add(node.variable.name)
        elif isinstance(node, Index) and isinstance(node.operands[0], Reference):
            index = constant_value(node.operands[1])
            names.add(f"{node.operands[0].variable.name}[{index.value[0] if index else ''}]")
    return names


def _stage_slots(shader: Shader, storage: int, used: set[str]) -> list[Slot]:
    """An output that nothing stores to holds garbage, so only those in use count."""
    found: list[Slot] = []
    for each in stage_variables(shader, storage):
        for variable in [each] if isinstance(each, Variable) else each.variables:
            if variable.name not in used:
                continue
            if isinstance(each, BlockDeclaration) and each.has_instance:
                found += slots(each.type.name, variable.type)
            else:
                found += _variable_slots(variable)
    return found


def add_attributes(interface: Interface, shader: Shader, used: set[str]) -> None:
    interface.attributes = _stage_slots(shader, INPUT, used)


def add_captured(interface: Interface, shader: Shader, used: set[str], is_last: bool) -> None:
    """Linking may change the varyings, so they are compared only where no stage follows."""
    built_in = [Slot("gl_Position", "float", 4), Slot("gl_PointSize", "float")]
    interface.captured = [slot for slot in built_in if slot.name in used]
    if is_last:
        interface.captured += _stage_slots(shader, OUTPUT, used)


def add_fragment_stage(interface: Interface, shader: Shader, used: set[str]) -> None:
    interface.colours = _stage_slots(shader, OUTPUT, used)
    if "gl_FragColor" in used:
        interface.colours.append(Slot("gl_FragColor", "float", 4, location=0))
    for index in range(_DRAW_BUFFERS):
        if f"gl_FragData[{index}]" in used or (index == 0 and "gl_FragData[]" in used):
            interface.colours.append(Slot(f"gl_FragData[{index}]", "float", 4, location=index))
    interface.writes_depth = "gl_FragDepth" in used or "gl_FragDepthEXT" in used
