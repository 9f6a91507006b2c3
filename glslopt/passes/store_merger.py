"""Joins stores to the lanes of one vector."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.analysis.precision import side_by_side
from glslopt.passes.base import LocalPass
from glslopt.tree.building import is_fixed_path, is_trivial, swizzled
from glslopt.tree.effects import JUMPS, MUST_RUN, UNTYPED
from glslopt.tree.expressions import Assign, Construct, Expr, Swizzle
from glslopt.tree.statements import Evaluate, Stmt, plain_assignment
from glslopt.tree.types import VECTOR, numeric_type

LOOK_BACK: Final = 8  # statements between two stores that are joined


class StoreMerger(LocalPass):
    """Turn stores to different lanes into one store of a constructor.

    >>> rewrite("color.rgb = vec3(x); color.a = y;", StoreMerger)
    color = vec4(vec3(x), y);
    """

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        later = plain_assignment(node)
        if later is None or not isinstance(later.operands[0], Swizzle):
            output.append(self.parts(node) if node.blocks else node)
            return
        passed_reads = passed_writes = 0
        for index in range(len(output) - 1, max(-1, len(output) - 1 - LOOK_BACK), -1):
            statement = output[index]
            earlier = plain_assignment(statement)
            if earlier is not None and not passed_writes & earlier.reads:
                is_free = not (passed_reads | passed_writes) & earlier.writes
                merged = self._merged(earlier, later) if is_free else None
                if merged is not None:
                    self.remark(node.position, "joined two stores")
                    del output[index]
                    self.statement(Evaluate(merged), output)
                    return
            if statement.effects & (JUMPS | MUST_RUN):
                break
            passed_reads |= statement.reads
            passed_writes |= statement.writes
        output.append(node)

    def _merged(self, earlier: Assign, later: Assign) -> Assign | None:
        first, second = earlier.operands[0], later.operands[0]
        if not isinstance(second, Swizzle):
            return None
        vector = second.operands[0]
        if not same(first.operands[0] if isinstance(first, Swizzle) else first, vector):
            return None
        values = side_by_side([earlier.operands[1], later.operands[1]], vector.precision)
        if values is None:
            return None
        if vector.type.kind != VECTOR or not is_fixed_path(vector) or later.reads & earlier.writes:
            return None
        if (
            not values[0].is_pure
            or not values[1].is_pure
            or (earlier.effects | later.effects) & UNTYPED
        ):
            return None
        old_lanes = first.lanes if isinstance(first, Swizzle) else list(range(vector.type.rows))
        lanes = sorted({*old_lanes, *second.lanes})
        runs: list[tuple[int, list[int]]] = []
        for lane in lanes:
            source = int(lane in second.lanes)
            if not runs or runs[-1][0] != source:
                if not is_trivial(values[source]) and any(each == source for each, _ in runs):
                    return None
                runs.append((source, []))
            runs[-1][1].append((second.lanes if source else old_lanes).index(lane))
        arguments = [swizzled(values[source], own) for source, own in runs]
        value = Construct(numeric_type(vector.type.base, len(lanes)), arguments, earlier.position)
        if not self.context.cost.allows_nesting(values[0], values[1]):
            return None
        return Assign(swizzled(vector, lanes), value, "", earlier.position)
