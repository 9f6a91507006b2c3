"""Makes a scalar of a local vector whose lanes are always equal."""

from __future__ import annotations

from glslopt.passes.base import Context, Pass
from glslopt.tree.building import splatted_scalar
from glslopt.tree.expressions import Construct, Expr, Reference
from glslopt.tree.statements import Block, Declare, Stmt, store, stored_variable
from glslopt.tree.symbols import LOCAL, Function, Variable


class SplatNarrower(Pass):
    """What is computed from it can then be computed once, and not for each lane.

    >>> rewrite("vec2 v = vec2(x * y); color.xy = v * v;", SplatNarrower)
    float v = x * y;
    color.xy = vec2(v) * vec2(v);
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.filled: list[Variable] = []
        self.other_writes = 0
        self.scalars: dict[Variable, Variable] = {}
        self.mask = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.filled, self.other_writes, self.scalars, self.mask = [], 0, {}, 0
        self._find_stores(body)
        for vector in self.filled:
            is_local = vector.storage == LOCAL and vector not in function.parameters
            is_free = is_local and vector.is_tracked and vector.qualifiers is None
            if is_free and not vector.mask & (self.other_writes | self.mask):
                self.remark(vector.position, f"made a scalar of {vector.name}")
                self.mask |= vector.mask
                self.scalars[vector] = self.new_local(
                    vector.name, vector.type.element, vector.precision, vector.position
                )
        return self.block(body) if self.mask else body

    def _find_stores(self, block: Block) -> None:
        for statement in block.statements:
            variable = stored_variable(statement)
            value = None if variable is None else statement.expressions[0].operands[1]
            if variable is not None and value is not None and _fills(variable, value):
                self.filled.append(variable)
                self.other_writes |= value.writes
                continue
            for expression in statement.expressions:
                self.other_writes |= expression.writes
            for inner in statement.blocks:
                self._find_stores(inner)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        variable = stored_variable(node)
        if not (node.reads | node.writes) & self.mask:
            output.append(node)
        elif isinstance(node, Declare):
            output.append(Declare(self.scalars[node.variable], None, node.position))
        elif variable is not None and variable in self.scalars:
            value = splatted_scalar(node.expressions[0].operands[1])
            assert value is not None
            output.append(store(self.scalars[variable], self.expression(value), node.position))
        else:
            output.append(self.parts(node))

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Reference) and node.variable in self.scalars:
            scalar = Reference(self.scalars[node.variable], node.position)
            return Construct(node.type, [scalar], node.position)
        return self.operands(node) if node.reads & self.mask else node


def _fills(variable: Variable, value: Expr) -> bool:
    return value.type is variable.type and splatted_scalar(value) is not None
