"""Which expressions can be written to, and which are constant."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context, is_unknown
from glslopt.tree.effects import ASSIGNS, CALLS, DERIVATIVE, OBSERVABLE, RUNTIME
from glslopt.tree.expressions import (
    BuiltinCall,
    Expr,
    Field,
    Index,
    Length,
    Reference,
    Sequence,
    Swizzle,
    Verbatim,
    root_variable,
)
from glslopt.tree.symbols import CONST, INPUT, LOCAL, UNIFORM
from glslopt.tree.types import OPAQUE

_READ_ONLY_KINDS: Final = {CONST: "a constant", UNIFORM: "a uniform", INPUT: "an input"}


def check_writable(context: Context, target: Expr) -> None:
    """Note a write to `target`, and report it if that is not allowed."""
    problem = why_not_writable(context, target)
    if problem:
        context.error(target.position, problem)
    elif context.loop_indices:
        root = root_variable(target)
        if root is not None and root in context.loop_indices:
            root.is_loop_index = False


def why_not_writable(context: Context, target: Expr) -> str:
    """An error message, or an empty string for something that can be written to."""
    while not isinstance(target, Reference):
        if isinstance(target, Swizzle):
            if len(set(target.lanes)) != len(target.lanes):
                return "cannot write to a swizzle that repeats a component"
        elif isinstance(target, Field):
            qualifiers = target.member.qualifiers
            if qualifiers is not None and "readonly" in qualifiers.words:
                return f"cannot write to '{target.member.name}', which is readonly"
            if target.operands[0].type.is_pointer:
                return ""
        elif not isinstance(target, Index):
            is_reported = isinstance(target, Verbatim) and not target.text
            return "" if is_reported else "cannot write to this expression: it is not a variable"
        target = target.operands[0]
    variable = target.variable
    if variable.is_builtin and is_unknown(variable.type):
        return ""
    if variable.storage in _READ_ONLY_KINDS:
        if variable.storage == UNIFORM and context.is_open and variable.type.kind == OPAQUE:
            return ""
        return f"cannot write to '{variable.name}', which is {_READ_ONLY_KINDS[variable.storage]}"
    if variable in context.read_only:
        kind = "a constant" if variable.storage == LOCAL else "readonly"
        return f"cannot write to '{variable.name}', which is {kind}"
    return ""


def is_constant(context: Context, expression: Expr) -> bool:
    """Is it a constant expression, whether or not we can tell its value?"""
    if not expression.effects & RUNTIME and not context.open_loops:
        return True
    if expression.effects & (ASSIGNS | CALLS | OBSERVABLE):
        return False
    pending = [expression]
    while pending:
        node = pending.pop()
        if isinstance(node, Length):
            root = root_variable(node.operands[0])
            if root is None or root.storage == LOCAL:
                return False
        elif _varies(context, node):
            return False
        else:
            pending += node.operands
    return True


def _varies(context: Context, node: Expr) -> bool:
    """Is it not constant, even if its operands are?"""
    if isinstance(node, Reference):
        return node.variable.storage != CONST
    if isinstance(node, BuiltinCall):
        return bool(node.builtin.effects & ~DERIVATIVE)  # a constant's derivative is constant
    return isinstance(node, Sequence) and context.dialect.at_least(420, 300)


def is_integer_arithmetic(expression: Expr) -> bool:
    """Is it free of floats and of calls, which not every compiler takes as constant?"""
    pending = [expression]
    while pending:
        node = pending.pop()
        if node.type.is_float or isinstance(node, BuiltinCall):
            return False
        pending += node.operands
    return True
