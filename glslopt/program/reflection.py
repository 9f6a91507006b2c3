"""Describes an optimized shader to the engine that loads it. docs/reflection.md has the format."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

from glslopt.evaluate.constants import constant_value
from glslopt.program.layout import (
    Placement,
    UnknownLayout,
    block_kind,
    layout_number,
    length_of,
    packing_of,
    place_block,
    resource_blocks,
)
from glslopt.program.ports import Port, ports_of
from glslopt.program.sampler_usage import SamplerUsage
from glslopt.program.specialization import at_defaults, layout_setting, specialization_constants
from glslopt.program.walks import Search
from glslopt.semantics.resolver import resolve
from glslopt.tree.effects import DERIVATIVE, DISCARDS, OBSERVABLE
from glslopt.tree.expressions import BuiltinCall, Expr, Reference
from glslopt.tree.shader import QualifierDeclaration, Shader
from glslopt.tree.statements import Jump, Stmt
from glslopt.tree.symbols import INPUT, OUTPUT, UNIFORM, Qualifiers, Variable
from glslopt.tree.types import ARRAY, MATRIX, Type

if TYPE_CHECKING:
    from glslopt.compiler import Job

FORMAT: Final = 1
_LISTS: Final = ("inputs", "outputs", "uniforms", "blocks", "specialization_constants")
_INTERPOLATIONS: Final = ("flat", "noperspective", "centroid", "sample", "patch")

Entry = dict[str, Any]


def reflect(job: Job) -> Entry | None:
    """The union over the job's configurations, or None if one of them has no tree."""
    translations = [each for each in job.translations if not each.errors]
    shaders = [each.shader for each in translations if each.shader is not None]
    if not shaders or len(shaders) < len(translations):
        return None
    interfaces = [_interface(shader) for shader in shaders]
    originals = [
        _interface(resolve(each.syntax, each.stream, job.request.stage))
        for each in translations
        if each.syntax is not None
    ]
    stage: Entry = {}
    removed: dict[str, list[str]] = {}
    for kind in _LISTS:
        stage[kind] = _united([each[kind] for each in interfaces])
        _add_source_names(stage[kind], job.source_names, is_renamed=kind != "blocks")
        left = {each.get("source_name", each["name"]).partition("[")[0] for each in stage[kind]}
        declared = _united([each[kind] for each in originals])
        removed[kind] = [each["name"] for each in declared if each["name"] not in left]
    stage["work_group_size"] = interfaces[0]["work_group_size"]
    stage["work_group_size_ids"] = interfaces[0]["work_group_size_ids"]
    stage["removed"], stage["baked"] = removed, list(dict.fromkeys(job.baked))
    for key, search in (
        ("reads_frag_coord", _Names(("gl_FragCoord",))),
        ("discards", _Discards()),
        ("writes_depth", _Names(("gl_FragDepth", "gl_FragDepthEXT"))),
        ("takes_derivatives", _Derivatives()),
    ):
        is_possible = key != "takes_derivatives" or shaders[0].dialect.stage in ("frag", "")
        stage[key] = is_possible and any(search.run(shader) for shader in shaders)
    usage = SamplerUsage()
    for shader in shaders:
        usage.add(shader)
    declared_samplers = [x for each in originals for x in each["uniforms"] if _has_sampler(x)]
    new_names = {old: new for new, old in job.source_names.items()}
    names = [new_names.get(each["name"], each["name"]) for each in declared_samplers]
    stage["samplers"] = {name: usage.describe(name) for name in names}
    return {"format": FORMAT, "stages": {shaders[0].dialect.stage or "unknown": stage}}


def _united(lists: list[list[Entry]]) -> list[Entry]:
    by_name: dict[str, Entry] = {}
    for entry in [entry for each in lists for entry in each]:
        by_name.setdefault(entry["name"], entry)
    return list(by_name.values())


def _add_source_names(entries: list[Entry], names: dict[str, str], is_renamed: bool) -> None:
    for entry in entries:
        block, dot, name = entry["name"].rpartition(".")
        if not is_renamed:
            _add_source_names(entry["members"], names, True)
        elif name in names:
            entry["source_name"] = block + dot + names[name]


def _has_sampler(entry: Entry) -> bool:
    if "members" in entry:
        return any(map(_has_sampler, entry["members"]))
    return "sampler" in entry["type"] or bool(
        re.fullmatch(r"[iu]?texture[0-9A-Z]\w*", entry["type"])
    )


def _interface(shader: Shader) -> Entry:
    loose = shader.loose_variables()
    axes = [f"local_size_{axis}" for axis in "xyz"]
    with at_defaults(shader):
        sizes = [layout_setting(shader, axis) for axis in axes]
        ids = [layout_setting(shader, axis + "_id") for axis in axes]
        has_size = any(
            key.startswith("local_size_") and value is not None
            for each in shader.declarations
            if isinstance(each, QualifierDeclaration)
            for key, value in each.qualifiers.layout
        )
        return {
            "inputs": [_port(each) for each in ports_of(shader, INPUT).values()],
            "outputs": [_port(each) for each in ports_of(shader, OUTPUT).values()],
            "uniforms": [_uniform(each) for each in loose if each.storage == UNIFORM],
            "blocks": _blocks(shader),
            "specialization_constants": [
                {**_uniform(variable), "id": id}
                for variable, id in specialization_constants(shader)
            ],
            "work_group_size": [size or 1 for size in sizes] if has_size else None,
            "work_group_size_ids": ids if has_size else None,
        }


def _typed(name: str, type: Type, has_members: bool = True) -> Entry:
    entry: Entry = {"name": name, "type": type.innermost.output_name or "struct"}
    while type.kind == ARRAY:
        length = None
        with suppress(UnknownLayout):
            length = length_of(type) or None
        entry.setdefault("array", []).append(length)
        type = type.element
    if type.members and has_members and not type.is_pointer:
        entry["members"] = [_typed(member.name, member.type) for member in type.members]
    return entry


def _numbers(qualifiers: Qualifiers | None, *keys: str) -> Entry:
    return {key: n for key in keys if (n := layout_number(qualifiers, key)) is not None}


def _port(port: Port) -> Entry:
    entry = _typed(port.name, port.type)
    stated = port.variable.qualifiers if port.member is None else port.member.qualifiers
    entry |= _numbers(stated, "location", "component", "index")
    if port.member is not None and "location" not in entry:
        entry |= {
            f"block_{k}": n for k, n in _numbers(port.variable.qualifiers, "location").items()
        }
    words = [word for word in _INTERPOLATIONS if word in port.words]
    return entry | ({"interpolation": words} if words else {})


def _uniform(variable: Variable) -> Entry:
    entry = _typed(variable.name, variable.type)
    entry |= _numbers(variable.qualifiers, "location", "binding", "set", "offset")
    default = constant_value(variable.initializer) if variable.initializer else None
    if default is not None and default.type.is_numeric:
        entry["default"] = list(default.value) if len(default.value) > 1 else default.value[0]
    return entry


def _blocks(shader: Shader) -> list[Entry]:
    entries: list[Entry] = []
    blocks = resource_blocks(shader)
    is_vulkan = any(
        x.qualifiers.has_layout(key) for x in blocks for key in ("set", "push_constant")
    )
    for block in blocks:
        is_pushed = block.qualifiers.has_layout("push_constant")
        instance = block.variables[0] if block.has_instance else None
        entry = _typed(block.type.name, instance.type if instance else block.type, False)
        del entry["type"]
        entry["members"] = [_typed(member.name, member.type) for member in block.type.members]
        entry["kind"] = "push_constant" if is_pushed else block_kind(block)
        entry["instance"] = instance and instance.name
        default = "std140" if entry["kind"] == "uniform" else "std430"
        entry["layout"] = packing = packing_of(shader, block) or (default if is_vulkan else None)
        entry |= _numbers(block.qualifiers, "binding", "set")
        # The offsets of a `shared` or `packed` block are the driver's to choose.
        if packing in ("std140", "std430", "scalar"):
            with suppress(UnknownLayout):
                placed = place_block(shader, block, packing)
                entry |= {"size": placed.size, "members": list(map(_member, placed.parts))}
        entries.append(entry)
    return entries


def _member(placed: Placement) -> Entry:
    entry = _typed(placed.name, placed.type, False)
    entry.update(offset=placed.offset, size=placed.size)
    while placed.type.kind == ARRAY:
        entry.setdefault("array_strides", []).append(placed.stride)
        placed = placed.parts[0]
    if placed.type.kind == MATRIX:
        entry |= {"matrix_stride": placed.stride, "row_major": placed.is_row_major}
    return entry | ({"members": list(map(_member, placed.parts))} if placed.parts else {})


class _Names(Search):
    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__()
        self.names = names

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Reference):
            return node.variable.name in self.names
        return self.operands(node)


class _Discards(Search):
    def expression(self, node: Expr) -> bool:
        return bool(node.effects & DISCARDS)

    def statement(self, node: Stmt) -> bool:
        if isinstance(node, Jump):
            return bool(node.effects & DISCARDS)
        return self.parts(node)


class _Derivatives(Search):
    """A texture read with an implicit level of detail takes them too."""

    def expression(self, node: Expr) -> bool:
        if isinstance(node, BuiltinCall) and node.builtin.effects & DERIVATIVE:
            return not node.builtin.effects & OBSERVABLE or self.operands(node)
        return self.operands(node)
