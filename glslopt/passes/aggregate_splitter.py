"""Splits local structs and small arrays into one variable for each part."""

from __future__ import annotations

from typing import Final

from glslopt.passes.base import Context, Pass
from glslopt.tree.building import is_trivial, part_count, part_of
from glslopt.tree.expressions import (
    Assign,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Reference,
    is_written_operand,
)
from glslopt.tree.statements import (
    Block,
    Declare,
    Evaluate,
    Stmt,
    declared_in_parts,
    plain_assignment,
)
from glslopt.tree.symbols import LOCAL, Function, Variable
from glslopt.tree.types import ARRAY, STRUCT
from glslopt.tree.visitors import Visitor

MAX_ELEMENTS: Final = 16


def selected_part(node: Expr) -> int:
    """Which fixed part of a struct or array it selects, or -1."""
    if isinstance(node, Field):
        return node.member.index
    if isinstance(node, Index) and node.operands[0].type.kind == ARRAY:
        index = node.operands[1]
        if isinstance(index, Constant) and 0 <= index.value[0] < node.operands[0].type.length:
            return int(index.value[0])
    return -1


def is_divisible(value: Expr) -> bool:
    return is_trivial(value) or (isinstance(value, Construct) and value.is_pure)


def divided(value: Expr, index: int) -> Expr:
    """One part of a value that `is_divisible`."""
    return value.operands[index] if isinstance(value, Construct) else part_of(value, index)


class WholeUses(Visitor):
    """Finds the variables of `mask` that are needed in one piece."""

    def __init__(self, mask: int, can_rebuild: bool) -> None:
        self.mask = mask
        self.can_rebuild = can_rebuild  # may a read of a whole struct become a constructor?
        self.needed = 0

    def statement(self, node: Stmt) -> bool:
        if not (node.reads | node.writes) & self.mask:
            return False
        assignment = plain_assignment(node)
        if assignment is None or assignment.type.kind not in (STRUCT, ARRAY):
            return self.parts(node)
        target, value = assignment.operands[0], assignment.operands[1]
        # `s = S(s.b, s.a)` cannot be done one part at a time.
        if not is_trivial(target) or not is_divisible(value) or value.reads & assignment.writes:
            return self.parts(node)
        for side in assignment.operands:
            if not isinstance(side, Reference):
                self.expression(side)
        return False

    def expression(self, node: Expr) -> bool:
        if not (node.reads | node.writes) & self.mask:
            return False
        for index, operand in enumerate(node.operands):
            if not isinstance(operand, Reference):
                self.expression(operand)
                continue
            is_whole = operand.reads & self.mask and (index or selected_part(node) < 0)
            if is_whole and (is_written_operand(node, index) or not self._can_rebuild(operand)):
                self.needed |= operand.reads
        if isinstance(node, Reference) and not self._can_rebuild(node):
            self.needed |= node.reads
        return False

    def _can_rebuild(self, node: Expr) -> bool:
        return self.can_rebuild and not node.type.holds_array


class AggregateSplitter(Pass):
    """Give each field its own variable, which the other passes can then follow.

    >>> rewrite("P p = P(x, y); result = p.b;", AggregateSplitter, "struct P { float a, b; };")
    float p_a = x;
    float p_b = y;
    result = p_b;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.parts_of: dict[Variable, list[Variable]] = {}
        self.mask = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        globals = self.context.tracker.globals
        candidates = [
            each
            for frame in (globals, self.frame)
            for each in frame.variables(body.writes & frame.aggregates)
            if each.storage == LOCAL and each not in function.parameters and is_splittable(each)
        ]
        if not candidates:
            return body
        uses = WholeUses(sum([each.mask for each in candidates]), not self.context.options.minify)
        uses.block(body)
        return self.split([each for each in candidates if not each.mask & uses.needed], body)

    def split(self, variables: list[Variable], body: Block) -> Block:
        self.parts_of = {each: self._new_parts(each) for each in variables}
        self.mask = sum([each.mask for each in variables])
        return self.block(body) if variables else body

    def _new_parts(self, whole: Variable) -> list[Variable]:
        type, position = whole.type, whole.position
        self.remark(position, f"split {whole.name}")
        stem = whole.name.rstrip("_")
        if type.kind == ARRAY:
            return [
                self.new_local(f"{stem}_{index}", type.element, whole.precision, position)
                for index in range(type.length)
            ]
        return [
            self.new_local(f"{stem}_{each.name.lstrip('_')}", each.type, each.precision, position)
            for each in type.members
        ]

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not (node.reads | node.writes) & self.mask:
            output.append(node)
            return
        if isinstance(node, Declare):
            output += declared_in_parts(node, self.parts_of[node.variable])
            return
        assignment = plain_assignment(node)
        if assignment is not None:
            target, value = assignment.operands[0], assignment.operands[1]
            is_whole = self._is_split(target) or (self._is_split(value) and is_trivial(target))
            if is_whole and not value.reads & assignment.writes:
                for index in range(part_count(target.type)):
                    part = Assign(part_of(target, index), divided(value, index), "", node.position)
                    output.append(Evaluate(self.expression(part)))
                return
        output.append(self.parts(node))

    def _is_split(self, node: Expr) -> bool:
        return isinstance(node, Reference) and node.variable in self.parts_of

    def expression(self, node: Expr) -> Expr:
        if not (node.reads | node.writes) & self.mask:
            return node
        if isinstance(node, Reference):
            parts: list[Expr] = [
                Reference(each, node.position) for each in self.parts_of[node.variable]
            ]
            return Construct(node.type, parts, node.position)
        index = selected_part(node)
        if index >= 0:
            base = node.operands[0]
            if isinstance(base, Reference):
                return Reference(self.parts_of[base.variable][index], node.position)
        return self.operands(node)


def is_splittable(variable: Variable) -> bool:
    type = variable.type
    return type.is_plain_data and variable.qualifiers is None and type.length <= MAX_ELEMENTS
