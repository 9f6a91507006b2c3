"""Reads one configuration of a shader into tokens, with every macro expanded."""

from __future__ import annotations

from typing import Final

from glslopt.syntax.preprocessor.assumptions import Assumptions
from glslopt.syntax.preprocessor.conditions import Condition
from glslopt.syntax.preprocessor.limits import Inseparable, Refusal
from glslopt.syntax.preprocessor.macros import Macro
from glslopt.syntax.preprocessor.reader import Group, Reader
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.syntax.source import Source, is_name
from glslopt.syntax.tokens import Origin, TokenStream

_UPPER_CASE_DRIVER_MACROS: Final = (
    "GL_ES",
    "GL_FRAGMENT_PRECISION_HIGH",
    "GL_SPIRV",
    "VULKAN",
    "__VERSION__",
)


class ExpandingReader(Reader):
    def __init__(self, unit: Unit, assumptions: Assumptions) -> None:
        super().__init__(unit)
        self.assumptions = assumptions
        # A macro call that directives interrupt, waiting for its other arguments.
        self._held: list[str] = []
        self._held_origin = Origin(self.numbering, 0, -1, True)

    def run(self) -> TokenStream:
        self.read_main()
        stream = self.stream
        stream.texts = self.remove_paint(stream.texts)
        is_es = "GL_ES" in self.macros or self.assumptions.known_defined("GL_ES") is True
        stream.assumes_es = is_es and stream.version == 0
        for name in set(stream.texts):
            if self.is_set_outside(name):
                self._note_use(name)
        if stream.open_macros:
            _check_uses_are_values(stream.texts, stream.open_macros)
        return stream

    def _note_use(self, name: str) -> None:
        if self.assumptions.known_defined(name) is False:
            return
        is_kept = self.unit.is_kept(name)
        if not self.is_open(name):
            if is_kept and name not in self.unit.environment.undefines:
                raise Inseparable(f"'{name}' is used, and also defined or undefined by the source")
        # No driver defines GL_LINEAR, so that is the author's own name.
        elif is_kept or not name.isupper() or name in _UPPER_CASE_DRIVER_MACROS:
            self.stream.open_macros.add(name)

    def is_at_start(self) -> bool:
        return super().is_at_start() and not self.assumptions.tests

    def enter_arm(self, group: Group, tokens: list[str]) -> bool:
        condition = Condition(self.expand_condition(tokens), self.assumptions)
        group.is_taken = condition.truth() is True
        return group.is_taken

    def define(self, macro: Macro) -> None:
        self._release_name()
        super().define(macro)

    def undefine(self, name: str) -> None:
        self._release_name()
        super().undefine(name)

    def _release_name(self) -> None:
        """A held name with no arguments yet means what it did before the macros change."""
        if len(self._held) == 1:
            self.finish()

    def finish(self) -> None:
        held = self._held
        if held:
            self._held = []
            place = (self.numbering, self.part, self.token)
            origin = self._held_origin
            self.numbering, self.part, self.token = origin.numbering, origin.part, origin.token
            self.stream.mark(origin)
            self.stream.texts.extend(self.expand_all(held))
            self.numbering, self.part, self.token = place

    def read_code(self, source: Source, part: int) -> None:
        tokens = source.tokens(part)
        stream = self.stream
        done = self._resume(tokens) if self._held else 0
        macros = self.macros
        index = len(tokens) if macros.keys().isdisjoint(tokens) else done
        while index < len(tokens):
            if tokens[index] not in macros:
                index += 1
                continue
            self.copy(tokens, done, index)
            self.token = index
            origin = Origin(self.numbering, part, index, True)
            stream.mark(origin)
            done = self.expand_at(tokens, index, stream.texts, False)
            if done < 0:
                self._held = tokens[index:]
                self._held_origin = origin
                return
            index = done
        self.copy(tokens, done, len(tokens))

    def _resume(self, tokens: list[str]) -> int:
        """Go on with the held call, and return how many of the tokens it took."""
        held = self._held
        self.stream.mark(self._held_origin)
        end = self.expand_at(held + tokens, 0, self.stream.texts, False)
        if end < 0:
            self._held = held + tokens
            return len(tokens)
        if end < len(held):
            raise Refusal("a macro is redefined between the arguments of a call that uses it")
        self._held = []
        return end - len(held)


def _check_uses_are_values(texts: list[str], macros: set[str]) -> None:
    """The optimizer would misjudge `STORAGE vec2 uv;`, `TONEMAP(color)` or `INJECTED_CODE;`."""
    for index in range(len(texts)):
        if texts[index] in macros:
            before = texts[index - 1] if index else ";"
            after = texts[index + 1] if index + 1 < len(texts) else ""
            follows_word = is_name(before) and before not in ("return", "case")
            precedes_more = after == "(" or is_name(after)
            if follows_word or precedes_more or before in (";", "{", "}", ".", ")"):
                raise Inseparable(f"'{texts[index]}' is not used as a plain value")
