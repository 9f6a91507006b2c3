"""Moves declarations that can share a line next to each other."""

from __future__ import annotations

from glslopt.tree.expressions import Constant
from glslopt.tree.shader import Declaration, Shader, VariableDeclaration
from glslopt.tree.symbols import INPUT, OUTPUT, Variable
from glslopt.tree.types import ARRAY, STRUCT


def with_like_declarations_together(shader: Shader) -> list[Declaration]:
    """A declaration only ever moves up, and only if it depends on nothing."""
    runs: list[list[Declaration]] = []
    by_prefix: dict[str, list[Declaration]] = {}
    for declaration in shader.declarations:
        key = ""
        if isinstance(declaration, VariableDeclaration):
            key = _prefix_key(declaration.variable, shader.dialect.stage)
        if key in by_prefix:
            by_prefix[key].append(declaration)
            continue
        runs.append([declaration])
        if key:
            by_prefix[key] = runs[-1]
    return [declaration for run in runs for declaration in run]


def _prefix_key(variable: Variable, stage: str) -> str:
    """Empty for a variable that must stay where it is."""
    type, qualifiers = variable.type, variable.qualifiers
    if variable.is_builtin or (qualifiers is not None and qualifiers.layout):
        return ""
    if variable.initializer is not None and not isinstance(variable.initializer, Constant):
        return ""
    if type.innermost.kind == STRUCT or (
        type.kind == ARRAY and (type.length < 0 or type.element.kind == ARRAY)
    ):
        return ""
    # Drivers number attributes and colour outputs in the order of their declarations.
    if variable.storage == INPUT and stage != "frag":
        return ""
    if variable.storage == OUTPUT and stage != "vert":
        return ""
    words = "" if qualifiers is None else " ".join(qualifiers.words)
    return f"{words} {variable.precision} {type.innermost.name}"
