"""Identities of built-in functions, exact or within the accuracy that each is allowed."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.ranges import Ranges
from glslopt.passes.algebra.limits import without_idle_limit
from glslopt.passes.algebra.operators import (
    absorbs_negation,
    binary,
    is_negation,
    minus,
    negative_of,
)
from glslopt.semantics.builtins import find_builtin
from glslopt.tree.building import (
    filled,
    is_filled_with,
    is_trivial,
    splatted_scalar,
    swizzled,
)
from glslopt.tree.dialect import Dialect
from glslopt.tree.expressions import Binary, BuiltinCall, Constant, Construct, Expr, Ternary
from glslopt.tree.types import FLOAT, HIGHP, NO_PRECISION, SCALAR, VECTOR

# The arguments that may be scalars beside a vector; all of them or none.
_SCALAR_ARGUMENTS: Final = {
    "min": [1], "max": [1], "mod": [1], "clamp": [1, 2], "mix": [2], "step": [0],
    "smoothstep": [0, 1],
}  # fmt: skip
_COMPONENTWISE_NAMES = (
    "abs sign floor ceil fract trunc sqrt inversesqrt exp exp2 log log2 pow sin cos tan asin acos "
    "atan radians degrees min max mod clamp mix step smoothstep"
)
COMPONENTWISE: Final = frozenset(_COMPONENTWISE_NAMES.split())
_IDEMPOTENT: Final = frozenset(("abs", "sign", "floor", "ceil", "fract", "trunc"))
_RANGES: Final = Ranges()  # that know no variable
_EVEN: Final = frozenset(("abs", "cos", "length"))


class Builtins:
    """Builds calls, but not of names that the shader has taken for itself."""

    def __init__(self, hidden_names: set[str], dialect: Dialect) -> None:
        self.dialect = dialect
        self.hidden_names = hidden_names

    def call(self, name: str, arguments: list[Expr], position: int) -> Expr | None:
        if name in self.hidden_names:
            return None
        builtin = find_builtin(name, [each.type for each in arguments])
        return None if builtin is None else BuiltinCall(builtin, arguments, position)


def is_call_of(node: Expr, name: str) -> bool:
    return isinstance(node, BuiltinCall) and node.builtin.name == name


def keeps_unit_length(node: Expr) -> bool:
    """Below highp a short vector's square loses its bits, and a second `normalize` mends that."""
    return node.precision in (NO_PRECISION, HIGHP)


def simplify_call(node: BuiltinCall, builtins: Builtins, minify: bool) -> Expr | None:
    name, arguments = node.builtin.name, node.operands
    if not arguments or node.builtin.effects or not node.is_pure:
        return None
    first = arguments[0]
    if len(arguments) == 1:
        is_idempotent = name in _IDEMPOTENT or (name == "normalize" and keeps_unit_length(first))
        if is_idempotent and is_call_of(first, name):
            return first
        if name in _EVEN and is_negation(first):
            return node.rebuilt([minus(first)])
    result = _by_name(node, builtins, minify)
    if result is None and node.type.kind == VECTOR and name in COMPONENTWISE:
        result = _with_splats(node, builtins)
    return result


def _by_name(node: BuiltinCall, builtins: Builtins, minify: bool) -> Expr | None:
    name, arguments, position = node.builtin.name, node.operands, node.position
    first = arguments[0]
    if name == "pow":
        return _power(node, builtins, minify)
    if name == "mix":
        return _mix(node, builtins)
    if name == "min" or name == "max":
        return without_idle_limit(node, _RANGES) or _limit(node, builtins)
    if name == "clamp" or name == "abs":
        return without_idle_limit(node, _RANGES)
    if name == "dot":
        return _dot(node)
    if name == "sqrt" and is_call_of(first, "dot") and same(first.operands[0], first.operands[1]):
        return builtins.call("length", first.operands[:1], position)
    if name == "length" and first.type.kind == SCALAR:
        return builtins.call("abs", arguments, position)
    if name == "length" and not minify and isinstance(first, Binary) and first.op == "-":
        return builtins.call("distance", first.operands, position)
    if name == "distance" and minify and "length" not in builtins.hidden_names:
        return builtins.call("length", [binary("-", first, arguments[1], position)], position)
    if name == "mod" and is_filled_with(arguments[1], 1):
        return builtins.call("fract", [first], position)
    if name == "all" and is_call_of(first, "equal"):
        return Binary("==", first.operands[0], first.operands[1], node.type, position)
    if name == "any" and is_call_of(first, "notEqual"):
        return Binary("!=", first.operands[0], first.operands[1], node.type, position)
    return None


def simplify_negated_limit(node: Expr, builtins: Builtins) -> Expr | None:
    """`-min(-a, b)` is `max(a, -b)`."""
    call = node.operands[0]
    name = "max" if is_call_of(call, "min") else "min" if is_call_of(call, "max") else ""
    if not name or not call.type.is_float or call.size > 400:
        return None
    free = [absorbs_negation(each) for each in call.operands]
    if not all(free) and not any(is_negation(each) for each in call.operands):
        return None
    negatives = [negative_of(x) if free[n] else minus(x) for n, x in enumerate(call.operands)]
    return builtins.call(name, negatives, node.position)


def simplify_sign_test(node: Ternary, builtins: Builtins) -> Expr | None:
    """`x < 0.0 ? -x : x` is `abs(x)`."""
    test = node.operands[0]
    if node.type is not FLOAT or not isinstance(test, Binary) or not node.is_pure:
        return None
    if test.op not in ("<", "<=", ">", ">=") or not is_filled_with(test.operands[1], 0):
        return None
    below = 1 if "<" in test.op else 2
    value, negative = test.operands[0], node.operands[below]
    if not same(node.operands[3 - below], value) or not same(negative, minus(value)):
        return None
    return builtins.call("abs", [value], node.position)


def simplify_quotient(node: Binary, builtins: Builtins) -> Expr | None:
    left, right = node.operands[0], node.operands[1]
    if is_call_of(right, "sqrt") and is_filled_with(left, 1) and right.type is node.type:
        return builtins.call("inversesqrt", right.operands, node.position)
    if is_call_of(right, "exp2") and is_filled_with(left, 1) and right.type is node.type:
        return right.rebuilt([minus(right.operands[0])])
    if is_call_of(right, "length") and left.is_pure and same(left, right.operands[0]):
        return builtins.call("normalize", [left], node.position)
    return None


def _power(node: BuiltinCall, builtins: Builtins, minify: bool) -> Expr | None:
    base, exponent = node.operands[0], node.operands[1]
    if is_filled_with(exponent, 1):
        return base
    if is_filled_with(exponent, 2) and is_trivial(base) and (not minify or base.size <= 2):
        return binary("*", base, base, node.position)
    if is_filled_with(exponent, 0.5):
        return builtins.call("sqrt", [base], node.position)
    if is_filled_with(base, 2):
        return builtins.call("exp2", [exponent], node.position)
    return None


def _mix(node: BuiltinCall, builtins: Builtins) -> Expr | None:
    start, end, amount = node.operands[0], node.operands[1], node.operands[2]
    if is_filled_with(amount, 0) or same(start, end):
        return start
    if is_filled_with(amount, 1):
        return end
    if amount.type.is_float and is_filled_with(start, 0):
        return binary("*", end, amount, node.position)
    if isinstance(amount, Construct) and len(amount.operands) == 1 and node.type.is_float:
        flags = amount.operands[0]
        is_selection = (
            flags.type.base == "bool" and flags.type.rows == amount.type.rows == node.type.rows
        )
        if is_selection and builtins.dialect.at_least(130, 300):
            return builtins.call("mix", [start, end, flags], node.position)
    return None


def _limit(node: BuiltinCall, builtins: Builtins) -> Expr | None:
    name, arguments = node.builtin.name, node.operands
    value, limit = arguments[0], arguments[-1]
    if not isinstance(limit, Constant) or not isinstance(value, BuiltinCall):
        return None
    if value.builtin.name not in ("min", "max") or value.precision != node.precision:
        return None
    inner, inner_limit = value.operands[0], value.operands[1]
    if not isinstance(inner_limit, Constant):
        return None
    if value.builtin.name == name:
        is_tighter = (
            _is_below(inner_limit, limit) if name == "max" else _is_below(limit, inner_limit)
        )
        return node.rebuilt([inner, limit]) if is_tighter else None
    least, most = (limit, inner_limit) if name == "max" else (inner_limit, limit)
    if not _is_below(least, most):
        return None
    return builtins.call("clamp", [inner, least, most], node.position)


def _is_below(first: Constant, second: Constant) -> bool:
    return bool(max(first.value) <= min(second.value))


def _dot(node: BuiltinCall) -> Expr | None:
    first, second = node.operands[0], node.operands[1]
    if first.type.kind == SCALAR:
        return binary("*", first, second, node.position)
    if is_negation(first) and (is_negation(second) or isinstance(second, Constant)):
        return node.rebuilt([minus(first), minus(second)])
    if isinstance(first, Constant):
        first, second = node.operands[1], node.operands[0]
    if not isinstance(second, Constant):
        return None
    used = [lane for lane, weight in enumerate(second.value) if weight]
    if not used:
        return filled(node.type, 0)
    if len(used) == 1:
        return binary("*", swizzled(first, used), swizzled(second, used), node.position)
    return None


def _with_splats(node: BuiltinCall, builtins: Builtins) -> Expr | None:
    name, arguments = node.builtin.name, node.operands
    scalars = [each if each.type.kind == SCALAR else splatted_scalar(each) for each in arguments]
    found = [each for each in scalars if each is not None]
    if len(found) == len(arguments):
        call = builtins.call(name, found, node.position)
        return None if call is None else Construct(node.type, [call], node.position)
    narrowed = arguments[:]
    for index in _SCALAR_ARGUMENTS.get(name, []):
        scalar = scalars[index]
        if scalar is None or scalar is arguments[index] or scalar.type.base == "bool":
            return None
        narrowed[index] = scalar
    return builtins.call(name, narrowed, node.position) if name in _SCALAR_ARGUMENTS else None
