"""Simplifies `if` statements whose arms have something in common."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same, same_block, same_statement
from glslopt.analysis.liveness import block_exposed, block_kills
from glslopt.analysis.precision import side_by_side
from glslopt.passes.algebra.vectors import constant_lanes
from glslopt.passes.base import Context, LocalPass
from glslopt.passes.jump_elimination import without_jumps
from glslopt.tree.building import is_fixed_path, is_trivial, negated
from glslopt.tree.effects import (
    CALLS,
    DERIVATIVE,
    JUMPS,
    MUST_RUN,
    OBSERVABLE,
    RETURNS,
    TEXTURE,
    UNTYPED,
)
from glslopt.tree.expressions import Assign, Binary, Expr, Swizzle, Ternary, Unary
from glslopt.tree.statements import (
    Block,
    Evaluate,
    If,
    Jump,
    Loop,
    Return,
    Stmt,
    plain_assignment,
    stored_variable,
)
from glslopt.tree.symbols import LOCAL, Function
from glslopt.tree.types import BOOL, VOID
from glslopt.tree.visitors import with_statements

LOOK_BACK: Final = 8  # statements between a default and the branch that overrides it


class BranchSimplifier(LocalPass):
    """Hoist what both arms do, and turn a choice between two values into `?:`.

    >>> rewrite("if (x < y) result = x; else result = 1.0;", BranchSimplifier)
    result = x < y ? x : 1.0;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.result_precision = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.result_precision = function.precision
        if function.return_type is VOID:
            statements = body.statements
            if self.context.options.minify:
                statements = without_jumps(statements, RETURNS) or statements
            if statements and isinstance(statements[-1], Return) and not statements[-1].expressions:
                statements = statements[:-1]
            body = with_statements(body, statements)
        return self.block(body)

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Return) and node.expressions:
            self._return(node, output)
        elif not node.blocks:
            output.append(node)
        else:
            node = self.parts(node)
            if isinstance(node, If) and not node.attributes:
                self._branch(node, output)
            elif isinstance(node, Loop):
                output.append(_without_last_continue(node))
            else:
                output.append(node)

    def _return(self, node: Stmt, output: list[Stmt]) -> None:
        """`if (c) return a; return b;`"""
        while output and isinstance(output[-1], If) and not output[-1].blocks[1].statements:
            merged = self._choice(output[-1], output[-1].blocks[0].statements, [node])
            if merged is None:
                break
            output.pop()
            node = merged
        output.append(node)

    def _branch(self, node: Stmt, output: list[Stmt]) -> None:
        condition = node.expressions[0]
        then, otherwise = node.blocks[0].statements, node.blocks[1].statements
        while (
            then
            and otherwise
            and _commute(then[0], condition)
            and _can_share(then[0], otherwise[0])
        ):
            output.append(then[0])
            then, otherwise = then[1:], otherwise[1:]
        tail: list[Stmt] = []
        while then and otherwise and _can_share(then[-1], otherwise[-1]):
            tail.insert(0, then[-1])
            then, otherwise = then[:-1], otherwise[:-1]
        if otherwise and (not then or isinstance(condition, Unary)):
            condition, then, otherwise = negated(condition), otherwise, then
        if len(then) == 1 and not otherwise and _is_plain_if(then[0]):
            condition = Binary("&&", condition, then[0].expressions[0], BOOL, node.position)
            then = then[0].blocks[0].statements
        if then is not node.blocks[0].statements or otherwise is not node.blocks[1].statements:
            self.remark(node.position, "simplified a branch")
            node = If(condition, Block(then), Block(otherwise), node.position)
        if not then:
            output.append(Evaluate(condition))
        elif otherwise:
            output.append(self._choice(node, then, otherwise) or self._without_else(node, output))
        else:
            self._override(node, output)
        output.extend(tail)

    def _without_else(self, node: Stmt, output: list[Stmt]) -> Stmt:
        """`if (c) { ...; x = a; } else x = 1.0;` as `x = 1.0; if (c) { ...; x = a; }`."""
        condition = node.expressions[0]
        if not self.context.options.minify or not condition.is_pure:
            return node
        for index in (1, 0):
            defaults, other = node.blocks[index], node.blocks[1 - index]
            is_unseen = not defaults.writes & (condition.reads | block_exposed(other))
            is_replaced = not defaults.writes & ~block_kills(other) and not other.effects & JUMPS
            if is_unseen and is_replaced and all(map(_is_cheap_store, defaults.statements)):
                output.extend(defaults.statements)
                return If(
                    condition if index else negated(condition), other, Block([]), node.position
                )
        return node

    def _override(self, node: Stmt, output: list[Stmt]) -> None:
        """`x = a; if (c) x = b;`"""
        at = _place_of_default(node, output)
        default = plain_assignment(output[at]) if at >= 0 else None
        if default is not None and not node.reads & default.writes:
            value = default.operands[1]
            # The default moves into an arm of `?:`, where a derivative is undefined.
            is_movable = value.is_pure and not value.effects & DERIVATIVE
            if is_movable and not node.expressions[0].writes:
                merged = self._choice(node, node.blocks[0].statements, [output[at]])
                if merged is not None:
                    del output[at]
                    output.append(merged)
                    return
        merged = None if default is None else self._choice_of_lanes(node, default)
        if merged is not None:
            output.append(merged)
            return
        if output and self._exits_alike(output[-1], node):
            earlier = output.pop()
            either = Binary("||", earlier.expressions[0], node.expressions[0], BOOL, node.position)
            node = earlier.rebuilt([either], earlier.blocks)
        output.append(node)

    def _choice_of_lanes(self, branch: Stmt, default: Assign) -> Stmt | None:
        """After `v = vec2(0.0);`, `if (c) v.x = k;` is `v.x = c ? k : 0.0;`, and the two join."""
        then = branch.blocks[0].statements
        store = plain_assignment(then[0]) if len(then) == 1 else None
        if store is None or not branch.expressions[0].is_pure or not is_trivial(store.operands[1]):
            return None
        target = store.operands[0]
        if not isinstance(target, Swizzle) or not same(target.operands[0], default.operands[0]):
            return None
        old = constant_lanes(default.operands[1], target.lanes)
        if old is None:
            return None
        return self._choice(branch, then, [Evaluate(store.rebuilt([target, old]))])

    def _exits_alike(self, earlier: Stmt, later: Stmt) -> bool:
        """`if (a) return x; if (b) return x;`"""
        if not _is_plain_if(earlier) or not _is_plain_if(later):
            return False
        arm, condition = later.blocks[0], later.expressions[0]
        # A discarded invocation may go on to the second test, for its neighbours' derivatives.
        is_skippable = condition.is_pure and not condition.effects & DERIVATIVE
        exits = not arm.falls_through or (is_skippable and _is_lone_discard(arm))
        if not exits or arm.effects & OBSERVABLE or not same_block(earlier.blocks[0], arm):
            return False
        return self.context.cost.allows_nesting(earlier.expressions[0], later.expressions[0])

    def _choice(self, branch: Stmt, then: list[Stmt], otherwise: list[Stmt]) -> Stmt | None:
        if len(then) != 1 or len(otherwise) != 1 or branch.attributes:
            return None
        condition, first, second = branch.expressions[0], then[0], otherwise[0]
        if isinstance(first, Return) and isinstance(second, Return) and first.expressions:
            arms = first.expressions + second.expressions
            value = self._ternary(condition, arms, self.result_precision)
            return None if value is None else Return(value, branch.position)
        one, other = plain_assignment(first), plain_assignment(second)
        if one is None or other is None:
            return None
        target = one.operands[0]
        if not is_fixed_path(target) or not same(target, other.operands[0]):
            return None
        value = self._ternary(condition, [one.operands[1], other.operands[1]], target.precision)
        return None if value is None else Evaluate(Assign(target, value, "", branch.position))

    def _ternary(self, condition: Expr, values: list[Expr], precision: int) -> Expr | None:
        arms = side_by_side(values, precision)
        if arms is None:
            return None
        then, otherwise = arms[0], arms[1]
        # WebGL has no `?:` on structs or arrays.
        if (
            not then.type.is_numeric
            or not then.type.is_plain_data
            or then.type is not otherwise.type
        ):
            return None
        effects = then.effects | otherwise.effects
        if effects & UNTYPED or (effects & CALLS and not self.context.options.minify):
            return None
        # Each link of `a ? texture(...) : b ? texture(...) : ...` costs a driver a temporary.
        if then.effects & otherwise.effects & TEXTURE:
            return None
        cost = self.context.cost
        is_small = is_trivial(then) or cost.allows_nesting(then, condition)
        if not is_small or not cost.allows_nesting(otherwise, then):
            return None
        return Ternary(condition, then, otherwise, condition.position)


def _place_of_default(branch: Stmt, preceding: list[Stmt]) -> int:
    """The last store to what the branch writes, if it could as well come right before it."""
    passed_reads = passed_writes = 0
    for index in range(len(preceding) - 1, max(-1, len(preceding) - 1 - LOOK_BACK), -1):
        statement = preceding[index]
        if statement.writes & branch.writes:
            is_in_the_way = passed_reads & statement.writes or passed_writes & statement.reads
            return -1 if is_in_the_way else index
        if statement.effects & (JUMPS | MUST_RUN):
            break
        passed_reads |= statement.reads
        passed_writes |= statement.writes
    return -1


def _is_lone_discard(block: Block) -> bool:
    first = block.statements[0] if len(block.statements) == 1 else None
    return isinstance(first, Jump) and first.keyword == "discard"


def _can_share(first: Stmt, second: Stmt) -> bool:
    # `subgroupAdd` sums over the invocations that took its own arm.
    return not first.effects & OBSERVABLE and same_statement(first, second)


def _commute(statement: Stmt, condition: Expr) -> bool:
    if not condition.is_pure or statement.writes & condition.reads:
        return False
    return not (
        condition.effects & DERIVATIVE and (statement.effects & MUST_RUN or statement.blocks)
    )


def _is_cheap_store(node: Stmt) -> bool:
    variable = stored_variable(node)
    return (
        variable is not None
        and variable.storage == LOCAL
        and is_trivial(node.expressions[0].operands[1])
    )


def _is_plain_if(node: Stmt) -> bool:
    is_plain = isinstance(node, If) and not node.blocks[1].statements and not node.attributes
    return is_plain and not node.expressions[0].effects & (CALLS | UNTYPED)


def _without_last_continue(loop: Stmt) -> Stmt:
    statements = loop.blocks[0].statements
    if statements and isinstance(statements[-1], Jump) and statements[-1].keyword == "continue":
        return loop.rebuilt(loop.expressions, [Block(statements[:-1]), *loop.blocks[1:]])
    return loop
