"""Folds a copy of some code, to see whether unrolling or inlining it would pay."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glslopt.passes.algebraic_simplifier import AlgebraicSimplifier
from glslopt.passes.base import Context, Pass
from glslopt.passes.constant_condition_eliminator import ConstantConditionEliminator
from glslopt.passes.dead_code_eliminator import DeadCodeEliminator
from glslopt.passes.value_propagator import ValuePropagator
from glslopt.tree.expressions import Call, Constant
from glslopt.tree.statements import Block, store
from glslopt.tree.symbols import Function

_FOLDERS: Final[list[Callable[[Context, int], Pass]]] = [
    ValuePropagator, ConstantConditionEliminator, AlgebraicSimplifier,
]  # fmt: skip


def folded_block(context: Context, function: Function, block: Block) -> Block:
    return _run_quietly(context, function, block, _FOLDERS)


def folded_body(context: Context, call: Call, body: Block) -> Block:
    """What the constant arguments of this call leave of its function's body."""
    starts = [
        store(parameter, argument, -1)
        for parameter, argument in zip(call.function.parameters, call.operands, strict=True)
        if isinstance(argument, Constant) and argument.type is parameter.type
    ]
    if not starts:
        return body
    trial = Block(starts + body.statements)
    return _run_quietly(context, call.function, trial, [*_FOLDERS, DeadCodeEliminator])


def _run_quietly(
    context: Context, function: Function, block: Block, passes: list[Callable[[Context, int], Pass]]
) -> Block:
    remarks = len(context.remarks)
    for each in passes:
        block = each(context, 0).run(function, block)
    del context.remarks[remarks:]
    return block
