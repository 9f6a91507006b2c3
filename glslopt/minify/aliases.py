"""Gives a short name to a long interface name or literal that a function repeats."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import digest, same
from glslopt.analysis.precision import can_be_declared, is_arithmetic
from glslopt.passes.base import Context
from glslopt.passes.extraction import ExtractingPass
from glslopt.tree.building import is_fixed_path
from glslopt.tree.effects import RUNTIME, UNTYPED
from glslopt.tree.expressions import Assign, Constant, Expr, Index, Reference, Swizzle
from glslopt.tree.statements import Block, Loop, Stmt, store, stored_variable
from glslopt.tree.symbols import Function, Variable
from glslopt.tree.types import CORE_BASES

# A repeat costs a compressor little, so an alias must save this much to be worth its declaration.
MIN_GAIN: Final = 32
MIN_LENGTH: Final = 9


class _Repeat:
    __slots__ = ("count", "node", "precision", "variable")

    def __init__(self, node: Expr, precision: int) -> None:
        self.node = node
        self.precision = precision
        self.count = 0
        self.variable: Variable | None = None


class Aliaser(ExtractingPass):
    """The first walk counts, and the second replaces."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, 0)
        self.repeats: dict[int, list[_Repeat]] = {}
        self.is_counting = True
        self.precision = 0  # of the operation around here, which an alias must not change
        self.needed: list[_Repeat] = []
        self.depth = 0

    def rewrite_body(self, function: Function, body: Block) -> Block:
        self.repeats, self.is_counting = {}, True
        self.block(body)
        self.is_counting = False
        for repeats in self.repeats.values():
            for repeat in repeats:
                if isinstance(repeat.node, Swizzle):
                    self._choose_lanes_or_whole(repeat)
        for repeats in self.repeats.values():
            repeats[:] = [each for each in repeats if each.count > 1 and self._pays(each)]
        return self.block(body) if any(self.repeats.values()) else body

    def _choose_lanes_or_whole(self, lanes: _Repeat) -> None:
        """`v.x` gets the alias only if nothing else of `v` is read."""
        whole = self._find(lanes.node.operands[0], lanes.precision)
        if whole is not None and whole.count == lanes.count:
            whole.count = 0
        else:
            lanes.count = 0

    def _pays(self, repeat: _Repeat) -> bool:
        if not can_be_declared(self.context.shader, repeat.node.type, repeat.precision):
            return False
        cost = self.context.cost
        is_long = cost.of_expression(repeat.node) >= MIN_LENGTH
        return is_long and cost.sharing_gain(repeat.node, repeat.count) >= MIN_GAIN

    def block(self, node: Block) -> Block:
        if self.depth or self.is_counting:
            return super().block(node)
        output: list[Stmt] = []
        self.depth = 1
        for statement in node.statements:
            rewritten: list[Stmt] = []
            self.statement(statement, rewritten)
            for repeat in self.needed:
                if repeat.variable is not None:
                    output.append(store(repeat.variable, repeat.node, statement.position))
            self.needed.clear()
            output.extend(rewritten)
        self.depth = 0
        return Block(output)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        self.precision = 0
        variable = stored_variable(node)
        if variable is not None and variable.is_loop_index:
            output.append(node)
        elif isinstance(node, Loop) and self.context.dialect.has_strict_loops:
            blocks = [self.block(node.blocks[0]), *node.blocks[1:]]
            output.append(node.rebuilt(node.expressions, blocks))
        else:
            output.append(self.parts(node))

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Constant):
            return self._repeated(node, self.precision) if node.type.base == "float" else node
        # In ES 1.00, only a uniform may take an index that is not constant.
        is_indexed = isinstance(node, Index) and self.context.dialect.has_strict_loops
        if node.effects & UNTYPED or (is_indexed and node.operands[1].effects & RUNTIME):
            return node
        if _is_interface_value(node):
            alias = self._repeated(node, node.precision)
            if alias is not node or not isinstance(node, Swizzle):
                return alias
        outer, self.precision = self.precision, node.precision if is_arithmetic(node) else 0
        result = self.operands(node)
        self.precision = outer
        return result

    def may_enter(self, node: Expr, index: int) -> bool:
        if index and isinstance(node, Index):
            return _may_be_any_index(node.operands[1])
        # What is written is never an interface value, but its indices may hold some.
        return isinstance(node, Assign) or super().may_enter(node, index)

    def _find(self, node: Expr, precision: int) -> _Repeat | None:
        for repeat in self.repeats.get(digest(node), []):
            if repeat.precision == precision and same(repeat.node, node):
                return repeat
        return None

    def _repeated(self, node: Expr, precision: int) -> Expr:
        repeat = self._find(node, precision)
        if repeat is None:
            if not self.is_counting:
                return node
            repeat = _Repeat(node, precision)
            self.repeats.setdefault(digest(node), []).append(repeat)
        if self.is_counting:
            repeat.count += 1
            return node
        if repeat.variable is None:
            repeat.variable = self.new_local("alias", node.type, precision, node.position)
            self.needed.append(repeat)
        return Reference(repeat.variable, node.position)


def _may_be_any_index(node: Expr) -> bool:
    """Some must be constant expressions, and that of a control shader's output its own number."""
    is_own = isinstance(node, Reference) and node.variable.name == "gl_InvocationID"
    return bool(node.effects & RUNTIME) and not is_own


def _is_interface_value(node: Expr) -> bool:
    if node.reads or node.type.base not in CORE_BASES:
        return False
    return is_fixed_path(node) and bool(node.effects & RUNTIME)
