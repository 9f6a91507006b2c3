"""The geometric and matrix built-ins, by the formulas of the specification."""

from __future__ import annotations

import math
from typing import Final

from glslopt.evaluate.operators import dot, lanewise, unary
from glslopt.evaluate.values import NotConstant, rounded
from glslopt.tree.expressions import Value
from glslopt.tree.types import Type

GEOMETRIC: Final = frozenset((
    "dot", "length", "distance", "normalize", "cross", "faceforward", "reflect", "refract",
    "outerProduct", "transpose", "determinant", "inverse",
))  # fmt: skip
# A determinant this small beside the product of the columns' lengths is mostly rounding error.
_MIN_CONDITION: Final = 1e-3


def geometric(name: str, values: list[Value], type: Type) -> Value:
    """`type` is that of the first argument."""
    base, rows = type.base, type.rows
    first, last = values[0], values[-1]
    if name == "dot":
        return (dot(first, last, base),)
    if name == "length":
        return (_length(first, base),)
    if name == "distance":
        return (_length(lanewise("-", first, last, base), base),)
    if name == "normalize":
        return lanewise("/", first, (_length(first, base),), base)
    if name == "cross":
        forward = lanewise("*", first[1:] + first[:1], last[2:] + last[:2], base)
        backward = lanewise("*", first[2:] + first[:2], last[1:] + last[:1], base)
        return lanewise("-", forward, backward, base)
    if name == "faceforward":
        return first if dot(last, values[1], base) < 0.0 else unary("-", first, base)
    if name == "reflect":
        return lanewise(
            "-", first, lanewise("*", (2.0 * dot(last, first, base),), last, base), base
        )
    if name == "refract":
        return _refract(first, values[1], last[0], base)
    if name == "outerProduct":
        return tuple([rounded(row * column, base) for column in last for row in first])
    if name == "transpose":
        return tuple([lane for row in range(rows) for lane in first[row::rows]])
    if name == "determinant":
        return (_determinant(first, rows, base),)
    return _inverse(first, rows, base)


def _length(vector: Value, base: str) -> float:
    square = dot(vector, vector, base)
    if square == 0.0 and any(vector):
        raise NotConstant("the square underflows")
    return rounded(math.sqrt(square), base)


def _refract(incident: Value, normal: Value, eta: float, base: str) -> Value:
    cosine = dot(normal, incident, base)
    sine_squared = rounded(1.0 - rounded(cosine * cosine, base), base)
    k = rounded(1.0 - rounded(rounded(eta * eta, base) * sine_squared, base), base)
    if k < 0.0:
        return (0.0,) * len(incident)
    scale = rounded(rounded(eta * cosine, base) + rounded(math.sqrt(k), base), base)
    bent = lanewise("*", (eta,), incident, base)
    return lanewise("-", bent, lanewise("*", (scale,), normal, base), base)


def _cofactor(matrix: Value, size: int, column: int, row: int, base: str) -> float:
    minor = [matrix[at] for at in range(size * size) if at // size != column and at % size != row]
    determinant = _determinant(tuple(minor), size - 1, base)
    return 0.0 - determinant if (column + row) % 2 else determinant


def _determinant(matrix: Value, size: int, base: str) -> float:
    if size == 1:
        only: float = matrix[0]
        return only
    cofactors = [_cofactor(matrix, size, 0, row, base) for row in range(size)]
    return dot(matrix[:size], tuple(cofactors), base)


def _inverse(matrix: Value, size: int, base: str) -> Value:
    determinant = _determinant(matrix, size, base)
    by_columns = by_rows = 1.0
    for index in range(size):
        by_columns *= _length(matrix[index * size : (index + 1) * size], base)
        by_rows *= _length(matrix[index::size], base)
    if abs(determinant) <= min(by_columns, by_rows) * _MIN_CONDITION:
        raise NotConstant("the matrix is singular or poorly conditioned")
    adjugate = [_cofactor(matrix, size, at % size, at // size, base) for at in range(size * size)]
    return lanewise("/", tuple(adjugate), (determinant,), base)
