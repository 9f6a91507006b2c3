"""Orders global declarations so that they share lines, and compress well."""

from __future__ import annotations

from typing import Final

from glslopt.finish.mentions import MentionCollector
from glslopt.tree.effects import ASSIGNS, CALLS, MUST_RUN
from glslopt.tree.shader import (
    BlockDeclaration,
    Declaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
)
from glslopt.tree.symbols import INPUT, OUTPUT, UNIFORM, Function, Variable
from glslopt.tree.types import STRUCT, Type

# A name is cheaper to repeat the nearer it is, so the long lists that code uses least come first.
_BLOCKS: Final = 0
_STRUCTS: Final = 1
_UNIFORMS: Final = 2
_INPUTS: Final = 3
_OUTPUTS: Final = 4
_PRIVATE: Final = 5

_Place = tuple[int, str]


def in_shortest_order(shader: Shader) -> list[Declaration]:
    """Nothing passes what it needs, or a declaration that may change the meaning of later ones."""
    ordered: list[Declaration] = []
    run: list[tuple[_Place, int, Declaration]] = []
    places: dict[Variable | Function | Type, _Place] = {}
    for declaration in shader.declarations:
        place = _wanted_place(declaration, shader.dialect.stage)
        needs = MentionCollector()
        needs.declaration(declaration)
        declared = _symbols_of(declaration)
        needed = [places[each] for each in needs.symbols if each in places]
        if place is not None and needed and max(needed) > place:
            # Only one whose place the host cannot see may wait for what it needs.
            place = max(needed) if place[0] == _PRIVATE or place[1] else None
        if place is None:
            ordered += [each[2] for each in sorted(run)]
            ordered.append(declaration)
            run, places = [], {}
        else:
            run.append((place, len(run), declaration))
            for symbol in declared:
                places[symbol] = place
    return ordered + [each[2] for each in sorted(run)]


def _symbols_of(declaration: Declaration) -> list[Variable | Type]:
    if isinstance(declaration, VariableDeclaration):
        return [declaration.variable]
    if isinstance(declaration, BlockDeclaration):
        return [declaration.type, *declaration.variables]
    return [declaration.type] if isinstance(declaration, StructDeclaration) else []


def _wanted_place(declaration: Declaration, stage: str) -> _Place | None:
    """Declarations with equal places keep their order. One with none stays where it is."""
    if isinstance(declaration, StructDeclaration):
        return _STRUCTS, ""
    if isinstance(declaration, BlockDeclaration):
        is_resource = declaration.variables and declaration.variables[0].storage == UNIFORM
        return (_BLOCKS, "") if is_resource else None
    if not isinstance(declaration, VariableDeclaration) or declaration.variable.is_builtin:
        return None
    variable = declaration.variable
    qualifiers, storage = variable.qualifiers, variable.storage
    words = "" if qualifiers is None else " ".join(qualifiers.words)
    line = f"{variable.type.innermost.name} {variable.precision} {words}"
    if storage == UNIFORM:
        # An atomic counter's offset follows from those before it.
        is_in_turn = "layout" in words or variable.type.innermost.kind == STRUCT
        return (_STRUCTS, "") if is_in_turn else (_UNIFORMS, line)
    # Drivers number attributes and colour outputs in the order of their declarations.
    if storage == INPUT:
        return _INPUTS, line if stage == "frag" and "layout" not in words else ""
    if storage == OUTPUT:
        return _OUTPUTS, line if stage == "vert" and "layout" not in words else ""
    initializer = variable.initializer
    if initializer is not None and initializer.effects & (ASSIGNS | CALLS | MUST_RUN):
        return None
    return _PRIVATE, line
