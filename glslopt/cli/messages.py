"""Diagnostics and statistics, for people or as JSON. All of it goes to standard error."""

from __future__ import annotations

import os
import sys
from typing import TextIO

from glslopt.diagnostics import Diagnostic

_COLOURS = {"error": "1;31", "warning": "1;35", "remark": "1;34", "note": "1;36"}
_EXCERPT_WIDTH = 120


def report(diagnostics: list[Diagnostic], stats: dict[str, tuple[int, int]], form: str) -> None:
    if form == "json":
        import json

        document: dict[str, object] = {"diagnostics": [each._asdict() for each in diagnostics]}
        if stats:
            document["stats"] = {name: {"before": a, "after": b} for name, (a, b) in stats.items()}
        print(json.dumps(document), file=sys.stderr)
        return
    for diagnostic in diagnostics:
        print(describe(diagnostic, wants_colour(sys.stderr)), file=sys.stderr)
    if stats:
        width = max(len(name) for name in stats)
        print(f"{'':{width}} {'before':>9} {'after':>9}", file=sys.stderr)
        for name, (before, after) in stats.items():
            print(f"{name:{width}} {before:9} {after:9}", file=sys.stderr)


def report_failure(message: str) -> None:
    label = _paint("error:", _COLOURS["error"], wants_colour(sys.stderr))
    print(f"glslopt: {label} {printable(message)}", file=sys.stderr)


def describe(diagnostic: Diagnostic, has_colour: bool) -> str:
    """The message, then the source line with a caret, then the notes."""
    place = printable(f"{diagnostic.file}:{diagnostic.line}:{diagnostic.column}:")
    label = _paint(diagnostic.severity + ":", _COLOURS[diagnostic.severity], has_colour)
    lines = [f"{_paint(place, '1', has_colour)} {label} {printable(diagnostic.message)}"]
    if diagnostic.source_line.strip() and diagnostic.severity != "remark":
        before, after = _excerpt(diagnostic.source_line, diagnostic.column)
        lines.append(f"    {before}{after}")
        lines.append(f"    {_blank(before)}{_paint('^', '1;32', has_colour)}")
    for note in diagnostic.notes:
        lines.append(f"  {_paint('note:', _COLOURS['note'], has_colour)} {printable(note)}")
    return "\n".join(lines)


def _excerpt(line: str, column: int) -> tuple[str, str]:
    """The text on each side of the caret. A minified shader is one very long line."""
    before, after = line[: column - 1], line[column - 1 :]
    half = _EXCERPT_WIDTH // 2
    if len(line) > _EXCERPT_WIDTH:
        before = "..." + before[-half:] if len(before) > half else before
        after = after[:half] + "..." if len(after) > half else after
    return printable(before), printable(after)


def _blank(text: str) -> str:
    """Space as wide as the text. Tabs stay, since only the terminal knows their width."""
    from unicodedata import combining, east_asian_width

    return "".join(
        c if c == "\t" else "" if combining(c) else "  " if east_asian_width(c) in "WF" else " "
        for c in text
    )


def printable(text: str) -> str:
    """A shader's control characters must not drive the terminal."""
    return "".join(c if c.isprintable() or c == "\t" else "?" for c in text)


def _paint(text: str, code: str, has_colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if has_colour else text


def wants_colour(stream: TextIO) -> bool:
    is_refused = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    return stream.isatty() and not is_refused
