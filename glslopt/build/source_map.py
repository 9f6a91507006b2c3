"""Source Map v3: writing one from the pieces of an output, and reading one back."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Final, NamedTuple

from glslopt.build.files import well_formed
from glslopt.syntax.pieces import Piece

_DIGITS: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_RENUMBERED: Final = "x_glslopt_line_directives"


class Place(NamedTuple):
    """All three count from 0. `source` is also the file's number in `#line`."""

    source: int
    line: int
    column: int


Span = tuple[str, Place | None]  # a stretch of output, and where it came from


class SourceMap(NamedTuple):
    sources: list[str]
    contents: list[str | None]
    mappings: str
    has_line_directives: bool

    def to_json(self, file: str) -> str:
        document = {
            "version": 3,
            "file": file,
            "sources": self.sources,
            "sourcesContent": [each and well_formed(each) for each in self.contents],
            "names": [],
            "mappings": self.mappings,
            _RENUMBERED: self.has_line_directives,
        }
        return json.dumps(document) + "\n"

    @staticmethod
    def from_json(text: str) -> SourceMap:
        """Raises ValueError for anything but a plain version 3 map."""
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("version") != 3:
            raise ValueError("its version is not 3")
        sources, mappings = document.get("sources"), document.get("mappings")
        if not isinstance(sources, list) or not isinstance(mappings, str):
            raise ValueError("it lacks `sources` or `mappings`")
        given = document.get("sourcesContent")
        texts = dict(enumerate(given)) if isinstance(given, list) else {}
        contents = [
            texts[n] if isinstance(texts.get(n), str) else None for n in range(len(sources))
        ]
        return SourceMap([*map(str, sources)], contents, mappings, bool(document.get(_RENUMBERED)))

    def lines(self) -> list[list[tuple[int, Place | None]]]:
        """For each output line, its segments' columns and origins. Raises ValueError if damaged."""
        lines: list[list[tuple[int, Place | None]]] = []
        place = Place(0, 0, 0)
        for line in self.mappings.split(";"):
            lines.append([])
            column = 0
            for segment in filter(None, line.split(",")):
                step, *moves = _decoded(segment)
                column += step
                if moves:
                    source, row, offset = moves[:3]
                    place = Place(place.source + source, place.line + row, place.column + offset)
                    if min(place) < 0 or place.source >= len(self.sources):
                        raise ValueError("a mapping points outside its sources")
                lines[-1].append((column, place if moves else None))
        return lines


def spans_of(pieces: list[Piece], main: str) -> tuple[list[Span], list[str]]:
    """The pieces with their places, and the names of the sources, `main` first."""
    if len(pieces) == 1 and pieces[0].stream is None:  # the source itself was the smallest
        lines = pieces[0].text.replace("\n", "\n\0").split("\0")
        return [(text, Place(0, number, 0)) for number, text in enumerate(lines) if text], [main]
    numbers = {main: 0}
    spans: list[Span] = []
    for piece in pieces:
        found = piece.locate()
        place = None
        if found is not None:
            place = Place(numbers.setdefault(found[0], len(numbers)), found[1] - 1, found[2] - 1)
        spans.append((piece.text, place))
    return spans, list(numbers)


def encode_mappings(spans: list[Span]) -> str:
    r"""
    >>> encode_mappings([("#version 330\n", None), ("a;", Place(0, 16, 2)), ("}", None)])
    ';AAgBE,E'
    """
    lines: list[list[str]] = [[]]
    previous = Place(0, 0, 0)
    column = previous_column = 0
    for text, place in spans:
        for index, row in enumerate(text.split("\n")):
            if index:
                lines.append([])
                column = previous_column = 0
            # A segment with no source ends the one before it.
            if row.strip() and (place is not None or lines[-1]):
                numbers = [column - previous_column]
                if place is not None:
                    numbers += [now - then for now, then in zip(place, previous, strict=True)]
                    previous = place
                lines[-1].append("".join(map(_encoded, numbers)))
                previous_column = column
            column += len(row)
    return ";".join(map(",".join, lines))


def _encoded(number: int) -> str:
    bits = abs(number) << 1 | (number < 0)
    text = ""
    while bits >= 32:
        text += _DIGITS[bits & 31 | 32]
        bits >>= 5
    return text + _DIGITS[bits]


def _decoded(segment: str) -> Iterator[int]:
    bits = shift = 0
    for character in segment:
        digit = _DIGITS.find(character)
        if digit < 0 or shift > 30:
            raise ValueError("its mappings are damaged")
        bits |= (digit & 31) << shift
        shift += 5
        if digit < 32:
            yield -(bits >> 1) if bits & 1 else bits >> 1
            bits = shift = 0
