"""Folds operations on constants."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.loops import never_starts
from glslopt.analysis.tracking import append_spelled_out
from glslopt.evaluate.constants import fold
from glslopt.evaluate.interpreter import Interpreter
from glslopt.evaluate.values import NotConstant, is_complete
from glslopt.passes.base import Context, ExpressionPass
from glslopt.tree.building import boolean, is_leaf, part_of
from glslopt.tree.effects import DERIVATIVE, RUNTIME, TEXTURE
from glslopt.tree.expressions import (
    Call,
    Constant,
    Expr,
    Field,
    Index,
    Length,
    Reference,
    Ternary,
)
from glslopt.tree.statements import Loop, Stmt, Switch
from glslopt.tree.types import INT, VOID
from glslopt.tree.visitors import with_operand

CALL_FUEL: Final = 20_000


class ConstantFolder(ExpressionPass):
    """Compute what is known before the shader runs.

    >>> rewrite("result = x * (2.0 + 3.0);", ConstantFolder)
    result = x * 5.0;
    """

    def simplify(self, node: Expr) -> Expr:
        return folded(node, self.context)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Switch) and not node.settled & self.bit:
            node = self._with_folded_labels(node)
        super().statement(node, output)
        if isinstance(node, Loop):
            loop = output.pop()
            if isinstance(loop, Loop) and never_starts(loop, output):
                self.remark(loop.position, "the loop's first test fails")
                if not loop.expressions[0].is_pure:
                    append_spelled_out(loop.expressions[0], output)
                loop = loop.rebuilt([boolean(False, loop.position)], loop.blocks)
            output.append(loop)

    def _with_folded_labels(self, node: Switch) -> Stmt:
        labels = [[None if x is None else self.expression(x) for x in each] for each in node.labels]
        if labels == node.labels:
            return node
        return Switch(node.expressions[0], labels, node.blocks, node.position, node.attributes)


def folded(node: Expr, context: Context) -> Expr:
    """`node` as a constant if its operands are known, or else `node`."""
    if is_leaf(node):
        if isinstance(node, Reference):
            value = node.variable.value
            # Tables stay in their variables: a copy at each use would cost memory and bytes.
            if value is not None and value.type.is_numeric:
                return _named_constant(node, value, context)
        return node
    if isinstance(node, Length):
        base = node.operands[0]
        known = base.type.length > 0 and base.is_pure
        return Constant(INT, (base.type.length,), 0, node.position) if known else node
    operands = node.operands
    for index, operand in enumerate(node.operands):
        if not isinstance(operand, Constant):
            table = None if operand.effects & RUNTIME else _table_value(operand)
            if table is None or isinstance(node, Ternary):
                return node
            operands = with_operand(operands, index, table)
    if isinstance(node, Call):
        return _interpreted(node, context)
    known_node = node if operands is node.operands else node.rebuilt(operands)
    result = fold(known_node)
    if result is None or (operands is not node.operands and not result.type.is_numeric):
        return node
    # Passes do not see an origin, so it must name no struct: they may change or remove one.
    can_be_origin = operands is node.operands and not isinstance(node, Field)
    if context.options.minify and result.type.is_float and can_be_origin:
        result = Constant(result.type, result.value, result.precision, result.position)
        result.origin = node
    return result


def _named_constant(node: Reference, value: Constant, context: Context) -> Constant:
    result = Constant(value.type, value.value, node.precision, node.position)
    initializer = node.variable.initializer
    if isinstance(initializer, Constant):
        result.origin = initializer.origin
    return result


def _table_value(node: Expr) -> Constant | None:
    """The value of a constant array or struct, or of a fixed part of one."""
    if isinstance(node, Reference):
        value = node.variable.value
        return None if value is None else value.at_precision(node.precision)
    if not isinstance(node, (Index, Field)):
        return None
    whole = _table_value(node.operands[0])
    if whole is None or whole.type.is_numeric:
        return None
    if isinstance(node, Field):
        index = node.member.index
    else:
        position = node.operands[1]
        if not isinstance(position, Constant):
            return None
        index = position.value[0]
    part = part_of(whole, index) if 0 <= index < len(whole.value) else None
    return part if isinstance(part, Constant) else None


def _interpreted(call: Call, context: Context) -> Expr:
    """Run a pure function whose arguments are all known."""
    if not call.is_pure or call.reads or call.effects & (DERIVATIVE | TEXTURE):
        return call
    if call.type is VOID or not call.type.is_plain_data:
        return call
    if call.type.holds_array and not context.dialect.has_array_values:
        return call
    try:
        value = Interpreter(CALL_FUEL, {}).evaluate(call)
    except NotConstant:
        return call
    if not is_complete(value):
        return call
    result = Constant(call.type, value, call.precision, call.position)
    # A function that stays anyway may be the shortest way to spell its result.
    stays = context.call_counts.get(call.function, 0) > 1
    if stays and context.cost.of_expression(result) > context.cost.of_expression(call):
        return call
    return result
