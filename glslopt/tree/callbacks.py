"""The two walks, driven by functions. Uncompiled code cannot subclass a compiled class."""

from __future__ import annotations

from collections.abc import Callable

from glslopt.tree.expressions import Expr
from glslopt.tree.statements import Stmt
from glslopt.tree.visitors import Rewriter, Visitor


class CallbackVisitor(Visitor):
    def __init__(
        self, on_expression: Callable[[Expr], bool], on_statement: Callable[[Stmt], bool]
    ) -> None:
        self.on_expression = on_expression
        self.on_statement = on_statement

    def expression(self, node: Expr) -> bool:
        return self.on_expression(node)

    def statement(self, node: Stmt) -> bool:
        return self.on_statement(node)


class CallbackRewriter(Rewriter):
    def __init__(
        self,
        on_expression: Callable[[Expr], Expr],
        on_statement: Callable[[Stmt, list[Stmt]], None],
    ) -> None:
        self.on_expression = on_expression
        self.on_statement = on_statement

    def expression(self, node: Expr) -> Expr:
        return self.on_expression(node)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        self.on_statement(node, output)
