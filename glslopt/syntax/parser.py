"""Drives Lark's LALR tables over a token stream."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.syntax.extensions import unknown_extensions
from glslopt.syntax.nodes import CHAIN, KIND_NAMES, Syntax
from glslopt.syntax.tables import load_tables
from glslopt.syntax.terminals import Terminals
from glslopt.syntax.tokens import TokenStream

# A term of an operator chain counts 1. A level of nesting counts 2, since it may gain a
# conversion or a block when it is resolved.
MAX_DEPTH: Final = 20_000

_NO_NODE: Final = -1
_NO_CHILDREN: Final[list[Syntax]] = []
_CLOSERS: Final = (";", ")", "]", ":", "}", "(", "{", "while")


class _Rule:
    __slots__ = ("is_inlined", "kind", "length", "symbol")

    def __init__(self, symbol: int, length: int, name: str, is_inlined: bool) -> None:
        self.symbol = symbol
        self.length = length
        self.kind = KIND_NAMES.index(name) if name else _NO_NODE
        self.is_inlined = is_inlined


class Grammar:
    """The tables, ready to run. `glslopt.syntax.tables` describes them."""

    __slots__ = ("accepting", "leaf_kinds", "rows", "rules", "symbols", "terminals")

    def __init__(self) -> None:
        symbols, spellings, rows, rules, leaves, accepting = load_tables()
        self.symbols = symbols
        self.terminals = Terminals(symbols, spellings)
        self.rows = rows
        self.rules = [_Rule(symbol, length, name, lone) for symbol, length, name, lone in rules]
        self.leaf_kinds = [KIND_NAMES.index(s) if s in leaves else _NO_NODE for s in symbols]
        self.accepting = accepting


class _Frame:
    """One symbol on the stack: its state's row, its first token, and where its nodes start."""

    __slots__ = ("first_node", "row", "token")

    def __init__(self, row: list[int]) -> None:
        self.row = row
        self.token = 0
        self.first_node = 0


_loaded: Final[list[Grammar]] = []


def load_grammar() -> Grammar:
    if not _loaded:
        _loaded.append(Grammar())
    return _loaded[0]


def parse(stream: TokenStream) -> Syntax:
    """The syntax tree of a whole shader. Raises CompileError at the first syntax error."""
    grammar = load_grammar()
    rows, rules, leaf_kinds = grammar.rows, grammar.rules, grammar.leaf_kinds
    row = rows[0]
    frames = [_Frame(row), _Frame(row)]  # reused, so that a shift allocates nothing
    top = position = 0
    nodes: list[Syntax] = []
    for terminal in grammar.terminals.classify(stream):
        action = row[terminal]
        while action < 0:
            rule = rules[~action]
            top -= rule.length - 1
            frame = frames[top]
            if rule.length == 0:
                frame.token, frame.first_node = position, len(nodes)
                frames.append(_Frame(row))
            if rule.kind != _NO_NODE and not (
                rule.is_inlined and len(nodes) - frame.first_node == 1
            ):
                _gather(rule.kind, frame, nodes, stream)
            state = frames[top - 1].row[rule.symbol]
            if state == grammar.accepting:
                return nodes[0]
            row = frame.row = rows[state]
            action = row[terminal]
        if action == 0:
            break
        row = rows[action]
        top += 1
        if top + 1 == len(frames):
            if top > 4 * MAX_DEPTH:
                raise _too_deep(stream, position)
            frames.append(_Frame(row))
        frame = frames[top]
        frame.row = row
        frame.token = position
        frame.first_node = len(nodes)
        if leaf_kinds[terminal] != _NO_NODE:
            nodes.append(Syntax(leaf_kinds[terminal], position, _NO_CHILDREN, 2))
        position += 1
    raise _syntax_error(grammar, [each.row for each in frames[: top + 1]], stream, position)


def _gather(kind: int, frame: _Frame, nodes: list[Syntax], stream: TokenStream) -> None:
    """Replace the frame's nodes by one parent."""
    children = nodes[frame.first_node :]
    depth = 0
    for child in children:
        nodes.pop()
        if child.depth > depth:
            depth = child.depth
    depth += len(children) if kind == CHAIN else 2
    if depth > MAX_DEPTH:
        raise _too_deep(stream, frame.token)
    nodes.append(Syntax(kind, frame.token, children, depth))


def _too_deep(stream: TokenStream, position: int) -> CompileError:
    message = (
        f"this is past the limit of {MAX_DEPTH // 2:,} levels of nesting, "
        f"or {MAX_DEPTH:,} terms in one expression"
    )
    return CompileError([stream.diagnostic(position, message)])


def _syntax_error(
    grammar: Grammar, stack: list[list[int]], stream: TokenStream, position: int
) -> CompileError:
    at_end = position == len(stream.texts)
    found = "the end of the shader" if at_end else f"'{stream.texts[position]}'"
    wanted = _expectation(grammar, stack, at_end)
    message = f"expected {wanted} before {found}" if wanted else f"unexpected {found}"
    if wanted == "';'" and not at_end and _starts_next_line(stream, position):
        position -= 1
        message = f"expected ';' after '{stream.texts[position]}'"
    unknown = unknown_extensions(stream.extensions)
    if unknown:
        message += f" (glslopt does not know the syntax of {' or '.join(unknown)})"
    return CompileError([stream.diagnostic(position - 1 if at_end else position, message)])


def _starts_next_line(stream: TokenStream, position: int) -> bool:
    file, line, _ = stream.locate(position)
    return stream.locate(position - 1)[:2] == (file, line - 1)


def _expectation(grammar: Grammar, stack: list[list[int]], at_end: bool) -> str:
    terminals = grammar.terminals
    spellings = terminals.spellings
    if _accepts(grammar, stack, spellings["return"]):
        return "'}'" if at_end and _accepts(grammar, stack, spellings["}"]) else "a statement"
    if _accepts(grammar, stack, spellings["!"]):
        return "an expression"
    if _accepts(grammar, stack, spellings["struct"]):
        return "a declaration" if _accepts(grammar, stack, terminals.end) else "a type"
    for closer in _CLOSERS:
        if closer == "(" and _accepts(grammar, stack, terminals.name):
            return "a name"
        if _accepts(grammar, stack, spellings[closer]):
            return f"'{closer}'"
    return ""


def _accepts(grammar: Grammar, stack: list[list[int]], terminal: int) -> bool:
    """Could this terminal come next? A row alone cannot tell, as LALR merges lookaheads."""
    stack = stack[:]
    while stack[-1][terminal] < 0:
        rule = grammar.rules[~stack[-1][terminal]]
        del stack[len(stack) - rule.length :]
        state = stack[-1][rule.symbol]
        if state == grammar.accepting:
            return True
        stack.append(grammar.rows[state])
    return stack[-1][terminal] > 0
