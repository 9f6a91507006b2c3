"""Checks a function between passes, so that a fault names the pass that made it."""

from __future__ import annotations

from glslopt.analysis.liveness import block_exposed
from glslopt.analysis.usage import locals_in
from glslopt.tree.effects import BREAKS, CALLS, CONTINUES, UNTYPED
from glslopt.tree.expressions import (
    Assign,
    Binary,
    Call,
    Constant,
    Expr,
    Reference,
    Swizzle,
    Ternary,
    is_written_operand,
    root_variable,
)
from glslopt.tree.statements import If, Loop, Return, Stmt
from glslopt.tree.symbols import CONST, INPUT, UNIFORM, Function
from glslopt.tree.types import BOOL, SCALAR, VOID
from glslopt.tree.visitors import Visitor

_SCALAR_CLASSES = {"bool": bool, "int": int, "uint": int, "float": float, "double": float}


class BrokenTree(Exception):
    """A fault in glslopt, not in the shader."""


class _Checker(Visitor):
    def __init__(self, function: Function, blame: str) -> None:
        self.function = function
        self.blame = blame

    def require(self, holds: bool, what: str) -> None:
        if not holds:
            raise BrokenTree(f"after {self.blame}, in {self.function.name}: {what}")

    def statement(self, node: Stmt) -> bool:
        if not node.effects & UNTYPED:
            if isinstance(node, (If, Loop)):
                self.require(node.expressions[0].type is BOOL, "a condition is not a bool")
            elif isinstance(node, Return):
                returned = node.expressions[0].type if node.expressions else VOID
                self.require(returned is self.function.return_type, "a return has the wrong type")
        return self.parts(node)

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Reference):
            self.require(node.reads == node.variable.mask, f"stale mask of {node.variable.name}")
        elif node.operands and not node.effects & CALLS:
            fresh = node.rebuilt(node.operands)
            cached = (node.type, node.precision, node.reads, node.writes, node.effects)
            is_current = cached == (
                fresh.type,
                fresh.precision,
                fresh.reads,
                fresh.writes,
                fresh.effects,
            )
            self.require(is_current, "a node's cached facts are stale")
        if not node.effects & UNTYPED:
            self._check_types(node)
        return self.operands(node)

    def _check_types(self, node: Expr) -> None:
        types = [each.type for each in node.operands]
        if isinstance(node, Constant) and node.type.base in _SCALAR_CLASSES:
            self.require(len(node.value) == node.type.components, "a constant has the wrong size")
            wanted = _SCALAR_CLASSES[node.type.base]
            self.require(all(type(each) is wanted for each in node.value), "a constant's scalars")
        elif isinstance(node, Binary) and not (types[0].base and types[1].base):
            pass  # an extension has its own rules, such as a buffer reference plus an int
        elif isinstance(node, Binary) and node.op not in ("<<", ">>"):
            self.require(types[0].base == types[1].base, f"`{node.op}` mixes scalar types")
            if node.op in "+-/" and node.type.is_numeric:
                wide = types[1] if types[0].kind == SCALAR else types[0]
                self.require(node.type is wide, f"`{node.op}` has the wrong type")
        elif isinstance(node, Assign) and not node.op and all(x.is_plain_data for x in types):
            self.require(types[0] is types[1], "a store has the wrong type")
        elif isinstance(node, Ternary):
            self.require(types[0] is BOOL, "a condition is not a bool")
        elif isinstance(node, Swizzle):
            self.require(max(node.lanes) < types[0].rows, "a swizzle is out of range")
        elif isinstance(node, Call):
            self.require(len(types) == len(node.function.parameters), "a call's argument count")
        for index, operand in enumerate(node.operands):
            if is_written_operand(node, index) and not operand.reads & 1:
                root = root_variable(operand)
                is_writable = root is not None and root.storage not in (CONST, UNIFORM, INPUT)
                self.require(is_writable, "a store to something read-only")


def check_function(function: Function, blame: str) -> None:
    body = function.body
    if body is None:
        return
    checker = _Checker(function, blame)
    checker.block(body)
    checker.require(not body.effects & (BREAKS | CONTINUES), "a jump has nowhere to go")
    unset = block_exposed(body)
    for variable in locals_in(body):
        if variable.is_tracked and variable not in function.parameters:
            # Only a jump can lead round a declaration, as in a `switch`.
            is_set = not variable.mask & unset or bool(variable.mask & body.writes)
            checker.require(is_set, f"{variable.name} is read but never declared")
