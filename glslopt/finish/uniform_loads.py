"""Reads the components of uniforms that a loop needs once, before it.

Inside a loop, llvmpipe loads a uniform for each invocation in turn. Mesa moves a copy of `u.y`
back to its uses, but leaves one of `u[1]` where it is. So this runs last, and writes an index.
"""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.passes.base import Context
from glslopt.passes.extraction import ExtractingPass, can_be_stored
from glslopt.tree.building import is_fixed_path
from glslopt.tree.effects import LOOPS
from glslopt.tree.expressions import Constant, Expr, Index, Reference, Swizzle, root_variable
from glslopt.tree.statements import Loop, Stmt, store
from glslopt.tree.symbols import UNIFORM, Variable
from glslopt.tree.types import INT, VECTOR
from glslopt.tree.visitors import with_parts

MAX_LOADS: Final = 16  # for one nest of loops


class UniformLoadHoister(ExtractingPass):
    def __init__(self, context: Context) -> None:
        super().__init__(context, 0)
        self.before: list[Stmt] | None = None  # the statements ahead of the outermost loop
        self.loads: list[tuple[Expr, Variable]] = []

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Loop):
            outer = self.before
            if outer is None:
                self.before, self.loads = output, []
            # ES 1.00 is strict about a loop's header.
            blocks = [self.block(node.blocks[0]), *node.blocks[1:]]
            node, self.before = with_parts(node, node.expressions, blocks), outer
        elif self.before is not None or node.effects & LOOPS:
            node = self.parts(node)
        output.append(node)

    def expression(self, node: Expr) -> Expr:
        if self.before is None:
            return node
        if not isinstance(node, Swizzle) or len(node.lanes) > 1 or not is_fixed_path(node):
            return self.operands(node)
        uniform, vector = root_variable(node), node.operands[0]
        if uniform is None or uniform.storage != UNIFORM or vector.type.kind != VECTOR:
            return node
        for load, variable in self.loads:
            if same(load, node):
                return Reference(variable, node.position)
        if len(self.loads) == MAX_LOADS or not can_be_stored(node, self.context):
            return node
        lane = node.lanes[0]
        name = f"{uniform.name.rstrip('_')}_{'xyzw'[lane]}"
        variable = self.new_local(name, node.type, node.precision, node.position)
        self.loads.append((node, variable))
        self.before.append(store(variable, Index(vector, Constant(INT, (lane,))), node.position))
        return Reference(variable, node.position)
