"""Counts a shader's work, for `--stats`."""

from __future__ import annotations

from glslopt.analysis.cost import is_operation
from glslopt.tree.effects import TEXTURE
from glslopt.tree.expressions import BuiltinCall, Call, Expr, Ternary
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Stmt
from glslopt.tree.symbols import Function
from glslopt.tree.visitors import Visitor


class _Counter(Visitor):
    def __init__(self, known: dict[Function, dict[str, int]]) -> None:
        self.known = known
        self.counts = {"operations": 0, "texture reads": 0, "branches": 0}

    def add_function(self, function: Function) -> None:
        if function not in self.known:
            inner = _Counter(self.known)
            if function.body is not None:
                inner.block(function.body)
            self.known[function] = inner.counts
        for name, count in self.known[function].items():
            self.counts[name] += count

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Call):
            self.add_function(node.function)
        elif isinstance(node, Ternary):
            self.counts["branches"] += 1
        elif isinstance(node, BuiltinCall) and node.builtin.effects & TEXTURE:
            self.counts["texture reads"] += 1
        elif is_operation(node):
            self.counts["operations"] += 1
        return self.operands(node)

    def statement(self, node: Stmt) -> bool:
        self.counts["branches"] += bool(node.blocks)
        return self.parts(node)


def count_work(shader: Shader) -> dict[str, int]:
    """Each call counts its function's body; a loop's body counts once. A library counts whole."""
    counter = _Counter({})
    for function in [each for each in shader.functions if each.name == "main"] or shader.functions:
        counter.add_function(function)
    return counter.counts
