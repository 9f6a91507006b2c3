"""Tokens back into text."""

from __future__ import annotations

from typing import Final

# Two characters that would read as one token, or open a comment, if nothing parted them.
_CLINGING: Final = frozenset(
    "++ -- && || ^^ << >> ## // /* += -= *= /= %= <= >= == != &= |= ^=".split(" ")  # noqa: SIM905
)


def _is_wordlike(character: str) -> bool:
    return character.isalnum() or character == "_"


def needs_space(left: str, right: str) -> bool:
    """Would the two tokens read differently with nothing between them?"""
    first = right[0]
    if left[0].isdigit() or (left[0] == "." and len(left) > 1):
        return _is_wordlike(first) or first == "." or (left[-1] in "eE" and first in "+-")
    if _is_wordlike(first):
        return _is_wordlike(left[-1]) or (left == "." and first.isdigit())
    return left[-1] + first in _CLINGING


def join_tightly(tokens: list[str]) -> str:
    """
    >>> join_tightly(["int", "a", "=", "b", "-", "-", "1", ";"])
    'int a=b- -1;'
    """
    pieces: list[str] = []
    previous = ""
    for token in tokens:
        if previous and needs_space(previous, token):
            pieces.append(" ")
        pieces.append(token)
        previous = token
    return "".join(pieces)


def spell_if(test: str) -> str:
    """The shortest directive that opens a conditional on this test."""
    keyword, _, name = test.partition(" ")
    if name.isidentifier() and keyword in ("defined", "!defined"):
        return ("#ifdef " if keyword == "defined" else "#ifndef ") + name
    return "#if " + test


def directive_line(text: str, minify: bool) -> str:
    is_tightened = minify and text.startswith("#extension")
    return (text.replace(" :", ":").replace(": ", ":") if is_tightened else text) + "\n"
