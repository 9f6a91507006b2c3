"""Prints tokens without understanding them: for `-E`, and for shaders that pass through."""

from __future__ import annotations

from glslopt.options import Options
from glslopt.syntax.preprocessor.pruning import Entry, is_directive
from glslopt.syntax.printed import Printed
from glslopt.syntax.spacing import directive_line, join_tightly, needs_space
from glslopt.syntax.tokens import TokenStream


def print_entries(stream: TokenStream, entries: list[Entry], options: Options) -> Printed:
    """Minified, a piece is a statement. Otherwise it is a line of the source, spaced as it was."""
    printed = Printed()
    licences = stream.licences if options.keeps_licences else []
    if entries and entries[0][0].startswith("#version"):
        printed.add(entries[0][0] + "\n", -1)
        entries = entries[1:]
    for licence in licences:
        printed.add(licence + "\n", -1)
    run: list[Entry] = []
    for entry in [*entries, ("", -1)]:
        text = entry[0]
        if text and not is_directive(text):
            run.append(entry)
            continue
        if options.minify:
            _add_statements(printed, run, "\n" if text else "")
        else:
            _add_lines(printed, run, stream)
        run = []
        if text:
            printed.add(directive_line(text, options.minify), -1)
    return printed


def _add_statements(printed: Printed, run: list[Entry], ending: str) -> None:
    start = 0
    for index in range(len(run)):
        is_last = index + 1 == len(run)
        if is_last or run[index][0] in (";", "{", "}"):
            piece = join_tightly([text for text, _ in run[start : index + 1]])
            printed.add(piece + ending if is_last else piece, run[start][1])
            start = index + 1


def _add_lines(printed: Printed, run: list[Entry], stream: TokenStream) -> None:
    words: list[str] = []
    first = -1
    last_file, last_line, last_column = "", 0, 0
    for text, position in run:
        file, line, column = stream.locate(position)
        if (file, line) != (last_file, last_line):
            if words:
                printed.add("".join(words) + "\n", first)
            words = [" " * (column - 1)]
            first = position
        elif needs_space(words[-1], text) or _looks_apart(words[-1], text, column - last_column):
            words.append(" ")
        words.append(text)
        last_file, last_line, last_column = file, line, column
    if words:
        printed.add("".join(words) + "\n", first)


def _looks_apart(left: str, right: str, distance: int) -> bool:
    """Within and after a macro's tokens the distance says nothing, so custom decides."""
    if distance == len(left) or left in ("(", "[", ".") or right in (")", "]", ",", ";", "."):
        return False
    return distance > 0 or right not in ("(", "[") or not left.isidentifier()
