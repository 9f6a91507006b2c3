"""Removes what cannot run, and what computes a value that nobody reads."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.liveness import Liveness, overwritten_by_store
from glslopt.analysis.tracking import append_spelled_out, is_chain
from glslopt.passes.base import Context, Pass
from glslopt.tree.building import swizzled
from glslopt.tree.effects import JUMPS, MEMORY, MUST_RUN, OBSERVABLE, RETURNS, UNTYPED
from glslopt.tree.expressions import (
    Assign,
    BuiltinCall,
    Call,
    Constant,
    Construct,
    Expr,
    Increment,
    Reference,
    Swizzle,
    is_conditional_operand,
    lane_mask,
)
from glslopt.tree.statements import Block, Declare, Evaluate, If, Loop, Stmt, Switch
from glslopt.tree.symbols import Function
from glslopt.tree.types import VECTOR
from glslopt.tree.visitors import with_parts, with_statements

# Finding a loop's dead cycles takes a few walks of its body, so the cost multiplies with nesting.
MAX_ITERATED_NESTING: Final = 3


class DeadCodeEliminator(Pass):
    """Remove unreachable statements, dead stores and lanes, and loops with no effect.

    >>> rewrite("result = x; float unread = y * y; result = y;", DeadCodeEliminator)
    result = y;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.live = 0  # runs backwards through the body
        self.liveness = Liveness(0)
        self.nesting = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.live = self.context.live_at_return(function)
        self.liveness = Liveness(self.live)
        return self.block(body)

    def block(self, node: Block) -> Block:
        statements = node.statements
        if not node.falls_through:
            end = next(index for index, each in enumerate(statements) if not each.falls_through)
            statements = statements[: end + 1]
        output: list[Stmt] = []
        for statement in reversed(statements):
            self.statement(statement, output)
        output.reverse()
        return with_statements(node, output)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.writes & self.live and not node.effects & (MUST_RUN | JUMPS):
            # `while (flag == 0);` waits for another invocation, and `for (;;);` never ends.
            may_wait = isinstance(node, Loop) and (
                node.reads & MEMORY or isinstance(node.expressions[0], Constant)
            )
            if not may_wait:
                if not isinstance(node, Declare):
                    self.remark(node.position, "removed code whose result is never used")
                return
        if isinstance(node, Evaluate):
            self._evaluate(node, output)
            return
        if isinstance(node, If):
            after = self.live
            then = self.block(node.blocks[0])
            before_then, self.live = self.live, after
            node = with_parts(node, node.expressions, [then, self.block(node.blocks[1])])
            self.live |= before_then | node.expressions[0].reads
        elif isinstance(node, Loop):
            node = self._loop(node)
        elif isinstance(node, Switch):
            node = self._switch(node)
        else:
            self.live = self.liveness.before(node, self.live) | MEMORY
        output.append(node)

    def _evaluate(self, node: Stmt, output: list[Stmt]) -> None:
        expression = node.expressions[0]
        if isinstance(expression, Assign) and not expression.op:
            target, value = expression.operands[0], expression.operands[1]
            if value.writes and is_chain(expression):
                stores: list[Stmt] = []
                append_spelled_out(expression, stores)
                for each in reversed(stores):
                    self.statement(each, output)
                return
            if target.reads & self.live and target.is_pure:
                if same(target, value):
                    return
                killed = overwritten_by_store(target)
                if killed & ~self.live and target.type.kind == VECTOR:
                    node = self._without_dead_lanes(node, target, value)
                self.live = self.live & ~killed | node.reads
                output.append(node)
                return
        parts: list[Expr] = []
        self._collect_effects(expression, parts)
        for part in reversed(parts):
            spelled: list[Stmt] = [node]
            if part is not expression:
                spelled.clear()
                append_spelled_out(part, spelled)
            output.extend(reversed(spelled))
            self.live |= part.reads

    def _collect_effects(self, node: Expr, parts: list[Expr]) -> None:
        """The parts of an expression that matter when its value does not."""
        if node.is_pure:
            return
        keep = isinstance(node, (Call, BuiltinCall, Increment, Reference))
        if isinstance(node, Assign):
            target = node.operands[0]
            if not target.reads & self.live and target.is_pure:
                self._collect_effects(node.operands[1], parts)
                return
            keep = True
        if keep or node.effects & (OBSERVABLE | UNTYPED):
            parts.append(node)
            return
        impure = [index for index, each in enumerate(node.operands) if not each.is_pure]
        if len(impure) == 1 and not is_conditional_operand(node, impure[0]):
            self._collect_effects(node.operands[impure[0]], parts)
        else:
            parts.append(node)

    def _without_dead_lanes(self, node: Stmt, target: Expr, value: Expr) -> Stmt:
        """Store only the live lanes, where that drops arguments of a constructor."""
        base = target.operands[0] if isinstance(target, Swizzle) else target
        if not isinstance(base, Reference) or not isinstance(value, Construct):
            return node
        lanes = target.lanes if isinstance(target, Swizzle) else list(range(base.type.rows))
        kept: list[int] = []
        first = 0
        for argument in value.operands:
            own = range(first, min(first + argument.type.components, len(lanes)))
            first += argument.type.components
            is_live = lane_mask(base.variable, [lanes[each] for each in own]) & self.live
            if is_live or argument.size <= 2 or not argument.is_pure:
                kept.extend(own)
        if len(value.operands) == 1 or len(kept) == len(lanes) or value.effects & UNTYPED:
            return node
        narrow_target = swizzled(base, [lanes[each] for each in kept])
        return Evaluate(Assign(narrow_target, swizzled(value, kept), "", node.position))

    def _loop(self, node: Loop) -> Stmt:
        after, outer = self.live, self.liveness
        body, step = node.blocks[0], node.blocks[1]
        at_test = after | node.expressions[0].reads
        if self.context.dialect.has_strict_loops:
            # ES 1.00 wants the step even where the body always breaks.
            at_test |= step.writes
        if node.effects & RETURNS:
            at_test |= outer.at_return
        if self.nesting >= MAX_ITERATED_NESTING:
            at_test |= outer.before(node, after)
        self.nesting += 1
        remarks = len(self.context.remarks)
        for attempt in range(MAX_ITERATED_NESTING + 2):
            del self.context.remarks[remarks:]
            if attempt == MAX_ITERATED_NESTING + 1:
                at_test |= outer.before(node, after)
            self.live = at_test
            new_step = self.block(step)
            self.liveness = Liveness(outer.at_return, after, self.live)
            new_body = self.block(body)
            # Bits that the loop never writes cannot bring any of its stores to life.
            is_stable = not self.live & ~at_test & node.writes
            at_test |= self.live
            if is_stable:
                break
        self.nesting -= 1
        self.live, self.liveness = at_test, outer
        return with_parts(node, node.expressions, [new_body, new_step, node.blocks[2]])

    def _switch(self, node: Switch) -> Stmt:
        after, outer = self.live, self.liveness
        self.liveness = outer.inside(node, after)
        before = after | node.expressions[0].reads
        blocks: list[Block] = []
        for block in reversed(node.blocks):
            blocks.append(self.block(block))
            before |= self.live
        blocks.reverse()
        self.live, self.liveness = before, outer
        return with_parts(node, node.expressions, blocks)
