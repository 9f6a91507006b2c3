"""The final output, in pieces that each know where in the source they came from."""

from __future__ import annotations

from glslopt.syntax.printed import Printed
from glslopt.syntax.tokens import TokenStream


class Piece:
    __slots__ = ("position", "stream", "text")

    def __init__(self, text: str, stream: TokenStream | None = None, position: int = -1) -> None:
        self.text = text
        self.stream = stream
        self.position = position

    def locate(self) -> tuple[str, int, int] | None:
        """The file, line and column, or None for text that glslopt made up."""
        stream = self.stream
        return None if stream is None or self.position < 0 else stream.locate(self.position)


def pieces_of(printed: Printed, stream: TokenStream) -> list[Piece]:
    texts = printed.pieces
    return [Piece(texts[n], stream, printed.positions[n]) for n in range(len(texts)) if texts[n]]


def text_of(pieces: list[Piece]) -> str:
    return "".join([piece.text for piece in pieces])
