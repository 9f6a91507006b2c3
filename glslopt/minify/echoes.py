"""Finds the locals that stand in the same surroundings. With one name, that text repeats."""

from __future__ import annotations

import re
from typing import Final

from glslopt.syntax.expression_printer import UNUSED, ExpressionPrinter
from glslopt.tree.dialect import Dialect
from glslopt.tree.expressions import Expr, Reference, Verbatim
from glslopt.tree.statements import Block
from glslopt.tree.symbols import LOCAL, Variable

# Characters before and after a name, and the worth of their being as they were before.
# A name in the middle of a repeat would cut it in two; one at its end only shortens it.
_WINDOWS: Final = [(4, 4, 2), (8, 0, 1), (0, 8, 1)]
_FIRST_MARK: Final = 0x100
_MARK: Final = re.compile(r"[^\x00-\xff]")


class _Sketch(ExpressionPrinter):
    """Roughly the minified text, with a character of its own for each local."""

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect, True)
        self.marks: dict[Variable, str] = {}
        self.pieces = [";" * 8]

    def text(self, node: Expr, level: int) -> str:
        if isinstance(node, Reference) and node.variable.storage == LOCAL:
            return self.marks.setdefault(node.variable, chr(_FIRST_MARK + len(self.marks)))
        # A string may hold any character.
        return "?" if isinstance(node, Verbatim) else super().text(node, level)

    def add(self, block: Block) -> None:
        for statement in block.statements:
            for expression in statement.expressions:
                text = self.text(expression, UNUSED)
                self.pieces.append(f"({text})" if statement.blocks else text + ";")
            for inner in statement.blocks:
                self.add(inner)


def echoes_in(body: Block, dialect: Dialect) -> list[tuple[Variable, Variable]]:
    """Pairs of locals, the worthiest first."""
    sketch = _Sketch(dialect)
    sketch.add(body)
    variables, text = list(sketch.marks), "".join(sketch.pieces)
    nameless = _MARK.sub("@", text)
    latest: dict[str, int] = {}
    worths: dict[tuple[int, int], int] = {}
    at = nameless.find("@")
    while at >= 0:
        number = ord(text[at]) - _FIRST_MARK
        for before, after, worth in _WINDOWS:
            window = f"{nameless[at - before : at]} {nameless[at + 1 : at + 1 + after]}"
            other = latest.get(window, number)
            latest[window] = number
            if other != number:
                pair = min(other, number), max(other, number)
                worths[pair] = worths.get(pair, 0) + worth
        at = nameless.find("@", at + 1)
    pairs = sorted(worths, key=lambda each: -worths[each])
    return [(variables[first], variables[second]) for first, second in pairs]
