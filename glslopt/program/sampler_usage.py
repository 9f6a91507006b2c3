"""Where a shader reads each of its samplers, for engines that have a fast path for simple reads."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

from glslopt.analysis.usage import Usage
from glslopt.program.accesses import Accesses
from glslopt.program.walks import Edit, Search
from glslopt.syntax.expression_printer import ASSIGNMENT, ExpressionPrinter
from glslopt.tree.effects import ASSIGNS, CALLS, TEXTURE
from glslopt.tree.expressions import (
    Binary,
    BuiltinCall,
    Constant,
    Construct,
    Expr,
    Reference,
    Swizzle,
    root_variable,
)
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Declare, Stmt, stored_variable
from glslopt.tree.symbols import CONST, INPUT, LOCAL, UNIFORM, Variable
from glslopt.tree.types import MATRIX, VECTOR

# The functions that read at their second argument, with no offset and no projection.
_PLAIN_READ: Final = re.compile(
    r"(texture|shadow)([123]D|Cube|2DRect|[12]DArray)?(Lod|Grad)?(EXT|ARB)?|textureGather"
)
_MAX_FOLLOWED_SIZE: Final = 64


class Reading(NamedTuple):
    usage: str
    coordinates: str = ""
    matrix: str = ""


_COMPUTED: Final = Reading("computed")


def _merged(first: Reading, second: Reading) -> Reading:
    if first == second:
        return first
    if first.coordinates and first.coordinates == second.coordinates:
        return Reading("varying_matrix", first.coordinates)
    return _COMPUTED


class SamplerUsage:
    """Merged over every call in every shader that is added."""

    def __init__(self) -> None:
        self.readings: dict[str, Reading] = {}

    def add(self, shader: Shader) -> None:
        _Finder(self, ExpressionPrinter(shader.dialect, False)).run(shader)

    def note(self, name: str, reading: Reading) -> None:
        self.readings[name] = _merged(self.readings.get(name, reading), reading)

    def describe(self, name: str) -> dict[str, str]:
        reading = self.readings.get(name, Reading("unused"))
        return {key: text for key, text in reading._asdict().items() if text}


class _Locals(Edit):
    """Replaces each local by the value that it is known to hold."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[Variable, Expr] = {}

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Reference):
            return self.values.get(node.variable, node)
        return node if node.effects & ASSIGNS else self.operands(node)


class _Finder(Search):
    def __init__(self, usage: SamplerUsage, printer: ExpressionPrinter) -> None:
        super().__init__()
        self.usage = usage
        self.printer = printer
        self.locals = _Locals()

    def statement(self, node: Stmt) -> bool:
        target = node.variable if isinstance(node, Declare) else stored_variable(node)
        value = None
        if target is not None and node.expressions:
            value = node.expressions[0]
            value = value if isinstance(node, Declare) else value.operands[1]
        if value is not None and not value.effects & ASSIGNS:
            self.parts(node)
            value = self.locals.expression(value)
            self._forget(node)
            if target and target.storage == LOCAL and value.size <= _MAX_FOLLOWED_SIZE:
                self.locals.values[target] = value
            return False
        # A branch or a loop may or may not store, and so nothing learnt in one holds in the next.
        self._forget(node)
        for expression in node.expressions:
            self.expression(expression)
        for block in node.blocks:
            self.block(block)
            self._forget(node)
        return False

    def _forget(self, node: Stmt) -> None:
        if self.locals.values:
            accesses = Accesses()
            accesses.statement(node)
            values = self.locals.values.items()
            self.locals.values = {x: value for x, value in values if x not in accesses.stores}

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Reference) and node.variable.storage == UNIFORM:
            self.usage.note(node.variable.name, _COMPUTED)
        if isinstance(node, BuiltinCall) and _PLAIN_READ.fullmatch(node.builtin.name):
            first, *others = node.operands
            if others:
                reading = self._reading(self.locals.expression(others[0]))
                # Vulkan reads through `sampler2D(image, filtering)`.
                for path in first.operands if isinstance(first, Construct) else [first]:
                    self._note_read(path, reading)
                return any(map(self.expression, others))
        return self.operands(node)

    def _note_read(self, path: Expr, reading: Reading) -> None:
        sampler = root_variable(path)
        if sampler is None or sampler.storage != UNIFORM:
            self.expression(path)
            return
        self.usage.note(sampler.name, reading)
        while path.operands:
            any(map(self.expression, path.operands[1:]))
            path = path.operands[0]

    def _reading(self, coordinates: Expr) -> Reading:
        if _is_varying(coordinates):
            return Reading("pass_through", self.printer.text(coordinates, ASSIGNMENT))
        product = _without_last_lanes(coordinates)
        if not isinstance(product, Binary) or product.op != "*":
            return _COMPUTED
        matrix, point = product.operands
        varying = _homogeneous_part(point)
        if matrix.type.kind != MATRIX or varying is None:
            return _COMPUTED
        text = self.printer.text(varying, ASSIGNMENT)
        if _is_uniform(matrix):
            return Reading("uniform_matrix", text, self.printer.text(matrix, ASSIGNMENT))
        return Reading("varying_matrix", text)


def _is_varying(node: Expr) -> bool:
    """A declared input, or a run of its lanes in their order."""
    if isinstance(node, Swizzle):
        if node.lanes != list(range(node.lanes[0], node.lanes[-1] + 1)):
            return False
        node = node.operands[0]
    if not isinstance(node, Reference):
        return False
    return node.variable.storage == INPUT and not node.variable.is_builtin


def _without_last_lanes(node: Expr) -> Expr:
    """The `v` of `v.xy` or `vec2(v)`."""
    is_cut = isinstance(node, Swizzle) and node.lanes == list(range(len(node.lanes)))
    is_cut |= isinstance(node, Construct) and len(node.operands) == 1
    return node.operands[0] if is_cut and node.operands[0].type.kind == VECTOR else node


def _homogeneous_part(point: Expr) -> Expr | None:
    """The varying `v` of `v`, `vec3(v, 1)` or `vec4(v, 0, 1)`."""
    if _is_varying(point):
        return point if point.type.kind == VECTOR else None
    if not isinstance(point, Construct) or not _is_varying(point.operands[0]):
        return None
    rest = point.operands[1:]
    padding = [number for each in rest if isinstance(each, Constant) for number in each.value]
    is_padded = all(isinstance(each, Constant) for each in rest) and padding in ([1], [0, 1])
    return point.operands[0] if is_padded else None


def _is_uniform(node: Expr) -> bool:
    usage = Usage()
    usage.expression(node)
    is_simple = not node.effects & (CALLS | TEXTURE) and node.is_pure
    return is_simple and all(each.storage in (UNIFORM, CONST) for each in usage.counts)
