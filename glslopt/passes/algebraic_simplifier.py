"""Applies the identities of `passes.algebra`."""

from __future__ import annotations

from glslopt.passes.algebra.functions import (
    simplify_call,
    simplify_negated_limit,
    simplify_quotient,
    simplify_sign_test,
)
from glslopt.passes.algebra.operators import (
    simplify_arithmetic,
    simplify_logic,
    simplify_ternary,
    simplify_unary,
)
from glslopt.passes.algebra.regrouping import regrouped, regrouped_comparison
from glslopt.passes.algebra.vectors import (
    corner_of_matrix,
    simplify_constructor,
    simplify_part,
    simplify_swizzle,
)
from glslopt.passes.base import ExpressionPass
from glslopt.passes.constant_folder import folded
from glslopt.tree.effects import UNTYPED
from glslopt.tree.expressions import (
    Binary,
    BuiltinCall,
    Construct,
    Expr,
    Field,
    Index,
    Sequence,
    Swizzle,
    Ternary,
    Unary,
)
from glslopt.tree.statements import Stmt, stored_variable
from glslopt.tree.types import BOOL, CORE_BASES


class AlgebraicSimplifier(ExpressionPass):
    """Drop operations that change nothing, and pick the cheaper of two equal forms.

    >>> rewrite("result = vec3(x * 1.0, 0.0, y).x - -y;", AlgebraicSimplifier)
    result = x + y;
    """

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        variable = stored_variable(node)
        # `i += 0` is how ES 1.00 spells an endless loop, and it needs the step.
        if variable is not None and variable.is_loop_index and node.reads & variable.mask:
            output.append(node)
        else:
            super().statement(node, output)

    def simplify(self, node: Expr) -> Expr:
        if not node.operands or node.effects & UNTYPED:
            return node
        result = folded(node, self.context)
        if result is not node:
            return result
        if isinstance(node, Swizzle):
            return simplify_swizzle(node)
        if isinstance(node, (Index, Field)):
            return simplify_part(node)
        if isinstance(node, Ternary):
            is_exact = self.context.shader.is_exact
            magnitude = None if is_exact else simplify_sign_test(node, self.context.builtins)
            return magnitude or simplify_ternary(node)
        if isinstance(node, Sequence):
            kept = [each for each in node.operands[:-1] if not each.is_pure] + node.operands[-1:]
            if len(kept) < len(node.operands):
                return kept[0] if len(kept) == 1 else Sequence(kept, node.position)
        if node.type.base not in CORE_BASES:
            return node
        if isinstance(node, Construct):
            corner = corner_of_matrix(node) if self.context.dialect.at_least(120, 300) else None
            return corner or simplify_constructor(node)
        if isinstance(node, Binary) and node.type is BOOL:
            may_regroup = self.context.options.fast_math and not self.context.shader.is_exact
            return (regrouped_comparison(node) if may_regroup else None) or simplify_logic(node)
        if node.type.is_float and self.context.shader.is_exact:
            return node
        return self._arithmetic(node)

    def _arithmetic(self, node: Expr) -> Expr:
        options = self.context.options
        if isinstance(node, Unary):
            limit = simplify_negated_limit(node, self.context.builtins) if node.op == "-" else None
            return limit or simplify_unary(node)
        if isinstance(node, BuiltinCall):
            return simplify_call(node, self.context.builtins, options.minify) or node
        if not isinstance(node, Binary):
            return node
        result = simplify_arithmetic(node, not options.minify)
        if result is node and node.op == "/":
            result = simplify_quotient(node, self.context.builtins) or node
        if result is node and options.fast_math and node.type.is_float:
            result = regrouped(node, self.context.builtins, self.context.cost) or node
        return result
