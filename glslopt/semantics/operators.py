"""The types of operators, and the checks on their operands."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context, is_unknown
from glslopt.semantics.conversions import (
    common_base,
    conversion_notes,
    convert,
    may_be_same,
    with_base,
)
from glslopt.semantics.places import check_writable
from glslopt.tree.effects import RUNTIME
from glslopt.tree.expressions import Assign, Binary, Expr, Increment, Ternary, Unary
from glslopt.tree.types import (
    BOOL,
    MATRIX,
    OPAQUE,
    PRECISION_WORDS,
    SCALAR,
    UNKNOWN,
    VECTOR,
    VOID,
    Type,
    numeric_type,
)

# Higher binds tighter.
PRECEDENCE: Final = {
    "||": 1, "^^": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7,
    "<": 8, ">": 8, "<=": 8, ">=": 8, "<<": 9, ">>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11,
}  # fmt: skip
_LAST_LOGICAL: Final = 3
_EQUALITY: Final = 7
_RELATIONAL: Final = 8
_SHIFT: Final = 9
_ADDITIVE: Final = 10


def binary(context: Context, op: str, level: int, left: Expr, right: Expr, position: int) -> Expr:
    """`level` is the operator's precedence."""
    first, second = left.type, right.type
    if first is not second and first.base and second.base and level != _SHIFT:
        base = common_base(first.base, second.base, context.conversions)
        if base and _can_have_base(first, base) and _can_have_base(second, base):
            left, right = with_base(left, base), with_base(right, base)
    type = _binary_type(op, level, left.type, right.type)
    if type is None:
        return _mismatch(context, op, first, second, position)
    result = Binary(op, left, right, type, position)
    is_bare = not left.precision and not right.precision and result.effects & RUNTIME
    if type is BOOL and is_bare and left.type.base and context.dialect.has_precision:
        _note_operating_default(context, left.type)
    return result


def _note_operating_default(context: Context, type: Type) -> None:
    """In `int(flag) * 40000 > 0`, nothing but the default in force gives a precision."""
    key = "int" if type.is_integer else type.base
    precision, noted = context.scope.precisions.get(key, 0), context.shader.operating_defaults
    if PRECISION_WORDS[precision]:
        noted[key] = max(precision, noted.get(key, 0))


def _can_have_base(type: Type, base: str) -> bool:
    return type.kind != MATRIX or numeric_type(base).is_float


def _mismatch(context: Context, op: str, first: Type, second: Type, position: int) -> Expr:
    notes = conversion_notes(context, first, second)
    if op[0] == "%" and (first.is_float or second.is_float):
        notes = ("'%' is for integers: use mod() for floats",)
    message = f"'{op}' cannot be applied to {first.describe()} and {second.describe()}"
    return context.error(position, message, notes)


def _binary_type(op: str, level: int, left: Type, right: Type) -> Type | None:
    if not left.base or not right.base:
        return _aggregate_type(op, level, left, right)
    if level == _SHIFT:
        fits = right.kind == SCALAR or right.rows == left.rows
        return left if fits and left.is_integer and right.is_integer else None
    if level == _EQUALITY:
        return BOOL if left is right else None
    if level <= _LAST_LOGICAL:
        return BOOL if left is BOOL and right is BOOL else None
    if left.base != right.base or left.base == "bool":
        return None
    if level == _RELATIONAL:
        return BOOL if left.kind == SCALAR and right.kind == SCALAR else None
    if (level < _ADDITIVE or op == "%") and not left.is_integer:
        return None
    if left.kind == SCALAR:
        return right
    if right.kind == SCALAR:
        return left
    if (left.kind == MATRIX or right.kind == MATRIX) and op == "*":
        return _product_type(left, right)
    return left if left is right else None


def _product_type(left: Type, right: Type) -> Type | None:
    if left.kind == VECTOR:
        return numeric_type(left.base, right.columns) if left.rows == right.rows else None
    return numeric_type(left.base, left.rows, right.columns) if left.columns == right.rows else None


def _aggregate_type(op: str, level: int, left: Type, right: Type) -> Type | None:
    if is_unknown(left) or is_unknown(right):
        is_test = level <= _LAST_LOGICAL or level in (_EQUALITY, _RELATIONAL)
        return BOOL if is_test else UNKNOWN
    if level == _EQUALITY:
        comparable = left is not VOID and left.innermost.kind != OPAQUE
        return BOOL if comparable and may_be_same(left, right) else None
    if level == _ADDITIVE:  # arithmetic on buffer references
        if left.is_pointer and right.is_integer:
            return left
        if op == "+" and right.is_pointer and left.is_integer:
            return right
        if op == "-" and left.is_pointer and left is right:
            return numeric_type("int64_t")
    return None


def unary(context: Context, op: str, operand: Expr, position: int) -> Expr:
    type = operand.type
    if op == "!":
        fits = type is BOOL
    elif op == "~":
        fits = type.is_integer
    else:
        fits = _is_arithmetic(type)
    if not fits and not is_unknown(type):
        return context.error(position, f"'{op}' cannot be applied to {type.describe()}")
    return operand if op == "+" else Unary(op, operand, position)


def _is_arithmetic(type: Type) -> bool:
    return type.base != "" and type.base != "bool"


def increment(context: Context, op: str, target: Expr, is_prefix: bool, position: int) -> Expr:
    type = target.type
    if not (_is_arithmetic(type) or type.is_pointer or is_unknown(type)):
        return context.error(position, f"'{op}' cannot be applied to {type.describe()}")
    check_writable(context, target)
    return Increment(op, target, is_prefix, position)


def assignment(context: Context, sign: str, target: Expr, value: Expr, position: int) -> Expr:
    """`sign` is `=`, `+=` and so on."""
    check_writable(context, target)
    type, given = target.type, value.type
    if sign == "=":
        return Assign(target, convert(context, value, type, "in an assignment"), "", position)
    op = sign[:-1]
    level = PRECEDENCE[op]
    if (
        type.base
        and given.base
        and level != _SHIFT
        and common_base(type.base, given.base, context.conversions) == type.base
    ):
        value = with_base(value, type.base)
    result = _binary_type(op, level, type, value.type)
    if result is not type and result is not UNKNOWN:
        return _mismatch(context, sign, type, given, position)
    return Assign(target, value, op, position)


def ternary(context: Context, test: Expr, then: Expr, otherwise: Expr, position: int) -> Expr:
    first, second = then.type, otherwise.type
    if first.base and second.base and first.rows == second.rows and first.columns == second.columns:
        base = common_base(first.base, second.base, context.conversions)
        if base:
            then, otherwise = with_base(then, base), with_base(otherwise, base)
    if not may_be_same(then.type, otherwise.type):
        message = f"the two results of '?:' differ: {first.describe()} and {second.describe()}"
        return context.error(position, message, conversion_notes(context, first, second))
    return Ternary(condition(context, test), then, otherwise, position)


def condition(context: Context, test: Expr) -> Expr:
    if test.type is BOOL or is_unknown(test.type):
        return test
    return context.error(test.position, f"a condition must be a bool, not {test.type.describe()}")
