"""Moves out of a loop what every trip computes alike."""

from __future__ import annotations

from glslopt.analysis.speculation import can_run_unasked
from glslopt.passes.base import Context
from glslopt.passes.extraction import ExtractingPass, can_be_stored
from glslopt.tree.effects import JUMPS, LOOPS
from glslopt.tree.expressions import Expr, Reference, is_conditional_operand
from glslopt.tree.statements import Block, Loop, Stmt, store
from glslopt.tree.symbols import Function
from glslopt.tree.visitors import with_parts, with_statements


class LoopInvariantHoister(ExtractingPass):
    """Compute before the loop what does not change in it, if every trip computes it.

    >>> rewrite("for (float t = 0.0; t < y; t++) result += t * sin(x);", LoopInvariantHoister)
    float hoisted = sin(x);
    for (float t = 0.0; t < y; t += 1.0) {
        result += t * hoisted;
    }
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.hoisted: list[Stmt] = []
        self.loop_writes = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        return body if self.context.options.minify else self.block(body)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.effects & LOOPS:
            output.append(node)
            return
        blocks = [self.block(each) for each in node.blocks]
        expressions = node.expressions
        if isinstance(node, Loop):
            self.hoisted, self.loop_writes = output, node.writes | blocks[0].writes
            if not self.context.dialect.has_strict_loops:
                expressions = self.each_expression(expressions)
            statements = blocks[0].statements[:]
            for index, statement in enumerate(statements):
                if not isinstance(statement, Loop):
                    heads = self.each_expression(statement.expressions)
                    statements[index] = with_parts(statement, heads, statement.blocks)
                if statement.effects & JUMPS:
                    break
            blocks[0] = with_statements(blocks[0], statements)
        output.append(with_parts(node, expressions, blocks))

    def expression(self, node: Expr) -> Expr:
        if not node.operands:
            return node
        if self._is_worth_hoisting(node):
            self.remark(node.position, "moved an expression out of its loop")
            variable = self.new_local("hoisted", node.type, node.precision, node.position)
            self.hoisted.append(store(variable, node, node.position))
            return Reference(variable, node.position)
        return self.operands(node)

    def may_enter(self, node: Expr, index: int) -> bool:
        return super().may_enter(node, index) and not is_conditional_operand(node, index)

    def _is_worth_hoisting(self, node: Expr) -> bool:
        if node.reads & self.loop_writes or not can_be_stored(node, self.context):
            return False
        # The loop may not run at all.
        return can_run_unasked(node) and self.context.cost.of_expression(node) > 0
