"""Who calls whom. GLSL has no recursion, so the graph has an order."""

from __future__ import annotations

from glslopt.tree.effects import CALLS
from glslopt.tree.expressions import Call, Expr
from glslopt.tree.shader import Shader, VariableDeclaration
from glslopt.tree.statements import Block, Stmt
from glslopt.tree.symbols import Function
from glslopt.tree.visitors import Rewriter, Visitor


class _CallFinder(Visitor):
    def __init__(self) -> None:
        self.calls: list[Call] = []

    def expression(self, node: Expr) -> bool:
        if node.effects & CALLS:
            self.operands(node)
            if isinstance(node, Call):
                self.calls.append(node)
        return False

    def statement(self, node: Stmt) -> bool:
        return bool(node.effects & CALLS) and self.parts(node)


def calls_in(body: Block | None) -> list[Call]:
    finder = _CallFinder()
    if body is not None:
        finder.block(body)
    return finder.calls


def functions_called_by_initializers(shader: Shader) -> list[Function]:
    finder = _CallFinder()
    for declaration in shader.declarations:
        if isinstance(declaration, VariableDeclaration) and declaration.variable.initializer:
            finder.expression(declaration.variable.initializer)
    return [call.function for call in finder.calls]


class CallGraph:
    """The functions that the roots reach, callees first, with every call of each."""

    def __init__(self, roots: list[Function]) -> None:
        self.order: list[Function] = []
        self.calls: dict[Function, list[Call]] = {}
        self.last_caller: dict[Function, Function] = {}
        for root in roots:
            self._visit(root)

    def _visit(self, function: Function) -> None:
        if function in self.calls:
            return
        self.calls[function] = []
        for call in calls_in(function.body):
            self._visit(call.function)
            self.calls[call.function].append(call)
            self.last_caller[call.function] = function
        self.order.append(function)


class _SummaryRefresher(Rewriter):
    def expression(self, node: Expr) -> Expr:
        if not node.effects & CALLS:
            return node
        result = self.operands(node)
        if result is node and isinstance(node, Call):
            fresh = node.rebuilt(node.operands)
            if (fresh.reads, fresh.writes, fresh.effects) != (
                node.reads,
                node.writes,
                node.effects,
            ):
                return fresh
        return result

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        output.append(self.parts(node) if node.effects & CALLS else node)


def with_current_summaries(body: Block) -> Block:
    """A call caches what its function did when it was built, which may since have shrunk."""
    return _SummaryRefresher().block(body) if body.effects & CALLS else body
