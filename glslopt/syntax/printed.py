"""The printer's output, in pieces that can be compared, guarded and mapped to the source."""

from __future__ import annotations


class Printed:
    """Each piece is about one statement: a whole line in readable output.

    Joined as they are, the pieces are the shader. A directive is a piece of its own, starts
    with `#` and ends with a newline. `positions[n]` is where `pieces[n]` came from, or -1.
    """

    __slots__ = ("pieces", "positions")

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.positions: list[int] = []

    def add(self, piece: str, position: int) -> None:
        self.pieces.append(piece)
        self.positions.append(position)

    def text(self) -> str:
        return "".join(self.pieces)
