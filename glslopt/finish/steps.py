"""The finishing steps, in order."""

from __future__ import annotations

from glslopt.analysis.calls import CallGraph
from glslopt.finish.constant_precision import ConstantPrecisionKeeper
from glslopt.finish.declarations import DeclarationPlacer
from glslopt.finish.static_uses import keep_static_uses, with_outputs_named
from glslopt.finish.uniform_loads import UniformLoadHoister
from glslopt.finish.unused_declarations import remove_unused_declarations
from glslopt.finish.variable_merger import VariableMerger
from glslopt.minify.aliases import Aliaser
from glslopt.minify.declaration_groups import DeclarationGrouper
from glslopt.minify.statements import (
    StatementShortener,
    StoreChainer,
    StoreNarrower,
    with_loop_headers_filled,
)
from glslopt.passes.base import Context
from glslopt.tree.building import filled
from glslopt.tree.effects import MEMORY, RETURNS
from glslopt.tree.expressions import Reference
from glslopt.tree.statements import Block, Declare, Return
from glslopt.tree.symbols import LOCAL, PRIVATE, Function, Variable
from glslopt.tree.types import VOID


def finish(context: Context, pass_names: list[str]) -> None:
    shader, minify = context.shader, context.options.minify
    used = CallGraph(context.roots).calls
    # Source order, except that callees come first, so that no prototypes are needed.
    reachable = CallGraph([each for each in shader.functions if each in used]).order
    if shader.is_open:
        reachable += [each for each in shader.functions if each not in used]
    shader.functions = reachable
    if not shader.dialect.is_es:
        written = 0
        for root in context.roots:
            written |= root.writes
        for variable in shader.global_variables():
            if (
                variable.storage == PRIVATE
                and not variable.initializer
                and not variable.mask & written
            ):
                shader.foreign_globals.add(variable)
    precision_keeper = ConstantPrecisionKeeper(shader)
    if shader.dialect.has_precision:
        precision_keeper.keep_in_initializers()
    for function in shader.functions:
        body = function.body
        if body is None:
            continue
        if function is context.main:
            body = with_outputs_named(context, body)
        if function.return_type is not VOID and not body.effects & RETURNS:
            body = _with_return(function, body)
        if shader.dialect.has_precision:
            body = precision_keeper.block(body)
        if minify:
            body = Aliaser(context).run(function, StatementShortener().block(body))
        elif "LoopInvariantHoister" in pass_names:
            body = UniformLoadHoister(context).run(function, body)
        if "VariableMerger" in pass_names:
            body = VariableMerger(context, function).merge(body)
        body = DeclarationPlacer(function).place(body)
        if minify:
            body = StoreChainer().block(StoreNarrower().block(DeclarationGrouper().block(body)))
            body = with_loop_headers_filled(body, shader.dialect)
        function.body = body
    keep_static_uses(shader)
    remove_unused_declarations(shader, context.options.kept_names)


def _with_return(function: Function, body: Block) -> Block:
    """Compilers want a `return` in a function with a result, even one that always discards."""
    if function.return_type.is_numeric and function.return_type.is_plain_data:
        return Block([*body.statements, Return(filled(function.return_type, 0), -1)])
    result = Variable("result", function.return_type, LOCAL, function.precision)
    result.mask = MEMORY
    return Block([*body.statements, Declare(result, None, -1), Return(Reference(result), -1)])
