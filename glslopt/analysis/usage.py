"""Which variables a piece of code names."""

from __future__ import annotations

from glslopt.tree.expressions import Expr, Reference
from glslopt.tree.statements import Block, Declare, Stmt
from glslopt.tree.symbols import LOCAL, Variable
from glslopt.tree.visitors import Visitor


class Usage(Visitor):
    """Counts the mentions of each variable, in order of first mention."""

    def __init__(self) -> None:
        self.counts: dict[Variable, int] = {}

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Reference):
            self.counts[node.variable] = self.counts.get(node.variable, 0) + 1
        for operand in node.operands:
            self.expression(operand)
        return False

    def statement(self, node: Stmt) -> bool:
        if isinstance(node, Declare):
            self.counts[node.variable] = self.counts.get(node.variable, 0) + 1
        return self.parts(node)


def locals_in(body: Block) -> list[Variable]:
    usage = Usage()
    usage.block(body)
    return [variable for variable in usage.counts if variable.storage == LOCAL]
