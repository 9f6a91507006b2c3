"""What a rewrite is worth: in operations by default, in bytes when minifying."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glslopt.syntax.literals import float_text
from glslopt.tree.building import is_trivial, is_uniform_value
from glslopt.tree.effects import CALLS, LOOPS
from glslopt.tree.expressions import (
    Assign,
    Binary,
    BuiltinCall,
    Call,
    Constant,
    Construct,
    Expr,
    Field,
    Increment,
    Reference,
    Swizzle,
    Ternary,
    Unary,
)
from glslopt.tree.statements import Block, Declare, If, Loop, Return, Stmt
from glslopt.tree.symbols import CONST, IN, OUT
from glslopt.tree.types import SCALAR

MAX_READABLE_NODES: Final = 48  # in one expression of readable output
MAX_NESTED_NODES: Final = 1500
MAX_DEPTH: Final = 64  # of an expression that we build; WebGL refuses deep trees
ALWAYS_INLINED_NODES: Final = 24
MAX_INLINED_NODES: Final = 600
# An `out` argument needs a variable and a statement of its own, and hides what it is given.
OUT_ARGUMENT_BYTES: Final = 20
TINY_BODY_BYTES: Final = 5  # as `x*x` is: once inlined, it is shared and folded like any product
SAMPLED_CALLS: Final = 8  # whose arguments stand for those of all calls of a function
# The next few copies of an inlined body cost less than the first, since they compress and fold.
CHEAP_COPIES: Final = 4
CHEAP_COPY_PERCENT: Final = 40
REPEAT_DISCOUNT: Final = 16  # bytes; a compressor would have shortened a repeat anyway
OPERATION_BYTES: Final = 3  # what it is worth to spare the driver one repeated operation

Fold = Callable[[Call], Block]  # gives what a call's constant arguments leave of the body


def is_operation(node: Expr) -> bool:
    """Does this node itself cost an instruction? Moving components about is free."""
    if isinstance(node, Construct):
        base = node.type.base
        return bool(base) and any(each.type.base != base for each in node.operands)
    if isinstance(node, Assign):
        return bool(node.op)
    return isinstance(node, (Binary, Unary, Ternary, BuiltinCall, Increment, Call))


def operations_in(node: Expr) -> int:
    count = int(is_operation(node))
    for operand in node.operands:
        count += operations_in(operand)
    return count


class CostModel:
    def of_expression(self, node: Expr) -> int:
        raise NotImplementedError

    def of_keywords(self, node: Stmt) -> int:
        """The cost of a statement apart from its expressions and blocks."""
        raise NotImplementedError

    def allows_nesting(self, value: Expr, user: Expr) -> bool:
        raise NotImplementedError

    def inlining_pays(
        self, call: Call, calls: list[Call], call_count: int, budget: int, fold: Fold
    ) -> bool:
        """`calls` are all those of its function as last seen, and `call_count` are left."""
        raise NotImplementedError

    def sharing_gain(self, node: Expr, use_count: int, holders: int = 0) -> int:
        """What is saved by computing it once, into a variable.

        `holders` of the uses are stored whole in a local, which that variable then replaces.
        """
        raise NotImplementedError

    def unrolling_pays(self, loop: Stmt, unrolled: Block, is_lone_pair: bool) -> bool:
        """A lone pair is a loop of two trips that is in no other loop."""
        return self.of_block(unrolled) <= self.of_statement(loop)

    def of_block(self, block: Block) -> int:
        cost = 0
        for statement in block.statements:
            cost += self.of_statement(statement)
        return cost

    def of_statement(self, node: Stmt) -> int:
        cost = self.of_keywords(node)
        for expression in node.expressions:
            cost += self.of_expression(expression)
        for block in node.blocks:
            cost += self.of_block(block)
        return cost


class WorkCost(CostModel):
    """Counts operations."""

    def of_expression(self, node: Expr) -> int:
        return operations_in(node)

    def of_keywords(self, node: Stmt) -> int:
        return int(bool(node.blocks))

    def allows_nesting(self, value: Expr, user: Expr) -> bool:
        slack = 2 if min(value.size, user.size) <= 4 else 1
        return value.size + user.size <= MAX_READABLE_NODES * slack

    def inlining_pays(
        self, call: Call, calls: list[Call], call_count: int, budget: int, fold: Fold
    ) -> bool:
        body = call.function.body
        size = 0 if body is None else body.size
        if size <= call.size + 2:
            return True
        if size <= ALWAYS_INLINED_NODES:
            return size <= budget
        # A large body gains only where its arguments fold or its work is shared with the caller.
        return size <= MAX_INLINED_NODES and size * (call_count - 1) <= budget

    def sharing_gain(self, node: Expr, use_count: int, holders: int = 0) -> int:
        return self.of_expression(node) * (use_count - 1)


class SizeCost(CostModel):
    """Estimates bytes of minified text."""

    def of_expression(self, node: Expr) -> int:
        if isinstance(node, Reference):
            variable = node.variable
            is_public = variable.storage > CONST or variable.is_builtin
            return len(variable.name) if is_public and not variable.gets_short_name else 1
        if isinstance(node, Constant):
            return _constant_size(node)
        cost = len(node.operands) - 1
        if isinstance(node, Binary):
            cost = len(node.op) + (node.op == "+" or node.op == "-")
        elif isinstance(node, Swizzle):
            cost = 1 + len(node.lanes)
        elif isinstance(node, BuiltinCall):
            cost += len(node.builtin.name) + 2
        elif isinstance(node, Construct):
            cost += len(node.type.name) + 2
        elif isinstance(node, Field):
            cost = 1 + len(node.member.name)
        elif isinstance(node, Call):
            cost = max(cost, 0) + 3
        elif not isinstance(node, Assign):
            cost += 1
        for operand in node.operands:
            cost += self.of_expression(operand)
        return cost

    def of_keywords(self, node: Stmt) -> int:
        if isinstance(node, Declare):
            return 4
        if isinstance(node, If):
            return 6 + 5 * bool(node.blocks[1].statements)
        if isinstance(node, Loop):
            return 9
        return 8 if isinstance(node, Return) else 3

    def allows_nesting(self, value: Expr, user: Expr) -> bool:
        return value.depth + user.depth <= MAX_DEPTH and value.size + user.size <= MAX_NESTED_NODES

    def inlining_pays(
        self, call: Call, calls: list[Call], call_count: int, budget: int, fold: Fold
    ) -> bool:
        function = call.function
        body = function.body
        if body is None or body.size * (call_count - 1) > MAX_INLINED_NODES:
            return False
        if body.size - call.size > budget or body.effects & LOOPS:
            return False
        body_cost = self.of_block(body)
        definition = len(function.return_type.name) + 6 + body_cost
        inlined = (
            body_cost - (8 if isinstance(body.statements[-1], Return) else 0) if body_cost else 0
        )
        if inlined <= TINY_BODY_BYTES:
            return True
        # A kept call pays for its name and brackets; an inlined one for a variable for each
        # argument that the body uses more than once.
        per_call = 3
        # All calls get one answer: with only some inlined, the text has both copies and function.
        sample = [x for x in calls[:SAMPLED_CALLS] if len(x.operands) == len(call.operands)]
        for index, parameter in enumerate(function.parameters):
            definition += len(parameter.type.name) + 3
            uses = _mentions(body, parameter.mask)
            per_call += 1
            if parameter.direction & OUT:
                definition += 4 + 2 * (parameter.direction & IN)
                per_call += OUT_ARGUMENT_BYTES
            if uses == 1:
                inlined -= 1
            elif uses > 1:
                inlined += max(
                    [self._of_argument(x.operands[index], uses) for x in [call, *sample]]
                )
        cheap = min(call_count - 1, CHEAP_COPIES)
        copies_percent = 100 * (call_count - cheap) + CHEAP_COPY_PERCENT * cheap
        kept = definition + per_call * call_count
        if inlined * copies_percent // 100 > kept and sample:
            # Constant arguments may leave little of the body.
            copies = [each for each in map(fold, sample) if each is not body]
            inlined -= sum([max(0, body_cost - self.of_block(x)) for x in copies]) // len(sample)
        return inlined * copies_percent // 100 <= kept

    def unrolling_pays(self, loop: Stmt, unrolled: Block, is_lone_pair: bool) -> bool:
        # Compressed, one more copy costs about what the loop's header did.
        return self.of_block(unrolled) <= self.of_statement(loop) * (2 if is_lone_pair else 1)

    def _of_argument(self, argument: Expr, uses: int) -> int:
        """What it adds to an inlined body that uses it several times."""
        extra = (self.of_expression(argument) - 1) * (uses - 1) - 1
        return min(extra, 6) if is_trivial(argument) else 6

    def sharing_gain(self, node: Expr, use_count: int, holders: int = 0) -> int:
        declaration = len(node.type.name) + 3 + REPEAT_DISCOUNT
        work = OPERATION_BYTES * operations_in(node) + _nodes_called(node)
        repeat = self.of_expression(node) - 1 + work
        return repeat * (use_count - 1) - (1 + declaration) * (1 - holders)


def _nodes_called(node: Expr) -> int:
    """A call is short to write, but a driver compiles and runs its whole body each time."""
    if not node.effects & CALLS:
        return 0
    body = node.function.body if isinstance(node, Call) else None
    return (0 if body is None else body.size) + sum([_nodes_called(x) for x in node.operands])


def _constant_size(node: Constant) -> int:
    if not node.type.is_numeric:
        return len(str(node.value))
    values = node.value[:1] if is_uniform_value(node) else node.value
    size = 0
    for each in values:
        if isinstance(each, float):
            text = float_text(each, False, True) if node.type.base == "float" else repr(each)
            size += len(text) - (node.type.kind != SCALAR and text.endswith("."))
        else:
            size += len(str(each))
    return size if node.type.kind == SCALAR else size + len(values) + len(node.type.name) + 1


def _mentions(block: Block, mask: int) -> int:
    count = 0
    for statement in block.statements:
        if statement.reads & mask:
            for expression in statement.expressions:
                count += _mentions_in(expression, mask)
            for inner in statement.blocks:
                count += _mentions(inner, mask)
    return count


def _mentions_in(node: Expr, mask: int) -> int:
    if not node.reads & mask:
        return 0
    return sum([_mentions_in(each, mask) for each in node.operands]) if node.operands else 1
