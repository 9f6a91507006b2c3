"""Finds what each of the user's constants names, and fixes it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.program.baked_reads import Baked, bake_reads, part_type
from glslopt.program.layout import Placement, resource_blocks
from glslopt.program.specialization import (
    block_layouts,
    hold_layouts,
    specializing_splices,
)
from glslopt.program.splicing import splice
from glslopt.program.stage import Stage
from glslopt.program.values import BadValue, as_python, items_of, value_of
from glslopt.semantics.context import suggestion
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.building import part_count
from glslopt.tree.expressions import Value
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import UNIFORM, Variable
from glslopt.tree.types import ARRAY, STRUCT, VECTOR, Type

_PATH = re.compile(r"([A-Za-z_]\w*)((?:\.\w+|\[\d{1,9}\])*)", re.ASCII)


def bake(stages: list[Stage]) -> None:
    """For resolved stages. A name need only be in one stage, in one configuration."""
    baker = Baker(stages[0].request.constants)
    for stage in stages:
        _specialize(stage, baker)
        if baker.constants:
            stage.add_edit(partial(_bake_uniforms, stage, baker))
    baker.check_all_found(stages[0].request.filename)


def _specialize(stage: Stage, baker: Baker) -> None:
    layouts: dict[TokenStream, dict[str, Placement]] = {}
    for shader, translation in stage.versions:
        stream = translation.stream
        lookup, freezes = partial(baker.scalar, stream), stage.request.freezes_defaults
        splices = specializing_splices(shader, stream.texts, lookup, freezes, stage.job.baked)
        if splices:
            splice(translation, splices)
            layouts[translation.stream] = block_layouts(shader)
    if layouts:
        stage.edits.append(lambda new, stream: hold_layouts(layouts.get(stream, {}), new, stream))
        stage.resolve()


def _bake_uniforms(stage: Stage, baker: Baker, shader: Shader, stream: TokenStream) -> None:
    baked = baker.uniforms(shader, stream, stage.job.baked)
    if baked:
        bake_reads(shader, stream, baked)


class Baker:
    def __init__(self, constants: Mapping[str, object]) -> None:
        self.constants = constants
        self.found: set[str] = set()
        self.candidates: list[str] = []  # for a name that is not found

    def check_all_found(self, filename: str) -> None:
        for name in self.constants:
            if name not in self.found:
                message = f"there is no uniform or specialization constant '{name}'"
                notes = suggestion(name, self.candidates)
                raise CompileError([Diagnostic(filename, 1, 1, message, notes=notes)])

    def scalar(self, stream: TokenStream, keys: list[str], type: Type, at: int) -> Value | None:
        """The value given under one of these keys."""
        given = [key for key in keys if key in self.constants]
        self.found.update(given)
        self.candidates += keys
        try:
            if len(given) > 1:
                raise BadValue(f"it is also given as {given[1]}")
            return value_of(self.constants[given[0]], type) if given else None
        except BadValue as error:
            raise _bad_value(stream, at, given[0], error) from None

    def uniforms(
        self, shader: Shader, stream: TokenStream, names: list[str]
    ) -> dict[Variable, Baked]:
        """What is known of this shader's uniforms. The keys that apply are added to `names`."""
        roots = {x.name: x for x in shader.global_variables() if x.storage == UNIFORM}
        self.candidates += roots
        baked: dict[Variable, Baked] = {}
        for name, given in self.constants.items():
            match = _PATH.fullmatch(_without_block_name(shader, name))
            uniform = roots.get(match[1]) if match else None
            if match is None or uniform is None:
                continue
            path = self._path(uniform, re.findall(r"\.\w+|\[\d+\]", match[2]))
            if path is not None:
                self.found.add(name)
                names.append(name)
                try:
                    baked[uniform] = _with(baked.get(uniform), uniform.type, path, given)
                except BadValue as error:
                    raise _bad_value(stream, uniform.position, name, error) from None
        return baked

    def _path(self, uniform: Variable, steps: list[str]) -> list[int] | None:
        type, spelling, path = uniform.type, uniform.name, []
        for step in steps:
            fields = _field_names(type)
            if step[1:] in fields:
                index = fields[step[1:]]
            elif step[0] == "[" and type.kind != STRUCT and int(step[1:-1]) < type.length:
                index = int(step[1:-1])
            else:
                self.candidates += [f"{spelling}.{each}" for each in fields]
                self.candidates += [f"{spelling}[{type.length - 1}]"] if type.length > 0 else []
                return None
            path.append(index)
            type, spelling = part_type(type, index), spelling + step
        return path


def _bad_value(stream: TokenStream, position: int, name: str, error: BadValue) -> CompileError:
    return CompileError([stream.diagnostic(position, f"cannot bake '{name}': {error}")])


def _without_block_name(shader: Shader, name: str) -> str:
    """OpenGL calls a member `Block.member`, where the shader uses the instance or nothing."""
    for block in resource_blocks(shader):
        rest = name.removeprefix(block.type.name)
        if rest != name and rest[:1] in ("", ".", "["):
            return block.variables[0].name + rest if block.has_instance else rest[1:]
    return name


def _field_names(type: Type) -> dict[str, int]:
    if type.kind == VECTOR:
        return {name: n for set in ("xyzw", "rgba") for n, name in enumerate(set[: type.rows])}
    return {member.name: index for index, member in enumerate(type.members)}


def _with(known: Baked | None, type: Type, path: list[int], given: object) -> Baked:
    """`known`, with the part at the end of the path set."""
    given = as_python(given)
    parts = {path[0]: given} if path else _given_parts(given, type)
    if isinstance(known, tuple) or (known is not None and parts is None):
        raise BadValue("another constant sets some of it too")
    if parts is None:
        return value_of(given, type)
    result = dict(known or {})
    for index, part in parts.items():
        result[index] = _with(result.get(index), part_type(type, index), path[1:], part)
    values = [result.get(index) for index in range(min(part_count(type), len(result) + 1))]
    whole = [each for each in values if isinstance(each, tuple)]
    if len(whole) < part_count(type) or not type.is_plain_data:
        return result
    return tuple([x for each in whole for x in each] if type.is_numeric else whole)


def _given_parts(given: object, type: Type) -> dict[int, object] | None:
    """A mapping gives some fields, and a sequence every element or field."""
    if isinstance(given, Mapping) and type.kind == STRUCT:
        fields = _field_names(type)
        for name in given:
            if name not in fields:
                raise BadValue(
                    "; ".join((f"it has no {name!r}", *suggestion(str(name), [*fields])))
                )
        return {fields[name]: value for name, value in given.items()}
    items = items_of(given) if type.kind in (ARRAY, STRUCT) else None
    if items is not None and len(items) != part_count(type):
        raise BadValue(f"{type.describe()} does not take {len(items)} values")
    return None if items is None else dict(enumerate(items))
