"""The preprocessor's output: the tokens of one configuration of a shader."""

from __future__ import annotations

from bisect import bisect_right

from glslopt.diagnostics import Diagnostic
from glslopt.syntax.source import Numbering, Source


class Origin:
    """Where a stretch of tokens came from. A macro's tokens all come from the macro's name."""

    __slots__ = ("is_expansion", "numbering", "part", "token")

    def __init__(self, numbering: Numbering, part: int, token: int, is_expansion: bool) -> None:
        self.numbering = numbering
        self.part = part
        self.token = token
        self.is_expansion = is_expansion


class TokenStream:
    """A position is an index into `texts`."""

    def __init__(self, source: Source) -> None:
        self.source = source  # the main file
        self.texts: list[str] = []
        self.version = 0
        self.profile = ""  # "es", "core", "compatibility" or empty
        self.assumes_es = False  # no `#version`, and this configuration defines GL_ES
        self.extensions: set[str] = set()  # those that some `#extension` does not disable
        # `#version`, `#extension` and `#pragma` lines, each with the position that follows it.
        self.directives: list[tuple[int, str]] = []
        self.licences: list[str] = []
        self.open_macros: set[str] = set()  # left in `texts` for the driver to expand
        self.origin_starts: list[int] = []  # the position at which each of `origins` begins
        self.origins: list[Origin] = []

    def mark(self, origin: Origin) -> None:
        """Say where the tokens that are appended next come from."""
        self.origin_starts.append(len(self.texts))
        self.origins.append(origin)

    def locate(self, position: int) -> tuple[str, int, int]:
        """The file, line and column of a token, whatever `#line` says. They count from 1."""
        numbering, line, column = self._place(position)
        return numbering.source.name, line, column

    def diagnostic(
        self, position: int, message: str, severity: str = "error", notes: tuple[str, ...] = ()
    ) -> Diagnostic:
        """Position -1 is the start of the file, and `len(texts)` is just past the last token."""
        numbering, line, column = self._place(position)
        if 0 <= position < len(self.texts):
            origin = self.origins[bisect_right(self.origin_starts, position) - 1]
            if origin.is_expansion:
                macro = numbering.source.tokens(origin.part)[origin.token]
                notes = (*notes, f"in the expansion of macro '{macro}'")
        return numbering.diagnostic(line, column, message, severity, notes)

    def _place(self, position: int) -> tuple[Numbering, int, int]:
        if position < 0 or not self.texts:
            return Numbering(self.source, self.source.name, 0, 0), 1, 1
        last = min(position, len(self.texts) - 1)
        index = bisect_right(self.origin_starts, last) - 1
        origin = self.origins[index]
        token = origin.token
        if not origin.is_expansion:
            token += last - self.origin_starts[index]
        source = origin.numbering.source
        line, column = source.place(origin.part, token)
        if position > last:
            column += len(source.tokens(origin.part)[token])
        return origin.numbering, line, column
