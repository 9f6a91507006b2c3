"""Short names for what stages, or stages and the host, know each other by."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from glslopt.minify.names import short_name
from glslopt.program.accesses import Place
from glslopt.program.boundary import Boundary
from glslopt.program.ports import Port, ports_of
from glslopt.program.stage import Stage
from glslopt.semantics.reserved import is_reserved
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import BlockDeclaration, Shader, StructDeclaration
from glslopt.tree.symbols import CONST, INPUT, OUTPUT, PRIVATE, UNIFORM, Variable
from glslopt.tree.types import Type


def _fresh_names(taken: set[str], has_small_letters: bool) -> Iterator[str]:
    """The small letters compress best, but are what locals and authors' own short names use."""
    for name in map(short_name, count()):
        if name not in taken and (has_small_letters or len(name) > 1 or name.isupper()):
            taken.add(name)
            yield name


def _global_symbols(shader: Shader) -> list[Variable | Type]:
    declarations = shader.declarations
    types = [x.type for x in declarations if isinstance(x, (StructDeclaration, BlockDeclaration))]
    return [*shader.global_variables(), *types]


def _rename_port(stage: Stage, port: Port, name: str) -> None:
    for symbol in {port.place, port.member or port.place}:
        stage.rename(symbol, name)


def expect_short_varyings(stage: Stage, boundary: Boundary) -> None:
    """Tell the size cost, before optimizing, of the names that `shorten_shared_names` gives."""
    is_producer = stage is boundary.producer
    for shader in stage.shaders:
        ports = ports_of(shader, OUTPUT if is_producer else INPUT)
        for varying in boundary.varyings.values():
            port = ports.get(varying.name if is_producer else varying.input_name)
            if port is not None and port.place is port.variable and not varying.is_fixed:
                port.variable.gets_short_name = True


def expect_short_interface(stage: Stage, shader: Shader, _: TokenStream) -> None:
    """Tell the size cost, before optimizing, of the names that `rename_interface` gives."""
    kept = stage.kept_names()
    for symbol in _interface_symbols(shader):
        if isinstance(symbol, Variable) and symbol.name not in kept:
            symbol.gets_short_name = True


def shorten_shared_names(stages: list[Stage], boundaries: list[Boundary], is_closed: bool) -> None:
    """Rename varyings and, if `is_closed` says that no other file sees them, interface structs."""
    kept = {name for stage in stages for name in stage.kept_names()}
    taken = set(kept)
    for shader in [shader for stage in stages for shader in stage.shaders]:
        taken.update(each.name for each in _global_symbols(shader))
        taken.update(each.name for each in shader.functions)
        taken.update(x.member.name for x in _all_ports(shader) if x.member is not None)
    free = _fresh_names(taken, True)
    for boundary in boundaries:
        producer, consumer = boundary.producer, boundary.consumer
        outputs = [ports_of(shader, OUTPUT) for shader in producer.shaders]
        inputs = [ports_of(shader, INPUT) for shader in consumer.shaders]
        for varying in boundary.varyings.values():
            ports = [(producer, x[varying.name]) for x in outputs if varying.name in x]
            ports += [(consumer, x[varying.input_name]) for x in inputs if varying.input_name in x]
            if ports and not varying.is_fixed and len(ports[0][1].place.name) > 1:
                name = next(free)
                for stage, port in ports:
                    _rename_port(stage, port, name)
    structs: dict[str, str] = {}
    free = _fresh_names(taken, False)  # no local can hide a struct's name
    for stage in stages if is_closed else []:
        for struct in [each for shader in stage.shaders for each in _interface_structs(shader)]:
            if len(struct.name) > 1 and struct.name not in kept:
                if struct.name not in structs:
                    structs[struct.name] = next(free)
                struct.name = struct.output_name = structs[struct.name]


def _all_ports(shader: Shader) -> list[Port]:
    return [*ports_of(shader, INPUT).values(), *ports_of(shader, OUTPUT).values()]


def _interface_structs(shader: Shader) -> list[Type]:
    """The host names a struct's fields, but never the struct."""
    pending = [x.type for x in shader.global_variables() if x.storage not in (PRIVATE, CONST)]
    found: dict[Type, None] = {}
    while pending:
        type = pending.pop().innermost
        if type.members and type not in found:
            found[type] = None
            pending += [member.type for member in type.members]
    return [each for each in found if not each.is_block and not each.is_builtin]


def _interface_symbols(shader: Shader) -> list[Place]:
    """Uniforms, attributes, varyings and the members of blocks."""
    # Every other stage names a built-in that tells which it is.
    storages = (
        (UNIFORM, INPUT) if shader.dialect.stage in ("frag", "") else (UNIFORM, INPUT, OUTPUT)
    )
    blocks = [each for each in shader.declarations if isinstance(each, BlockDeclaration)]
    in_blocks = {variable for block in blocks for variable in block.variables}
    symbols: list[Place] = [
        each
        for each in shader.global_variables()
        if each.storage in storages and each not in in_blocks
    ]
    for block in blocks:
        symbols += [*block.type.members, *([] if block.has_instance else block.variables)]
    return [each for each in symbols if not each.name.startswith("gl_")]


def rename_interface(stages: list[Stage], names: dict[str, str]) -> None:
    """Follow `names`, and add to it each name that it lacks."""
    kept = {name for stage in stages for name in stage.kept_names()}
    renamed: list[tuple[Stage, Place, set[str]]] = []
    taken = {*kept, *names.values()}
    for stage in stages:
        for shader in stage.shaders:
            symbols = [each for each in _interface_symbols(shader) if each.name not in kept]
            staying = kept | _public_names(shader, set(symbols))
            renamed += [(stage, symbol, staying) for symbol in symbols]
            taken |= staying
    free = _fresh_names(taken, False)
    for stage, symbol, staying in renamed:
        if symbol.name not in names:
            names[symbol.name] = next(free)
        name = names[symbol.name]
        if name in staying or is_reserved(name):
            message = f"the map renames '{symbol.name}' to '{name}', which this shader cannot spare"
            raise stage.error(message, ("rename what has that name, or change the map",))
        stage.rename(symbol, name)


def _public_names(shader: Shader, renamed: set[Place]) -> set[str]:
    """The names that `finish.naming` would not move out of the way."""
    names = {"main", *(each.name for each in _interface_structs(shader))}
    names.update(each.name for each in shader.functions if shader.is_open or each.is_pinned)
    for block in shader.declarations:
        if isinstance(block, BlockDeclaration):
            names.add(block.type.name)
            names.update(each.name for each in block.variables if block.has_instance)
    for each in _global_symbols(shader):
        is_public = shader.is_open or each in shader.foreign_globals
        if isinstance(each, Variable) and each.qualifiers is not None:
            is_public |= each.qualifiers.words not in (["const"], ["shared"])
        if is_public and each not in renamed:
            names.add(each.name)
    return names
