"""Keeps the precision that a folded constant gave to an operation.

A literal has no precision, so `k * mediumValue` would drop to mediump once `const highp float k`
became a literal. Such a constant goes back into a variable. That is not `const` where
it is an argument of a built-in or a constructor, since Mesa takes it for a literal there.
"""

from __future__ import annotations

from glslopt.analysis.equality import same
from glslopt.analysis.precision import (
    is_arithmetic,
    is_exact_at,
    needs_no_qualifier,
    operating_precision,
)
from glslopt.tree.effects import RUNTIME
from glslopt.tree.expressions import (
    Assign,
    Binary,
    BuiltinCall,
    Call,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Reference,
    Sequence,
    Ternary,
)
from glslopt.tree.shader import Shader, VariableDeclaration
from glslopt.tree.symbols import (
    CONST,
    FROM_ALL_ARGUMENTS,
    FROM_FIRST_ARGUMENT,
    PRIVATE,
    Qualifiers,
    Variable,
)
from glslopt.tree.types import HIGHP, MEDIUMP, UNSTATED, Type
from glslopt.tree.visitors import Rewriter, with_operand


class ConstantPrecisionKeeper(Rewriter):
    def __init__(self, shader: Shader) -> None:
        self.shader = shader
        self.constants: list[Variable] = []
        self.printed = 0  # the precision of the last expression visited, once it is printed

    def keep_in_initializers(self) -> None:
        """Those that only the driver can compute, such as `k * specialized`."""
        declarations, self.shader.declarations = self.shader.declarations, []
        for declaration in declarations:
            if isinstance(declaration, VariableDeclaration):
                variable = declaration.variable
                if variable.initializer is not None and variable.value is None:
                    variable.initializer = self.expression(variable.initializer)
            self.shader.declarations.append(declaration)

    def expression(self, node: Expr) -> Expr:
        if not node.operands:
            self.printed = 0 if isinstance(node, Constant) else node.precision
            return node
        operands = node.operands
        highest = first = 0
        for index, old in enumerate(node.operands):
            new = self.expression(old)
            highest = max(highest, self.printed)
            first = first if index else self.printed
            if new is not old:
                operands = with_operand(operands, index, new)
        if _follows_first_operand(node):
            highest = first
        elif isinstance(node, Sequence):
            highest = self.printed
        needed = operating_precision(node)
        if isinstance(node, Assign) and node.op:
            needed = max(needed, node.operands[1].precision)
        if highest < self._spelled(needed, node.operands[-1].type):
            # A constant expression must stay one.
            plain = PRIVATE if node.effects & RUNTIME else CONST
            if is_arithmetic(node) or (isinstance(node, Assign) and node.op):
                storage = plain if isinstance(node, BuiltinCall) else CONST
                operands, highest = self._anchored(operands, needed, storage), needed
            elif _has_own_precision(node):
                highest = needed
            elif (
                highest
                and isinstance(node, (Construct, Ternary))
                and not is_exact_at(node, highest)
            ):
                operands, highest = self._anchored(operands, needed, plain), needed
        self.printed = min(highest, node.precision)
        return node if operands is node.operands else node.rebuilt(operands)

    def _spelled(self, precision: int, type: Type) -> int:
        """In `v / float(N)`, N may have a default that floats lack. Then the stage's is taken."""
        if precision != UNSTATED or needs_no_qualifier(self.shader, type):
            return precision
        return MEDIUMP if self.shader.dialect.stage == "frag" else HIGHP

    def _anchored(self, operands: list[Expr], precision: int, storage: int) -> list[Expr]:
        for index, operand in enumerate(operands):
            if operand.precision != precision:
                continue
            if isinstance(operand, Constant):
                operand = Reference(self._variable_for(operand, storage), operand.position)
            else:
                operand = operand.rebuilt(self._anchored(operand.operands, precision, storage))
            return with_operand(operands, index, operand)
        return operands

    def _variable_for(self, value: Constant, storage: int) -> Variable:
        precision = self._spelled(value.precision, value.type)
        for variable in self.constants:
            is_alike = variable.precision == precision and variable.storage == storage
            if is_alike and same(variable.initializer or value, value):
                return variable
        variable = Variable("k", value.type, storage, precision, value.position)
        variable.initializer = value
        variable.qualifiers = Qualifiers(["const"], []) if storage == CONST else None
        self.shader.hoisted.add(variable)
        self.shader.declarations.append(VariableDeclaration(variable))
        self.constants.append(variable)
        return variable


def _follows_first_operand(node: Expr) -> bool:
    if isinstance(node, BuiltinCall):
        return node.builtin.precision_rule == FROM_FIRST_ARGUMENT
    return isinstance(node, Index) or (isinstance(node, Binary) and node.op in ("<<", ">>"))


def _has_own_precision(node: Expr) -> bool:
    if isinstance(node, BuiltinCall):
        return node.builtin.precision_rule != FROM_ALL_ARGUMENTS
    return isinstance(node, (Call, Field))
