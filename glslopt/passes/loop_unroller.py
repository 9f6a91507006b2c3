"""Runs, unwraps and unrolls loops whose trips can be counted."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.calls import calls_in
from glslopt.analysis.liveness import block_exposed
from glslopt.analysis.loops import entry_values, trip_count
from glslopt.analysis.tracking import MAX_SHARED_BITS
from glslopt.evaluate.interpreter import Interpreter
from glslopt.evaluate.values import NotConstant, is_complete
from glslopt.passes.base import Context, Pass
from glslopt.passes.jump_elimination import without_jumps
from glslopt.passes.trial import folded_block
from glslopt.tree.effects import BREAKS, CALLS, CONTINUES, LOOPS, MEMORY, MUST_RUN, RETURNS, TEXTURE
from glslopt.tree.expressions import Constant, Expr, Reference
from glslopt.tree.statements import Block, Declare, Evaluate, Loop, Stmt, store
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import Function, Variable

LOOP_FUEL: Final = 50_000
MAX_TRIPS: Final = 16
MAX_UNROLLED_NODES: Final = 1000
MAX_FORCED_NODES: Final = 200_000


class LoopUnroller(Pass):
    """Replace a loop by its result, or by copies of its body where those fold to less.

    >>> rewrite("float s = 0.0; for (int i = 1; i < 4; i++) s += float(i); result = s;",
    ...         LoopUnroller)
    float s = 0.0;
    int i = 1;
    s = 6.0;
    i = 4;
    result = s;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.function = context.roots[0]
        self.forced_nodes = 0
        self.loop_depth = 0  # of the loops around this statement

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.function = function
        return self.block(body) if body.effects & LOOPS else body

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.effects & LOOPS:
            output.append(node)
            return
        self.loop_depth += isinstance(node, Loop)
        node = self.parts(node)
        self.loop_depth -= isinstance(node, Loop)
        replacement = None
        if isinstance(node, Loop) and "dont_unroll" not in node.attributes:
            replacement = self._results(node, output)
            if replacement is None:
                replacement = self._unrolled(node, output)
        output.extend([node] if replacement is None else replacement)

    def _variables(self, mask: int) -> list[Variable]:
        return self.context.tracker.globals.variables(mask) + self.frame.variables(mask)

    def _results(self, loop: Loop, preceding: list[Stmt]) -> list[Stmt] | None:
        """Stores of what a loop over nothing but constants leaves behind."""
        if loop.effects & (MUST_RUN | RETURNS | TEXTURE) or (loop.reads | loop.writes) & MEMORY:
            return None
        if loop.settled & self.bit:
            return None
        known = entry_values(
            preceding, loop.reads | sum([each.mask for each in self._variables(loop.writes)])
        )
        interpreter = Interpreter(LOOP_FUEL, known)
        try:
            interpreter.run(loop)
        except NotConstant:
            if interpreter.fuel <= 0:
                loop.settled |= self.bit
            return None
        stores: list[Stmt] = []
        for variable in self._variables(loop.writes):
            value = interpreter.variables.get(variable)
            if value is None:
                continue
            if not is_complete(value) or not variable.type.is_plain_data:
                return None
            if variable.type.holds_array and not self.context.dialect.has_array_values:
                return None
            result = Constant(variable.type, value, variable.precision, loop.position)
            stores.append(store(variable, result, loop.position))
        cost = self.context.cost
        if cost.of_block(Block(stores)) > cost.of_statement(loop):
            return None
        self.remark(loop.position, "ran the loop")
        return stores

    def _unrolled(self, loop: Loop, preceding: list[Stmt]) -> list[Stmt] | None:
        context, forced_trips = self.context, self.context.options.unroll
        straight = without_jumps(loop.blocks[0].statements, CONTINUES)
        if straight is None:
            self.remark(loop.position, "kept the loop: its `continue` is nested")
            return None
        body = Block(straight)
        trips = trip_count(loop, body, preceding, max(MAX_TRIPS, forced_trips))
        if trips < 0:
            self.remark(loop.position, "kept the loop: its trips are many, or not known")
            return None
        # The loop stands for the step, which a `break` must be able to skip.
        if body.effects & BREAKS and without_jumps([*straight, loop] * trips, BREAKS) is None:
            self.remark(
                loop.position, "kept the loop: its `break` is nested, or would nest too deeply"
            )
            return None
        test_size = 0 if loop.expressions[0].is_pure else loop.expressions[0].size
        growth = (body.size + loop.blocks[1].size + test_size) * max(0, trips - 1)
        if trips > 1 and trips <= forced_trips and self.forced_nodes + growth <= MAX_FORCED_NODES:
            self.forced_nodes += growth
        elif trips > 1:
            is_affordable = growth <= min(MAX_UNROLLED_NODES, context.growth_budget)
            if not is_affordable or not self._folds_away(loop, body, trips, preceding):
                self.remark(loop.position, f"kept the loop: {trips} copies cost more")
                return None
            context.growth_budget -= growth
        self.remark(loop.position, f"unrolled {trips} trips")
        bodies = [self._fresh_copy(body) if trip else body for trip in range(trips)]
        statements = _in_turn(loop, bodies)
        for call in calls_in(Block(statements)):
            context.call_counts[call.function] += 1
        return statements

    def _folds_away(self, loop: Loop, body: Block, trips: int, preceding: list[Stmt]) -> bool:
        if body.effects & (LOOPS | CALLS) or self.frame.next_bit > MAX_SHARED_BITS:
            return False
        context = self.context
        known = entry_values(preceding, loop.reads)
        start = [
            store(each, Constant(each.type, value, each.precision), -1)
            for each, value in known.items()
        ]
        trial = folded_block(context, self.function, Block(start + _in_turn(loop, [body] * trips)))
        # Stores of constants will have been propagated, and then die.
        remaining = [each for each in trial.statements if not _stores_constant(each)]
        is_lone_pair = trips == 2 and not self.loop_depth
        return context.cost.unrolling_pays(loop, Block(remaining), is_lone_pair)

    def _fresh_copy(self, body: Block) -> Block:
        """The body with new variables in place of those that it declares."""
        substitution = Substitution()
        declared = _declared_in(body)
        for variable in self.frame.variables(body.writes & ~block_exposed(body)):
            if variable.is_loop_index or variable in declared:
                substitution.add(variable, Reference(self.copy_local(variable)))
        return substitution.block(body)


def _in_turn(loop: Loop, bodies: list[Block]) -> list[Stmt]:
    """The bodies, with the loop's step and the effects of its test between them."""
    condition = loop.expressions[0]
    test: list[Stmt] = [] if condition.is_pure else [Evaluate(condition)]
    statements = test[:] if loop.tests_first else []
    for body in bodies:
        statements += body.statements + loop.blocks[1].statements + test
    result = without_jumps(statements, BREAKS)
    assert result is not None, "the trips were checked"
    return result


def _stores_constant(statement: Stmt) -> bool:
    return statement.size == 4 and not statement.reads and not statement.blocks


def _declared_in(block: Block) -> list[Variable]:
    found = [each.variable for each in block.statements if isinstance(each, Declare)]
    for statement in block.statements:
        for inner in statement.blocks:
            found += _declared_in(inner)
    return found
