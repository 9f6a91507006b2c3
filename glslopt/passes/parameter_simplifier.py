"""Changes the signatures of the functions that stay, to suit all their calls."""

from __future__ import annotations

from glslopt.analysis.calls import calls_in
from glslopt.analysis.equality import same
from glslopt.analysis.liveness import block_exposed
from glslopt.passes.aggregate_splitter import (
    AggregateSplitter,
    WholeUses,
    divided,
    is_divisible,
    is_splittable,
)
from glslopt.passes.base import Context
from glslopt.tree.building import is_fixed_path
from glslopt.tree.effects import CALLS, RETURNS
from glslopt.tree.expressions import Call, Constant, Expr, is_written_operand
from glslopt.tree.statements import Block, Evaluate, Return, Stmt, store
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import IN, INOUT, OUT, Function, Variable
from glslopt.tree.types import STRUCT, VOID
from glslopt.tree.visitors import Rewriter

WHOLE = -1


class ParameterSimplifier(Rewriter):
    """Drop unused parameters and results, split structs, and move shared arguments inside.

    >>> rewrite("result = f(x, 2.0, y) + f(y, 2.0, x);", ParameterSimplifier,
    ...         "float f(float a, float k, float unused) { return a * k; }")
    result = f(x) + f(y);
    """

    def __init__(self, context: Context) -> None:
        self.context = context
        # For each changed function, where each new argument comes from: (old argument, its part).
        self.sources: dict[Function, list[tuple[int, int]]] = {}
        self.discarded_results: dict[Function, int] = {}

    def run(self) -> bool:
        """Returns whether anything changed."""
        context = self.context
        self.sources = {}
        self.discarded_results = {}
        for function in context.graph.order:
            if function.body is not None:
                self._count_discarded_results(function.body)
        changed: set[Function] = set()
        for function in context.graph.order:
            # A caller of a changed function waits until its calls have been rewritten.
            if any(call.function in changed for call in calls_in(function.body)):
                continue
            is_private = function not in context.is_root and function.qualifiers is None
            is_private &= function.name not in context.options.kept_names
            if is_private and function.body is not None and self._simplify(function, function.body):
                changed.add(function)
        if self.sources:
            for function in context.graph.order:
                if function.body is not None:
                    function.body = self.block(function.body)
        return bool(changed)

    def _count_discarded_results(self, block: Block) -> None:
        for statement in block.statements:
            if statement.effects & CALLS:
                head = statement.expressions[0]
                if isinstance(statement, Evaluate) and isinstance(head, Call):
                    count = self.discarded_results.get(head.function, 0)
                    self.discarded_results[head.function] = count + 1
                for inner in statement.blocks:
                    self._count_discarded_results(inner)

    def _simplify(self, function: Function, body: Block) -> bool:
        calls = self.context.graph.calls[function]
        drops_result = function.return_type is not VOID and (
            self.discarded_results.get(function, 0) == len(calls)
        )
        if drops_result:
            function.return_type, function.precision = VOID, 0
            body = _ResultRemover().block(body)
        parameters: list[Variable] = []
        sources: list[tuple[int, int]] = []
        changed = drops_result
        for index, parameter in enumerate(function.parameters):
            arguments = [call.operands[index] for call in calls]
            is_typed = all(each.type is parameter.type for each in arguments)
            if parameter.is_tracked and is_typed and all(each.is_pure for each in arguments):
                is_unchanged = parameter.direction == INOUT and not body.writes & parameter.mask
                if is_unchanged and all(_is_written_only_as(index, call) for call in calls):
                    parameter.direction, changed = IN, True
                if parameter.direction == IN:
                    without = _without_parameter(parameter, arguments, body)
                    if without is not None:
                        body, changed = without, True
                        continue
                if self._can_split(parameter, arguments, calls, body):
                    splitter = AggregateSplitter(self.context, 0)
                    splitter.frame = self.context.tracker.frames[function]
                    body, changed = splitter.split([parameter], body), True
                    for part_index, part in enumerate(splitter.parts_of[parameter]):
                        is_written = bool(body.writes & part.mask) or not part.is_tracked
                        if is_written or body.reads & part.mask:
                            part.direction = parameter.direction if is_written else IN
                            parameters.append(part)
                            sources.append((index, part_index))
                    continue
            parameters.append(parameter)
            sources.append((index, WHOLE))
        if changed:
            function.parameters, function.body = parameters, body
            self.sources[function] = sources
            if self.context.options.explain:
                text = f"ParameterSimplifier: changed the signature of {function.name}"
                self.context.remarks.append((function.position, text))
        return changed

    def _can_split(
        self, parameter: Variable, arguments: list[Expr], calls: list[Call], body: Block
    ) -> bool:
        if parameter.type.kind != STRUCT or not is_splittable(parameter):
            return False
        if parameter.type.holds_array or parameter.direction == OUT:
            return False
        for index, argument in enumerate(arguments):
            if not is_divisible(argument) or argument.effects & CALLS:
                return False
            position = calls[index].function.parameters.index(parameter)
            if parameter.direction == INOUT and not _is_written_only_as(position, calls[index]):
                return False
        uses = WholeUses(parameter.mask, False)
        uses.block(body)
        return not uses.needed

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        output.append(self.parts(node) if node.effects & CALLS else node)

    def expression(self, node: Expr) -> Expr:
        if not node.effects & CALLS:
            return node
        if not isinstance(node, Call) or node.function not in self.sources:
            return self.operands(node)
        old = self.each_expression(node.operands)
        arguments = [
            old[index] if part == WHOLE else divided(old[index], part)
            for index, part in self.sources[node.function]
        ]
        return Call(node.function, arguments, node.position)


def _is_written_only_as(index: int, call: Call) -> bool:
    """Otherwise, copying an unchanged `inout` argument back would undo another write to it."""
    others = call.function.writes
    for position, argument in enumerate(call.operands):
        others |= argument.writes
        if position != index and is_written_operand(call, position):
            others |= argument.reads
    return not others & call.operands[index].reads


def _without_parameter(parameter: Variable, arguments: list[Expr], body: Block) -> Block | None:
    """The body, if it can do without being passed this `in` parameter."""
    if not block_exposed(body) & parameter.mask:
        return body
    first = arguments[0]
    is_fixed = isinstance(first, Constant) or (is_fixed_path(first) and not first.reads)
    if not is_fixed or not all(same(each, first) for each in arguments):
        return None
    if parameter.type.is_plain_data and not parameter.type.holds_array:
        return Block([store(parameter, first, parameter.position), *body.statements])
    if body.writes & parameter.mask or first.precision < parameter.precision:
        return None
    substitution = Substitution()
    substitution.add(parameter, first)
    return substitution.block(body)


class _ResultRemover(Rewriter):
    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Return):
            output.extend([Evaluate(each) for each in node.expressions])
            output.append(Return(None, node.position))
        else:
            output.append(self.parts(node) if node.effects & RETURNS else node)
