"""Turns globals that nothing writes into constants."""

from __future__ import annotations

from glslopt.evaluate.constants import constant_value
from glslopt.passes.base import Context
from glslopt.passes.constant_folder import ConstantFolder
from glslopt.tree.effects import RUNTIME
from glslopt.tree.expressions import Reference
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import CONST, PRIVATE, Qualifiers


def fold_initializers(context: Context) -> None:
    folder = ConstantFolder(context, 0)
    for variable in context.shader.global_variables():
        if variable.initializer is not None and not variable.initializer.effects & RUNTIME:
            variable.initializer = folder.expression(variable.initializer)


def promote_unwritten_globals(context: Context) -> bool:
    """Returns whether any was found. The host can change a uniform, so those never are."""
    if context.shader.is_open:
        return False
    written = 0
    for root in context.roots:
        written |= root.writes
    substitution = Substitution()
    for variable in context.tracker.globals.variables(~written):
        if variable.storage == PRIVATE and variable.initializer and not variable.mask & written:
            value = constant_value(variable.initializer)
            if value is not None:
                substitution.mask |= variable.mask
                variable.storage, variable.value, variable.mask = CONST, value, 0
                variable.is_tracked, variable.qualifiers = False, Qualifiers(["const"], [])
                substitution.add(variable, Reference(variable))
    for function in context.graph.order:
        if substitution.replacements and function.body is not None:
            function.body = substitution.block(function.body)
    return bool(substitution.replacements)
