"""Keeps only the code that a known condition selects."""

from __future__ import annotations

from glslopt.passes.base import ExpressionPass
from glslopt.passes.jump_elimination import without_jumps
from glslopt.tree.building import is_filled_with
from glslopt.tree.effects import BREAKS, CONTINUES
from glslopt.tree.expressions import Binary, Constant, Expr, Ternary
from glslopt.tree.statements import If, Loop, Stmt, Switch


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
        return without_jumps(body.statements, BREAKS | CONTINUES)
    if body.falls_through or body.effects & CONTINUES:
        return None
    is_entered = not loop.tests_first or is_filled_with(condition, True)
    return without_jumps(body.statements, BREAKS) if is_entered else None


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
    taken = [each for block in switch.blocks[start:] for each in block.statements]
    return without_jumps(taken, BREAKS)
