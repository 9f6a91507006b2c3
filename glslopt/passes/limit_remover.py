"""Removes a `min`, `max`, `clamp` or `abs` that an earlier statement has made idle."""

from __future__ import annotations

from glslopt.analysis.ranges import Ranges
from glslopt.passes.algebra.limits import without_idle_limit
from glslopt.passes.base import Context, Pass
from glslopt.tree.expressions import BuiltinCall, Expr
from glslopt.tree.statements import Block, If, Stmt, stored_variable
from glslopt.tree.symbols import Function


class LimitRemover(Pass):
    """Follow the range of each float variable from its store to its reads.

    >>> rewrite("float t = clamp(x, 0.0, 1.0); result = t + max(1.0 - t, 0.0);", LimitRemover)
    float t = clamp(x, 0.0, 1.0);
    result = t + (1.0 - t);
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.ranges = Ranges()

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.ranges = Ranges()
        return body if self.context.shader.is_exact else self.block(body)

    def block(self, node: Block) -> Block:
        result = super().block(node)
        self.ranges.forget(node.writes)
        return result

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        ranges, variable = self.ranges, stored_variable(node)
        if variable is None:
            # A loop's body and test see what later trips wrote, and a case what earlier ones did.
            ranges.forget(node.expressions[0].writes if isinstance(node, If) else node.writes)
            output.append(self.parts(node))
            return
        ranges.forget(node.expressions[0].operands[1].writes)
        node = self.parts(node)
        interval = ranges.of(node.expressions[0].operands[1])
        ranges.forget(node.writes)
        ranges.store(variable, interval)
        output.append(node)

    def expression(self, node: Expr) -> Expr:
        if not node.reads & self.ranges.known:
            return node
        node = self.operands(node)
        result = without_idle_limit(node, self.ranges) if isinstance(node, BuiltinCall) else None
        if result is None or result.precision != node.precision:
            return node
        self.remark(node.position, "removed a limit that cannot be reached")
        return result
