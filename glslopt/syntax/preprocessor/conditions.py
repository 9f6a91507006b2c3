"""The expressions of `#if` and `#line`."""

from __future__ import annotations

from typing import Final

from glslopt.syntax.preprocessor.assumptions import Assumptions, compare
from glslopt.syntax.preprocessor.limits import MAX_NESTING, Refusal
from glslopt.syntax.source import is_foreign_character, is_name, stray_character_message
from glslopt.syntax.spacing import join_tightly

_PRECEDENCE: Final = {
    "||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
    "<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}  # fmt: skip
_UNARY: Final = 11
_MIRRORED: Final = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
DEFINED: Final = "defined "  # prefixed to a name, one token that tests an open macro


class _Value:
    """A number, or something that depends on open macros: `name operator number` at best."""

    __slots__ = ("is_known", "name", "number", "operator")

    def __init__(self, is_known: bool, number: int, name: str = "", operator: str = "") -> None:
        self.is_known = is_known
        self.number = number
        self.name = name
        self.operator = operator


_UNKNOWN: Final = _Value(False, 0)


def _known(number: int) -> _Value:
    return _Value(True, (number + 0x80000000) % 0x100000000 - 0x80000000)


class Condition:
    """Evaluates expanded tokens, in which every name that is left is an open macro.

    An open operand is decided only where its truth is needed. With no assumptions it stays open.
    """

    def __init__(self, tokens: list[str], assumptions: Assumptions | None) -> None:
        self._tokens = tokens
        self._assumptions = assumptions
        self._index = 0
        self._depth = 0

    def truth(self) -> bool | None:
        value = self._decide(self._binary(1, True), 0, True)
        if not self.is_finished():
            raise _unexpected(self._peek())
        return value.number != 0 if value.is_known else None

    def next_number(self) -> int:
        value = self._binary(1, True)
        if not value.is_known:
            raise Refusal("this number cannot depend on a macro that is set at run time")
        return value.number

    def is_finished(self) -> bool:
        return self._index == len(self._tokens)

    def _peek(self) -> str:
        return "" if self.is_finished() else self._tokens[self._index]

    def _decide(self, value: _Value, start: int, is_live: bool) -> _Value:
        """The truth of the value that was just read from `start` on."""
        assumptions = self._assumptions
        if value.is_known or assumptions is None or not is_live:
            return value
        tokens = self._tokens[start : self._index]
        if value.name:
            while tokens[0] == "(" and tokens[-1] == ")" and ")" not in tokens[:-1]:
                tokens = tokens[1:-1]
            operator = value.operator or "!="
            test = join_tightly(tokens)
            return _known(int(assumptions.holds(value.name, operator, value.number, test)))
        return _known(int(assumptions.decide(join_tightly(tokens))))

    def _binary(self, lowest: int, is_live: bool) -> _Value:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Refusal(f"this expression is nested deeper than the limit of {MAX_NESTING}")
        start = self._index
        left = self._operand(is_live)
        while _PRECEDENCE.get(self._peek(), 0) >= lowest:
            operator = self._peek()
            if operator == "&&" or operator == "||":
                left = self._logical(operator, self._decide(left, start, is_live), is_live)
            else:
                self._index += 1
                right = self._binary(_PRECEDENCE[operator] + 1, is_live)
                left = _apply(operator, left, right) if is_live else _UNKNOWN
        self._depth -= 1
        return left

    def _logical(self, operator: str, left: _Value, is_live: bool) -> _Value:
        deciding = operator == "||"
        is_settled = left.is_known and (left.number != 0) == deciding
        is_live = is_live and not is_settled
        self._index += 1
        start = self._index
        right = self._decide(self._binary(_PRECEDENCE[operator] + 1, is_live), start, is_live)
        if is_settled or (right.is_known and (right.number != 0) == deciding):
            return _known(int(deciding))
        return _known(int(not deciding)) if left.is_known and right.is_known else _UNKNOWN

    def _operand(self, is_live: bool) -> _Value:
        token = self._peek()
        if not token:
            raise Refusal("the preprocessor expression ends where a value is expected")
        self._index += 1
        start = self._index
        if token[0] in "0123456789":
            return _known(_integer(token))
        if token == "(":
            value = self._binary(1, is_live)
            if self._peek() != ")":
                raise Refusal("missing ')' in a preprocessor expression")
            self._index += 1
            return value
        if token in ("!", "-", "+", "~"):
            value = self._binary(_UNARY, is_live)
            if token == "!":
                value = self._decide(value, start, is_live)
            if not value.is_known:
                return _UNKNOWN
            if token == "!":
                return _known(int(value.number == 0))
            number = value.number
            return _known(-number if token == "-" else ~number if token == "~" else number)
        name = token.removeprefix(DEFINED)
        if not is_name(name):
            raise _unexpected(token)
        return self._open_operand(name, name != token) if is_live else _UNKNOWN

    def _open_operand(self, name: str, asks_if_defined: bool) -> _Value:
        assumptions = self._assumptions
        if assumptions is None:
            return _UNKNOWN
        # The specifications define each of these flags as 1.
        if asks_if_defined or (name.startswith("GL_") and name != "GL_SPIRV"):
            return _known(int(assumptions.is_defined(name)))
        return _known(0) if assumptions.known_defined(name) is False else _Value(False, 0, name)


def _integer(token: str) -> int:
    digits = token.lower().removesuffix("u")
    base = 16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10
    digits = digits.removeprefix("0x")
    if not digits or digits.strip("0123456789abcdef"[:base]):
        raise Refusal(f"'{token}' is not an integer, and the preprocessor knows no other numbers")
    if len(digits.lstrip("0")) > 11 or int(digits[-11:], base) > 0xFFFFFFFF:
        raise Refusal(f"'{token}' does not fit in 32 bits")
    return int(digits[-11:], base)


def _apply(operator: str, left: _Value, right: _Value) -> _Value:
    if left.is_known and right.is_known:
        return _known(_calculate(operator, left.number, right.number))
    if operator in _MIRRORED:
        if right.is_known and left.name and not left.operator:
            return _Value(False, right.number, left.name, operator)
        if left.is_known and right.name and not right.operator:
            return _Value(False, left.number, right.name, _MIRRORED[operator])
    return _UNKNOWN


def _calculate(operator: str, left: int, right: int) -> int:
    if operator in _MIRRORED:
        return int(compare(operator, left, right))
    if operator == "/" or operator == "%":
        if right == 0:
            raise Refusal("division by zero in a preprocessor expression")
        quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
        return quotient if operator == "/" else left - quotient * right
    if operator == "<<" or operator == ">>":
        if not 0 <= right < 32:
            raise Refusal(f"cannot shift by {right} bits in a preprocessor expression")
        return left << right if operator == "<<" else left >> right
    if operator == "+" or operator == "-":
        return left + right if operator == "+" else left - right
    if operator == "*":
        return left * right
    return left & right if operator == "&" else left | right if operator == "|" else left ^ right


def _unexpected(token: str) -> Refusal:
    if is_foreign_character(token):
        return Refusal(stray_character_message(token))
    return Refusal(f"unexpected '{token}' in a preprocessor expression")
