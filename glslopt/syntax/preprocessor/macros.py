"""Macro definitions and their expansion."""

from __future__ import annotations

from typing import Final

from glslopt.syntax.preprocessor.limits import (
    MAX_EXPANSION,
    MAX_MADE_TOKEN,
    MAX_NESTING,
    Inseparable,
    Refusal,
)
from glslopt.syntax.source import SPACE, TOKEN, is_name, tokenize

# Neither can be a token. A name met inside its own expansion is painted, and never expands again.
_END_OF_MACRO: Final = " "
_PAINT: Final = "\n"


class Macro:
    """`text` is all that follows the name. Most macros are never used, so it is read late."""

    __slots__ = ("body", "has_operators", "is_function", "is_read", "name", "parameters", "text")

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.is_function = text.startswith("(")
        self.is_read = False
        self.has_operators = False
        self.parameters: list[str] = []
        self.body: list[str] = []

    def read(self) -> None:
        if self.is_read:
            return
        body = tokenize(self.text)
        if self.is_function:
            end = body.index(")") if ")" in body else 0
            names = body[1:end:2]
            if ", ".join(names) != " ".join(body[1:end]).replace(" ,", ",") or end == 0:
                raise Refusal(f"the parameter list of macro '{self.name}' is malformed")
            if len(set(names)) < len(names) or not all(is_name(name) for name in names):
                raise Refusal(f"the parameters of macro '{self.name}' must be distinct names")
            self.parameters = names
            body = body[end + 1 :]
        if body and (body[0] == "##" or body[-1] == "##"):
            raise Refusal(f"'##' needs a token on each side, in macro '{self.name}'")
        self.has_operators = "#" in self.text
        self.body = body
        self.is_read = True

    def is_same(self, other: Macro) -> bool:
        return self.is_function == other.is_function and tokenize(self.text) == tokenize(other.text)


def parse_definition(text: str) -> Macro:
    """The macro that `#define` followed by this text defines."""
    match = TOKEN.match(text)
    if match is None or not is_name(match.group(1)) or match.group(1) == "defined":
        raise Refusal("#define needs a macro name")
    return Macro(match.group(1), text[match.end() :].rstrip(SPACE))


class Expander:
    """The macros in force. A subclass knows which names are open, and the current place."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self._active: list[str] = []
        self._active_set: set[str] = set()
        self.spent = 0
        self._depth = 0
        self._has_paint = False

    def is_open(self, name: str) -> bool:
        raise NotImplementedError

    def place_macro(self, name: str) -> str:
        """The value of `__LINE__` or `__FILE__`."""
        raise NotImplementedError

    def expand_all(self, tokens: list[str]) -> list[str]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Refusal(f"macro calls are nested deeper than the limit of {MAX_NESTING}")
        result: list[str] = []
        index = 0
        while index < len(tokens):
            if tokens[index] in self.macros:
                index = self.expand_at(tokens, index, result, True)
            else:
                result.append(tokens[index])
                index += 1
        self._depth -= 1
        return result

    def expand_at(self, tokens: list[str], index: int, result: list[str], is_whole: bool) -> int:
        """Append what the macro at `index` becomes, and return the index of what follows it.

        Unless the tokens are whole, a call that they cut short appends nothing and returns -1.
        """
        result_start = len(result)
        active_start = len(self._active)
        pending = [tokens[index]]  # the next token is last
        index += 1
        while pending:
            token = pending.pop()
            macro = self.macros.get(token)
            if macro is None:
                if token == _END_OF_MACRO:
                    self._leave()
                else:
                    result.append(token)
                continue
            if token in self._active_set:
                self._has_paint = True
                result.append(_PAINT + token)
                continue
            if token == "__LINE__" or token == "__FILE__":
                result.append(self.place_macro(token))
                continue
            arguments: list[list[str]] = []
            if macro.is_function:
                while pending and pending[-1] == _END_OF_MACRO:
                    pending.pop()
                    self._leave()
                following = pending[-1] if pending else tokens[index] if index < len(tokens) else ""
                if following != "(" and (following or is_whole):
                    result.append(token)
                    continue
                index = self._collect(pending, tokens, index, arguments)
                if index < 0:
                    if is_whole:
                        raise Refusal(f"the call of macro '{token}' is never closed with ')'")
                    while len(self._active) > active_start:
                        self._leave()
                    del result[result_start:]
                    return -1
            replacement = self._substitute(macro, arguments)
            self._active.append(token)
            self._active_set.add(token)
            pending.append(_END_OF_MACRO)
            pending.extend(replacement[::-1])
        return index

    def remove_paint(self, tokens: list[str]) -> list[str]:
        return [token.lstrip(_PAINT) for token in tokens] if self._has_paint else tokens

    def _leave(self) -> None:
        self._active_set.remove(self._active.pop())

    def _spend(self, count: int) -> None:
        self.spent += count
        if self.spent > MAX_EXPANSION:
            raise Refusal(f"macros expand to more than the limit of {MAX_EXPANSION:,} tokens")

    def _collect(
        self, pending: list[str], tokens: list[str], index: int, arguments: list[list[str]]
    ) -> int:
        depth = 0
        count = 0
        argument: list[str] = []
        while pending or index < len(tokens):
            if pending:
                token = pending.pop()
                if token == _END_OF_MACRO:
                    self._leave()
                    continue
            else:
                token = tokens[index]
                index += 1
            count += 1
            if token == "(":
                depth += 1
                if depth == 1:
                    continue
            elif token == ")":
                depth -= 1
            if depth == 0 or (depth == 1 and token == ","):
                arguments.append(argument)
                argument = []
                if depth == 0:
                    self._spend(count)
                    return index
            elif token in self._active_set:
                self._has_paint = True
                argument.append(_PAINT + token)
            else:
                argument.append(token)
        self._spend(count)
        return -1

    def _substitute(self, macro: Macro, arguments: list[list[str]]) -> list[str]:
        macro.read()
        body = macro.body
        self._spend(len(body) + 1)
        if not macro.is_function and not macro.has_operators:
            return body
        parameters = macro.parameters
        if not parameters and len(arguments) == 1 and not arguments[0]:
            arguments = []
        if len(arguments) != len(parameters):
            noun = "argument" if len(parameters) == 1 else "arguments"
            raise Refusal(
                f"macro '{macro.name}' takes {len(parameters)} {noun}, not {len(arguments)}"
            )
        written = {parameters[n]: arguments[n] for n in range(len(parameters))}
        expanded: dict[str, list[str]] = {}
        result: list[str] = []
        operand_start = 0  # where the left side of a coming ## begins
        for index in range(len(body)):
            token = body[index]
            previous = body[index - 1] if index else ""
            following = body[index + 1] if index + 1 < len(body) else ""
            if token == "##" or (token == "#" and following in written):
                continue
            piece = written.get(token)
            if piece is None:
                piece = [token]
            elif previous == "#":
                piece = [self._quote(piece)]
            elif previous != "##" and following != "##":
                if token not in expanded:
                    expanded[token] = self.expand_all(piece)
                piece = expanded[token]
            self._spend(len(piece) - 1 if piece else 0)
            if previous != "##":
                operand_start = len(result)
            elif piece and len(result) > operand_start:
                result.extend(self._paste(result.pop(), piece[0]))
                piece = piece[1:]
            result.extend(piece)
        return result

    def _paste(self, left: str, right: str) -> list[str]:
        tokens = tokenize(self._join([left, right], ""))
        if len(tokens) != 1:
            raise Refusal(f"'##' cannot join '{left.strip()}' and '{right.strip()}' into one token")
        return tokens

    def _quote(self, tokens: list[str]) -> str:
        return '"' + self._join(tokens, " ").replace("\\", "\\\\").replace('"', '\\"') + '"'

    def _join(self, tokens: list[str], separator: str) -> str:
        for token in tokens:
            if self.is_open(token):
                raise Inseparable(f"'{token}' is an operand of '#' or '##'")
        text = separator.join(self.remove_paint(tokens))
        if len(text) > MAX_MADE_TOKEN:
            raise Refusal(f"a macro makes a token past the limit of {MAX_MADE_TOKEN} characters")
        return text
