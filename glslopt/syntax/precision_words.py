"""Takes the precision statements and qualifiers out of code, as desktop GLSL would have it."""

from __future__ import annotations

import re
from typing import Final

from glslopt.syntax.pieces import Piece
from glslopt.tree.types import PRECISION_WORDS

QUALIFIERS: Final = [each for each in PRECISION_WORDS if each]
_STATEMENT_TOKENS: Final = 4
_SPELLED: Final = rf"\bprecision \w+ \w+;|\b(?:{'|'.join(QUALIFIERS)})\b ?"


def tokens_without_precision(tokens: list[str]) -> list[str]:
    """
    >>> tokens_without_precision("precision lowp int ; highp float x ;".split())
    ['float', 'x', ';']
    """
    kept: list[str] = []
    skipped = 0
    for token in tokens:
        if token == "precision":
            skipped = _STATEMENT_TOKENS
        if skipped:
            skipped -= 1
        elif token not in QUALIFIERS:
            kept.append(token)
    return kept


def without_precision(piece: Piece) -> Piece:
    """For minified code that holds no string."""
    if piece.text.startswith(("#", "//", "/*")):
        return piece
    return Piece(re.sub(_SPELLED, "", piece.text), piece.stream, piece.position)
