"""`Visitor` and `Rewriter` for this package, which is not compiled and so cannot extend them."""

from __future__ import annotations

from glslopt.tree.callbacks import CallbackRewriter, CallbackVisitor
from glslopt.tree.expressions import Expr
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Stmt
from glslopt.tree.symbols import Function


class Search:
    """Stops as soon as a method returns True."""

    def __init__(self) -> None:
        walk = CallbackVisitor(self.expression, self.statement)
        self.operands, self.parts, self.block = walk.operands, walk.parts, walk.block

    def expression(self, node: Expr) -> bool:
        return self.operands(node)

    def statement(self, node: Stmt) -> bool:
        return self.parts(node)

    def run(self, shader: Shader, functions: list[Function] | None = None) -> bool:
        """Search the initializers and the bodies, by default of all functions."""
        for variable in shader.global_variables():
            if variable.initializer is not None and self.expression(variable.initializer):
                return True
        bodies = [each.body for each in (shader.functions if functions is None else functions)]
        return any(body is not None and self.block(body) for body in bodies)


class Edit:
    def __init__(self) -> None:
        walk = CallbackRewriter(self.expression, self.statement)
        self.operands, self.parts, self.block = walk.operands, walk.parts, walk.block

    def expression(self, node: Expr) -> Expr:
        return self.operands(node)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        output.append(self.parts(node))

    def run(self, shader: Shader) -> None:
        for variable in shader.global_variables():
            if variable.initializer is not None:
                variable.initializer = self.expression(variable.initializer)
        for function in shader.functions:
            if function.body is not None:
                function.body = self.block(function.body)
