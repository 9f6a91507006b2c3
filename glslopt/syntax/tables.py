"""LALR tables for grammar/glsl.lark: built by Lark once, then read back with `marshal`.

This module imports nothing else of glslopt, so that a build script can run it on its own.
"""

from __future__ import annotations

import marshal
import os
import zlib
from typing import Any, Final

START_RULE: Final = "unit"
END: Final = "$END"
_FORMAT: Final = 2  # raise it when the layout below changes

# symbols:   terminal names, then rule names; a symbol's number is its place here
# spellings: the terminal of each fixed token
# rows:      by state and symbol: 0 is an error, n > 0 goes to state n, n < 0 reduces rule ~n
# rules:     (symbol, length, node name or "" to splice, whether a lone child replaces the node)
# leaves:    the terminals that become nodes
# accepting: the state that ends the parse; state 0 starts it
RawTables = tuple[
    list[str], dict[str, int], list[list[int]], list[tuple[int, int, str, bool]], list[str], int
]


def read_grammar() -> bytes:
    """The grammar: inside the package in a wheel, beside it in a checkout."""
    package = os.path.dirname(_own_directory())
    path = os.path.join(package, "grammar", "glsl.lark")
    if not os.path.exists(path):
        path = os.path.join(os.path.dirname(package), "grammar", "glsl.lark")
    with open(path, "rb") as file:
        return file.read()


def load_tables() -> RawTables:
    """The prebuilt tables, else the user's cached ones, else new ones, which are then cached."""
    grammar = read_grammar()
    cache = os.path.join(
        os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "glslopt"
    )
    for directory in (_own_directory(), cache):
        found = _read(os.path.join(directory, _file_name(grammar)))
        if found is not None:
            return found
    import contextlib

    tables = _build(grammar)
    with contextlib.suppress(OSError):  # a read-only home only costs time
        _write(tables, cache, _file_name(grammar))
    return tables


def write_tables(directory: str) -> str:
    """Prebuild the tables into `directory`, the installed `glslopt/syntax`. Returns the path."""
    grammar = read_grammar()
    return _write(_build(grammar), directory, _file_name(grammar))


def compile_grammar(grammar: bytes) -> Any:
    """Stock Lark's parser for the grammar."""
    import lark

    return lark.Lark(
        grammar.decode(), parser="lalr", lexer="basic", start=START_RULE, maybe_placeholders=False
    )


def _own_directory() -> str:
    return os.path.dirname(os.path.abspath(__file__))


def _file_name(grammar: bytes) -> str:
    return f"glsl-{_FORMAT}-{zlib.crc32(grammar):08x}.tables"


def _read(path: str) -> RawTables | None:
    try:
        with open(path, "rb") as file:
            symbols, spellings, rows, rules, leaves, accepting = marshal.loads(file.read())
    except (OSError, EOFError, ValueError, TypeError):
        return None
    return symbols, spellings, rows, rules, leaves, accepting


def _write(tables: RawTables, directory: str, name: str) -> str:
    import threading

    os.makedirs(directory, exist_ok=True)
    path = os.path.join(directory, name)
    partial = f"{path}.{os.getpid()}.{threading.get_ident()}"
    with open(partial, "wb") as file:
        file.write(marshal.dumps(tables))
    os.replace(partial, path)
    return path


def _build(grammar: bytes) -> RawTables:
    parser = compile_grammar(grammar)
    table = parser.parser.parser.parser.parse_table
    used = [symbol for rule in parser.rules for symbol in rule.expansion if symbol.is_term]
    terminals = sorted({str(symbol.name) for symbol in used} | {END})
    symbols = terminals + sorted({str(rule.origin.name) for rule in parser.rules})
    numbers = {name: number for number, name in enumerate(symbols)}
    rule_numbers = {rule: number for number, rule in enumerate(parser.rules)}

    # Lark's state numbers vary from run to run; numbering them as reached makes builds repeatable.
    order = [table.start_states[START_RULE]]
    states = {order[0]: 0}
    rows: list[list[int]] = []
    while len(rows) < len(order):
        row = [0] * len(symbols)
        actions = table.states[order[len(rows)]]
        for name in sorted(actions):
            target = actions[name][1]
            if not isinstance(target, int):
                row[numbers[name]] = ~rule_numbers[target]
                continue
            if target not in states:
                states[target] = len(order)
                order.append(target)
            row[numbers[name]] = states[target]
        rows.append(row)

    rules = [_describe_rule(rule, numbers) for rule in parser.rules]
    leaves = sorted({str(symbol.name) for symbol in used if not symbol.filter_out})
    spellings = _spellings(grammar.decode(), parser, numbers)
    return symbols, spellings, rows, rules, leaves, states[table.end_states[START_RULE]]


def _describe_rule(rule: Any, numbers: dict[str, int]) -> tuple[int, int, str, bool]:
    origin = str(rule.origin.name)
    is_inlined = bool(rule.options.expand1 and not rule.alias)
    is_spliced = origin.startswith("_") or (is_inlined and len(rule.expansion) == 1)
    name = "" if is_spliced else str(rule.alias or origin)
    return numbers[origin], len(rule.expansion), name, is_inlined


def _spellings(grammar: str, parser: Any, numbers: dict[str, int]) -> dict[str, int]:
    import re

    return {
        text: numbers[terminal.name]
        for text in sorted(set(re.findall(r'"([^"\s]+)"', grammar)))
        for terminal in parser.terminals
        if re.fullmatch(terminal.pattern.to_regexp(), text)
    }
