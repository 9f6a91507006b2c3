"""Declares each local in the innermost block that holds all its uses."""

from __future__ import annotations

from glslopt.tree.expressions import Expr, Reference
from glslopt.tree.statements import Block, Declare, Evaluate, Loop, Stmt, Switch, stored_variable
from glslopt.tree.symbols import LOCAL, Function, Variable
from glslopt.tree.visitors import with_parts


class _Scope:
    __slots__ = ("current", "depth", "index_in_parent", "parent", "starts")

    def __init__(self, parent: _Scope | None) -> None:
        self.parent = parent
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.index_in_parent: int = 0 if parent is None else parent.current
        self.current: int = 0  # the statement being walked
        self.starts: dict[int, list[_Extent]] = {}


class _Extent:
    """The statements of one scope that mention a variable."""

    __slots__ = ("first", "last", "scope", "statement_count", "variable")

    def __init__(self, variable: Variable, scope: _Scope) -> None:
        self.variable = variable
        self.scope = scope
        self.first = self.last = scope.current
        self.statement_count = 1

    def include(self, scope: _Scope) -> None:
        while scope is not self.scope:
            if scope.depth > self.scope.depth:
                scope = scope.parent or scope
            else:
                self.first = self.last = self.scope.index_in_parent
                self.statement_count = 1
                self.scope = self.scope.parent or scope
        if scope.current != self.last:
            self.last = scope.current
            self.statement_count += 1


def _opens_scope(statement: Stmt, block_index: int) -> bool:
    # A declaration under a label can be jumped over, and a loop's step cannot hold one.
    return not isinstance(statement, Switch) and not (isinstance(statement, Loop) and block_index)


class DeclarationPlacer:
    """Every local's first mention is a store or a Declare that comes before all the others,
    as its declaration did, so the innermost common block never cuts a value's life short."""

    def __init__(self, function: Function) -> None:
        self.parameters = function.parameters
        self.extents: dict[Variable, _Extent] = {}
        self.scopes: list[_Scope] = []
        self.scope = _Scope(None)

    def place(self, body: Block) -> Block:
        self._measure_scope(body)
        for extent in self.extents.values():
            extent.scope.starts.setdefault(extent.first, []).append(extent)
        self.scopes.reverse()
        return self._declare_in(body)

    def _measure_scope(self, block: Block) -> None:
        outer = self.scope
        self.scope = scope = _Scope(outer)
        self.scopes.append(scope)
        for index, statement in enumerate(block.statements):
            scope.current = index
            self._measure(statement)
        self.scope = outer

    def _measure(self, statement: Stmt) -> None:
        if isinstance(statement, Declare):
            self._mention(statement.variable)
        for expression in statement.expressions:
            self._measure_expression(expression)
        for index, block in enumerate(statement.blocks):
            if _opens_scope(statement, index):
                self._measure_scope(block)
            else:
                for inner in block.statements:
                    self._measure(inner)

    def _measure_expression(self, node: Expr) -> None:
        if isinstance(node, Reference):
            self._mention(node.variable)
        elif node.reads or node.writes:
            for operand in node.operands:
                self._measure_expression(operand)

    def _mention(self, variable: Variable) -> None:
        extent = self.extents.get(variable)
        if extent is not None:
            extent.include(self.scope)
        elif variable.storage == LOCAL and variable not in self.parameters:
            self.extents[variable] = _Extent(variable, self.scope)

    def _declare_in(self, block: Block) -> Block:
        scope = self.scopes.pop()
        output: list[Stmt] = []
        loop_starts: dict[int, Stmt] = {}
        for index, original in enumerate(block.statements):
            statement = self._rebuilt(original)
            if index in loop_starts:
                blocks = [*statement.blocks[:2], Block([loop_starts[index]])]
                statement = statement.rebuilt(statement.expressions, blocks)
            is_kept = not isinstance(statement, Declare)
            for extent in scope.starts.get(index, []):
                variable = extent.variable
                if stored_variable(original) is not variable or _reads_itself(original, variable):
                    output.append(Declare(variable, None, statement.position))
                    continue
                value = original.expressions[0].operands[1]
                statement = Declare(variable, value, statement.position)
                if extent.last not in loop_starts and _starts_loop(extent, value, block):
                    loop_starts[extent.last] = statement
                    is_kept = False
            if is_kept:
                output.append(statement)
        return Block(output)

    def _rebuilt(self, statement: Stmt) -> Stmt:
        if not statement.blocks:
            return statement
        blocks = [
            self._declare_in(block)
            if _opens_scope(statement, index)
            else Block([self._rebuilt(x) for x in block.statements if not isinstance(x, Declare)])
            for index, block in enumerate(statement.blocks)
        ]
        return with_parts(statement, statement.expressions, blocks)


def _reads_itself(statement: Stmt, variable: Variable) -> bool:
    value = statement.expressions[0].operands[1]
    return (
        isinstance(statement, Evaluate)
        and variable.is_tracked
        and bool((value.reads | value.writes) & variable.mask)
    )


def _starts_loop(extent: _Extent, value: Expr, block: Block) -> bool:
    """Is this the variable of a `for`, whose first store can go in the loop's header?"""
    loop = block.statements[extent.last]
    if extent.statement_count != 2 or not isinstance(loop, Loop) or not loop.tests_first:
        return False
    if extent.last != extent.first + 1 and (value.reads or not value.is_pure):
        return False
    counters = loop.blocks[1].writes or loop.expressions[0].reads & loop.writes
    return bool(counters & extent.variable.mask)
