"""One file's text, cut into directives and the runs of code between them."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Final

from glslopt.diagnostics import CompileError, Diagnostic

SPACE: Final = " \t\n\f\v"
TOKEN: Final = re.compile(
    r"\s*+([A-Za-z_]\w*+|[(),;{}\[\]]|0[xX]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*"
    r'|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|\#\#|[-+*/%<>=!&|^]=|"(?:[^"\\\n]|\\.){0,4096}+"|\S)',
    re.ASCII,
)
_DIRECTIVE: Final = re.compile(r"\n[ \t\f\v]*+#[ \t\f\v]*(\w*)([^\n]*)", re.ASCII)
_COMMENT: Final = re.compile(r"/(?:/[^\n]*|\*.*?(?:\*/|\Z))", re.DOTALL)
_STRING_OR_COMMENT: Final = r'"(?:[^"\\\n]|\\[^\n]){0,4096}+"|' + _COMMENT.pattern
_LICENCE_MARKS: Final = ("/*!", "@license", "SPDX-", "Copyright")


def tokenize(text: str) -> list[str]:
    # The pattern would try trailing space once from each of its characters.
    tokens: list[str] = TOKEN.findall(text.rstrip(SPACE))
    return tokens


def is_name(token: str) -> bool:
    return token.isidentifier() and token.isascii()


def is_foreign_character(token: str) -> bool:
    return len(token) == 1 and not " " <= token <= "~"


def stray_character_message(character: str) -> str:
    """For a character that is in no token. It may be invisible, or look like one that is valid."""
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:
        return f"the byte 0x{code - 0xDC00:02X} is allowed only in a comment"
    if character == "\\":
        return "a backslash joins lines only if nothing follows it, not even a space"
    if not is_foreign_character(character):
        return f"{character!r} has no meaning in GLSL"
    import unicodedata

    name = unicodedata.name(character, "a control character" if code < 0xA0 else "unnamed").lower()
    return f"the character U+{code:04X} ({name}) is allowed only in a comment"


class Source:
    """`parts` repeats: a run of code, a directive's name, the rest of its line. Code comes last.

    Lines and columns are worked out only when someone asks for them.
    """

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        text = text.removeprefix("\ufeff")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        # With a newline at each end, the first and last lines are like any other.
        self.raw = "\n" + text + "\n\n"
        self._joined = self.raw.replace("\\\n", "")
        self._token_lists: dict[int, list[str]] = {}
        self._token_offsets: dict[int, list[int]] = {}
        self._part_offsets: list[int] = []
        self._line_starts: list[int] = []
        self._comment_cuts = _Cuts()
        self._continuation_cuts = _Cuts()
        self._clean = self._without_comments()
        self.parts: list[str] = _DIRECTIVE.split(self._clean)
        if not self._clean.endswith("\n"):
            self._index()
            line, column = self._place_of(len(self._clean) - 1)
            message = "this comment is never closed with */"
            raise CompileError([Diagnostic(name, line, column, message, "error", self.line(line))])

    def tokens(self, part: int) -> list[str]:
        """The tokens of a part. Configurations share the list, so it must not be changed."""
        tokens = self._token_lists.get(part)
        if tokens is None:
            tokens = self._token_lists[part] = tokenize(self.parts[part])
        return tokens

    def licences(self) -> list[str]:
        """The licence comments. Neighbouring `//` lines count as one comment."""
        text = self._joined
        if not _has_licence_mark(text):
            return []
        groups: list[list[str]] = []
        line_comment_end = -1
        for start, end in self._comments():
            is_line_comment = text.startswith("//", start)
            gap = text[line_comment_end:start] if line_comment_end >= 0 else ""
            if not is_line_comment or gap.strip(" \t") != "\n":
                groups.append([])
            # A backslash left at the end of a line would join lines when the output is read.
            groups[-1] += [line.rstrip("\\ \t") for line in text[start:end].split("\n")]
            line_comment_end = end if is_line_comment else -1
        comments = ["\n".join(group) for group in groups]
        return [comment for comment in comments if _has_licence_mark(comment)]

    def line(self, number: int) -> str:
        self._index()
        return self.raw[self._line_starts[number - 1] : self._line_starts[number] - 1]

    def place(self, part: int, token: int) -> tuple[int, int]:
        """The line and column of a token of a part, or with a negative `token`, of the part."""
        self._index()
        offset = self._part_offsets[part]
        if token >= 0:
            offsets = self._token_offsets.get(part)
            if offsets is None:
                matches = TOKEN.finditer(self.parts[part].rstrip(SPACE))
                offsets = self._token_offsets[part] = [match.start(1) for match in matches]
            offset += offsets[token]
        return self._place_of(offset)

    def _place_of(self, clean_offset: int) -> tuple[int, int]:
        offset = self._continuation_cuts.undo(self._comment_cuts.undo(clean_offset))
        line = max(1, bisect_right(self._line_starts, offset))
        return line, offset - self._line_starts[line - 1] + 1

    def _without_comments(self) -> str:
        text = self._joined
        if '"' not in text:
            return _COMMENT.sub(" ", text)
        pieces: list[str] = []
        done = 0
        for start, end in self._comments():
            pieces.append(text[done:start])
            done = end
        pieces.append(text[done:])
        return " ".join(pieces)

    def _comments(self) -> list[tuple[int, int]]:
        text = self._joined
        pattern = re.compile(_STRING_OR_COMMENT, re.DOTALL) if '"' in text else _COMMENT
        return [match.span() for match in pattern.finditer(text) if text[match.start()] == "/"]

    def _index(self) -> None:
        if self._line_starts:
            return
        self._line_starts = [match.end() for match in re.finditer("\n", self.raw)]
        for match in re.finditer(r"\\\n", self.raw):
            self._continuation_cuts.add(match.start(), match.end())
        for start, end in self._comments():
            self._comment_cuts.add(start + 1, end)  # one space stands for the comment
        self._part_offsets = [0]
        for match in _DIRECTIVE.finditer(self._clean):
            sign = self._clean.index("#", match.start())
            self._part_offsets += [sign, match.start(2), match.end()]


class _Cuts:
    """Stretches that were removed from a text, in order."""

    def __init__(self) -> None:
        self._offsets = [-1]
        self._totals = [0]

    def add(self, start: int, end: int) -> None:
        self._offsets.append(start - self._totals[-1])
        self._totals.append(self._totals[-1] + end - start)

    def undo(self, offset: int) -> int:
        return offset + self._totals[bisect_right(self._offsets, offset) - 1]


def _has_licence_mark(text: str) -> bool:
    return any(mark in text for mark in _LICENCE_MARKS)


class Numbering:
    """How a stretch of a file is named and numbered in messages, which `#line` changes."""

    __slots__ = ("line_shift", "name", "number", "source")

    def __init__(self, source: Source, name: str, number: int, line_shift: int) -> None:
        self.source = source
        self.name = name
        self.number = number  # the value of __FILE__
        self.line_shift = line_shift

    def diagnostic(
        self, line: int, column: int, message: str, severity: str, notes: tuple[str, ...]
    ) -> Diagnostic:
        text = self.source.line(line)
        return Diagnostic(self.name, line + self.line_shift, column, message, severity, text, notes)
