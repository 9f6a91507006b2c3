"""Finds the places in a driver's log, and traces them to the source."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Final

from glslopt.build.source_map import Place, SourceMap
from glslopt.diagnostics import Diagnostic

_NUMBER: Final = r"\d{1,9}"
_FORMS: Final = (
    # glslang, ANGLE, AMD, Apple and Adreno: ERROR: 0:12: text
    rf"(?P<severity>error|warning): (?P<source>.+?):(?P<line>{_NUMBER}):"
    rf"(?:(?P<column>{_NUMBER}):)? *(?P<text>.*)",
    # Mesa: 0:12(5): error: text. Mali: 0:12: L0002: text
    rf"(?P<source>{_NUMBER}):(?P<line>{_NUMBER})(?:\((?P<column>{_NUMBER})\))?: *"
    r"(?:(?:preprocessor )?(?P<severity>error|warning): *)?(?P<text>.*)",
    # NVIDIA: 0(12) : error C1008: text
    rf"(?P<source>{_NUMBER})\((?P<line>{_NUMBER})\) *: *(?P<severity>error|warning) *(?P<text>.*)",
)


def trace_log(log: str, map: SourceMap, folder: str, offset: int) -> Iterator[Diagnostic | str]:
    """Each line of the log, as a Diagnostic if it names a place that the map knows.

    `folder` holds the map. `offset` counts the lines that the engine put before the shader.
    """
    lines = map.lines()
    by_line: dict[int, list[Place]] = {}
    for place in [place for segments in lines for _, place in segments if place is not None]:
        by_line.setdefault(place.line, []).append(place)
    for entry in log.splitlines():
        matches = [re.match(form, entry.strip(), re.IGNORECASE) for form in _FORMS]
        fields = next((match.groupdict() for match in matches if match), None)
        if fields is None:
            yield entry
            continue
        if map.has_line_directives:
            places = _as_numbered(fields["source"], int(fields["line"]) - 1, by_line, map)
        else:
            number = int(fields["line"]) - offset
            segments = lines[number - 1] if 0 < number <= len(lines) else []
            places = _within(segments, int(fields.get("column") or 0))
        yield _diagnostic(places, fields, map, folder) if places else entry


def _as_numbered(
    source: str, line: int, by_line: dict[int, list[Place]], map: SourceMap
) -> list[Place]:
    number = int(source) if re.fullmatch(_NUMBER, source) else 0  # glslang names source 0
    if number >= len(map.sources) or line < 0:
        return []
    # Mesa says source 0 for any error that it finds after parsing.
    places = [each for each in by_line.get(line, []) if number in (0, each.source)]
    return sorted(places) or [Place(number, line, 0)]


def _within(segments: list[tuple[int, Place | None]], column: int) -> list[Place]:
    """The places that a message may mean. Column 0 is an unknown one."""
    known = [(start, place) for start, place in segments if place is not None]
    if column:
        known = [each for each in known if each[0] < column][-1:] or known[:1]
    return [place for _, place in known]


def _diagnostic(
    places: list[Place], fields: dict[str, str], map: SourceMap, folder: str
) -> Diagnostic:
    place = places[0]
    rows = re.split(r"\r\n?|\n", map.contents[place.source] or "")
    text = rows[place.line] if place.line < len(rows) else ""
    notes: tuple[str, ...] = ()
    count = len({each[:2] for each in places})
    if count > 1 and map.has_line_directives:
        others = dict.fromkeys(_path(x, map, folder) for x in places if x.source != place.source)
        notes = (f"some drivers lose the file's number, so it may be in {' or '.join(others)}",)
    elif count > 1:
        notes = (
            f"the driver gave no column, and this is the first of {count} source lines "
            "on that line of the output; --line-directives tells them apart",
        )
    return Diagnostic(
        _path(place, map, folder),
        place.line + 1,
        max(place.column, len(text) - len(text.lstrip())) + 1,
        fields["text"],
        (fields["severity"] or "error").lower(),
        text,
        notes,
    )


def _path(place: Place, map: SourceMap, folder: str) -> str:
    return os.path.normpath(os.path.join(folder, map.sources[place.source]))
