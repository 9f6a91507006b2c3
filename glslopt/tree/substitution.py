"""Replaces variables throughout a tree."""

from __future__ import annotations

from glslopt.tree.expressions import Expr, Reference
from glslopt.tree.statements import Declare, Stmt
from glslopt.tree.symbols import Variable
from glslopt.tree.visitors import Rewriter


class Substitution(Rewriter):
    """A variable that is written must be replaced by something that can be."""

    def __init__(self) -> None:
        self.replacements: dict[Variable, Expr] = {}
        self.mask = 0

    def add(self, variable: Variable, replacement: Expr) -> None:
        self.replacements[variable] = replacement
        self.mask |= variable.mask

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Reference):
            replacement = self.replacements.get(node.variable, node)
            if replacement is not node and isinstance(replacement, Reference):
                return Reference(replacement.variable, node.position)
            return replacement
        if node.reads & self.mask or node.writes & self.mask:
            return self.operands(node)
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if node.reads & self.mask or node.writes & self.mask:
            node = self.parts(node)
            if isinstance(node, Declare):
                replacement = self.replacements.get(node.variable)
                if isinstance(replacement, Reference):
                    node = Declare(replacement.variable, None, node.position)
        output.append(node)
