"""Where each symbol is mentioned and each local is in scope: who can share a name."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final

from glslopt.finish.mentions import MentionWalker
from glslopt.tree.statements import Block, Loop, Stmt
from glslopt.tree.symbols import Function, Variable
from glslopt.tree.types import Type

Symbol = Variable | Function | Type
_OPEN: Final = 1 << 60


class Scope:
    __slots__ = ("end",)

    def __init__(self) -> None:
        self.end = _OPEN


class Local:
    __slots__ = ("scope", "start", "variable")

    def __init__(self, variable: Variable, scope: Scope, start: int) -> None:
        self.variable = variable
        self.scope = scope
        self.start = start


class Timeline(MentionWalker):
    """Numbers the mentions in printed order, and notes where each local's scope starts and ends."""

    def __init__(self) -> None:
        self.time = 0
        self.mentions: dict[Symbol, list[int]] = {}
        self.builtins: set[str] = set()
        self.locals: list[Local] = []
        self.scope = Scope()

    def mention(self, symbol: Symbol) -> None:
        self.time += 1
        times = self.mentions.get(symbol)
        if times is None:
            self.mentions[symbol] = [self.time]
        else:
            times.append(self.time)

    def mention_builtin(self, name: str) -> None:
        self.builtins.add(name)

    def declare(self, variable: Variable) -> None:
        # Drivers disagree on what `float a = a;` reads, so the scope starts before the type.
        self.time += 1
        self.locals.append(Local(variable, self.scope, self.time))
        self.type(variable.type)

    def function(self, function: Function) -> None:
        self.scope = Scope()
        self.signature(function)
        self._statements(function.body)
        self.scope.end = self.time

    def statement(self, node: Stmt) -> bool:
        if not isinstance(node, Loop):
            return super().statement(node)
        # A loop's header and its body are one scope.
        outer, self.scope = self.scope, Scope()
        self._statements(node.blocks[2])
        self._statements(node.blocks[0])
        # Some drivers look up the names of the step and the test in the body's scope.
        self._statements(node.blocks[1])
        self.expression(node.expressions[0])
        self.scope.end, self.scope = self.time, outer
        return False

    def block(self, node: Block) -> bool:
        outer, self.scope = self.scope, Scope()
        self._statements(node)
        self.scope.end, self.scope = self.time, outer
        return False

    def _statements(self, block: Block | None) -> None:
        if block is not None:
            for statement in block.statements:
                self.statement(statement)

    def is_used_in(self, symbol: Symbol, local: Local) -> bool:
        times = self.mentions.get(symbol)
        if times is None:
            return False
        index = bisect_right(times, local.start)
        return index < len(times) and times[index] <= local.scope.end

    def can_share_name(self, first: Local, second: Local) -> bool:
        outer, inner = (first, second) if first.start < second.start else (second, first)
        if outer.scope.end < inner.start:
            return True
        return outer.scope is not inner.scope and not self.is_used_in(outer.variable, inner)
