"""Edits the tokens of a translation, for changes that must come before resolving."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from glslopt.syntax.source import tokenize
from glslopt.syntax.tokens import Origin, TokenStream
from glslopt.translation import Translation


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def splice(translation: Translation, splices: list[Splice]) -> None:
    """Replace stretches that do not overlap, and parse again. Tokens keep their source places."""
    if not splices:
        return
    old = translation.stream
    new = TokenStream(old.source)
    new.version, new.profile, new.assumes_es = old.version, old.profile, old.assumes_es
    new.extensions, new.directives = old.extensions, old.directives
    new.licences, new.open_macros = old.licences, old.open_macros
    done = 0
    for start, end, text in sorted(splices, key=lambda each: each[:2]):
        _copy_tokens(old, done, start, new)
        for token in tokenize(text):
            new.mark(_origin_at(old, min(start, len(old.texts) - 1)))
            new.texts.append(token)
        done = end
    _copy_tokens(old, done, len(old.texts), new)
    translation.stream, translation.syntax, translation.shader = new, None, None
    translation.parse()


def _origin_at(stream: TokenStream, position: int) -> Origin:
    index = bisect_right(stream.origin_starts, position) - 1
    origin = stream.origins[index]
    skipped = 0 if origin.is_expansion else position - stream.origin_starts[index]
    return Origin(origin.numbering, origin.part, origin.token + skipped, origin.is_expansion)


def _copy_tokens(old: TokenStream, start: int, end: int, new: TokenStream) -> None:
    starts = old.origin_starts
    while start < end:
        following = bisect_right(starts, start)
        stop = min(end, starts[following]) if following < len(starts) else end
        new.mark(_origin_at(old, start))
        new.texts += old.texts[start:stop]
        start = stop


def end_of_item(texts: list[str], start: int) -> int:
    """The position of the comma, semicolon or closing bracket that ends what starts here."""
    depth = 0
    for position in range(start, len(texts)):
        text = texts[position]
        depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
        if depth < 0 or (depth == 0 and text in (",", ";")):
            return position
    return len(texts)
