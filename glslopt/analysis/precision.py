"""The one rule that guards every substitution: no operation changes its precision."""

from __future__ import annotations

import math

from glslopt.tree.expressions import Binary, BuiltinCall, Constant, Construct, Expr, Ternary, Unary
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import FROM_ALL_ARGUMENTS, FROM_FIRST_ARGUMENT
from glslopt.tree.types import HIGHP, LOWP, NO_PRECISION, PRECISION_WORDS, Type


def is_arithmetic(node: Expr) -> bool:
    """Does the precision of its operands decide how accurately it is computed?"""
    if isinstance(node, BuiltinCall):
        rule = node.builtin.precision_rule
        # A texture read also follows its first argument, but a sampler is never replaced.
        is_of_first = rule == FROM_FIRST_ARGUMENT and node.operands[0].type.is_numeric
        return rule == FROM_ALL_ARGUMENTS or is_of_first
    if isinstance(node, Construct):
        # `float(lowp_int)` converts at low precision.
        base = node.type.base
        return bool(base) and any(each.type.base not in (base, "bool") for each in node.operands)
    return isinstance(node, Binary) or (isinstance(node, Unary) and node.type.is_integer)


def operating_precision(node: Expr) -> int:
    """A comparison has no precision of its own, but still compares at that of its operands."""
    precision = node.precision
    if not precision:
        for operand in node.operands:
            precision = max(precision, operand.precision)
    return precision


def changes_precision(old: Expr, new: Expr) -> bool:
    """Would the operation `old`, rebuilt as `new`, run at another precision?"""
    if operating_precision(old) == operating_precision(new):
        return False
    if is_arithmetic(old):
        return True
    # In `c ? 1e5 : x`, the literal takes the precision of x.
    if not isinstance(new, (Construct, Ternary)) or not 0 < new.precision < old.precision:
        return False
    return not all(
        each.precision or each.type.base == "bool" or _is_exact_literal(each, new.precision)
        for each in new.operands
    )


def can_be_declared(shader: Shader, type: Type, precision: int) -> bool:
    """Could a new variable hold a value of this precision?"""
    dialect = shader.dialect
    if type.base == "bool" or PRECISION_WORDS[precision]:
        return True
    # Something like `float(flag)` takes its precision from where it is used.
    if not precision and dialect.has_precision:
        return False
    # `int(x)` is as precise as x, but a fragment shader's ints may be mediump.
    if not dialect.version and type.is_integer and dialect.stage != "vert":
        return shader.default_precisions.get("int") == HIGHP
    return needs_no_qualifier(shader, type)


def needs_no_qualifier(shader: Shader, type: Type) -> bool:
    """Would a bare declaration be legal, and precise enough for an UNSTATED value?

    With no `#version`, `texture2D(t, v)` is as precise as the engine makes `t`. The default for
    floats is another matter: the file may set it lower, or have none at all.
    """
    key = "int" if type.is_integer else "float"
    if shader.dialect.version or key in shader.borrowed_defaults:
        return True
    implicit = HIGHP if shader.dialect.stage == "vert" else NO_PRECISION
    return shader.default_precisions.get(key, implicit) == HIGHP


def _is_exact_literal(node: Expr, precision: int) -> bool:
    return isinstance(node, Constant) and is_exact_at(node.at_precision(HIGHP), precision)


def side_by_side(values: list[Expr], precision: int) -> list[Expr] | None:
    """Values that were each used at `precision`, made safe to share a constructor or a `?:`.

    There, one with no precision of its own would take that of its neighbours.
    """
    if not any(0 < each.precision < precision for each in values):
        return values
    safe: list[Expr] = []
    for value in values:
        if not value.precision and not isinstance(value, Constant):
            return None
        safe.append(value.at_precision(precision) if isinstance(value, Constant) else value)
    return safe


def is_exact_at(node: Expr, precision: int) -> bool:
    """Do the constants that give `node` a higher precision keep their values at this one?"""
    if node.precision <= precision:
        return True
    if not isinstance(node, Constant):
        return all(is_exact_at(each, precision) for each in node.operands)
    if not node.type.is_numeric:
        return False
    if not node.type.is_float:
        return all(abs(each) < (128 if precision == LOWP else 1024) for each in node.value)
    if precision == LOWP:
        return all(abs(each) < 2 and each * 256 % 1 == 0 for each in node.value)
    return all(
        not each or (2**-14 < abs(each) < 2**14 and math.frexp(each)[0] * 1024 % 1 == 0)
        for each in node.value
    )
