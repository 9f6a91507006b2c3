"""Finds a shader's interface in its tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.tree.expressions import Call, Expr, Index, Reference
from glslopt.tree.shader import BlockDeclaration, QualifierDeclaration, Shader, VariableDeclaration
from glslopt.tree.statements import Stmt
from glslopt.tree.symbols import INPUT, OUTPUT, UNIFORM, Qualifiers, Variable
from glslopt.tree.types import ARRAY, MATRIX, STRUCT, Member, Type
from glslopt.verify.job import Block, Interface, Slot
from glslopt.verify.verdict import CannotRun

_RUNTIME_LENGTH: Final = 256  # for an array that its buffer sizes
_MAX_BLOCK_SIZE: Final = 1 << 24
_MAX_AGGREGATES: Final = 4096  # each element of an array of structs is filled by name
_DRAW_BUFFERS: Final = 8


def layout_number(qualifiers: Qualifiers | None, key: str) -> int | None:
    for name, expression in reversed(qualifiers.layout if qualifiers else []):
        constant = constant_value(expression) if name == key and expression else None
        if constant is not None:
            return int(constant.value[0])
    return None


def _layout_words(qualifiers: Qualifiers | None) -> list[str]:
    return [name for name, value in qualifiers.layout if value is None] if qualifiers else []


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
        found[0].format = "".join(_layout_words(variable.qualifiers)[-1:])
    return found


def _aligned(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


class _Packer:
    """Lays out a block by the std140 or std430 rules."""

    def __init__(self, is_std430: bool) -> None:
        self.least_alignment = 1 if is_std430 else 16  # of arrays and structs

    def place(self, name: str, type: Type, is_row_major: bool) -> tuple[list[Slot], int, int]:
        """The slots from offset zero, the size and the alignment."""
        if type.kind == STRUCT:
            return self.members(f"{name}.", type.members, is_row_major)
        if type.kind == ARRAY:
            return self._array(name, type, is_row_major)
        slot = next(slots(name, type))
        scalar = 8 if type.base == "double" else 4
        is_transposed = is_row_major and type.kind == MATRIX
        lanes, vectors = (type.columns, type.rows) if is_transposed else (type.rows, type.columns)
        step = scalar * (4 if lanes == 3 else lanes)
        if type.kind == MATRIX:
            step = max(step, self.least_alignment)
        slot.strides = (0, scalar, step) if is_transposed else (0, step, scalar)
        return [slot], step * vectors if type.kind == MATRIX else scalar * lanes, step

    def _array(self, name: str, type: Type, is_row_major: bool) -> tuple[list[Slot], int, int]:
        found, size, alignment = self.place(name, type.element, is_row_major)
        alignment = max(alignment, self.least_alignment)
        stride, length = _aligned(size, alignment), _length(type)
        if stride * length > _MAX_BLOCK_SIZE:
            raise CannotRun(f"{name} is too large to fill")
        if type.element.is_numeric:
            strides = (stride, *found[0].strides[1:])
            found = [replace(found[0], count=length, is_array=True, strides=strides)]
        else:
            found = [
                replace(
                    slot,
                    name=f"{name}[{index}]{slot.name.removeprefix(name)}",
                    offset=slot.offset + index * stride,
                )
                for index in range(length)
                for slot in found
            ]
        return found, stride * length, alignment

    def members(
        self, prefix: str, members: list[Member], is_row_major: bool, align: int = 1
    ) -> tuple[list[Slot], int, int]:
        placed: list[Slot] = []
        end, largest = 0, self.least_alignment
        for member in members:
            words = _layout_words(member.qualifiers)
            by_rows = "row_major" in words or (is_row_major and "column_major" not in words)
            found, size, alignment = self.place(prefix + member.name, member.type, by_rows)
            alignment = max(alignment, layout_number(member.qualifiers, "align") or align)
            start = _aligned(layout_number(member.qualifiers, "offset") or end, alignment)
            placed += [replace(slot, offset=slot.offset + start) for slot in found]
            end, largest = start + size, max(largest, alignment)
        return placed, _aligned(end, largest), largest


def _blocks(declaration: BlockDeclaration, kind: str, defaults: list[str]) -> Iterator[Block]:
    qualifiers = declaration.qualifiers
    words = defaults + _layout_words(qualifiers)
    packings = [word for word in words if word in ("std140", "std430", "shared", "packed")]
    orders = [word for word in words if word.endswith("_major")]
    packer = _Packer(packings[-1:] == ["std430"])
    binding = layout_number(qualifiers, "binding")
    instance = declaration.variables[0] if declaration.has_instance else None
    subscripts = [""]
    if instance is not None and instance.type.kind == ARRAY:
        subscripts = [f"[{index}]" for index in range(_length(instance.type))]
    for index, subscript in enumerate(subscripts):
        found, size, _ = packer.members(
            "" if instance is None else f"{instance.name}{subscript}.",
            declaration.type.members,
            orders[-1:] == ["row_major"],
            layout_number(qualifiers, "align") or 1,
        )
        place = None if binding is None else binding + index
        yield Block(declaration.type.name + subscript, kind, place, _aligned(size, 16), found)


def add_resources(interface: Interface, shader: Shader) -> None:
    """Add the uniforms, textures and blocks that another stage has not declared already."""
    known = {each.name for each in interface.uniforms + interface.textures}
    known_blocks = {block.name for block in interface.blocks}
    defaults: dict[str, list[str]] = {"uniform": [], "buffer": []}
    for declaration in shader.declarations:
        if isinstance(declaration, VariableDeclaration):
            if declaration.variable.storage == UNIFORM:
                for slot in _variable_slots(declaration.variable):
                    if slot.name not in known:
                        _add_uniform(interface, slot, known_blocks)
        elif isinstance(declaration, (BlockDeclaration, QualifierDeclaration)):
            for kind in defaults.keys() & declaration.qualifiers.words:
                if isinstance(declaration, QualifierDeclaration):
                    defaults[kind] += _layout_words(declaration.qualifiers)
                else:
                    blocks = _blocks(declaration, kind, defaults[kind])
                    interface.blocks += [each for each in blocks if each.name not in known_blocks]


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


def add_vertex_stage(interface: Interface, shader: Shader, used: set[str], is_last: bool) -> None:
    """Linking may change the varyings, so they are compared only where no stage follows."""
    interface.attributes = _stage_slots(shader, INPUT, used)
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
