"""Gives each writable variable its mask bits, and each function its summary of effects."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.calls import CallGraph
from glslopt.analysis.usage import Usage
from glslopt.tree.building import filled, is_fixed_path, is_leaf
from glslopt.tree.effects import CALLS, DERIVATIVE, DISCARDS, INHERITED, MEMORY, OBSERVABLE, RUNTIME
from glslopt.tree.expressions import Assign, Binary, Expr, Increment, Reference, Sequence
from glslopt.tree.shader import BlockDeclaration, Shader, VariableDeclaration
from glslopt.tree.statements import Declare, Evaluate, Stmt
from glslopt.tree.symbols import (
    CONST,
    INPUT,
    LOCAL,
    OUTPUT,
    PRIVATE,
    SHARED,
    UNIFORM,
    Function,
    Variable,
)
from glslopt.tree.types import ARRAY, CORE_BASES, STRUCT, VECTOR, numeric_type
from glslopt.tree.visitors import Rewriter

# Masks cost time and memory in proportion to their width, so past these limits variables are
# left untracked, which is always safe.
MAX_GLOBAL_BITS: Final = 2048
MAX_BITS: Final = 8192
MAX_SHARED_BITS: Final = 4096
READ_ONLY: Final = (CONST, UNIFORM, INPUT)
OUTPUT_BITS: Final = 16  # for built-in outputs, which have no declarations to count


class Frame:
    """A range of mask bits, for the globals or for the locals of some functions.

    A function with one caller shares that caller's frame, so inlining need not copy it.
    """

    def __init__(self, first_bit: int, limit: int) -> None:
        self.first_bit = first_bit
        self.next_bit = first_bit
        self.limit = limit
        self.owners: list[Variable] = []  # one for each bit
        self.aggregates = 0  # the bits of structs and arrays
        self.vectors = 0

    def add(self, variable: Variable) -> None:
        kind = variable.type.kind
        width = variable.type.rows if kind == VECTOR else 1
        if variable.is_pinned or variable.is_volatile or self.next_bit + width > self.limit:
            variable.mask = MEMORY
            return
        variable.is_tracked = True
        variable.mask = ((1 << width) - 1) << self.next_bit
        self.next_bit += width
        for _ in range(width):
            self.owners.append(variable)
        if kind == VECTOR:
            self.vectors |= variable.mask
        elif kind in (STRUCT, ARRAY):
            self.aggregates |= variable.mask

    @property
    def mask(self) -> int:
        return (1 << self.next_bit) - (1 << self.first_bit)

    def variables(self, mask: int) -> list[Variable]:
        """The variables of this frame that have a bit in `mask`, oldest first."""
        found: list[Variable] = []
        mask &= self.mask
        while mask:
            bit = mask.bit_length() - 1
            variable = self.owners[bit - self.first_bit]
            if variable.is_tracked:
                found.append(variable)
            mask &= ~(variable.mask or 1 << bit)
        found.reverse()
        return found


class Tracker(Rewriter):
    """Rebuilds the reachable functions with masks, and writes `x += y;` as `x = x + y;`."""

    def __init__(self, shader: Shader, graph: CallGraph, roots: list[Function]) -> None:
        self.stage = shader.dialect.stage
        self.has_unknown_names = bool(shader.reserved_names)
        self.globals = Frame(1, MAX_GLOBAL_BITS)
        self.outputs = MEMORY
        self._add_globals(shader)
        self.globals.limit = self.globals.next_bit + OUTPUT_BITS
        self.global_mask = (1 << self.globals.limit) - 1
        self.frame = self.globals
        self.frames: dict[Function, Frame] = {}
        for function in reversed(graph.order):
            shares = len(graph.calls[function]) == 1 and function not in roots
            self.frames[function] = (
                self.frames[graph.last_caller[function]] if shares else self.new_frame()
            )
        for function in graph.order:
            self._track(function)

    def new_frame(self) -> Frame:
        return Frame(self.globals.limit, MAX_BITS)

    def summarize(self, function: Function) -> bool:
        """Update what calls of it do. Returns whether that changed."""
        body = function.body
        if body is None:
            effects = OBSERVABLE | DISCARDS | DERIVATIVE
            reads = writes = self.global_mask
        else:
            effects = body.effects & INHERITED
            reads = body.reads & self.global_mask
            writes = body.writes & self.global_mask
        changed = function.effects != effects or function.reads != reads
        changed = changed or function.writes != writes
        function.effects, function.reads, function.writes = effects, reads, writes
        return changed

    def _add_globals(self, shader: Shader) -> None:
        # Initializers run before `main`, outside any body, so we keep what they touch as it is.
        for variable in shader.global_variables():
            if variable.initializer is not None and variable.initializer.effects & RUNTIME:
                usage = Usage()
                usage.expression(variable.initializer)
                for named in usage.counts:
                    if named.storage not in READ_ONLY:
                        named.is_pinned = variable.is_pinned = True
                if variable.initializer.effects & (CALLS | OBSERVABLE | DERIVATIVE):
                    variable.is_pinned = True
        for declaration in shader.declarations:
            if isinstance(declaration, VariableDeclaration):
                self._add(declaration.variable)
            elif isinstance(declaration, BlockDeclaration):
                for variable in declaration.variables:
                    self._add(variable)

    def _add(self, variable: Variable) -> None:
        storage = variable.storage
        if storage == LOCAL:
            self.frame.add(variable)
        elif storage == PRIVATE:
            self.globals.add(variable)
        elif storage == OUTPUT and self._is_only_read_at_exit(variable):
            self.globals.add(variable)
            self.outputs |= variable.mask
        elif storage in (OUTPUT, SHARED):
            variable.mask = MEMORY

    def _is_only_read_at_exit(self, output: Variable) -> bool:
        # Emits read a geometry shader's outputs, and other invocations a control shader's.
        if self.has_unknown_names or self.stage in ("geom", "tesc"):
            return False
        is_patch = output.qualifiers is not None and "patch" in output.qualifiers.words
        if not self.stage and (is_patch or output.type.kind == ARRAY):
            return False
        return not output.type.innermost.is_block

    def _track(self, function: Function) -> None:
        self.frame = self.frames[function]
        if self.frame.next_bit > MAX_SHARED_BITS:
            self.frame = self.frames[function] = self.new_frame()
        for parameter in function.parameters:
            self.frame.add(parameter)
        if function.body is not None:
            function.body = self.block(function.body)
        self.summarize(function)

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Reference):
            variable = node.variable
            if not variable.mask:
                self._add(variable)
            return Reference(variable, node.position) if variable.mask else node
        if is_leaf(node):
            return node
        operands = self.each_expression(node.operands)
        # A call must pick up its function's summary even when its arguments are unchanged.
        return node.rebuilt(operands)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if isinstance(node, Evaluate):
            append_spelled_out(self.expression(node.expressions[0]), output)
        elif isinstance(node, Declare):
            if not node.variable.mask:
                self._add(node.variable)
            output.append(Declare(node.variable, None, node.position))
        else:
            output.append(self.parts(node))


def is_chain(node: Assign) -> bool:
    """Is `a = b = e` the same as `b = e; a = b;`?"""
    target, value = node.operands[0], node.operands[1]
    if not isinstance(value, Assign) or not is_fixed_path(target):
        return False
    middle = value.operands[0]
    return is_fixed_path(middle) and bool(middle.reads) and middle.type.is_numeric


def append_spelled_out(node: Expr, output: list[Stmt]) -> None:
    if isinstance(node, Sequence):
        for operand in node.operands:
            append_spelled_out(operand, output)
        return
    if isinstance(node, Assign) and not node.op and is_chain(node):
        inner = node.operands[1]
        append_spelled_out(inner, output)
        node = node.rebuilt([node.operands[0], inner.operands[0]])
    elif isinstance(node, (Assign, Increment)) and node.op:
        target = node.operands[0]
        is_repeatable = target.is_pure and not target.effects & CALLS and target.size <= 8
        if is_repeatable and target.type.base in CORE_BASES and not target.reads & MEMORY:
            if isinstance(node, Assign):
                op, value = node.op, node.operands[1]
            else:
                op, value = node.op[0], filled(numeric_type(target.type.base), 1)
            # In `x += f()`, drivers disagree on which x is read if f changes it.
            if not value.writes & target.reads and value.type.is_numeric:
                result = Binary(op, target, value, target.type, node.position)
                node = Assign(target, result, "", node.position)
    output.append(Evaluate(node))
