"""Moves a local's declaration up to one of the same type, so that they share the type's name."""

from __future__ import annotations

from typing import Final

from glslopt.tree.effects import JUMPS, MUST_RUN
from glslopt.tree.expressions import Expr
from glslopt.tree.statements import Declare, Stmt
from glslopt.tree.symbols import Variable
from glslopt.tree.visitors import Rewriter

LOOK_BACK: Final = 12  # statements


def shares_declaration(first: Variable, second: Variable) -> bool:
    if first.qualifiers is not None or second.qualifiers is not None:
        return False
    return first.type.innermost is second.type.innermost and first.precision == second.precision


class DeclarationGrouper(Rewriter):
    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Declare):
            output.insert(_place_for(node, output), node)
        else:
            output.append(self.parts(node) if node.blocks else node)


def _place_for(node: Declare, preceding: list[Stmt]) -> int:
    end = len(preceding)
    for index in range(end, max(0, end - LOOK_BACK), -1):
        earlier = preceding[index - 1]
        if isinstance(earlier, Declare) and shares_declaration(earlier.variable, node.variable):
            return index
        if not _can_pass(node, earlier):
            break
    return end


def _can_pass(node: Declare, earlier: Stmt) -> bool:
    if earlier.writes & node.reads or node.writes & (earlier.reads | earlier.writes):
        return False
    # Only behind `if (i >= n) return;` is a[i] safe to read.
    is_guard = bool(earlier.effects & (JUMPS | MUST_RUN))
    return all(each.is_pure and not is_guard for each in node.expressions)
