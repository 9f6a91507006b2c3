"""Identities of operators. Each holds for all finite operands."""

from __future__ import annotations

import math
from typing import Final

from glslopt.analysis.equality import same
from glslopt.evaluate.constants import fold
from glslopt.syntax.literals import INT_MIN
from glslopt.tree.building import (
    boolean,
    filled,
    is_componentwise,
    is_filled_with,
    negated,
    part_of,
    splatted_scalar,
    swizzled,
    widened,
)
from glslopt.tree.expressions import Binary, Constant, Construct, Expr, Ternary, Unary
from glslopt.tree.types import BOOL, CORE_BASES, MATRIX, SCALAR, VECTOR
from glslopt.tree.visitors import with_operand

_ASSOCIATIVE: Final = frozenset(("+", "*", "&", "|", "^"))


def binary(op: str, left: Expr, right: Expr, position: int) -> Expr:
    """A componentwise operation, folded if it can be."""
    type = right.type if left.type.kind == SCALAR else left.type
    node = Binary(op, left, right, type, position)
    if isinstance(left, Constant) and isinstance(right, Constant):
        return fold(node) or node
    return node


def minus(node: Expr) -> Expr:
    if isinstance(node, Unary) and node.op == "-":
        return node.operands[0]
    result = Unary("-", node, node.position)
    if isinstance(node, Constant):
        constant = fold(result)
        if constant is not None:
            constant.origin = None if node.origin is None else result
            return constant
    return result


def is_negation(node: Expr) -> bool:
    return isinstance(node, Unary) and node.op == "-"


def absorbs_negation(node: Expr) -> bool:
    """Can its negative be computed at no extra cost?"""
    if isinstance(node, Binary):
        left, right = node.operands[0], node.operands[1]
        if node.op == "*" or (node.op == "/" and node.type.is_float):
            return absorbs_negation(left) or absorbs_negation(right)
        if node.op == "+":
            return isinstance(right, Constant) and absorbs_negation(right)
        return node.op == "-" and node.is_pure
    return is_negation(node) or (isinstance(node, Constant) and node.type.base != "uint")


def negative_of(node: Expr) -> Expr:
    """The negative of something that `absorbs_negation`."""
    if not isinstance(node, Binary):
        return minus(node)
    left, right = node.operands[0], node.operands[1]
    if node.op == "-":
        return node.rebuilt([right, left])
    if node.op == "+":
        return Binary("-", minus(right), left, node.type, node.position)
    if absorbs_negation(left) and not is_negation(right):
        return node.rebuilt([negative_of(left), right])
    return node.rebuilt([left, negative_of(right)])


def simplify_unary(node: Unary) -> Expr:
    operand = node.operands[0]
    if isinstance(operand, Unary) and operand.op == node.op:
        return operand.operands[0]
    if node.op == "!":
        opposite = negated(operand)
        return node if isinstance(opposite, Unary) else opposite
    if node.op == "-" and operand.size < 64 and isinstance(operand, Binary):
        return negative_of(operand) if absorbs_negation(operand) else node
    return node


def simplify_ternary(node: Ternary) -> Expr:
    condition, then, otherwise = node.operands[0], node.operands[1], node.operands[2]
    if isinstance(condition, Unary):
        return Ternary(condition.operands[0], otherwise, then, node.position)
    if node.is_pure and same(then, otherwise):
        return then
    if node.type is BOOL:
        if isinstance(otherwise, Constant):
            if otherwise.value[0]:
                return Binary("||", negated(condition), then, BOOL, node.position)
            return Binary("&&", condition, then, BOOL, node.position)
        if isinstance(then, Constant):
            if then.value[0]:
                return Binary("||", condition, otherwise, BOOL, node.position)
            return Binary("&&", negated(condition), otherwise, BOOL, node.position)
    if node.type.kind > VECTOR or node.type.base not in CORE_BASES:
        return node
    if is_filled_with(then, 1) and same(otherwise, filled(node.type, 0)):
        return Construct(node.type, [condition], node.position)
    first, second = splatted_scalar(then), splatted_scalar(otherwise)
    if first is not None and second is not None:
        return Construct(node.type, [node.rebuilt([condition, first, second])], node.position)
    return node


def simplify_logic(node: Binary) -> Expr:
    op, left, right = node.op, node.operands[0], node.operands[1]
    if left.type is BOOL:
        if isinstance(left, Constant) and op != "&&" and op != "||":
            left, right = node.operands[1], node.operands[0]
        if isinstance(right, Constant) and not isinstance(left, Constant):
            if right.value[0] == (op == "&&" or op == "=="):
                return left
            if op != "&&" and op != "||":
                return negated(left)
            return right if left.is_pure else node
    # `x != x` is how shaders test for a NaN.
    if node.is_pure and (left.type.is_integer or left.type is BOOL) and same(left, right):
        return left if op == "&&" or op == "||" else boolean(op in ("==", "<=", ">="))
    return node


def simplify_arithmetic(node: Binary, prefers_product: bool) -> Expr:
    left, right = node.operands[0], node.operands[1]
    if not is_componentwise(node):
        return _matrix_product(node)
    if isinstance(left, Constant) and isinstance(right, Constant):
        return node
    result: Expr | None = None
    if isinstance(right, Constant):
        result = _with_constant(node, left, right, prefers_product)
    elif isinstance(left, Constant):
        if node.op in _ASSOCIATIVE:
            result = _with_constant(node, right, left, prefers_product)
        elif node.op == "-" and is_filled_with(left, 0):
            result = widened(minus(right), node.type)
    elif node.op in ("-", "^") and node.is_pure and same(left, right):
        result = filled(node.type, 0)
    if result is None and (is_negation(left) or is_negation(right)):
        result = _with_negation(node)
    if result is None and node.op in ("+", "-"):
        result = _with_sign_in_operator(node)
    if result is None and node.type.kind == VECTOR:
        result = _with_splat(node)
    return node if result is None else result


def _with_constant(
    node: Binary, other: Expr, constant: Constant, prefers_product: bool
) -> Expr | None:
    op = node.op
    if is_filled_with(constant, 0):
        if op in ("+", "-", "|", "^", "<<", ">>"):
            return widened(other, node.type)
        return filled(node.type, 0) if op in ("*", "&") and other.is_pure else None
    if op == "*" or op == "/":
        if is_filled_with(constant, 1):
            return widened(other, node.type)
        if is_filled_with(constant, -1):
            return widened(minus(other), node.type)
    if node.type.kind == MATRIX:
        return None
    if (op == "+" or op == "-") and max(constant.value) < 0 and min(constant.value) > INT_MIN:
        return binary("-" if op == "+" else "+", other, minus(constant), node.position)
    if op == "/" and prefers_product and node.type.is_float and _is_power_of_two(constant):
        one = filled(constant.type, 1, constant.precision)
        return binary("*", other, binary("/", one, constant, node.position), node.position)
    if isinstance(other, Binary) and other.precision == node.precision:
        return _with_inner_constant(node, other, constant)
    return None


def _with_inner_constant(node: Binary, inner: Binary, constant: Constant) -> Expr | None:
    """`(x op a) op b` as `x op (a op b)`, where that rounds and wraps the same."""
    first, second = inner.operands[0], inner.operands[1]
    if isinstance(first, Constant) and inner.op in _ASSOCIATIVE:
        first, second = inner.operands[1], inner.operands[0]
    if not isinstance(second, Constant) or not is_componentwise(inner):
        return None
    if node.type.is_float:
        # Scaling by a power of two is exact.
        if not (node.op == inner.op == "*" and (_is_scale(constant) or _is_scale(second))):
            return None
    elif node.op in ("+", "-") and inner.op in ("+", "-"):
        merged = binary("+" if node.op == inner.op else "-", second, constant, node.position)
        return binary(inner.op, first, merged, node.position)
    elif node.op != inner.op or node.op not in _ASSOCIATIVE:
        return None
    merged = binary(node.op, second, constant, node.position)
    return binary(node.op, first, merged, node.position) if isinstance(merged, Constant) else None


def _is_power_of_two(constant: Constant) -> bool:
    # Within the range of mediump, so that the reciprocal is too.
    return all(
        abs(math.frexp(each)[0]) == 0.5 and 2**-13 < abs(each) < 2**13 for each in constant.value
    )


def _is_scale(constant: Constant) -> bool:
    """A power of two too small to bring an overflow within reach of real values."""
    return _is_power_of_two(constant) and all(0.25 <= abs(each) <= 4 for each in constant.value)


def _with_sign_in_operator(node: Binary) -> Expr | None:
    """`a + b * -2.0` is `a - b * 2.0`, and `-2.0 * b + a` is `a - 2.0 * b`."""
    left, right = node.operands[0], node.operands[1]
    positive = _without_minus_factor(right)
    if positive is not None:
        return Binary("-" if node.op == "+" else "+", left, positive, node.type, node.position)
    positive = _without_minus_factor(left) if node.op == "+" and node.is_pure else None
    return None if positive is None else Binary("-", right, positive, node.type, node.position)


def _without_minus_factor(node: Expr) -> Expr | None:
    """The negative of a product, if that has one minus sign fewer."""
    if not isinstance(node, Binary) or node.op != "*" or not node.type.is_float or node.size >= 64:
        return None
    for index, factor in enumerate(node.operands):
        is_negative = isinstance(factor, Constant) and max(factor.value) < 0
        is_signed = is_negative or is_negation(factor)
        positive = minus(factor) if is_signed else _without_minus_factor(factor)
        if positive is not None:
            return node.rebuilt(with_operand(node.operands, index, positive))
    return None


def _with_negation(node: Binary) -> Expr | None:
    op, left, right = node.op, node.operands[0], node.operands[1]
    if op == "+" or op == "-":
        if is_negation(right):
            return Binary("-" if op == "+" else "+", left, minus(right), node.type, node.position)
        if op == "+" and node.is_pure:
            return Binary("-", right, minus(left), node.type, node.position)
        if op == "-" and isinstance(right, Constant) and right.type.base != "uint":
            return Binary("-", minus(right), minus(left), node.type, node.position)
    elif op == "*" or (op == "/" and node.type.is_float):
        if is_negation(left) and right.size < 64 and absorbs_negation(right):
            return node.rebuilt([minus(left), negative_of(right)])
        if is_negation(right) and left.size < 64 and absorbs_negation(left):
            return node.rebuilt([negative_of(left), minus(right)])
    return None


def _with_splat(node: Binary) -> Expr | None:
    """`v * vec3(s)` is `v * s`, and `vec3(s) * t` is `vec3(s * t)`."""
    left, right = node.operands[0], node.operands[1]
    left_scalar = left if left.type.kind == SCALAR else splatted_scalar(left)
    right_scalar = right if right.type.kind == SCALAR else splatted_scalar(right)
    if left_scalar is not None and right_scalar is not None:
        scalar = Binary(node.op, left_scalar, right_scalar, node.type.element, node.position)
        return Construct(node.type, [scalar], node.position)
    if right_scalar is not None and right_scalar is not right:
        return node.rebuilt([left, right_scalar])
    if left_scalar is not None and left_scalar is not left and node.op not in ("<<", ">>"):
        return node.rebuilt([left_scalar, right])
    return None


def _matrix_product(node: Binary) -> Expr:
    for index in range(2):
        constant, other = node.operands[index], node.operands[1 - index]
        if not isinstance(constant, Constant) or isinstance(other, Constant):
            continue
        if is_filled_with(constant, 0) and other.is_pure:
            return filled(node.type, 0)
        if index and constant.type.kind == VECTOR:
            return _weighted_column(other, constant) or node
        size = constant.type.rows
        if constant.type.kind != MATRIX or size != constant.type.columns:
            continue
        diagonal = constant.value[:: size + 1]
        if constant.value.count(0.0) - diagonal.count(0.0) != size * size - size:
            continue
        if diagonal.count(1.0) == size:
            return other
        if other.type.kind == VECTOR:
            scale = Constant(other.type, diagonal, constant.precision, constant.position)
            return binary("*", other, scale, node.position)
    return node


def _weighted_column(matrix: Expr, weights: Constant) -> Expr | None:
    """`m * vec4(0.0, 0.0, 0.0, k)` is `m[3] * k`."""
    used = [column for column, weight in enumerate(weights.value) if weight]
    if len(used) != 1:
        return None
    return binary("*", part_of(matrix, used[0]), swizzled(weights, used), matrix.position)
