"""Joins scalar operations on neighbouring lanes into vector operations."""

from __future__ import annotations

from glslopt.passes.algebra.comparisons import joined_tests
from glslopt.passes.algebra.lanes import joined_lanes
from glslopt.passes.base import ExpressionPass
from glslopt.tree.effects import UNTYPED
from glslopt.tree.expressions import Binary, Construct, Expr
from glslopt.tree.types import CORE_BASES


class LaneJoiner(ExpressionPass):
    """It runs after repeated scalars have been shared, which joining would hide.

    >>> rewrite("color.xy = vec2(color.z * x, color.w * x);", LaneJoiner)
    color.xy = color.zw * x;
    """

    def simplify(self, node: Expr) -> Expr:
        context = self.context
        if node.effects & UNTYPED or context.shader.is_exact or node.type.base not in CORE_BASES:
            return node
        if isinstance(node, Construct):
            return joined_lanes(node, context.builtins, context.cost) or node
        if isinstance(node, Binary) and (node.op == "&&" or node.op == "||"):
            return joined_tests(node, context.builtins, context.cost) or node
        return node
