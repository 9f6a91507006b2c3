"""Keeps an output in use when all the code that named it has gone.

Its value was undefined. But before GLSL 1.30 a program does not link if the next stage reads a
varying that this one never writes, and Mesa captures no output that is only declared.
"""

from __future__ import annotations

from glslopt.passes.base import Context
from glslopt.tree.building import filled, part_of
from glslopt.tree.expressions import Assign, Expr, Reference
from glslopt.tree.statements import Block, Evaluate, Stmt
from glslopt.tree.types import ARRAY, CORE_BASES, STRUCT


def with_outputs_named(context: Context, body: Block) -> Block:
    """`body` is that of `main`."""
    if context.dialect.stage == "frag":
        return body
    named = body.reads | body.writes
    stores: list[Stmt] = []
    for variable in context.tracker.globals.variables(context.named_outputs & ~named):
        if variable.mask & named or (variable.is_builtin and variable.name != "gl_Position"):
            continue
        place: Expr = Reference(variable)
        while place.type.kind in (ARRAY, STRUCT):
            place = part_of(place, 0)
        if place.type.base in CORE_BASES:
            stores.append(Evaluate(Assign(place, filled(place.type, 0))))
    return Block(stores + body.statements) if stores else body
