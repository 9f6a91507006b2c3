"""What the passes that move a value into a new variable share."""

from __future__ import annotations

from glslopt.analysis.precision import can_be_declared
from glslopt.passes.base import Context, Pass
from glslopt.tree.building import is_fixed_path, splatted_scalar
from glslopt.tree.effects import MEMORY, RUNTIME, UNTYPED
from glslopt.tree.expressions import BuiltinCall, Construct, Expr, Length, is_written_operand
from glslopt.tree.visitors import with_operand


def can_be_stored(node: Expr, context: Context) -> bool:
    """Could a new variable take the place of this expression?"""
    if not node.effects & RUNTIME or node.effects & UNTYPED or node.reads & MEMORY:
        return False
    if not node.is_pure or not node.type.is_numeric or not node.type.is_plain_data:
        return False
    return can_be_declared(context.shader, node.type, node.precision)


def is_worth_a_variable(node: Expr, context: Context) -> bool:
    # ValuePropagator would put a copy straight back, also one that fills a vector.
    source = splatted_scalar(node) if isinstance(node, Construct) else None
    return not is_fixed_path(source or node) and can_be_stored(node, context)


class ExtractingPass(Pass):
    """It looks only into the operands that a variable could replace."""

    def may_enter(self, node: Expr, index: int) -> bool:
        if isinstance(node, BuiltinCall) and node.builtin.fixed_arguments >> index & 1:
            return False
        return not is_written_operand(node, index) and not isinstance(node, Length)

    def operands(self, node: Expr) -> Expr:
        operands = node.operands
        for index, old in enumerate(node.operands):
            new = self.expression(old) if self.may_enter(node, index) else old
            if new is not old:
                operands = with_operand(operands, index, new)
        return node if operands is node.operands else node.rebuilt(operands)
