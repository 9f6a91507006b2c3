"""Splits a local vector whose lanes are only used in separate groups, and drops unread lanes."""

from __future__ import annotations

from glslopt.passes.base import Context, Pass
from glslopt.tree.building import is_trivial, swizzled
from glslopt.tree.effects import CALLS, UNTYPED
from glslopt.tree.expressions import Assign, Construct, Expr, Reference, Swizzle
from glslopt.tree.statements import (
    Block,
    Declare,
    Evaluate,
    Stmt,
    declared_in_parts,
    plain_assignment,
)
from glslopt.tree.symbols import LOCAL, Function, Variable
from glslopt.tree.types import MATRIX, numeric_type
from glslopt.tree.visitors import Visitor


class _Accesses(Visitor):
    """How the vectors of `mask` are used: lane sets as small bit patterns, and whole stores."""

    def __init__(self, mask: int) -> None:
        self.mask = mask
        self.groups: dict[Variable, list[int]] = {}
        self.stores: dict[Variable, list[Expr]] = {}

    def statement(self, node: Stmt) -> bool:
        if not (node.reads | node.writes) & self.mask:
            return False
        assignment = plain_assignment(node)
        if assignment is not None:
            target = assignment.operands[0]
            if isinstance(target, Reference) and target.reads & self.mask:
                self.stores.setdefault(target.variable, []).append(assignment.operands[1])
                return self.expression(assignment.operands[1])
        return self.parts(node)

    def expression(self, node: Expr) -> bool:
        if not node.reads & self.mask and not node.writes & self.mask:
            return False
        if isinstance(node, Reference):
            self.mask &= ~node.reads
        elif isinstance(node, Swizzle) and isinstance(node.operands[0], Reference):
            joined = 0
            for lane in node.lanes:
                joined |= 1 << lane
            variable = node.operands[0].variable
            groups = self.groups.get(variable, [])
            for group in groups:
                if group & joined:
                    joined |= group
            self.groups[variable] = [each for each in groups if not each & joined] + [joined]
        else:
            self.operands(node)
        return False


class VectorSplitter(Pass):
    """Narrow a vector to the lanes that are used, one variable for each group of them.

    >>> rewrite("vec4 v = color * x; result = v.x * v.y + length(v.xy);", VectorSplitter)
    vec2 v = (color * x).xy;
    result = v.x * v.y + length(v);
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.pieces: dict[Variable, list[tuple[list[int], Variable]]] = {}
        self.mask = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        mask = body.writes & self.frame.vectors
        for variable in self.context.tracker.globals.variables(body.writes):
            if variable.storage == LOCAL:
                mask |= variable.mask & self.context.tracker.globals.vectors
        for variable in function.parameters:
            mask &= ~variable.mask
        for variable in self.frame.variables(mask):
            mask |= variable.mask
        accesses = _Accesses(mask)
        accesses.block(body)
        self.pieces, self.mask = {}, 0
        for variable, groups in accesses.groups.items():
            if variable.mask & accesses.mask and variable.qualifiers is None:
                self._plan(variable, sorted(groups), accesses.stores.get(variable, []))
        return self.block(body) if self.mask else body

    def _plan(self, variable: Variable, groups: list[int], stores: list[Expr]) -> None:
        if any(each.effects & UNTYPED for each in stores):
            return
        is_separable = all(_is_separable(each, groups, variable) for each in stores)
        # `v.x` and `v.y` of a `vec2(a, b)` become two variables, but not those of a computed one.
        if not is_separable or (self.context.options.minify and any(map(is_trivial, stores))):
            groups = [sum(groups)]
        if groups == [(1 << variable.type.rows) - 1]:
            return
        self.remark(variable.position, f"narrowed {variable.name}")
        self.mask |= variable.mask
        self.pieces[variable] = []
        for group in groups:
            lanes = [lane for lane in range(4) if group >> lane & 1]
            name = variable.name
            if len(groups) > 1:
                name = f"{name.rstrip('_')}_{''.join(['xyzw'[lane] for lane in lanes])}"
            type = numeric_type(variable.type.base, len(lanes))
            piece = self.new_local(name, type, variable.precision, variable.position)
            self.pieces[variable].append((lanes, piece))

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not (node.reads | node.writes) & self.mask:
            output.append(node)
            return
        if isinstance(node, Declare):
            output += declared_in_parts(node, [each for _, each in self.pieces[node.variable]])
            return
        assignment = plain_assignment(node)
        target = None if assignment is None else assignment.operands[0]
        if assignment is not None and isinstance(target, Reference) and target.reads & self.mask:
            value = self.expression(assignment.operands[1])
            for lanes, piece in self.pieces[target.variable]:
                part = Assign(Reference(piece), swizzled(value, lanes), "", node.position)
                output.append(Evaluate(part))
        else:
            output.append(self.parts(node))

    def expression(self, node: Expr) -> Expr:
        if not node.reads & self.mask and not node.writes & self.mask:
            return node
        if isinstance(node, Swizzle) and isinstance(node.operands[0], Reference):
            for lanes, piece in self.pieces[node.operands[0].variable]:
                if node.lanes[0] in lanes:
                    own = [lanes.index(lane) for lane in node.lanes]
                    return swizzled(Reference(piece, node.position), own)
        return self.operands(node)


def _is_separable(value: Expr, groups: list[int], variable: Variable) -> bool:
    """Can each group take its lanes of this value without repeating work?"""
    if value.reads & variable.mask or not value.is_pure or value.effects & CALLS:
        return False
    if not isinstance(value, Construct) or len(value.operands) == 1:
        return is_trivial(value)
    first = 0
    for argument in value.operands:
        lanes = ((1 << argument.type.rows) - 1) << first
        first += argument.type.rows
        is_shared = sum([bool(group & lanes) for group in groups]) > 1
        if argument.type.kind == MATRIX or (is_shared and not is_trivial(argument)):
            return False
    return True
