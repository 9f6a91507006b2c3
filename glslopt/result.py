"""What the library gives back."""

from __future__ import annotations

from glslopt.diagnostics import Diagnostic
from glslopt.syntax.pieces import Piece, text_of


class Result:
    """An optimized shader."""

    def __init__(self, pieces: list[Piece], diagnostics: list[Diagnostic]) -> None:
        self.code = text_of(pieces)
        self.pieces = pieces  # `code` again, in stretches that know their place in the source
        self.diagnostics = diagnostics  # warnings
        self.remarks: list[Diagnostic] = []  # with `explain`: what each pass did, by source line
        self.stats: dict[str, tuple[int, int]] = {}  # with `stats`: each count before and after
        self.included: list[str] = []  # every file that #include read

    def __repr__(self) -> str:
        return f"Result(code={self.code!r}, diagnostics={self.diagnostics!r})"
