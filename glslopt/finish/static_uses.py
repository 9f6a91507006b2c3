"""Keeps in use the variables whose mere mention matters, when all the code that named them goes."""

from __future__ import annotations

from glslopt.finish.mentions import MentionCollector
from glslopt.passes.base import Context
from glslopt.tree.building import filled, part_of
from glslopt.tree.expressions import Assign, Constant, Expr, Index, Reference
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Block, Evaluate, Stmt
from glslopt.tree.symbols import OUTPUT, Variable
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


class _Uses(MentionCollector):
    def __init__(self) -> None:
        super().__init__()
        self.elements: set[tuple[Variable, int]] = set()

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Index):
            array, index = node.operands[0], node.operands[1]
            if isinstance(array, Reference) and isinstance(index, Constant):
                self.elements.add((array.variable, index.value[0]))
        return super().expression(node)


def keep_static_uses(shader: Shader) -> None:
    """Each becomes a statement that does nothing, such as `gl_SampleID;` or `coords[3];`."""
    last = next((each for each in reversed(shader.functions) if each.body is not None), None)
    inputs = shader.per_sample_inputs
    if last is None or last.body is None or not (inputs or shader.highest_indices):
        return
    used = _Uses()
    for function in shader.functions:
        used.function(function)
    # Any mention of one of these runs the shader once for each sample.
    lost: list[Expr] = [Reference(inputs[0])] if inputs and used.symbols.isdisjoint(inputs) else []
    # An array with no size gets it from its highest index, and the stages must agree on it.
    for array, index in shader.highest_indices.items():
        is_kept = array in used.symbols or array.storage == OUTPUT
        if is_kept and index and array.type.length < 0 and (array, index) not in used.elements:
            lost.append(part_of(Reference(array), index))
    last.body = Block([*[Evaluate(each) for each in lost], *last.body.statements])
