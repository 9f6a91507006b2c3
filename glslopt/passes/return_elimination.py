"""Turns a function body's returns into stores, so that it can stand inside another body."""

from __future__ import annotations

from typing import Final

from glslopt.tree.effects import CALLS, RETURNS
from glslopt.tree.statements import Block, Evaluate, If, Return, Stmt, store
from glslopt.tree.symbols import Variable

MAX_REPEATED_TAIL: Final = 6  # nodes; about `return a * b;`


def without_returns(statements: list[Stmt], result: Variable | None) -> list[Stmt] | None:
    """None where that would take a flag or much repeated code: a return in a loop, say."""
    for index, statement in enumerate(statements):
        if not statement.effects & RETURNS:
            continue
        head = statements[:index]
        if isinstance(statement, Return):
            if result is not None and statement.expressions:
                head.append(store(result, statement.expressions[0], statement.position))
            elif statement.expressions:
                head.append(Evaluate(statement.expressions[0]))
            return head
        if not isinstance(statement, If):
            return None
        tail = statements[index + 1 :]
        if tail and statement.blocks[0].falls_through and statement.blocks[1].falls_through:
            is_short = isinstance(tail[0], Return) and tail[0].size <= MAX_REPEATED_TAIL
            if not is_short or tail[0].effects & CALLS:
                return None
        arms: list[Block] = []
        for arm in statement.blocks:
            body = without_returns(arm.statements + tail * arm.falls_through, result)
            if body is None:
                return None
            arms.append(Block(body))
        return [*head, statement.rebuilt(statement.expressions, arms)]
    return statements
