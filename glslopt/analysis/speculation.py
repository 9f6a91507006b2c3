"""What may be computed on a path that had no use for it."""

from __future__ import annotations

from glslopt.tree.effects import CALLS, DERIVATIVE, MEMORY, TEXTURE
from glslopt.tree.expressions import Constant, Expr, Index


def can_run_unasked(node: Expr) -> bool:
    """Nothing costly, and no index that a test such as `i < n` may have kept in range."""
    if node.effects & (CALLS | TEXTURE | DERIVATIVE) or node.reads & MEMORY:
        return False
    return node.is_pure and not _has_varying_index(node)


def _has_varying_index(node: Expr) -> bool:
    if isinstance(node, Index) and not isinstance(node.operands[1], Constant):
        return True
    return any(_has_varying_index(each) for each in node.operands)
