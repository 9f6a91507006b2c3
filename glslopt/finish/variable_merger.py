"""Lets locals whose values never overlap in time be one variable."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.liveness import Liveness, block_exposed
from glslopt.analysis.usage import Usage
from glslopt.minify.echoes import echoes_in
from glslopt.passes.base import Context
from glslopt.passes.value_propagator import ValuePropagator
from glslopt.tree.building import negated
from glslopt.tree.expressions import Binary, Expr, Reference, root_variable
from glslopt.tree.statements import Block, Declare, If, Stmt, plain_assignment
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import IN, LOCAL, Function, Variable

MAX_CANDIDATES: Final = 64  # finished variables tried for each new one


class _Group:
    """Variables that will share the first one's storage."""

    __slots__ = ("conflicts", "mask", "members")

    def __init__(self, variable: Variable) -> None:
        self.members = [variable]
        self.mask = variable.mask
        self.conflicts = 0  # live when one of ours is written


class VariableMerger:
    """Always merges across a copy, which then vanishes; when minifying, wherever it can."""

    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.groups: dict[Variable, _Group] = {}  # in order of first store
        self.copies: list[tuple[Variable, Variable]] = []
        self.updates: list[tuple[Variable, Variable]] = []  # `a = b + c`, which could be `+=`
        self.fresh = 0  # declared without a value, which WebGL then makes zero

    def merge(self, body: Block) -> Block:
        at_entry = block_exposed(body)
        for parameter in self.function.parameters:
            at_entry |= parameter.mask
        for parameter in self.function.parameters:
            if parameter.direction == IN:
                self._note_store(parameter, at_entry)
        live = self.context.live_at_return(self.function)
        self._measure(body, live, Liveness(live))
        for target, source in self.copies:
            self._join(source, target)
        if self.context.options.minify:
            for target, source in self.updates:
                self._join(source, target)
            if len(self.groups) > 2:
                for first, second in echoes_in(body, self.context.dialect):
                    self._join(first, second)
            self._reuse_finished(body)
        substitution = _MergingSubstitution()
        for variable, group in self.groups.items():
            if variable is not group.members[0]:
                substitution.add(variable, Reference(group.members[0]))
        if not substitution.mask:
            return body
        body = substitution.block(body)
        if self.context.options.minify:
            body = _RepeatedStoreRemover(self.context, 0).run(self.function, body)
        return body

    def _measure(self, block: Block, after: int, liveness: Liveness) -> None:
        if not block.writes:
            return
        lives = liveness.after_each(block.statements, after)
        for index, statement in enumerate(block.statements):
            live = lives[index]
            if isinstance(statement, Declare):
                self.fresh |= statement.writes
            elif statement.expressions and statement.expressions[0].writes:
                self._measure_head(statement, liveness.after_head(statement, live))
            if statement.blocks:
                at_end, inner = (
                    liveness.after_blocks(statement, live),
                    liveness.inside(statement, live),
                )
                for each in statement.blocks:
                    self._measure(each, at_end, inner)

    def _measure_head(self, statement: Stmt, live: int) -> None:
        head = statement.expressions[0]
        assignment = plain_assignment(statement)
        if assignment is None or head.operands[0].writes or head.operands[1].writes:
            tracker = self.context.tracker
            for frame in (tracker.globals, tracker.frames[self.function]):
                for variable in frame.variables(head.writes):
                    self._note_store(variable, live | head.reads | head.writes)
            return
        target, value = head.operands[0], head.operands[1]
        stored = root_variable(target)
        if stored is None:
            return
        if isinstance(target, Reference):
            if isinstance(value, Reference):
                self.copies.append((stored, value.variable))
                live &= ~value.reads
            elif isinstance(value, Binary):
                for operand in value.operands:
                    if isinstance(operand, Reference):
                        self.updates.append((stored, operand.variable))
        self._note_store(stored, live)

    def _note_store(self, variable: Variable, live: int) -> None:
        group = self.groups.get(variable)
        if group is None:
            is_free = variable.storage == LOCAL and variable.is_tracked and not variable.qualifiers
            if not is_free or variable.is_loop_index or not variable.type.is_plain_data:
                return
            if variable.direction > IN and variable in self.function.parameters:
                return
            group = self.groups[variable] = _Group(variable)
        group.conflicts |= live

    def _join(self, kept: Variable, other: Variable) -> bool:
        if kept.type is not other.type or kept.precision != other.precision:
            return False
        first, second = self.groups.get(kept), self.groups.get(other)
        if first is None or second is None or first is second:
            return False
        if first.conflicts & second.mask or second.conflicts & first.mask:
            return False
        if (first.mask | second.mask) & self.fresh:
            return False
        parameters = self.function.parameters
        if second.members[0] in parameters or (
            first.members[0] not in parameters and self._is_made_up(first.members[0])
        ):
            first, second = second, first
        first.members += second.members
        first.mask |= second.mask
        first.conflicts |= second.conflicts
        for member in second.members:
            self.groups[member] = first
        return True

    def _is_made_up(self, variable: Variable) -> bool:
        """Is it an inlined function's result, whose name is not the author's choice?"""
        return variable.name in self.context.function_names

    def _reuse_finished(self, body: Block) -> None:
        """The busiest go first, so that a few letters take most mentions, which compresses well."""
        usage = Usage()
        usage.block(body)
        mentions: dict[_Group, int] = {}
        for variable, group in self.groups.items():
            mentions[group] = mentions.get(group, 0) + usage.counts.get(variable, 0)
        earlier: dict[str, list[Variable]] = {}
        for variable in [x.members[0] for x in sorted(mentions, key=lambda each: -mentions[each])]:
            candidates = earlier.setdefault(variable.type.name, [])
            if not any(self._join(each, variable) for each in candidates[:MAX_CANDIDATES]):
                candidates.append(variable)


class _RepeatedStoreRemover(ValuePropagator):
    """Two variables that each started at 1.0 now start one twice. No read is replaced."""

    def expression(self, node: Expr) -> Expr:
        return node

    def decided(self, condition: Expr) -> Expr:
        return condition


class _MergingSubstitution(Substitution):
    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        super().statement(node, output)
        last = output[-1]
        if isinstance(last, If) and not last.blocks[0].statements and last.blocks[1].statements:
            output[-1] = last.rebuilt([negated(last.expressions[0])], last.blocks[::-1])
        assignment = plain_assignment(last)
        if assignment is not None and output[-1] is not node:
            target = assignment.operands[0]
            if isinstance(target, Reference) and same(target, assignment.operands[1]):
                output.pop()
