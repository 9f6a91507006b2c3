"""Tells which of the grammar's terminals each token is."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.syntax.extensions import unknown_extensions
from glslopt.syntax.source import stray_character_message
from glslopt.syntax.tables import END
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.unsupported import Unsupported

_ALWAYS_QUALIFIERS: Final = ("const", "in", "out", "inout", "uniform", "attribute", "varying")
_SOMETIMES_KEYWORDS: Final = ("layout", "subroutine", "precision", "case")
_TEMPLATES: Final = (
    "coopmat", "fcoopmatNV", "icoopmatNV", "ucoopmatNV", "coopvecNV", "tensorLayoutNV",
    "tensorViewNV", "tensorARM", "vector",
)  # fmt: skip
# Words of extensions whose declarations the tree has no place for.
_FOREIGN_WORDS: Final = (
    "spirv_instruction", "spirv_execution_mode", "spirv_execution_mode_id", "spirv_decorate",
    "spirv_decorate_id", "spirv_decorate_string", "spirv_type", "spirv_storage_class",
    "spirv_by_reference", "spirv_literal", "unsigned", "resourceheap", "samplerheap",
)  # fmt: skip

_UNLISTED: Final = -1
_CONTEXTUAL: Final = -2


class Terminals:
    """The terminals' numbers, and the rules for words that are keywords only in places."""

    __slots__ = (
        "by_text", "end", "name", "number", "qualifier", "spellings", "string", "type_close",
        "type_open",
    )  # fmt: skip

    def __init__(self, symbols: list[str], spellings: dict[str, int]) -> None:
        self.spellings = spellings
        self.name = symbols.index("NAME")
        self.number = symbols.index("NUMBER")
        self.string = symbols.index("STRING")
        self.qualifier = symbols.index("QUALIFIER")
        self.type_open = symbols.index("_TYPE_OPEN")
        self.type_close = symbols.index("_TYPE_CLOSE")
        self.end = symbols.index(END)
        self.by_text = dict(spellings)
        for text, terminal in spellings.items():
            if terminal == self.qualifier and text not in _ALWAYS_QUALIFIERS:
                self.by_text[text] = _CONTEXTUAL
        for text in _SOMETIMES_KEYWORDS:
            self.by_text[text] = _CONTEXTUAL

    def classify(self, stream: TokenStream) -> list[int]:
        """A terminal for each token, and one for the end."""
        by_text = self.by_text
        found: list[int] = []
        used_as_names: set[str] = set()
        for text in stream.texts:
            terminal = by_text.get(text, _UNLISTED)
            if terminal == _UNLISTED:
                first = ord(text[0])
                if 97 <= first <= 122 or 65 <= first <= 90 or first == 95:
                    terminal = self.name
                elif 48 <= first <= 57 or first == 46:
                    terminal = self.number
                elif first == 34 and len(text) > 1:
                    terminal = self.string
                else:
                    message = stray_character_message(text[0])
                    raise CompileError([stream.diagnostic(len(found), message)])
            elif terminal == _CONTEXTUAL:
                terminal = self._contextual(stream.texts, found, used_as_names)
            found.append(terminal)
        found.append(self.end)
        if unknown_extensions(stream.extensions):
            self._mark_extension_types(stream.texts, found)
            self._mark_unknown_qualifiers(stream.texts, found)
        return found

    def _contextual(self, texts: list[str], found: list[int], used_as_names: set[str]) -> int:
        position = len(found)
        word = texts[position]
        before = texts[position - 1] if position else ""
        after = texts[position + 1] if position + 1 < len(texts) else ""
        precedes_word = after.isidentifier()
        follows_type = position > 0 and found[-1] == self.name
        if before == "struct" or (follows_type and not precedes_word):
            used_as_names.add(word)
        if word in used_as_names:
            return self.name
        if word == "layout" or word == "subroutine":
            if after == "(":
                return self.spellings[word]
            return self.qualifier if precedes_word else self.name
        # The second form is `layout(std430) buffer;`.
        is_keyword = precedes_word or (before == ")" and after == ";") or word == "case"
        return self.spellings[word] if is_keyword else self.name

    def _mark_extension_types(self, texts: list[str], found: list[int]) -> None:
        declared: set[str] = set()
        for position in range(len(texts) - 1):
            word = texts[position]
            if word in declared or (word not in _TEMPLATES and word not in _FOREIGN_WORDS):
                continue
            if word in _FOREIGN_WORDS:
                raise Unsupported(position, f"'{word}' declarations are not optimized")
            if texts[position + 1] == "<":
                self._mark_brackets(texts, found, position + 1)
            elif position and found[position - 1] == self.name:
                declared.add(word)

    def _mark_brackets(self, texts: list[str], found: list[int], opening: int) -> None:
        nesting = 0
        for position in range(opening + 1, len(texts)):
            text = texts[position]
            if text == "(":
                nesting += 1
            elif text == ")":
                nesting -= 1
            elif text == ">" and nesting == 0:
                found[opening], found[position] = self.type_open, self.type_close
                return
            elif text == ";" or (text == "<" and nesting == 0):
                return

    def _mark_unknown_qualifiers(self, texts: list[str], found: list[int]) -> None:
        """A name can only be a qualifier when a qualifier, or a type and a name, follow it."""
        for position in range(len(texts) - 3, -1, -1):
            if found[position] != self.name:
                continue
            following = found[position + 1]
            if following == self.qualifier or (
                following == self.name
                and (found[position + 2] == self.name or texts[position + 2] == "{")
            ):
                found[position] = self.qualifier
