"""Carries constants, copies and known conditions forward to where they are read."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.implication import implied_value
from glslopt.analysis.precision import changes_precision
from glslopt.passes.base import Context, Pass
from glslopt.passes.constant_folder import folded
from glslopt.passes.facts import Facts
from glslopt.tree.building import boolean, negated
from glslopt.tree.effects import ASSIGNS, MEMORY
from glslopt.tree.expressions import (
    Constant,
    Expr,
    Field,
    Index,
    Reference,
    Swizzle,
    Ternary,
    is_written_operand,
)
from glslopt.tree.statements import Block, Declare, Evaluate, If, Stmt, plain_assignment
from glslopt.tree.symbols import Function
from glslopt.tree.visitors import with_parts

MAX_CONDITIONS: Final = 8  # enclosing conditions that are compared with each new one


class ValuePropagator(Pass):
    """Replace a read of a variable, or of some of its lanes, by the constant or copy it holds.

    >>> rewrite("vec2 v = vec2(x, 2.0); result = v.x * v.y;", ValuePropagator)
    vec2 v = vec2(x, 2.0);
    result = x * 2.0;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.facts = Facts()
        self.true_conditions: list[Expr] = []
        self.is_strict = False  # as in ExpressionPass
        self.has_drifted = False

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.facts = Facts()
        return self.block(body)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, If):
            self._branch(node, output)
            return
        assignment = plain_assignment(node)
        if assignment is not None:
            self._forget(assignment.operands[0].writes | assignment.operands[1].writes)
            replaced = self._head(assignment)
            if replaced is not assignment:
                node = Evaluate(replaced)
            target, value = replaced.operands[0], replaced.operands[1]
            if self.facts.holds(target, value):
                return
            self._forget_conditions(node.writes)
            self.facts.store(target, value, node.writes)
        elif isinstance(node, Declare):
            self._forget(node.writes)
            self.facts.declare(node.variable)
        else:
            # A loop's body and test see what later trips wrote, and a case what earlier ones did.
            self._forget(node.writes)
            expressions = [self._head(each) for each in node.expressions]
            node = with_parts(node, expressions, [self._apart(each) for each in node.blocks])
        output.append(node)

    def _apart(self, block: Block) -> Block:
        """Rewrite a block and forget what it taught."""
        mark, valid = len(self.facts.log), self.facts.valid
        result = self.block(block)
        self.facts.undo(mark, valid)
        return result

    def _forget(self, writes: int) -> None:
        if writes:
            self.facts.forget(writes)
            self._forget_conditions(writes)

    def _forget_conditions(self, writes: int) -> None:
        for index, condition in enumerate(self.true_conditions):
            if condition.reads & writes:
                self.true_conditions[index] = boolean(True)

    def _branch(self, node: If, output: list[Stmt]) -> None:
        self._forget(node.expressions[0].writes)
        condition = self.decided(self._head(node.expressions[0]))
        if isinstance(condition, Constant):
            # Going into the taken arm at once lets a chain of such tests resolve in one walk.
            taken = 0 if condition.value[0] else 1
            blocks = node.blocks[:]
            blocks[taken] = self.block(blocks[taken])
            output.append(with_parts(node, [condition], blocks))
            return
        facts = self.facts
        first = 1 if node.blocks[0].falls_through and not node.blocks[1].falls_through else 0
        blocks = node.blocks[:]
        mark, valid = len(facts.log), facts.valid
        blocks[first] = self._arm(condition, first, blocks[first])
        first_valid = facts.valid
        learned = facts.undo(mark, valid)
        blocks[1 - first] = self._arm(condition, 1 - first, blocks[1 - first])
        if blocks[first].falls_through:
            facts.intersect(mark, learned, first_valid)
        output.append(with_parts(node, [condition], blocks))

    def _arm(self, condition: Expr, arm: int, block: Block) -> Block:
        if not block.statements:
            return block
        if not condition.is_pure or condition.reads & MEMORY:
            return self.block(block)
        self.true_conditions.append(negated(condition) if arm else condition)
        result = self.block(block)
        self.true_conditions.pop()
        return result

    def decided(self, condition: Expr) -> Expr:
        if self.true_conditions and not isinstance(condition, Constant):
            opposite = negated(condition)
            for known in self.true_conditions[-MAX_CONDITIONS:]:
                value = implied_value(known, condition, opposite)
                if value is not None:
                    return boolean(value, condition.position)
        return condition

    def _head(self, node: Expr) -> Expr:
        self.has_drifted = False
        result = self.expression(node)
        if self.has_drifted:
            self.is_strict = True
            result = self.expression(node)
            self.is_strict = False
        if result is not node:
            self.remark(node.position, "used a known value")
        return result

    def expression(self, node: Expr) -> Expr:
        if not node.reads & self.facts.valid:
            return node
        if isinstance(node, Reference):
            return self._known(node, self.facts.whole(node.variable))
        if isinstance(node, Swizzle):
            base = node.operands[0]
            if isinstance(base, Reference):
                return self._known(node, self.facts.lanes(base.variable, node.lanes))
        if isinstance(node, (Index, Field)):
            part = self._part_of_table(node)
            if part is not None:
                return part
        operands = node.operands
        for index, old in enumerate(node.operands):
            if node.effects & ASSIGNS and is_written_operand(node, index):
                new = self._place(old)
            else:
                new = self.expression(old)
                if index == 0 and isinstance(node, Ternary):
                    new = self.decided(new)
            if new is not old:
                if operands is node.operands:
                    operands = operands[:]
                operands[index] = new
        if operands is node.operands:
            return node
        rebuilt = node.rebuilt(operands)
        if changes_precision(node, rebuilt):
            self.has_drifted = True
        return folded(rebuilt, self.context)

    def _known(self, node: Expr, value: Expr | None) -> Expr:
        if value is None:
            return node
        if isinstance(value, Constant):
            # A table stays in its variable; only its elements are worth copying.
            return value.at_precision(node.precision) if value.type.is_numeric else node
        return node if self.is_strict and value.precision != node.precision else value

    def _part_of_table(self, node: Expr) -> Expr | None:
        base = node.operands[0]
        if not isinstance(base, Reference) or not node.type.is_numeric:
            return None
        table = self.facts.whole(base.variable)
        if not isinstance(table, Constant) or table.type.is_numeric:
            return None
        operands = [table, *[self.expression(each) for each in node.operands[1:]]]
        part = folded(node.rebuilt(operands), self.context)
        return part.at_precision(node.precision) if isinstance(part, Constant) else None

    def _place(self, target: Expr) -> Expr:
        """Rewrite only the indices of something that is written."""
        if not isinstance(target, (Swizzle, Index, Field)):
            return target
        operands = [self._place(target.operands[0])]
        if isinstance(target, Index):
            operands.append(self.expression(target.operands[1]))
        if operands[0] is target.operands[0] and operands[-1] is target.operands[-1]:
            return target
        return target.rebuilt(operands)
