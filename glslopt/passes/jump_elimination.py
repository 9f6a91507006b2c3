"""Turns jumps to the end of some statements into branches, so that they can stand elsewhere."""

from __future__ import annotations

from typing import Final

from glslopt.tree.effects import CALLS
from glslopt.tree.statements import Block, Evaluate, If, Jump, Return, Stmt, store
from glslopt.tree.symbols import Variable

MAX_NESTING: Final = 64  # of the blocks that we make; WebGL refuses deep trees
MAX_REPEATED_TAIL: Final = 6  # nodes; about `return a * b;`


def without_jumps(
    statements: list[Stmt], kinds: int, result: Variable | None = None, depth: int = 0
) -> list[Stmt] | None:
    """`kinds` are effect flags. A returned value is stored in `result`.

    None where that would take a flag or much repeated code: a return in a loop, say.
    """
    for index, statement in enumerate(statements):
        if not statement.effects & kinds:
            continue
        head = statements[:index]
        if isinstance(statement, (Return, Jump)):
            for value in statement.expressions:
                head.append(store(result, value, statement.position) if result else Evaluate(value))
            return head
        if not isinstance(statement, If) or depth > MAX_NESTING:
            return None
        tail = statements[index + 1 :]
        if tail and statement.blocks[0].falls_through and statement.blocks[1].falls_through:
            is_short = isinstance(tail[0], Return) and tail[0].size <= MAX_REPEATED_TAIL
            if not is_short or tail[0].effects & CALLS:
                return None
            tail = tail[:1]
        arms: list[Block] = []
        for arm in statement.blocks:
            body = without_jumps(
                arm.statements + tail * arm.falls_through, kinds, result, depth + 1
            )
            if body is None:
                return None
            arms.append(Block(body))
        return [*head, statement.rebuilt(statement.expressions, arms)]
    return statements
