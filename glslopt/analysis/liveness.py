"""Which variables hold a value that may still be read."""

from __future__ import annotations

from typing import Final

from glslopt.tree.effects import BREAKS, CONTINUES, JUMPS, MEMORY, RETURNS
from glslopt.tree.expressions import Expr, Reference, Swizzle
from glslopt.tree.statements import Block, Declare, If, Loop, Stmt, Switch, plain_assignment

EVERYTHING: Final = -1


def overwritten_by_store(target: Expr) -> int:
    """The bits whose old value a store to `target` is sure to replace."""
    base = target.operands[0] if isinstance(target, Swizzle) else target
    return target.reads if isinstance(base, Reference) and base.variable.is_tracked else 0


def exposed(statement: Stmt) -> int:
    """The bits that it may read before writing them. Also fills in `statement.kills`."""
    if statement.exposed != -1:
        return statement.exposed
    reads = statement.reads
    if statement.blocks:
        reads = statement.expressions[0].reads
        kills = EVERYTHING
        for block in statement.blocks:
            reads |= block_exposed(block)
            kills &= block_kills(block)
        if isinstance(statement, If):
            statement.kills = kills
    elif not statement.falls_through:
        statement.kills = EVERYTHING
    elif isinstance(statement, Declare):
        statement.kills = statement.writes & ~MEMORY
    else:
        assignment = plain_assignment(statement)
        if assignment is not None:
            statement.kills = overwritten_by_store(assignment.operands[0])
    statement.exposed = reads
    return reads


def block_exposed(block: Block) -> int:
    live = 0
    for statement in reversed(block.statements):
        live = exposed(statement) | live & ~statement.kills
    return live


def block_kills(block: Block) -> int:
    kills = 0
    for statement in block.statements:
        exposed(statement)
        kills |= statement.kills
    return kills


class Liveness:
    """The bits that are live where each kind of jump lands."""

    __slots__ = ("at_break", "at_continue", "at_return")

    def __init__(self, at_return: int, at_break: int = 0, at_continue: int = 0) -> None:
        self.at_return = at_return
        self.at_break = at_break
        self.at_continue = at_continue

    def at_jumps(self, effects: int) -> int:
        live = self.at_return if effects & RETURNS else 0
        if effects & BREAKS:
            live |= self.at_break
        if effects & CONTINUES:
            live |= self.at_continue
        return live

    def before(self, statement: Stmt, after: int) -> int:
        reads = exposed(statement)
        live = after & ~statement.kills if statement.kills else after
        if statement.effects & JUMPS:
            live |= self.at_jumps(statement.effects)
        return live | reads if reads else live

    def after_head(self, statement: Stmt, after: int) -> int:
        """What is live once its own expression has been evaluated, before any nested block."""
        if isinstance(statement, Loop):
            return self.before(statement, after)
        exposed(statement)
        live = after & ~statement.kills | self.at_jumps(statement.effects)
        for block in statement.blocks:
            live |= block_exposed(block)
        return live

    def after_blocks(self, statement: Stmt, after: int) -> int:
        """What may be live at the end of any of its blocks."""
        return after if isinstance(statement, If) else self.after_head(statement, after)

    def inside(self, statement: Stmt, after: int) -> Liveness:
        """Where the jumps in its blocks land."""
        if isinstance(statement, Loop):
            return Liveness(self.at_return, after, self.before(statement, after))
        if isinstance(statement, Switch):
            return Liveness(self.at_return, after, self.at_continue)
        return self

    def after_each(self, statements: list[Stmt], after: int) -> list[int]:
        lives = [0] * len(statements)
        for index in range(len(statements) - 1, -1, -1):
            lives[index] = after
            after = self.before(statements[index], after)
        return lives
