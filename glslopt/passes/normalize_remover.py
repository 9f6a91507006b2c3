"""Removes a `normalize` of a vector that has unit length already."""

from __future__ import annotations

from glslopt.passes.algebra.functions import is_call_of, keeps_unit_length
from glslopt.passes.algebra.operators import is_negation
from glslopt.passes.base import Context, Pass
from glslopt.tree.expressions import Binary, Constant, Expr, Reference, Swizzle, Ternary
from glslopt.tree.statements import Block, If, Stmt, stored_variable
from glslopt.tree.symbols import Function
from glslopt.tree.types import VECTOR
from glslopt.tree.visitors import with_parts


class NormalizeRemover(Pass):
    """Follow unit vectors through the operations that keep their length exactly.

    The first `normalize` is then as accurate as the second had to be.

    >>> rewrite("vec2 n = normalize(color.xy); color.zw = n + normalize(-n);", NormalizeRemover)
    vec2 n = normalize(color.xy);
    color.zw = n + -n;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.units = 0  # the variables that hold one

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.units = 0
        return body if self.context.shader.is_exact else self.block(body)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        variable = stored_variable(node)
        if variable is not None:
            self.units &= ~node.expressions[0].operands[1].writes
            node = self.parts(node)
            is_unit = self._is_unit(node.expressions[0].operands[1])
            self.units &= ~node.writes
            if is_unit and variable.is_tracked:
                self.units |= variable.mask
        else:
            # A loop's body and test see what later trips wrote, and a case what earlier ones did.
            self.units &= ~(node.expressions[0].writes if isinstance(node, If) else node.writes)
            node = with_parts(node, self.each_expression(node.expressions), self._blocks(node))
        output.append(node)

    def _blocks(self, node: Stmt) -> list[Block]:
        before = self.units
        after = -1 if isinstance(node, If) else before
        blocks: list[Block] = []
        for each in node.blocks:
            self.units = before
            blocks.append(self.block(each))
            after &= self.units
        self.units = after
        return blocks

    def expression(self, node: Expr) -> Expr:
        if not node.reads & self.units:
            return node
        node = self.operands(node)
        if not is_call_of(node, "normalize") or not self._is_unit(node.operands[0]):
            return node
        self.remark(node.position, "removed a normalize of a unit vector")
        return node.operands[0]

    def _is_unit(self, node: Expr) -> bool:
        if node.type.kind != VECTOR or not node.type.is_float:
            return False
        if isinstance(node, Constant):
            return sorted([abs(each) for each in node.value])[-2:] == [0.0, 1.0]
        if not keeps_unit_length(node):
            return False
        operands = node.operands
        if isinstance(node, Reference):
            return node.variable.is_tracked and not node.reads & ~self.units
        if isinstance(node, Ternary):
            return self._is_unit(operands[1]) and self._is_unit(operands[2])
        if isinstance(node, Binary) and node.op == "*":
            other = int(_only_flips_signs(operands[0]))
            return _only_flips_signs(operands[1 - other]) and self._is_unit(operands[other])
        if is_negation(node) or _only_reorders(node):
            return self._is_unit(operands[0])
        return is_call_of(node, "normalize")


def _only_flips_signs(factor: Expr) -> bool:
    if not isinstance(factor, Constant) or factor.type.kind > VECTOR:
        return False
    return all(abs(each) == 1.0 for each in factor.value)


def _only_reorders(node: Expr) -> bool:
    if not isinstance(node, Swizzle):
        return False
    return sorted(node.lanes) == list(range(node.operands[0].type.rows))
