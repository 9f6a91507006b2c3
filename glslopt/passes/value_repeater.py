"""Writes a cheap value out at each of its few uses, where a variable would cost more."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.cost import MAX_DEPTH, operations_in
from glslopt.analysis.liveness import Liveness
from glslopt.analysis.precision import changes_precision
from glslopt.passes.base import LivenessPass
from glslopt.tree.effects import CALLS, DERIVATIVE, JUMPS, MEMORY, RUNTIME, TEXTURE, UNTYPED
from glslopt.tree.expressions import Binary, Expr, Reference
from glslopt.tree.statements import Block, If, Stmt, plain_assignment, stored_variable
from glslopt.tree.symbols import LOCAL, Function, Variable
from glslopt.tree.types import MATRIX
from glslopt.tree.visitors import Rewriter

MAX_DISTANCE: Final = 40  # statements between a store and its last use
MAX_EXTRA_BYTES: Final = 20
# Drivers compute a repeat once, but take longer to compile it.
MAX_EXTRA_OPERATIONS: Final = 1
BRACKETS: Final = 2


class _Repetition(Rewriter):
    """Puts `value` in the place of each read of `variable`, in the statements after its store."""

    def __init__(self, variable: Variable, value: Expr) -> None:
        self.mask = variable.mask
        self.value = value
        self.uses = 0
        self.is_stale = False  # something has been written that the variable or its value reads
        self.has_failed = False

    def expression(self, node: Expr) -> Expr:
        if not node.reads & self.mask:
            return node
        if isinstance(node, Reference):
            self.uses += 1
            self.has_failed |= self.is_stale
            return self.value
        result = self.operands(node)
        self.has_failed |= changes_precision(node, result) or result.depth > MAX_DEPTH
        return result

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        watched = self.mask | self.value.reads
        assignment = plain_assignment(node)
        if not node.reads & self.mask:
            output.append(node)
        elif assignment is not None and isinstance(assignment.operands[0], Reference):
            target, value = assignment.operands[0], assignment.operands[1]
            self.has_failed |= bool(value.writes & watched)
            output.append(node.rebuilt([assignment.rebuilt([target, self.expression(value)])], []))
        elif isinstance(node, If) or not node.blocks:
            head = node.expressions[0]
            early = head.writes
            if assignment is not None:
                early = head.operands[0].writes | head.operands[1].writes
            self.has_failed |= bool(early & watched or node.writes & self.mask)
            output.append(node if self.has_failed else self.parts(node))
        else:
            self.has_failed = True
            output.append(node)
        self.is_stale |= bool(node.writes & watched)


class ValueRepeater(LivenessPass):
    """When minifying, write `t = x * x; y = t * t;` as `y = x * x * (x * x);`."""

    def rewrite_body(self, function: Function, body: Block) -> Block:
        is_wanted = self.context.options.minify and not self.context.shader.is_exact
        return super().rewrite_body(function, body) if is_wanted else body

    def rewrite_list(self, statements: list[Stmt], lives: list[int], liveness: Liveness) -> None:
        for index in range(len(statements) - 2, -1, -1):
            variable = stored_variable(statements[index])
            if variable is None or not _is_plain_local(variable):
                continue
            value = statements[index].expressions[0].operands[1]
            if value.type is variable.type and _can_repeat(value) and self._pays(value, 2):
                self._repeat(variable, value, index, statements, lives, liveness)

    def _pays(self, value: Expr, uses: int) -> bool:
        length = self.context.cost.of_expression(value) + BRACKETS * isinstance(value, Binary)
        is_cheap = operations_in(value) * (uses - 1) <= MAX_EXTRA_OPERATIONS
        return is_cheap and (length - 1) * (uses - 1) <= MAX_EXTRA_BYTES

    def _repeat(
        self,
        variable: Variable,
        value: Expr,
        start: int,
        statements: list[Stmt],
        lives: list[int],
        liveness: Liveness,
    ) -> None:
        repetition, mask = _Repetition(variable, value), variable.mask
        rewritten: list[Stmt] = []
        for index in range(start + 1, min(len(statements), start + MAX_DISTANCE)):
            statement = statements[index]
            if statement.effects & JUMPS and liveness.at_jumps(statement.effects) & mask:
                return
            repetition.statement(statement, rewritten)
            if repetition.has_failed or not self._pays(value, repetition.uses):
                return
            if not lives[index] & mask or stored_variable(statement) is variable:
                if repetition.uses > 1:
                    self.remark(statements[start].position, "repeated a value")
                    statements[start : index + 1] = rewritten
                    lives[start:index] = [each | value.reads for each in lives[start + 1 : index]]
                return
            if statement.writes & mask:
                return


def _is_plain_local(variable: Variable) -> bool:
    is_marked = variable.is_loop_index or variable.is_pinned or variable.qualifiers is not None
    return variable.storage == LOCAL and variable.is_tracked and not is_marked


def _can_repeat(value: Expr) -> bool:
    if not value.is_pure or value.effects & (CALLS | DERIVATIVE | TEXTURE | UNTYPED):
        return False
    if any(each.type.kind == MATRIX for each in value.operands):
        return False
    return value.type.is_numeric and bool(value.effects & RUNTIME) and not value.reads & MEMORY
