"""Picks the shorter form of a branch, a loop or a pair of stores."""

from __future__ import annotations

from glslopt.analysis.cost import MAX_DEPTH
from glslopt.analysis.equality import same
from glslopt.tree.building import is_filled_with, is_fixed_path, negated, swizzled
from glslopt.tree.dialect import Dialect
from glslopt.tree.effects import LOOPS, OBSERVABLE
from glslopt.tree.expressions import Construct, Expr, Reference
from glslopt.tree.statements import Block, Evaluate, If, Jump, Loop, Stmt, Switch, plain_assignment
from glslopt.tree.types import VECTOR
from glslopt.tree.visitors import Rewriter, with_parts


class StatementShortener(Rewriter):
    """Drops `else` after a jump and a last `break`, and moves a loop's exit test into its head."""

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.blocks:
            output.append(node)
            return
        node = self.parts(node)
        if isinstance(node, If) and node.blocks[1].statements:
            condition, then, otherwise = node.expressions[0], node.blocks[0], node.blocks[1]
            if then.falls_through and not otherwise.falls_through:
                condition, then, otherwise = negated(condition), otherwise, then
            if not then.falls_through:
                output.append(node.rebuilt([condition], [then, Block([])]))
                output.extend(otherwise.statements)
                return
        elif isinstance(node, Loop):
            node = _with_exit_test(node)
        elif isinstance(node, Switch):
            last = node.blocks[-1].statements
            if len(last) > 1 and _is_break(last[-1]):
                node = node.rebuilt(node.expressions, [*node.blocks[:-1], Block(last[:-1])])
        output.append(node)


def _is_break(statement: Stmt) -> bool:
    return isinstance(statement, Jump) and statement.keyword == "break"


def _with_exit_test(loop: Loop) -> Stmt:
    """`for (;;) { if (c) break; ... }`"""
    body = loop.blocks[0].statements
    if not body or not loop.tests_first or not is_filled_with(loop.expressions[0], True):
        return loop
    test = body[0]
    if not isinstance(test, If) or test.blocks[1].statements or test.blocks[0].size != 1:
        return loop
    if not _is_break(test.blocks[0].statements[0]):
        return loop
    condition = negated(test.expressions[0])
    return loop.rebuilt([condition], [Block(body[1:]), *loop.blocks[1:]])


class StoreNarrower(Rewriter):
    """`v = vec3(v.xy, z);` as `v.z = z;`, once variables have been merged."""

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        assignment = plain_assignment(node)
        narrowed = None if assignment is None else _without_kept_lanes(assignment)
        output.append(self.parts(node) if narrowed is None else Evaluate(narrowed))


def _without_kept_lanes(store: Expr) -> Expr | None:
    target, value = store.operands[0], store.operands[1]
    if not isinstance(target, Reference) or not isinstance(value, Construct) or not value.is_pure:
        return None
    if target.type.kind != VECTOR or not is_fixed_path(target):
        return None
    changes: list[Expr] = []
    first = 0
    for argument in value.operands:
        lanes = list(range(first, first + argument.type.rows))
        first += len(lanes)
        if argument.type.base != target.type.base or argument.type.kind > VECTOR or first > 4:
            return None
        place = swizzled(target, lanes)
        if not same(argument, place):
            changes.append(store.rebuilt([place, argument]))
    is_one_part = len(changes) == 1 and len(value.operands) > 1 and first == target.type.rows
    return changes[0] if is_one_part else None


class StoreChainer(Rewriter):
    """`b = e; a = b;` as `a = b = e;`, once declarations have their places."""

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        earlier = plain_assignment(output[-1]) if output else None
        later = plain_assignment(node)
        if earlier is not None and later is not None and _can_chain(earlier, later):
            output[-1] = Evaluate(later.rebuilt([later.operands[0], earlier]))
        else:
            output.append(self.parts(node) if node.blocks else node)


def _can_chain(earlier: Expr, later: Expr) -> bool:
    target, copied = later.operands[0], later.operands[1]
    if not same(copied, earlier.operands[0]) or later.writes & (earlier.reads | earlier.writes):
        return False
    is_plain = is_fixed_path(target) and is_fixed_path(copied) and copied.type.is_numeric
    return is_plain and earlier.depth < MAX_DEPTH


def with_loop_headers_filled(block: Block, dialect: Dialect) -> Block:
    """`a = b; for (;;)` as `for (a = b;;)`, once declarations have their places."""
    if dialect.has_strict_loops or not block.effects & LOOPS:
        return block
    output: list[Stmt] = []
    for statement in block.statements:
        blocks = [with_loop_headers_filled(each, dialect) for each in statement.blocks]
        is_vacant = isinstance(statement, Loop) and statement.tests_first and not blocks[2].size
        # A control shader's `barrier()` may not be within a loop, even in its header.
        if (
            is_vacant
            and output
            and isinstance(output[-1], Evaluate)
            and not output[-1].effects & OBSERVABLE
        ):
            blocks[2] = Block([output.pop()])
        output.append(with_parts(statement, statement.expressions, blocks))
    return Block(output)
