"""Keeps in use the variables whose mere mention matters, when all the code that named them goes."""

from __future__ import annotations

from glslopt.finish.mentions import MentionCollector
from glslopt.passes.base import Context
from glslopt.tree.building import filled, part_of
from glslopt.tree.expressions import Assign, Expr, Reference
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Block, Evaluate, Stmt
from glslopt.tree.types import ARRAY, CORE_BASES, STRUCT


def with_outputs_named(context: Context, body: Block) -> Block:
    """`body` is that of `main`. The value of an output that it no longer names was undefined.

    But before GLSL 1.30 a program does not link if the next stage reads a varying that this one
    never writes, and Mesa captures no output that is only declared.
    """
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


def keep_sample_shading(shader: Shader) -> None:
    """Any mention of `gl_SampleID` or `gl_SamplePosition` runs the shader once for each sample."""
    inputs = shader.per_sample_inputs
    if not inputs:
        return
    used = MentionCollector()
    for function in shader.functions:
        used.function(function)
    last = next((each for each in reversed(shader.functions) if each.body is not None), None)
    if last is not None and last.body is not None and used.symbols.isdisjoint(inputs):
        last.body = Block([Evaluate(Reference(inputs[0])), *last.body.statements])
