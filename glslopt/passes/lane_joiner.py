"""Joins scalar operations on neighbouring lanes into vector operations."""

from __future__ import annotations

from typing import Final

from glslopt.passes.algebra.comparisons import joined_tests
from glslopt.passes.algebra.lanes import joined_lanes, joined_pair
from glslopt.passes.base import ExpressionPass
from glslopt.tree.effects import CALLS, JUMPS, MEMORY, MUST_RUN, UNTYPED
from glslopt.tree.expressions import Binary, Construct, Expr, Reference, Swizzle
from glslopt.tree.statements import Block, Stmt, store, stored_variable
from glslopt.tree.symbols import LOCAL
from glslopt.tree.types import CORE_BASES, SCALAR
from glslopt.tree.visitors import with_statements

LOOK_AHEAD: Final = 8  # statements between two scalar stores that are joined


class LaneJoiner(ExpressionPass):
    """It runs after repeated scalars have been shared, which joining would hide.

    >>> rewrite("color.xy = vec2(color.z * x, color.w * x);", LaneJoiner)
    color.xy = color.zw * x;
    """

    def simplify(self, node: Expr) -> Expr:
        context = self.context
        if node.effects & UNTYPED or context.shader.is_exact or node.type.base not in CORE_BASES:
            return node
        if isinstance(node, Construct):
            return joined_lanes(node, context.builtins, context.cost) or node
        if isinstance(node, Binary) and (node.op == "&&" or node.op == "||"):
            return joined_tests(node, context.builtins, context.cost) or node
        return node

    def block(self, node: Block) -> Block:
        if node.settled & self.bit or self.context.shader.is_exact:
            return node
        statements = node.statements[:]
        for index in range(len(statements) - 1):
            self._join_with_later_store(statements, index)
        return super().block(with_statements(node, statements))

    def _join_with_later_store(self, statements: list[Stmt], start: int) -> None:
        """`s = v.x * k; t = v.y * k;` as `st = v.xy * k; s = st.x; t = st.y;`."""
        first = _scalar_value(statements[start])
        if first is None:
            return
        passed_writes = 0
        for index in range(start + 1, min(len(statements), start + 1 + LOOK_AHEAD)):
            previous, statement = statements[index - 1], statements[index]
            if previous.effects & (JUMPS | MUST_RUN):
                return
            passed_writes |= previous.writes
            second = _scalar_value(statement)
            if second is None or second.reads & passed_writes:
                continue
            joined = joined_pair(first, second, self.context.builtins)
            if joined is not None and self._pays(first, second, joined):
                self._replace_stores(statements, start, index, joined)
                return

    def _pays(self, first: Expr, second: Expr, joined: Expr) -> bool:
        cost = self.context.cost
        # Each later use grows by a swizzle; about two are needed to keep a variable at all.
        swizzles = 4 * (cost.of_expression(Swizzle(joined, [0])) - cost.of_expression(joined))
        apart = cost.of_expression(first) + cost.of_expression(second)
        return cost.of_expression(joined) + swizzles < apart

    def _replace_stores(self, statements: list[Stmt], start: int, end: int, joined: Expr) -> None:
        position = statements[start].position
        self.remark(position, "joined two scalar stores")
        targets = [stored_variable(statements[start]), stored_variable(statements[end])]
        name = "_".join([each.name.strip("_") for each in targets if each is not None])
        pair = self.new_local(name, joined.type, joined.precision, position)
        for lane, index in enumerate((start, end)):
            target = targets[lane]
            if target is not None:
                statements[index] = store(target, Swizzle(Reference(pair), [lane]), position)
        statements.insert(start, store(pair, joined, position))


def _scalar_value(statement: Stmt) -> Expr | None:
    """The value of a store to a scalar, if it could as well be computed a little earlier."""
    variable = stored_variable(statement)
    if variable is None or variable.type.kind != SCALAR or variable.is_loop_index:
        return None
    value = statement.expressions[0].operands[1]
    if not value.is_pure or value.effects & (CALLS | UNTYPED) or value.reads & MEMORY:
        return None
    is_plain = value.type.base in CORE_BASES and value.precision == variable.precision
    return value if is_plain and variable.storage == LOCAL else None
