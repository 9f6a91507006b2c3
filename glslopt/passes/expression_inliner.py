"""Moves a value that is used once to where it is used."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.liveness import Liveness, exposed, overwritten_by_store
from glslopt.analysis.precision import changes_precision
from glslopt.passes.base import LivenessPass
from glslopt.tree.building import swizzled
from glslopt.tree.effects import DERIVATIVE, DISCARDS, JUMPS, MUST_RUN
from glslopt.tree.expressions import (
    Assign,
    BuiltinCall,
    Call,
    Constant,
    Expr,
    Index,
    Length,
    Reference,
    Swizzle,
    is_conditional_operand,
    is_written_operand,
)
from glslopt.tree.statements import Block, If, Loop, Stmt, plain_assignment
from glslopt.tree.types import ARRAY

MAX_DISTANCE: Final = 120  # statements between a store and its use


class _Move:
    """One store on its way to the expression that reads it."""

    def __init__(self, assignment: Assign, mask: int) -> None:
        self.target = assignment.operands[0]
        self.value = assignment.operands[1]
        self.mask = mask
        # It must run exactly when it did: for its effects, or because its neighbours run it too.
        self.is_anchored = not self.value.is_pure or bool(self.value.effects & DERIVATIVE)

    def conflicts_with(self, reads: int, writes: int, effects: int) -> bool:
        value = self.value
        if writes & value.reads:
            return True
        if not self.is_anchored:
            return False
        if not value.is_pure and (effects & MUST_RUN or (reads | writes) & value.writes):
            return True
        return bool(effects & (JUMPS | DISCARDS)) or bool(
            value.effects & DISCARDS and (writes or effects & DERIVATIVE)
        )

    def into(self, node: Expr) -> Expr | None:
        """`node` with the value in place of its one read, or None if that is not safe."""
        if isinstance(node, Reference):
            return self._in_place_of(node) if isinstance(self.target, Reference) else None
        if isinstance(node, Swizzle) and isinstance(self.target, Swizzle):
            stored = self.target.lanes
            if isinstance(node.operands[0], Reference):
                if node.reads & ~self.mask:
                    return None
                lanes = [stored.index(lane) for lane in node.lanes]
                return swizzled(self._in_place_of(node), lanes)
        found = self._reading_operand(node)
        if found < 0:
            return None
        replaced = self.into(node.operands[found])
        if replaced is None:
            return None
        operands = node.operands[:]
        operands[found] = replaced
        rebuilt = node.rebuilt(operands)
        return None if changes_precision(node, rebuilt) else rebuilt

    def _in_place_of(self, use: Expr) -> Expr:
        value = self.value
        return value.at_precision(use.precision) if isinstance(value, Constant) else value

    def _reading_operand(self, node: Expr) -> int:
        if isinstance(node, Call) and (
            node.function.reads & self.mask or node.function.writes & self.mask
        ):
            return -1
        found = -1
        for index, operand in enumerate(node.operands):
            if is_written_operand(node, index):
                if index == 0 and isinstance(node, Assign) and not node.op:
                    if not _address_reads(operand, self.mask) and not self._disturbs(operand):
                        continue
                elif not operand.reads & self.mask and not self._disturbs(operand):
                    continue
                return -1
            if operand.reads & self.mask:
                if found >= 0 or (self.is_anchored and is_conditional_operand(node, index)):
                    return -1
                found = index
            elif self._disturbs(operand):
                return -1
        if found >= 0 and isinstance(node, BuiltinCall):
            return -1 if node.builtin.fixed_arguments >> found & 1 else found
        return -1 if isinstance(node, Length) else found

    def _disturbs(self, sibling: Expr) -> bool:
        if sibling.writes and sibling.writes & self.mask:
            return True
        return self.conflicts_with(sibling.reads, sibling.writes, sibling.effects)


def _address_reads(target: Expr, mask: int) -> bool:
    while target.operands:
        if isinstance(target, Index) and target.operands[1].reads & mask:
            return True
        target = target.operands[0]
        if target.type.is_pointer:
            return True
    return False


class ExpressionInliner(LivenessPass):
    """Replace the only read of a stored value by the value.

    >>> rewrite("float sum = x + y; result = sum * x;", ExpressionInliner)
    result = (x + y) * x;
    """

    def rewrite_list(self, statements: list[Stmt], lives: list[int], liveness: Liveness) -> None:
        near = further = 0  # together, what the next MAX_DISTANCE statements or more read
        for index in range(len(statements) - 2, -1, -1):
            if index % MAX_DISTANCE == 0:
                near, further = 0, near
            near |= statements[index + 1].reads
            assignment = plain_assignment(statements[index])
            if assignment is None:
                continue
            target, value = assignment.operands[0], assignment.operands[1]
            mask = overwritten_by_store(target)
            if not (near & mask or further & mask):
                continue
            if value.type is not target.type or value.writes & mask:
                continue
            if value.type.kind == ARRAY and not self.context.options.minify:
                continue
            if self._move(_Move(assignment, mask), index, statements, lives, liveness):
                self.remark(assignment.position, "moved a value to its only use")
                del statements[index]
                del lives[index]
                near |= value.reads

    def _move(
        self, move: _Move, start: int, statements: list[Stmt], lives: list[int], liveness: Liveness
    ) -> bool:
        mask = move.mask
        for index in range(start + 1, min(len(statements), start + MAX_DISTANCE)):
            statement = statements[index]
            if statement.reads & mask:
                replaced = self._into_statement(move, statement, lives[index], liveness)
                if replaced is None:
                    return False
                statements[index] = replaced
                if move.value.reads:
                    for between in range(start, index):
                        lives[between] |= move.value.reads
                return True
            if statement.writes & mask:
                return False
            if statement.effects & JUMPS and liveness.at_jumps(statement.effects) & mask:
                return False
            if move.conflicts_with(statement.reads, statement.writes, statement.effects):
                return False
        return False

    def _into_statement(
        self, move: _Move, statement: Stmt, after: int, liveness: Liveness
    ) -> Stmt | None:
        if isinstance(statement, Loop):
            return None
        head = statement.expressions[0]
        if not head.reads & move.mask:
            return self._into_arm(move, statement, after, liveness)
        if liveness.after_head(statement, after) & move.mask:
            return None
        if not self.context.cost.allows_nesting(move.value, head):
            return None
        replaced = move.into(head)
        return None if replaced is None else statement.rebuilt([replaced], statement.blocks)

    def _into_arm(self, move: _Move, branch: Stmt, after: int, liveness: Liveness) -> Stmt | None:
        if not isinstance(branch, If) or move.is_anchored:
            return None
        exposed(branch)
        if (after & ~branch.kills | liveness.at_jumps(branch.effects)) & move.mask:
            return None
        condition = branch.expressions[0]
        arm = 0 if branch.blocks[0].reads & move.mask else 1
        if branch.blocks[1 - arm].reads & move.mask:
            return None
        if condition.writes & (move.mask | move.value.reads):
            return None
        statements = branch.blocks[arm].statements[:]
        if not self._move(
            move, -1, statements, [*liveness.after_each(statements, after), 0], liveness
        ):
            return None
        blocks = branch.blocks[:]
        blocks[arm] = Block(statements)
        return branch.rebuilt(branch.expressions, blocks)
