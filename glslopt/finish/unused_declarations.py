"""Removes the globals and types that nothing uses and the host cannot see."""

from __future__ import annotations

from glslopt.finish.mentions import MentionCollector
from glslopt.tree.effects import ASSIGNS, CALLS, MUST_RUN
from glslopt.tree.shader import (
    BlockDeclaration,
    Declaration,
    QualifierDeclaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
    VerbatimDeclaration,
)
from glslopt.tree.symbols import (
    CONST,
    INPUT,
    LOCAL,
    PRIVATE,
    SHARED,
    UNIFORM,
    Function,
    Qualifiers,
    Variable,
)
from glslopt.tree.types import Type


def remove_unused_declarations(shader: Shader, kept_names: list[str]) -> None:
    used = MentionCollector()
    for function in shader.functions:
        used.function(function)
    names = {*kept_names, *shader.named_by_macros}
    for declaration in shader.declarations:
        if isinstance(declaration, VerbatimDeclaration):
            names.update(declaration.tokens)
    kept: list[Declaration] = []
    # A declaration can only need earlier ones.
    for declaration in reversed(shader.declarations):
        if isinstance(declaration, VariableDeclaration) and declaration.variable.storage == LOCAL:
            continue
        if _is_needed(declaration, shader, used.symbols, names):
            used.declaration(declaration)
            kept.append(declaration)
    shader.declarations = _without_repeated_defaults(kept[::-1])


def _without_repeated_defaults(declarations: list[Declaration]) -> list[Declaration]:
    """Each included file may say `layout(std140) uniform;` again."""
    kept: list[Declaration] = []
    latest: Qualifiers | None = None
    for each in declarations:
        if isinstance(each, QualifierDeclaration) and "uniform" in each.qualifiers.words:
            is_wordy = all(value is None for _, value in each.qualifiers.layout)
            if is_wordy and latest is not None and latest.layout == each.qualifiers.layout:
                continue
            latest = each.qualifiers
        elif isinstance(each, VerbatimDeclaration):
            latest = None
        kept.append(each)
    return kept


def _is_needed(
    declaration: Declaration, shader: Shader, used: set[Variable | Function | Type], names: set[str]
) -> bool:
    if isinstance(declaration, StructDeclaration):
        type = declaration.type
        return (
            type in used or type.name in names or (shader.is_library and type not in shader.hoisted)
        )
    if isinstance(declaration, VariableDeclaration):
        variable = declaration.variable
        if (
            variable in used
            or variable.name in names
            or (shader.is_library and variable not in shader.hoisted)
        ):
            return True
        return _matters_unused(variable, shader)
    if isinstance(declaration, BlockDeclaration) and declaration.qualifiers.has_layout("packed"):
        return shader.is_library or any(each in used for each in declaration.variables)
    return True


def _matters_unused(variable: Variable, shader: Shader) -> bool:
    qualifiers, initializer = variable.qualifiers, variable.initializer
    if variable.is_builtin or (qualifiers is not None and qualifiers.layout):
        return True
    if variable.storage == UNIFORM:
        # Another stage may declare it without the initializer.
        return initializer is not None
    if variable.storage == PRIVATE:
        has_effect = initializer is not None and initializer.effects & (ASSIGNS | CALLS | MUST_RUN)
        return shader.is_open or bool(has_effect)
    if variable.storage == SHARED:
        return qualifiers is None or "shared" not in qualifiers.words
    if variable.storage == INPUT:
        # A `sample` input makes the shader run once for each sample.
        return qualifiers is not None and "sample" in qualifiers.words
    return variable.storage != CONST
