"""Prints expressions, with only the parentheses that precedence needs."""

from __future__ import annotations

from typing import Any, Final

from glslopt.analysis.equality import is_commutative, same
from glslopt.syntax.literals import float_text, int_text, short_quotient
from glslopt.tree.building import is_filled_with, is_uniform_value, part_count, part_of
from glslopt.tree.dialect import Dialect
from glslopt.tree.expressions import (
    Assign,
    Binary,
    BuiltinCall,
    Call,
    Constant,
    Construct,
    Expr,
    Field,
    Increment,
    Index,
    Length,
    Reference,
    Sequence,
    Swizzle,
    Ternary,
    Unary,
    Verbatim,
)
from glslopt.tree.symbols import CONST, IN
from glslopt.tree.types import ARRAY, FLOAT, INT, SCALAR, UINT, UNKNOWN, UNSIZED, VECTOR, Type
from glslopt.tree.unsupported import Unsupported

UNUSED: Final = 0  # a whole statement, whose value nobody reads
COMMA: Final = 1
ASSIGNMENT: Final = 2
CONDITIONAL: Final = 3
SUM: Final = 13
PRODUCT: Final = 14
PREFIX: Final = 15
POSTFIX: Final = 16
_LEVELS: Final = {
    "||": 4, "^^": 5, "&&": 6, "|": 7, "^": 8, "&": 9, "==": 10, "!=": 10,
    "<": 11, ">": 11, "<=": 11, ">=": 11, "<<": 12, ">>": 12,
    "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT,
}  # fmt: skip
_COMPOUND: Final = frozenset(("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"))
# Where one float argument settles the overload, so that the others may be written as ints.
_CONVERTING_NAMES = "min max clamp mix step smoothstep pow mod atan"
_CONVERTING: Final = frozenset(_CONVERTING_NAMES.split())
MAX_INT_FOR_FLOAT: Final = 1024  # the least range of a mediump int in ES 1.00


class ExpressionPrinter:
    def __init__(self, dialect: Dialect, minify: bool) -> None:
        self.dialect = dialect
        self.minify = minify
        self.space = "" if minify else " "
        self.comma = "," + self.space
        # The letters of `stpq` are common in the rest of a shader, so they compress best.
        self.alphabets = ["stpq", "rgba", "xyzw"] if minify else ["xyzw", "rgba", "stpq"]
        self.macro_names: set[str] = set()  # the engine may define these
        self.converts_to_unsigned = minify and dialect.at_least(420, 0)
        self.function_names: set[str] = set()  # an int could select one that overloads a built-in
        self.uses_conversions = minify and dialect.has_implicit_conversions

    def text(self, node: Expr, level: int) -> str:
        """`level` is the loosest operator that may appear without parentheses."""
        if isinstance(node, Reference):
            variable = node.variable
            is_macro = variable.type is UNKNOWN and variable.storage == CONST
            return f"({variable.name})" if is_macro and level > SUM else variable.output_name
        if isinstance(node, Constant):
            return self._constant(node, level)
        if isinstance(node, Binary):
            return self._binary(node, level)
        if isinstance(node, Swizzle):
            return self._base(node.operands[0]) + "." + self._lanes(node)
        if isinstance(node, BuiltinCall):
            return self._builtin_call(node)
        if isinstance(node, Construct):
            return self._constructor(node)
        if isinstance(node, Assign):
            return _bracketed(self._assignment(node, level == UNUSED), level > ASSIGNMENT)
        if isinstance(node, Index):
            return f"{self._base(node.operands[0])}[{self.text(node.operands[1], ASSIGNMENT)}]"
        if isinstance(node, Field):
            return self._base(node.operands[0]) + "." + node.member.output_name
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, Unary):
            return _bracketed(_joined(node.op, self.text(node.operands[0], PREFIX)), level > PREFIX)
        if isinstance(node, Ternary):
            return _bracketed(self._ternary(node), level > CONDITIONAL)
        if isinstance(node, Increment):
            target = self.text(node.operands[0], POSTFIX)
            return (
                _bracketed(node.op + target, level > PREFIX) if node.is_prefix else target + node.op
            )
        if isinstance(node, Sequence):
            return _bracketed(self._list(node.operands), level > COMMA)
        if isinstance(node, Length):
            return self._base(node.operands[0]) + ".length()"
        assert isinstance(node, Verbatim)
        return node.text

    def converted(self, node: Expr, level: int) -> str:
        """A value in a place where desktop GLSL turns an int into a float by itself."""
        return self._as_int(node, level) if self.uses_conversions else self.text(node, level)

    def _as_int(self, node: Expr, level: int) -> str:
        if node.type is UINT and isinstance(node, Constant) and self.converts_to_unsigned:
            return self._component(node.value[0], UINT)
        if node.type is FLOAT and isinstance(node, Constant):
            text = self._component(node.value[0], node.type)
            if "." not in text and "e" not in text:
                return text
        elif node.type is FLOAT and isinstance(node, Construct) and node.operands[0].type is INT:
            return self.text(node.operands[0], level)
        return self.text(node, level)

    def _stays_float(self, node: Expr) -> bool:
        return node.type.base == "float" and not (
            node.type is FLOAT and isinstance(node, (Constant, Construct))
        )

    def type_name(self, type: Type) -> str:
        return type.innermost.output_name + self.dimensions(type)

    def dimensions(self, type: Type) -> str:
        text = ""
        while type.kind == ARRAY:
            if type.length_expression is not None:
                text += f"[{self.text(type.length_expression, CONDITIONAL)}]"
            else:
                text += "[]" if type.length == UNSIZED else f"[{type.length}]"
            type = type.element
        return text

    def _base(self, node: Expr) -> str:
        is_literal = isinstance(node, (Constant, Verbatim)) and node.type.kind == SCALAR
        return f"({self.text(node, COMMA)})" if is_literal else self.text(node, POSTFIX)

    def _lanes(self, node: Swizzle) -> str:
        for alphabet in self.alphabets:
            word = "".join([alphabet[lane] for lane in node.lanes])
            if word not in self.macro_names:
                return word
        raise Unsupported(node.position, "every spelling of a swizzle is a kept macro")

    def _list(self, nodes: list[Expr]) -> str:
        return self.comma.join([self.text(each, ASSIGNMENT) for each in nodes])

    def _binary(self, node: Binary, level: int) -> str:
        op, left, right = node.op, node.operands[0], node.operands[1]
        own = _LEVELS[op]
        right_level = own + 1
        if isinstance(right, Binary) and _LEVELS[right.op] == own:
            if op == "&&" or op == "||":
                right_level = own
            elif self.minify and is_commutative(node) and _binds_tighter(left, own):
                left, right = node.operands[1], node.operands[0]  # mypyc mistypes a swap
        if self.uses_conversions and self._stays_float(right):
            first, second = self._as_int(left, own), self.text(right, right_level)
        elif self.uses_conversions and _converts_other(left, op):
            first, second = self.text(left, own), self._as_int(right, right_level)
        else:
            first, second = self.text(left, own), self.text(right, right_level)
        if not self.minify:
            text = f"{first} {op} {second}"
        elif own == SUM:
            text = first + (" " if first[-1] == op else "") + _joined(op, second)
        else:
            text = first + op + second
        return f"({text})" if own < level else text

    def _ternary(self, node: Ternary) -> str:
        condition, then, otherwise = node.operands[0], node.operands[1], node.operands[2]
        if self.uses_conversions and self._stays_float(otherwise):
            first, second = self._as_int(then, ASSIGNMENT), self.text(otherwise, CONDITIONAL)
        elif node.type is UNKNOWN:
            first, second = self.text(then, ASSIGNMENT), self.text(otherwise, CONDITIONAL)
        else:
            first, second = self.text(then, ASSIGNMENT), self.converted(otherwise, CONDITIONAL)
        space = self.space
        return (
            f"{self.text(condition, CONDITIONAL + 1)}{space}?{space}{first}{space}:{space}{second}"
        )

    def _assignment(self, node: Assign, is_statement: bool) -> str:
        target, value, op = node.operands[0], node.operands[1], node.op
        if (
            not op
            and isinstance(value, Binary)
            and value.op in _COMPOUND
            and value.type is node.type
        ):
            left, right = value.operands[0], value.operands[1]
            if self.minify and is_commutative(value) and same(right, target):
                left, right = right, left
            if target.is_pure and not right.writes & target.reads and same(left, target):
                op, value = value.op, right
        place = self.text(target, PREFIX)
        is_step = (op == "+" or op == "-") and is_filled_with(value, 1)
        if is_step and (self.minify or target.type.is_integer):
            return place + op * 2 if is_statement else op * 2 + place
        converts = not op or _converts_other(target, op)
        text = self.converted(value, ASSIGNMENT) if converts else self.text(value, ASSIGNMENT)
        return f"{place}{self.space}{op}={self.space}{text}"

    def _call(self, node: Call) -> str:
        function = node.function
        # An int could select another overload; only minified private names have none.
        is_unique = function.output_name != function.name
        arguments = [
            self.converted(each, ASSIGNMENT)
            if is_unique and function.parameters[index].direction == IN
            else self.text(each, ASSIGNMENT)
            for index, each in enumerate(node.operands)
        ]
        return f"{function.output_name}({self.comma.join(arguments)})"

    def _builtin_call(self, node: BuiltinCall) -> str:
        name = node.builtin.name
        converts = self.uses_conversions and name in _CONVERTING and not self.dialect.extensions
        if (
            converts
            and name not in self.function_names
            and any(self._stays_float(each) for each in node.operands)
        ):
            return f"{name}({','.join([self._as_int(x, ASSIGNMENT) for x in node.operands])})"
        return f"{name}({self._list(node.operands)})"

    def _constructor(self, node: Construct) -> str:
        type = node.type
        if not type.is_numeric:
            return self._aggregate(type, node.operands)
        texts: list[str] = []
        for argument in node.operands:
            if isinstance(argument, Constant) and argument.type.kind == VECTOR:
                text = self._constant(argument, ASSIGNMENT)
                if len(node.operands) > 1 and _is_exactly_filled(node):
                    spread = self._components(argument.value, argument.type)
                    text = spread if len(spread) < len(text) or not self.minify else text
            elif not self.minify:
                text = self.text(argument, ASSIGNMENT)
            elif isinstance(argument, Constant) or type.base == "float":
                text = self._as_int(argument, ASSIGNMENT)
            else:
                text = self.text(argument, ASSIGNMENT)
            texts.append(text)
        last = node.operands[-1]
        is_prefix = isinstance(last, Swizzle) and last.lanes == [0, 1, 2][: len(last.lanes)]
        if self.minify and is_prefix and _is_exactly_filled(node):
            # A constructor takes only as much of its last argument as it needs.
            texts[-1] = self.text(last.operands[0], ASSIGNMENT)
        return f"{type.name}({self.comma.join(texts)})"

    def _aggregate(self, type: Type, parts: list[Expr]) -> str:
        name = self.type_name(type)
        if self.minify and type.kind == ARRAY and type.length > 0 and type.element.kind != ARRAY:
            name = type.element.output_name + "[]"
        return f"{name}({self.comma.join([self.converted(each, ASSIGNMENT) for each in parts])})"

    def _constant(self, node: Constant, level: int) -> str:
        type, value = node.type, node.value
        if type.kind == SCALAR:
            text = self._scalar(value[0], type.base)
            if self.minify and len(text) > 6 and type is FLOAT:
                quotient = self._quotient(value[0], level)
                text = quotient if 0 < len(quotient) < len(text) else text
        elif not type.is_numeric:
            return self._aggregate(type, [part_of(node, each) for each in range(part_count(type))])
        else:
            is_single = is_uniform_value(node) if type.kind == VECTOR else _is_scaled_identity(node)
            text = f"{type.name}({self._components(value[:1] if is_single else value, type)})"
        if node.origin is not None and len(text) > 4:
            original = self.text(node.origin, level)
            return original if _weight(original) < _weight(text) else text
        return text

    def _quotient(self, number: float, level: int) -> str:
        found = short_quotient(number)
        if found is None:
            return ""
        top, bottom = self._scalar(found[0], "float"), self._scalar(found[1], "float")
        if self.uses_conversions and bottom.endswith("."):
            bottom = bottom[:-1]
        return _bracketed(f"{top}/{bottom}", level > PRODUCT)

    def _components(self, values: tuple[Any, ...], type: Type) -> str:
        return self.comma.join([self._component(each, type) for each in values])

    def _component(self, value: Any, type: Type) -> str:
        """A constructor converts its arguments, so whole numbers need no suffix."""
        text = self._scalar(value, type.base)
        if not self.minify:
            return text
        if type.base == "float":
            if text.endswith(".") and text != "-0.":
                is_in_range = abs(value) <= MAX_INT_FOR_FLOAT or self.dialect.at_least(130, 300)
                return text[:-1] if is_in_range and abs(value) < 1 << 24 else text
            if len(text) > 6:
                quotient = self._quotient(value, ASSIGNMENT)
                return quotient if 0 < len(quotient) < len(text) else text
        elif type.base == "bool" or (type.base == "uint" and value < 1 << 31):
            return str(int(value))
        return text

    def _scalar(self, value: Any, base: str) -> str:
        if base == "float" or base == "double":
            return float_text(value, base == "double", self.minify)
        if base == "bool":
            return "true" if value else "false"
        return int_text(value, base == "uint")


def _is_exactly_filled(node: Construct) -> bool:
    return sum([each.type.components for each in node.operands]) == node.type.components


def _is_scaled_identity(node: Constant) -> bool:
    size = node.type.rows
    # Mesa folds the one-argument form of other shapes wrongly.
    return size == node.type.columns and all(
        str(each) == (str(node.value[0]) if index % (size + 1) == 0 else "0.0")
        for index, each in enumerate(node.value)
    )


def _binds_tighter(node: Expr, level: int) -> bool:
    return not isinstance(node, Binary) or _LEVELS[node.op] > level


def _converts_other(left: Expr, op: str) -> bool:
    # Some compilers convert no operand of `%` or of a bitwise operator.
    return left.type.base == "float" or (
        left.type.base == "uint" and _LEVELS[op] >= 10 and op != "%"
    )


def _weight(text: str) -> int:
    """Digits count double: unlike names and brackets, they do not compress."""
    return len(text) + sum([text.count(digit) for digit in "0123456789"])


def _bracketed(text: str, is_needed: bool) -> str:
    return f"({text})" if is_needed else text


def _joined(op: str, operand: str) -> str:
    """`- -x` is not `--x`."""
    return f"{op} {operand}" if operand[0] == op and op in "+-" else op + operand
