"""What is known about a loop before it runs."""

from __future__ import annotations

from typing import Final

from glslopt.evaluate.interpreter import Interpreter
from glslopt.evaluate.values import NotConstant
from glslopt.tree.expressions import Binary, Constant, Expr, Sequence, Value
from glslopt.tree.statements import Block, Evaluate, Loop, Stmt, stored_variable
from glslopt.tree.symbols import Variable

LOOK_BACK: Final = 32  # statements searched for a loop's initial values
FUEL_PER_TRIP: Final = 64
TEST_FUEL: Final = 256


def entry_values(preceding: list[Stmt], wanted: int) -> dict[Variable, Value]:
    """The constants that the variables in `wanted` hold after these statements."""
    values: dict[Variable, Value] = {}
    for statement in reversed(preceding[-LOOK_BACK:]):
        if not statement.writes & wanted:
            continue
        variable = stored_variable(statement)
        if variable is not None and variable.is_tracked and not variable.mask & ~wanted:
            value = statement.expressions[0].operands[1]
            if isinstance(value, Constant):
                values[variable] = value.value
        wanted &= ~statement.writes
    return values


def never_starts(loop: Loop, preceding: list[Stmt]) -> bool:
    """Is its first test sure to fail, whatever else that test does?"""
    condition = loop.expressions[0]
    if not loop.tests_first or isinstance(condition, Constant):
        return False
    return _fails(condition, entry_values(preceding, condition.reads), 0)


def _fails(test: Expr, values: dict[Variable, Value], changed: int) -> bool:
    """`changed` are the bits that the parts before this one may have written."""
    if isinstance(test, Sequence) or (isinstance(test, Binary) and test.op == "&&"):
        if isinstance(test, Binary) and _fails(test.operands[0], values, changed):
            return True
        for part in test.operands[:-1]:
            changed |= part.writes
        return _fails(test.operands[-1], values, changed)
    try:
        return (
            not test.reads & changed and not Interpreter(TEST_FUEL, dict(values)).evaluate(test)[0]
        )
    except NotConstant:
        return False


def trip_count(loop: Loop, body: Block, preceding: list[Stmt], limit: int) -> int:
    """How often the body runs unless it jumps out, or -1 if unknown or more than `limit`.

    `body` is the loop's own with no `continue`. The test and the statements that it depends on
    are run, so wrapping and rounding counters come out right.
    """
    condition = loop.expressions[0]
    statements = body.statements + loop.blocks[1].statements
    control, known = condition.reads | condition.writes, 0
    updates: list[Stmt] = []
    while control != known:
        known = control
        updates = [each for each in statements if each.writes & control]
        for update in updates:
            if not isinstance(update, Evaluate):
                return -1
            control |= update.reads | update.writes
    interpreter = Interpreter(FUEL_PER_TRIP * (limit + 1), entry_values(preceding, control))
    try:
        for trips in range(limit + 1):
            if (trips or loop.tests_first) and not interpreter.evaluate(condition)[0]:
                return trips
            for update in updates:
                interpreter.run(update)
    except NotConstant:
        pass
    return -1
