"""Gathers locals into as few declarations as it can, so that each type is spelled once."""

from __future__ import annotations

from glslopt.tree.dialect import Dialect
from glslopt.tree.statements import Block, Declare, Evaluate, Loop, Stmt, store
from glslopt.tree.symbols import Variable


def shares_declaration(first: Variable, second: Variable) -> bool:
    if first.qualifiers is not None or second.qualifiers is not None:
        return False
    return first.type.innermost is second.type.innermost and first.precision == second.precision


class _Group:
    """Neighbouring declarations of one type, to which later variables can add their names."""

    def __init__(self, first: Declare) -> None:
        self.variable = first.variable
        self.statements: list[Stmt] = [first]


def grouped_declarations(body: Block, dialect: Dialect) -> Block:
    return _grouped(body, [], dialect)


def _grouped(block: Block, open_groups: list[_Group], dialect: Dialect) -> Block:
    outer_count = len(open_groups)
    runs: list[list[Stmt]] = []
    for statement in block.statements:
        if isinstance(statement, Declare):
            _add_declaration(statement, runs, open_groups)
            continue
        if statement.blocks:
            blocks = [_grouped(each, open_groups, dialect) for each in statement.blocks[:2]]
            statement = statement.rebuilt(statement.expressions, blocks + statement.blocks[2:])
        if isinstance(statement, Loop) and runs and not dialect.has_strict_loops:
            is_vacant = statement.tests_first and not statement.blocks[2].statements
            if is_vacant and isinstance(runs[-1][0], Evaluate):
                blocks = [*statement.blocks[:2], Block(runs.pop())]
                statement = statement.rebuilt(statement.expressions, blocks)
        runs.append([statement])
    del open_groups[outer_count:]
    return Block([statement for run in runs for statement in run])


def _add_declaration(statement: Declare, runs: list[list[Stmt]], open_groups: list[_Group]) -> None:
    variable = statement.variable
    for group in reversed(open_groups):
        if not shares_declaration(group.variable, variable):
            continue
        if runs and runs[-1] is group.statements:
            group.statements.append(statement)
            return
        # One with no initializer must stay put: WebGL zeroes it each time that it is reached.
        if statement.expressions and variable.type.is_numeric:
            group.statements.append(Declare(variable, None, statement.position))
            runs.append([store(variable, statement.expressions[0], statement.position)])
            return
    open_groups.append(_Group(statement))
    runs.append(open_groups[-1].statements)
