"""The one rule that guards every substitution: no operation changes its precision."""

from __future__ import annotations

from glslopt.tree.expressions import Binary, BuiltinCall, Construct, Expr, Unary
from glslopt.tree.symbols import FROM_ALL_ARGUMENTS


def is_arithmetic(node: Expr) -> bool:
    """Does the precision of its operands decide how accurately it is computed?"""
    if isinstance(node, BuiltinCall):
        return node.builtin.precision_rule == FROM_ALL_ARGUMENTS
    if isinstance(node, Construct):
        # `float(lowp_int)` converts at low precision.
        base = node.type.base
        return bool(base) and any(each.type.base not in (base, "bool") for each in node.operands)
    return isinstance(node, Binary) or (isinstance(node, Unary) and node.op == "~")


def operating_precision(node: Expr) -> int:
    """A comparison has no precision of its own, but still compares at that of its operands."""
    precision = node.precision
    if not precision:
        for operand in node.operands:
            precision = max(precision, operand.precision)
    return precision


def changes_precision(old: Expr, new: Expr) -> bool:
    """Would the operation `old`, rebuilt as `new`, run at another precision?"""
    return operating_precision(old) != operating_precision(new) and is_arithmetic(old)
