"""Orders global declarations so that they share lines, and compress well."""

from __future__ import annotations

from typing import Final

from glslopt.finish.mentions import MentionCollector
from glslopt.tree.effects import ASSIGNS, CALLS, MUST_RUN, RUNTIME
from glslopt.tree.expressions import Expr, Index, root_variable
from glslopt.tree.shader import (
    BlockDeclaration,
    Declaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
)
from glslopt.tree.symbols import INPUT, OUTPUT, UNIFORM, Function, Variable
from glslopt.tree.types import STRUCT, Type
from glslopt.tree.visitors import Visitor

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
    sorts_uniforms = not _may_overrun_a_uniform(shader)
    for declaration in shader.declarations:
        place = _wanted_place(declaration, shader.dialect.stage, sorts_uniforms)
        needs = MentionCollector()
        needs.declaration(declaration)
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
            for symbol in _symbols_of(declaration):
                places[symbol] = place
    return ordered + [each[2] for each in sorted(run)]


class _RunTimeIndices(Visitor):
    def __init__(self, arrays: list[Variable]) -> None:
        self.arrays = arrays

    def expression(self, node: Expr) -> bool:
        is_indexed = isinstance(node, Index) and node.operands[1].effects & RUNTIME
        return bool(is_indexed and root_variable(node) in self.arrays) or self.operands(node)


def _may_overrun_a_uniform(shader: Shader) -> bool:
    """Real shaders do read past a uniform array. Drivers then give them the next uniforms."""
    loose = shader.loose_variables()
    arrays = [each for each in loose if each.storage == UNIFORM and each.type.holds_array]
    bodies = [each.body for each in shader.functions if each.body is not None]
    return bool(arrays) and any(map(_RunTimeIndices(arrays).block, bodies))


def _symbols_of(declaration: Declaration) -> list[Variable | Type]:
    if isinstance(declaration, VariableDeclaration):
        return [declaration.variable]
    if isinstance(declaration, BlockDeclaration):
        return [declaration.type, *declaration.variables]
    return [declaration.type] if isinstance(declaration, StructDeclaration) else []


def _wanted_place(declaration: Declaration, stage: str, sorts_uniforms: bool) -> _Place | None:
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
        return (_UNIFORMS, line) if sorts_uniforms and not is_in_turn else (_STRUCTS, "")
    # Drivers number attributes and colour outputs in the order of their declarations.
    if storage == INPUT:
        return _INPUTS, line if stage == "frag" and "layout" not in words else ""
    if storage == OUTPUT:
        return _OUTPUTS, line if stage == "vert" and "layout" not in words else ""
    initializer = variable.initializer
    if initializer is not None and initializer.effects & (ASSIGNS | CALLS | MUST_RUN):
        return None
    return _PRIVATE, line
