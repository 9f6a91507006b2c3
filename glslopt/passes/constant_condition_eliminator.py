"""Keeps only the code that a known condition selects."""

from __future__ import annotations

from glslopt.passes.base import ExpressionPass
from glslopt.tree.building import is_filled_with
from glslopt.tree.effects import BREAKS, CONTINUES
from glslopt.tree.expressions import Binary, Constant, Expr, Ternary
from glslopt.tree.statements import Block, If, Jump, Loop, Stmt, Switch


class ConstantConditionEliminator(ExpressionPass):
    """Resolve `if`, `?:`, `&&`, `||`, `switch` and loops whose condition is a constant.

    >>> rewrite("if (false) result = x; else result = y;", ConstantConditionEliminator)
    result = y;
    """

    def simplify(self, node: Expr) -> Expr:
        if not node.operands:
            return node
        condition = node.operands[0]
        if not isinstance(condition, Constant):
            return node
        if isinstance(node, Ternary) and node.type is node.operands[1].type:
            return node.operands[1 if condition.value[0] else 2]
        if isinstance(node, Binary) and (node.op == "&&" or node.op == "||"):
            return node.operands[1] if condition.value[0] == (node.op == "&&") else condition
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        super().statement(node, output)
        node = output[-1]
        if not node.blocks:
            return
        condition = node.expressions[0]
        taken: list[Stmt] | None = None
        if isinstance(node, Loop):
            taken = _only_trip(node)
        elif isinstance(condition, Constant):
            if isinstance(node, If):
                taken = node.blocks[0 if condition.value[0] else 1].statements
            elif isinstance(node, Switch):
                taken = _taken_cases(node, condition)
        if taken is not None:
            self.remark(node.position, "the condition is known")
            output.pop()
            output.extend(taken)


def _only_trip(loop: Loop) -> list[Stmt] | None:
    condition, body = loop.expressions[0], loop.blocks[0]
    if is_filled_with(condition, False):
        if loop.tests_first:
            return []
        return None if body.effects & (BREAKS | CONTINUES) else body.statements
    if loop.tests_first and not is_filled_with(condition, True):
        return None
    return None if body.effects & CONTINUES else _up_to_break(body.statements, False)


def _taken_cases(switch: Switch, selector: Constant) -> list[Stmt] | None:
    start = default = len(switch.blocks)
    for index, labels in enumerate(switch.labels):
        for label in labels:
            if label is None:
                default = index
            elif not isinstance(label, Constant):
                return None
            elif (label.value[0] - selector.value[0]) % (1 << 32) == 0:
                start = index
    if start == len(switch.blocks):
        start = default
    return _up_to_break(
        [each for block in switch.blocks[start:] for each in block.statements], True
    )


def _up_to_break(statements: list[Stmt], may_run_out: bool) -> list[Stmt] | None:
    """The statements before the first `break`, unless that is a conditional one."""
    for index, statement in enumerate(statements):
        if isinstance(statement, Jump) and statement.keyword == "break":
            return statements[:index]
        if statement.effects & BREAKS:
            return None
    return statements if may_run_out or not Block(statements).falls_through else None
