"""Computes a repeated expression once."""

from __future__ import annotations

from glslopt.analysis.equality import digest, same
from glslopt.passes.algebra.functions import is_call_of
from glslopt.passes.base import Context
from glslopt.passes.extraction import ExtractingPass, is_worth_a_variable
from glslopt.tree.building import is_filled_with, is_leaf
from glslopt.tree.expressions import Binary, Expr, Reference, is_conditional_operand
from glslopt.tree.statements import Block, If, Loop, Stmt, plain_assignment, store, stored_variable
from glslopt.tree.symbols import LOCAL, Function, Variable
from glslopt.tree.visitors import with_parts


class _Available:
    """An expression that has been computed, with how often it comes again."""

    __slots__ = ("count", "holders", "is_in_scope", "name", "node", "time", "variable")

    def __init__(self, node: Expr, time: int) -> None:
        self.node = node
        self.time = time  # an index into the log of writes
        self.count = 1
        self.holders = 0  # how many of those are stored whole in a local, which sharing spares
        self.is_in_scope = True
        self.name = "value"
        self.variable: Variable | None = None


class CommonSubexpressionEliminator(ExtractingPass):
    """Reuse a value wherever dominating code has computed it, texture reads included.

    The first walk counts. The second takes the same path and replaces.

    >>> rewrite("result = sin(x * y) + cos(x * y);", CommonSubexpressionEliminator)
    float value = x * y;
    result = sin(value) + cos(value);
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.table: dict[int, list[_Available]] = {}
        self.scope: list[_Available] = []
        self.writes: list[int] = []
        self.path: list[_Available | None] = []
        self.hoisted: list[Stmt] = []
        self.held: Expr | None = None  # what the current statement stores in a local

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.table, self.scope, self.writes, self.path = {}, [], [], []
        self._count_block(body)
        pays = False
        for index, entry in enumerate(self.path):
            if entry is not None:
                if (
                    entry.count > 1
                    and self.context.cost.sharing_gain(entry.node, entry.count, entry.holders) > 0
                ):
                    pays = True
                elif entry.count == 1:
                    self.path[index] = None
        self.path.reverse()
        return self.block(body) if pays else body

    def _count_block(self, block: Block) -> None:
        scope_start, time = len(self.scope), len(self.writes)
        for statement in block.statements:
            self._count_statement(statement)
        for entry in self.scope[scope_start:]:
            entry.is_in_scope = False
        del self.scope[scope_start:]
        del self.writes[time:]

    def _count_statement(self, node: Stmt) -> None:
        assignment = plain_assignment(node)
        if assignment is not None:
            early = assignment.operands[0].writes | assignment.operands[1].writes
        else:
            early = node.expressions[0].writes if isinstance(node, If) else node.writes
        if early:
            self.writes.append(early)
        variable = stored_variable(node)
        is_local = variable is not None and variable.storage == LOCAL
        self.held = node.expressions[0].operands[1] if is_local else None
        for expression in node.expressions:
            self._count(expression, not isinstance(node, Loop), early)
        if (
            variable is not None
            and self.scope
            and self.scope[-1].node is node.expressions[0].operands[1]
        ):
            self.scope[-1].name = variable.name if not variable.is_builtin else "value"
        for index, block in enumerate(node.blocks):
            if index and isinstance(node, Loop):
                break
            self._count_block(block)
        if node.writes:
            self.writes.append(node.writes)

    def _count(self, node: Expr, can_hoist: bool, unstable: int) -> None:
        if is_leaf(node):
            return
        is_candidate = not node.reads & unstable and is_worth_a_variable(node, self.context)
        found = self._find(node) if is_candidate else None
        if found is not None:
            found.count += 1
            found.holders += node is self.held
            self.path.append(found)
            return
        entry = _Available(node, len(self.writes)) if is_candidate and can_hoist else None
        self.path.append(entry)
        for index, operand in enumerate(node.operands):
            if self.may_enter(node, index):
                self._count(
                    operand, can_hoist and not is_conditional_operand(node, index), unstable
                )
        # Once the base has a variable, the power becomes a product.
        base = self._find(node.operands[0]) if self._is_square(node) else None
        if base is not None and not node.reads & unstable:
            base.count += 1
        if entry is not None:
            entry.holders += node is self.held
            self.table.setdefault(digest(node), []).append(entry)
            self.scope.append(entry)

    def _is_square(self, node: Expr) -> bool:
        if (
            not is_call_of(node, "pow")
            or self.context.options.minify
            or self.context.shader.is_exact
        ):
            return False
        return is_filled_with(node.operands[1], 2) and node.operands[0].precision == node.precision

    def _find(self, node: Expr) -> _Available | None:
        entries = self.table.get(digest(node))
        if entries is None:
            return None
        while entries and not entries[-1].is_in_scope:
            entries.pop()
        for entry in reversed(entries):
            if entry.is_in_scope and same(entry.node, node):
                for time in range(entry.time, len(self.writes) if node.reads else 0):
                    if self.writes[time] & node.reads:
                        return None
                return entry
        return None

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        self.hoisted = output
        expressions = self.each_expression(node.expressions)
        blocks = [
            each if index and isinstance(node, Loop) else self.block(each)
            for index, each in enumerate(node.blocks)
        ]
        output.append(with_parts(node, expressions, blocks))

    def expression(self, node: Expr) -> Expr:
        if is_leaf(node):
            return node
        entry = self.path.pop()
        if entry is not None and not entry.count:
            variable = entry.variable
            return node if variable is None else Reference(variable, node.position)
        result = self.operands(node)
        if self._is_square(node) and isinstance(base := result.operands[0], Reference):
            result = Binary("*", base, base, node.type, node.position)
        if entry is None:
            return result
        count, entry.count = entry.count, 0
        if self.context.cost.sharing_gain(result, count, entry.holders) <= 0:
            return result
        self.remark(node.position, f"computed once what was computed {count} times")
        entry.variable = self.new_local(entry.name, node.type, node.precision, node.position)
        self.hoisted.append(store(entry.variable, result, node.position))
        return Reference(entry.variable, node.position)
