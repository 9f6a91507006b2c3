"""`#line` directives that make a driver report the source's lines."""

from __future__ import annotations

import json
import re

from glslopt.build.source_map import Span


def with_line_directives(spans: list[Span], sources: list[str]) -> list[Span]:
    """Each file's number is its index in `sources`. A comment at the end lists the files."""
    first = 0 if _numbers_its_own_line("".join([text for text, _ in spans])) else 1
    result: list[Span] = []
    counted: tuple[int, int] | None = None  # the source and line that the driver takes this for
    is_line_start = True
    for text, place in spans:
        is_directive = text.lstrip().startswith("#")
        if place is not None and not is_directive and place[:2] != counted:
            if not is_line_start:
                result.append(("\n", None))
                counted = counted and (counted[0], counted[1] + 1)
            if place[:2] != counted:
                result.append((f"#line {place.line + first} {place.source}\n", None))
                counted = place.source, place.line
        result.append((text, place))
        is_line_start = text.endswith("\n")
        # A driver ignores the `#line`s of an arm that it skips, so the count starts afresh.
        counted = None if is_directive else counted and (counted[0], counted[1] + text.count("\n"))
    if len(sources) > 1:
        # Quoted, so that no name can end the comment.
        legend = [f"// source {n}: {json.dumps(name)}\n" for n, name in enumerate(sources)]
        result.append(("\n" * (not is_line_start) + "".join(legend), None))
    return result


def _numbers_its_own_line(code: str) -> bool:
    """Before 3.30, desktop GLSL gives the number to the directive, and not to the next line."""
    version = re.search(r"^[ \t]*#[ \t]*version[ \t]+(\d+)", code, re.MULTILINE)
    if version is None:
        return not re.search(r"\b(lowp|mediump|highp)\b", code)
    return 100 < int(version[1]) < 300
