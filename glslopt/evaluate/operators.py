"""Operators, constructors and indexing."""

from __future__ import annotations

from typing import Any

from glslopt.evaluate.values import NotConstant, broadcast, converted, rounded, wrapped
from glslopt.tree.expressions import Expr, Value
from glslopt.tree.types import ARRAY, MATRIX, SCALAR, STRUCT, Type


def unary(op: str, operand: Value, base: str) -> Value:
    if op == "!":
        return tuple([not lane for lane in operand])
    if base == "float" or base == "double":
        return tuple([-lane for lane in operand])
    return tuple([wrapped(~lane if op == "~" else -lane, base) for lane in operand])


def binary(op: str, left: Value, right: Value, left_type: Type, right_type: Type) -> Value:
    if op == "==":
        return (left == right,)
    if op == "!=" or op == "^^":
        return (left != right,)
    base = left_type.base
    if len(left) == 1 and len(right) == 1:
        return (scalar_binary(op, left[0], right[0], base),)
    is_linear = left_type.kind == MATRIX or right_type.kind == MATRIX
    if op == "*" and is_linear and left_type.kind != SCALAR and right_type.kind != SCALAR:
        return _matrix_product(left, right, right_type.rows, base)
    return lanewise(op, left, right, base)


def lanewise(op: str, left: Value, right: Value, base: str) -> Value:
    """A scalar operator on each pair of lanes."""
    count = max(len(left), len(right))
    left, right = broadcast(left, count), broadcast(right, count)
    return tuple([scalar_binary(op, left[lane], right[lane], base) for lane in range(count)])


def scalar_binary(op: str, left: Any, right: Any, base: str) -> Any:
    if base == "float" or base == "double":
        if op == "*":
            return rounded(left * right, base)
        if op == "+":
            return rounded(left + right, base)
        if op == "-":
            return rounded(left - right, base)
        if op == "/":
            if right == 0:
                raise NotConstant("division by zero")
            return rounded(left / right, base)
    if op == "<":
        return left < right
    if op == ">":
        return left > right
    if op == "<=":
        return left <= right
    if op == ">=":
        return left >= right
    if op == "==":
        return left == right
    if op == "!=":
        return left != right
    if op == "&&":
        return left and right
    if op == "||":
        return left or right
    if base == "int" or base == "uint":
        return wrapped(_integer_binary(op, left, right), base)
    raise NotConstant(f"no operator {op} on {base}")


def _integer_binary(op: str, left: int, right: int) -> int:
    if op == "+":
        return left + right
    if op == "-":
        return left - right
    if op == "*":
        return left * right
    if op == "&":
        return left & right
    if op == "|":
        return left | right
    if op == "^":
        return left ^ right
    if op == "/" and right != 0 and not (left == -0x80000000 and right == -1):
        quotient = abs(left) // abs(right)
        return quotient if (left < 0) == (right < 0) else -quotient
    if op == "%" and left >= 0 and right > 0:
        return left % right
    if op == "<<" and 0 <= right < 32:
        return left << right
    if op == ">>" and 0 <= right < 32:
        return left >> right
    raise NotConstant(f"GLSL leaves {left} {op} {right} undefined")


def dot(left: Value, right: Value, base: str) -> float:
    total = rounded(left[0] * right[0], base)
    for lane in range(1, len(left)):
        total = rounded(total + rounded(left[lane] * right[lane], base), base)
    return total


def _matrix_product(left: Value, right: Value, inner: int, base: str) -> Value:
    """A vector is one row on the left, and one column on the right."""
    rows = len(left) // inner
    result: list[float] = []
    for start in range(0, len(right), inner):
        column = right[start : start + inner]
        for row in range(rows):
            result.append(dot(left[row::rows], column, base))
    return tuple(result)


def construct(type: Type, arguments: list[Expr], values: list[Value]) -> Value:
    if type.kind == ARRAY or type.kind == STRUCT:
        if not type.is_plain_data:
            raise NotConstant("only the driver knows this type")
        return tuple(values)
    base = type.base
    count = type.components
    first = arguments[0].type
    if len(values) == 1 and type.kind == MATRIX and first.kind in (SCALAR, MATRIX):
        return _matrix_from(type, first, values[0])
    lanes: list[Any] = []
    for index, value in enumerate(values):
        source = arguments[index].type.base
        for lane in value:
            if len(lanes) < count:
                lanes.append(converted(lane, source, base))
    if len(lanes) != count and len(lanes) != 1:
        raise NotConstant("too few components")
    return broadcast(tuple(lanes), count)


def _matrix_from(type: Type, source: Type, value: Value) -> Value:
    """A scalar fills the diagonal; a matrix is cropped, or extended with the identity."""
    diagonal = converted(value[0], source.base, type.base) if source.kind == SCALAR else 1.0
    lanes: list[float] = []
    for column in range(type.columns):
        for row in range(type.rows):
            if column < source.columns and row < source.rows:
                lanes.append(converted(value[column * source.rows + row], source.base, type.base))
            else:
                lanes.append(diagonal if row == column else 0.0)
    return tuple(lanes)


def checked_index(type: Type, index: int) -> int:
    if not 0 <= index < type.length:
        raise NotConstant("the index is out of range")
    return index


def element(type: Type, value: Value, index: int) -> Value:
    """An array's element, a matrix's column or a vector's lane."""
    checked_index(type, index)
    if type.kind == ARRAY:
        found: Value = value[index]
        return found
    size = type.element.rows
    return value[index * size : (index + 1) * size]
