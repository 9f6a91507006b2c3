"""Cuts a multi-stage file into one source for each stage, and joins stages into one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Final

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.syntax.pieces import Piece, text_of
from glslopt.syntax.source import Source
from glslopt.tree.dialect import STAGES

SECTION_NAMES: Final = {
    "vert": "vertex", "tesc": "tess_control", "tese": "tess_eval", "geom": "geometry",
    "frag": "fragment", "comp": "compute",
}  # fmt: skip


def joined_pieces(stages: Mapping[str, list[Piece]]) -> list[Piece]:
    """The stages as the sections of one file."""
    joined: list[Piece] = []
    for stage, pieces in stages.items():
        joined += [Piece(f"#pragma MSP stage({SECTION_NAMES[stage]})\n"), *pieces]
        joined += [] if joined[-1].text.endswith("\n") else [Piece("\n")]
    return joined


def join_sections(code: Mapping[str, str]) -> str:
    return text_of(joined_pieces({stage: [Piece(text)] for stage, text in code.items()}))


def split_sections(source: Source) -> dict[str, str]:
    """In the pipeline's order, or empty for a plain file. Every line keeps its number."""
    raw, parts = source.raw[1:-2], source.parts
    line_starts = [0, 0, *accumulate(len(line) + 1 for line in raw.split("\n"))]
    sections: list[tuple[str, int, int]] = []  # each with the start and the end of its heading
    depth = 0
    for part in range(1, len(parts), 3):
        depth += (parts[part] in ("if", "ifdef", "ifndef")) - (parts[part] == "endif")
        if parts[part] == "pragma" and source.tokens(part + 1)[:2] == ["MSP", "stage"]:
            stage = _stage_at(source, part, depth)
            places = (source.place(part, -1), source.place(part + 2, -1))
            start, end = (line_starts[line] + column - 1 for line, column in places)
            sections.append((stage, start, end))
    if not sections:
        return {}
    shared = raw[: sections[0][1]]
    ends = [start for _, start, _ in sections[1:]] + [len(raw)]
    sources: dict[str, str] = {}
    for stage in STAGES:
        spans = [(x[2], end) for x, end in zip(sections, ends, strict=True) if x[0] == stage]
        text, done = [shared], len(shared)
        for start, end in spans:
            text += ["\n" * raw.count("\n", done, start), raw[start:end]]
            done = end
        if spans:
            sources[stage] = "".join(text)
    return sources


def _stage_at(source: Source, part: int, depth: int) -> str:
    match = re.fullmatch(r"MSP stage \( (\w+) \)", " ".join(source.tokens(part + 1)))
    stages = [stage for stage, name in SECTION_NAMES.items() if match and name == match[1]]
    if stages and depth <= 0:
        return stages[0]
    message = f"expected a stage: {', '.join(SECTION_NAMES.values())}"
    if stages:
        message = "a stage cannot start inside a conditional"
    line, column = source.place(part, -1)
    raise CompileError([Diagnostic(source.name, line, column, message, "error", source.line(line))])
