"""What each variable is known to hold at one point of a forward walk."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.liveness import overwritten_by_store
from glslopt.tree.building import filled, is_trivial, swizzled
from glslopt.tree.expressions import Constant, Construct, Expr, Reference, Swizzle, lane_mask
from glslopt.tree.symbols import Variable
from glslopt.tree.types import MATRIX, VECTOR, numeric_type

MAX_COPIES: Final = 64  # of one lane; a write is checked against these, so the oldest are given up
_ALL_LANES: Final = [0, 1, 2, 3]


class Fact:
    """A whole value, or for a vector, each lane's source with the lane of it that was copied."""

    __slots__ = ("depends", "is_dropped", "source_lanes", "sources", "variable", "whole")

    def __init__(self, variable: Variable, whole: Expr | None) -> None:
        self.variable = variable
        self.whole = whole
        self.sources: list[Expr | None] = []
        self.source_lanes: list[int] = []
        self.depends = 0 if whole is None else whole.reads
        self.is_dropped = False


class Facts:
    """`valid` has the bits whose fact still holds. A log lets a branch's facts be taken back."""

    def __init__(self) -> None:
        self.by_variable: dict[Variable, Fact] = {}
        self.valid = 0
        self.copies: dict[int, list[Fact]] = {}  # by the number of a bit that they depend on
        self.copied = 0
        self.assumed = 0  # declared without a value, which a store of zero does change
        self.log: list[tuple[Variable, Fact | None]] = []

    def whole(self, variable: Variable) -> Expr | None:
        fact = self.by_variable.get(variable)
        if fact is None or fact.is_dropped or variable.mask & ~self.valid:
            return None
        if fact.whole is not None:
            return fact.whole
        return self.lanes(variable, _ALL_LANES[: variable.type.rows])

    def lanes(self, variable: Variable, lanes: list[int]) -> Expr | None:
        """Some lanes of a vector, if they are all constants or all from one source."""
        fact = self.by_variable.get(variable)
        if fact is None or fact.is_dropped:
            return None
        if (lane_mask(variable, lanes) if variable.type.kind == VECTOR else variable.mask) & (
            ~self.valid
        ):
            return None
        if fact.whole is not None:
            return swizzled(fact.whole, lanes)
        first = fact.sources[lanes[0]]
        constants = []
        is_one_source = True
        for lane in lanes:
            source = fact.sources[lane]
            if source is None or first is None:
                return None
            if isinstance(source, Constant):
                constants.append(source.value[fact.source_lanes[lane]])
            is_one_source = is_one_source and same(source, first)
        if len(constants) == len(lanes):
            return Constant(numeric_type(variable.type.base, len(lanes)), tuple(constants))
        if first is None or not is_one_source:
            return None
        return swizzled(first, [fact.source_lanes[lane] for lane in lanes])

    def holds(self, target: Expr, value: Expr) -> bool:
        """Would this store change nothing?"""
        if not isinstance(target, Reference) or not target.reads & self.valid:
            return False
        if target.reads & self.assumed:
            return False
        # A loop index must be set right before its loop.
        known = None if target.variable.is_loop_index else self.whole(target.variable)
        return known is not None and same(known, value)

    def forget(self, writes: int) -> None:
        self.valid &= ~writes
        for bit in _bit_numbers(writes & self.copied):
            for fact in self.copies[bit]:
                if self.by_variable.get(fact.variable) is fact:
                    self.valid &= ~fact.variable.mask

    def declare(self, variable: Variable) -> None:
        """Its value is undefined, so any will do; WebGL makes it zero."""
        if variable.is_tracked and variable.type.is_numeric and variable.type.is_plain_data:
            self.assumed |= variable.mask
            self._set(Fact(variable, filled(variable.type, 0)), variable.mask)

    def store(self, target: Expr, value: Expr, writes: int) -> None:
        self.forget(writes)
        base = target.operands[0] if isinstance(target, Swizzle) else target
        if not isinstance(base, Reference) or value.type is not target.type:
            return
        variable = base.variable
        if not overwritten_by_store(target):
            return
        if base is target and is_trivial(value):
            if not value.reads & variable.mask:
                self._set(Fact(variable, value), variable.mask)
        elif variable.type.kind == VECTOR and (is_trivial(value) or isinstance(value, Construct)):
            lanes = target.lanes if isinstance(target, Swizzle) else _ALL_LANES[: base.type.rows]
            self._store_lanes(variable, lanes, value, writes)

    def _store_lanes(self, variable: Variable, lanes: list[int], value: Expr, writes: int) -> None:
        fact = Fact(variable, None)
        old = self.by_variable.get(variable)
        known = 0 if old is None or old.is_dropped else self.valid & variable.mask
        if old is not None and known:
            fact.depends = old.depends
            fact.sources = old.sources[:] or [old.whole] * 4
            fact.source_lanes = (old.source_lanes or _ALL_LANES)[:]
        else:
            fact.sources = [None, None, None, None]
            fact.source_lanes = [0, 0, 0, 0]
        arguments = value.operands if isinstance(value, Construct) else [value]
        if len(arguments) == 1 and arguments[0].type.components == 1:
            arguments = arguments * len(lanes)
        first = 0
        for argument in arguments:
            if not argument.type.is_numeric:
                return
            own = lanes[first : first + argument.type.components]
            first += len(own)
            is_copy = argument.type.base == variable.type.base and argument.type.kind != MATRIX
            if is_copy and is_trivial(argument) and not argument.reads & (writes | variable.mask):
                source, source_lanes = argument, _ALL_LANES
                if isinstance(argument, Swizzle):
                    source, source_lanes = argument.operands[0], argument.lanes
                for index, lane in enumerate(own):
                    fact.sources[lane] = source
                    fact.source_lanes[lane] = source_lanes[index]
                fact.depends |= argument.reads
                known |= lane_mask(variable, own)
        if known:
            self._set(fact, known)

    def _set(self, fact: Fact, known: int) -> None:
        variable = fact.variable
        self.log.append((variable, self.by_variable.get(variable)))
        self.by_variable[variable] = fact
        self.valid = self.valid & ~variable.mask | known
        if fact.depends:
            self.copied |= fact.depends
            for bit in _bit_numbers(fact.depends):
                copies = self.copies.setdefault(bit, [])
                copies.append(fact)
                if len(copies) > MAX_COPIES:
                    copies.pop(0).is_dropped = True

    def undo(self, mark: int, valid: int) -> dict[Variable, Fact]:
        """Go back to an earlier point. Returns the facts that were set since."""
        learned: dict[Variable, Fact] = {}
        while len(self.log) > mark:
            variable, old = self.log.pop()
            learned.setdefault(variable, self.by_variable[variable])
            if old is None:
                del self.by_variable[variable]
            else:
                self.by_variable[variable] = old
        self.valid = valid
        return learned

    def intersect(self, mark: int, other: dict[Variable, Fact], other_valid: int) -> None:
        """Keep what also holds after the other arm of a branch that began at `mark`."""
        self.valid &= other_valid
        before = {variable: old for variable, old in reversed(self.log[mark:])}
        for variable in [*other, *before]:
            theirs = other[variable] if variable in other else before[variable]
            ours = self.by_variable.get(variable)
            if ours is None or theirs is None:
                self.valid &= ~variable.mask
            elif ours.whole is not None and theirs.whole is not None:
                if not same(ours.whole, theirs.whole):
                    self.valid &= ~variable.mask
            else:
                self._intersect_lanes(ours, theirs)

    def _intersect_lanes(self, ours: Fact, theirs: Fact) -> None:
        for lane in range(ours.variable.type.rows):
            first, second = _lane_value(ours, lane), _lane_value(theirs, lane)
            if first is None or second is None or theirs.is_dropped or not same(first, second):
                self.valid &= ~lane_mask(ours.variable, [lane])


def _bit_numbers(mask: int) -> list[int]:
    numbers: list[int] = []
    while mask:
        numbers.append(mask.bit_length() - 1)
        mask ^= 1 << numbers[-1]
    return numbers


def _lane_value(fact: Fact, lane: int) -> Expr | None:
    if fact.whole is not None:
        return swizzled(fact.whole, [lane])
    source = fact.sources[lane]
    return None if source is None else swizzled(source, [fact.source_lanes[lane]])
