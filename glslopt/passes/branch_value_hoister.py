"""Computes ahead of a branch what both it and the code after it compute."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import digest, same
from glslopt.passes.base import Context
from glslopt.passes.extraction import ExtractingPass, is_worth_a_variable
from glslopt.tree.building import is_leaf
from glslopt.tree.effects import JUMPS, MUST_RUN
from glslopt.tree.expressions import Expr, Reference, is_conditional_operand
from glslopt.tree.statements import Block, If, Loop, Stmt, plain_assignment, store, stored_variable
from glslopt.tree.symbols import LOCAL
from glslopt.tree.visitors import Visitor, with_parts, with_statements

MAX_BRANCHES: Final = 6  # before a statement, that are searched for its values
MAX_BRANCH_NODES: Final = 1500


class _Branch(Visitor):
    """An `if`, with a count of the values in it that could as well be computed before it."""

    def __init__(self, node: Stmt, place: int) -> None:
        self.node = node
        self.place = place  # among the statements of its block
        self.writes = node.writes  # by it, and since
        self.hoisted: list[Stmt] = []
        self.counts: dict[int, int] = {}  # by digest
        self.is_counted = False  # many have no statement after them, as in a chain of `else if`

    def expression(self, node: Expr) -> bool:
        if not is_leaf(node) and not node.reads & self.writes:
            self.counts[digest(node)] = self.counts.get(digest(node), 0) + 1
        return self.operands(node)

    def count_of(self, value: Expr) -> int:
        if value.reads & self.writes:
            return 0
        if not self.is_counted:
            self.is_counted = True
            self.parts(self.node)
        return self.counts.get(digest(value), 0)


class _Replacement(ExtractingPass):
    def __init__(self, context: Context, old: Expr, new: Expr) -> None:
        super().__init__(context, 0)
        self.old = old
        self.new = new

    def expression(self, node: Expr) -> Expr:
        if node.size < self.old.size:
            return node
        return self.new if same(node, self.old) else self.operands(node)


class BranchValueHoister(ExtractingPass):
    """The later value is sure to be computed, so no path does more work than before.

    >>> rewrite("if (x < y) color.x = sin(x); result = sin(x);", BranchValueHoister)
    float value = sin(x);
    if (x < y) {
        color.x = value;
    }
    result = value;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.branches: list[_Branch] = []  # from each of these, control must reach this statement
        self.held: Expr | None = None  # what this statement stores in a local
        self.holder_name = ""

    def block(self, node: Block) -> Block:
        if not node.depth or node.settled & self.bit:
            return node
        statements: list[Stmt] = []
        every: list[_Branch] = []
        near: list[_Branch] = []
        for original in node.statements:
            statement = self._after(near, original)
            for branch in near:
                branch.writes |= statement.writes
            if statement.effects & (JUMPS | MUST_RUN):
                near = []
            elif isinstance(statement, If) and statement.size <= MAX_BRANCH_NODES:
                every.append(_Branch(statement, len(statements)))
                near = [*near[1 - MAX_BRANCHES :], every[-1]]
            statements.append(statement)
        for branch in reversed(every):
            if branch.hoisted:
                statements[branch.place : branch.place + 1] = [*branch.hoisted, branch.node]
        result = with_statements(node, statements)
        if result is node:
            node.settled |= self.bit
        return result

    def _after(self, branches: list[_Branch], node: Stmt) -> Stmt:
        blocks, heads = [self.block(each) for each in node.blocks], node.expressions
        if branches and not isinstance(node, Loop):
            assignment, variable = plain_assignment(node), stored_variable(node)
            # In `next() + sin(g)`, the sine is of what next() leaves in g.
            if all(each.is_pure for each in (heads if assignment is None else assignment.operands)):
                self.branches, self.held = branches, None
                if variable is not None and variable.storage == LOCAL:
                    self.held, self.holder_name = heads[0].operands[1], variable.name
                heads = self.each_expression(heads)
        return with_parts(node, heads, blocks)

    def may_enter(self, node: Expr, index: int) -> bool:
        return super().may_enter(node, index) and not is_conditional_operand(node, index)

    def expression(self, node: Expr) -> Expr:
        if is_leaf(node):
            return node
        is_held = node is self.held
        for branch in self.branches:
            count = branch.count_of(node)
            if not count or not is_worth_a_variable(node, self.context):
                continue
            if self.context.cost.sharing_gain(node, count + 1, int(is_held)) <= 0:
                continue
            name = self.holder_name if is_held else "value"
            variable = self.new_local(name, node.type, node.precision, node.position)
            shared = Reference(variable, node.position)
            replaced = _Replacement(self.context, node, shared).parts(branch.node)
            if replaced is not branch.node:
                self.remark(node.position, "computed before a branch what it computed too")
                branch.node = replaced
                branch.hoisted.append(store(variable, node, node.position))
                return shared
        return self.operands(node)
