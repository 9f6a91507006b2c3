"""Statement nodes.

Between the resolver and the finishing steps a body has no scopes: `float x = e;` is the store
`x = e`, `float x;` is `Declare(x)`, nested braces are flattened, and the initializer of a `for`
is the statement before the loop. `finish.declarations` puts the declarations back.
"""

from __future__ import annotations

from typing import Final

from glslopt.tree.effects import (
    BREAKS,
    CONTINUES,
    DISCARDS,
    LOOPS,
    OBSERVABLE,
    RETURNS,
)
from glslopt.tree.expressions import Assign, Expr, Reference
from glslopt.tree.symbols import Variable

_NO_EXPRESSIONS: Final[list[Expr]] = []
_NO_BLOCKS: Final[list[Block]] = []


class Block:
    """A list of statements, with their facts united."""

    __slots__ = (
        "depth", "effects", "falls_through", "reads", "settled", "size", "statements", "writes",
    )  # fmt: skip

    def __init__(self, statements: list[Stmt]) -> None:
        depth = effects = reads = writes = size = 0
        falls_through = True
        for statement in statements:
            effects |= statement.effects
            size += statement.size
            if statement.reads:
                reads |= statement.reads
            if statement.writes:
                writes |= statement.writes
            for block in statement.blocks:
                depth = max(depth, block.depth + 1)
            if not statement.falls_through:
                falls_through = False
        self.statements = statements
        self.depth: int = depth  # of the blocks within
        self.effects: int = effects
        self.reads: int = reads
        self.writes: int = writes
        self.size: int = size
        self.falls_through: bool = falls_through
        self.settled = 0


class Stmt:
    """A statement made of `expressions` and `blocks`."""

    __slots__ = (
        "attributes", "blocks", "effects", "exposed", "expressions", "falls_through", "kills",
        "position", "reads", "settled", "size", "writes",
    )  # fmt: skip

    def __init__(
        self, expressions: list[Expr], blocks: list[Block], position: int, attributes: str = ""
    ) -> None:
        effects = reads = writes = 0
        size = 1
        for expression in expressions:
            effects |= expression.effects
            size += expression.size
            reads = reads | expression.reads if reads else expression.reads
            writes = writes | expression.writes if writes else expression.writes
        for block in blocks:
            effects |= block.effects
            size += block.size
            reads |= block.reads
            writes |= block.writes
        self.expressions = expressions
        self.blocks = blocks
        self.position = position
        self.attributes = attributes  # `[[unroll]]`, as written
        self.effects: int = effects
        self.reads: int = reads
        self.writes: int = writes
        self.size: int = size
        self.falls_through: bool = True
        self.settled = 0
        self.exposed = -1  # with `kills`, the cache of `analysis.liveness`
        self.kills = 0

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return self


class Evaluate(Stmt):
    """An expression statement."""

    __slots__ = ()

    def __init__(self, expression: Expr) -> None:
        super().__init__([expression], _NO_BLOCKS, expression.position)

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return Evaluate(expressions[0])


class Declare(Stmt):
    """A local starts afresh here. Only finished trees give it an initializer.

    It marks the place even without scopes, because WebGL zeroes such a variable each time.
    """

    __slots__ = ("variable",)

    def __init__(self, variable: Variable, initializer: Expr | None, position: int) -> None:
        super().__init__([] if initializer is None else [initializer], _NO_BLOCKS, position)
        self.variable = variable
        self.writes |= variable.mask

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return Declare(self.variable, expressions[0] if expressions else None, self.position)


class If(Stmt):
    """A missing `else` is an empty block."""

    __slots__ = ()

    def __init__(
        self, condition: Expr, then: Block, otherwise: Block, position: int, attributes: str = ""
    ) -> None:
        super().__init__([condition], [then, otherwise], position, attributes)
        self.falls_through = then.falls_through or otherwise.falls_through

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return If(expressions[0], blocks[0], blocks[1], self.position, self.attributes)


class Loop(Stmt):
    """`for`, `while`, or with `tests_first` false, `do`. A missing condition is `true`.

    `blocks` holds the body, the step (expression statements only) and the initializer, which is
    empty except in finished trees.
    """

    __slots__ = ("tests_first",)

    def __init__(
        self,
        condition: Expr,
        body: Block,
        step: Block,
        tests_first: bool,
        position: int,
        attributes: str = "",
        initializer: Block | None = None,
    ) -> None:
        blocks = [body, step, Block([]) if initializer is None else initializer]
        super().__init__([condition], blocks, position, attributes)
        self.tests_first = tests_first
        self.effects = self.effects & ~(BREAKS | CONTINUES) | LOOPS

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return Loop(
            expressions[0], blocks[0], blocks[1], self.tests_first,
            self.position, self.attributes, blocks[2],
        )  # fmt: skip


class Switch(Stmt):
    """`labels[n]` are the labels that lead to `blocks[n]`; None stands for `default`."""

    __slots__ = ("labels",)

    def __init__(
        self,
        selector: Expr,
        labels: list[list[Expr | None]],
        blocks: list[Block],
        position: int,
        attributes: str = "",
    ) -> None:
        super().__init__([selector], blocks, position, attributes)
        self.labels = labels
        self.effects &= ~BREAKS

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return Switch(expressions[0], self.labels, blocks, self.position, self.attributes)


class Return(Stmt):
    __slots__ = ()

    def __init__(self, value: Expr | None, position: int) -> None:
        super().__init__([] if value is None else [value], _NO_BLOCKS, position)
        self.effects |= RETURNS
        self.falls_through = False

    def rebuilt(self, expressions: list[Expr], blocks: list[Block]) -> Stmt:
        return Return(expressions[0] if expressions else None, self.position)


class Jump(Stmt):
    """`break`, `continue`, `discard`, or an extension's keyword such as `demote`."""

    __slots__ = ("keyword",)

    def __init__(self, keyword: str, position: int) -> None:
        super().__init__(_NO_EXPRESSIONS, _NO_BLOCKS, position)
        self.keyword = keyword
        if keyword == "break" or keyword == "continue":
            self.effects = BREAKS if keyword == "break" else CONTINUES
            self.falls_through = False
        else:
            # Many drivers keep a discarded invocation running for its neighbours' derivatives,
            # so the code after it still matters.
            self.effects = DISCARDS if keyword == "discard" else DISCARDS | OBSERVABLE


def store(variable: Variable, value: Expr, position: int) -> Stmt:
    return Evaluate(Assign(Reference(variable, position), value, "", position))


def declared_in_parts(whole: Declare, parts: list[Variable]) -> list[Stmt]:
    return [Declare(each, None, whole.position) for each in parts]


def plain_assignment(statement: Stmt) -> Assign | None:
    """The `target = value` that is the whole of this statement, if any."""
    if isinstance(statement, Evaluate):
        expression = statement.expressions[0]
        if isinstance(expression, Assign) and not expression.op:
            return expression
    return None


def stored_variable(statement: Stmt) -> Variable | None:
    """The `x` of the statement `x = value`."""
    assignment = plain_assignment(statement)
    if assignment is not None:
        target = assignment.operands[0]
        if isinstance(target, Reference):
            return target.variable
    return None
