"""Splits a varying array into its elements, so that each can go, narrow or merge by itself."""

from __future__ import annotations

from functools import partial
from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.program.ports import port_like, ports_of
from glslopt.program.stage import Stage, fresh_name, reachable
from glslopt.program.varyings import Varying
from glslopt.program.walks import Edit, Search
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.expressions import Call, Construct, Expr, Index, Reference, is_written_operand
from glslopt.tree.shader import Shader, VariableDeclaration
from glslopt.tree.symbols import INPUT, OUTPUT, Variable
from glslopt.tree.types import ARRAY

MAX_ELEMENTS: Final = 32

_Element = tuple[Variable, int]
_Names = dict[str, list[str]]  # of the elements, by that of their array


def split_varying_arrays(
    producer: Stage, consumer: Stage, varyings: list[Varying], taken: set[str]
) -> set[str]:
    """For trees that are not yet optimized. Returns the names of the elements."""
    arrays = [each for each in varyings if _is_simple_array(each)]
    if not arrays:
        return set()
    anywhere, from_main = _Uses(), _Uses()
    for shader in producer.shaders + consumer.shaders:
        anywhere.run(shader)
    for shader in producer.shaders:
        from_main.run(shader, reachable(shader))
    whole = anywhere.needed_whole()
    if not all(each.dialect.has_array_values for each in producer.shaders + consumer.shaders):
        whole.update(*anywhere.arguments.values())
    names: _Names = {}
    for varying in arrays:
        outputs, inputs = [[x.variable for x in each] for each in (varying.outputs, varying.inputs)]
        read = {number for array, number in anywhere.elements if array in inputs}
        # Before 1.30, a program does not link if a varying is read but never written.
        is_supplied = {(array, number) for array in outputs for number in read} <= from_main.stored
        if is_supplied and whole.isdisjoint(outputs + inputs):
            numbers = range(varying.outputs[0].type.length)
            names[varying.name] = [fresh_name(varying.name, str(each), taken) for each in numbers]
    if names:
        producer.add_edit(partial(_split, producer, OUTPUT, names))
        consumer.add_edit(partial(_split, consumer, INPUT, names))
    return {name for each in names.values() for name in each}


def _is_simple_array(varying: Varying) -> bool:
    ports = varying.outputs + varying.inputs
    return (
        varying.is_loose
        and not varying.is_fixed
        and all(
            not port.layout
            and not port.is_arrayed
            and port.type.kind == ARRAY
            and port.type.element.is_numeric
            and port.type.length_expression is None
            and 0 < port.type.length <= MAX_ELEMENTS
            for port in ports
        )
    )


def _fixed_element(node: Expr) -> _Element | None:
    array = node.operands[0] if isinstance(node, Index) else None
    if not isinstance(array, Reference) or array.type.kind != ARRAY:
        return None
    index = constant_value(node.operands[1])
    if index is None or not 0 <= index.value[0] < array.type.length:
        return None
    return array.variable, index.value[0]


class _Uses(Search):
    def __init__(self) -> None:
        super().__init__()
        self.whole: set[Variable] = set()  # used in some other way than by a constant index
        self.elements: set[_Element] = set()
        self.stored: set[_Element | None] = set()
        self.arguments: dict[Variable, list[Variable]] = {}  # the arrays that each parameter copies

    def expression(self, node: Expr) -> bool:
        element = _fixed_element(node)
        if element is not None:
            self.elements.add(element)
            return False
        if isinstance(node, Reference):
            self.whole.add(node.variable)
        for index, operand in enumerate(node.operands):
            if is_written_operand(node, index):
                self._store(operand)
            elif isinstance(node, Call) and isinstance(operand, Reference):
                self._pass(operand.variable, node.function.parameters[index])
                continue
            self.expression(operand)
        return False

    def _store(self, place: Expr) -> None:
        while place.operands:
            self.stored.add(_fixed_element(place))
            place = place.operands[0]

    def _pass(self, variable: Variable, parameter: Variable) -> None:
        if variable.type.kind == ARRAY:
            self.arguments.setdefault(parameter, []).append(variable)
            numbers = range(min(variable.type.length, MAX_ELEMENTS))
            self.elements.update((variable, number) for number in numbers)

    def needed_whole(self) -> set[Variable]:
        """Here, or in a function that it is passed to."""
        whole, pending = set(self.whole), list(self.whole)
        while pending:
            arguments = set(self.arguments.get(pending.pop(), [])) - whole
            whole |= arguments
            pending += arguments
        return whole


def _split(stage: Stage, storage: int, names: _Names, shader: Shader, _: TokenStream) -> None:
    replacer = _ElementReplacer()
    ports = ports_of(shader, storage)
    for name, element_names in names.items():
        array = ports[name].variable
        elements = replacer.elements[array] = []
        for number, element_name in enumerate(element_names):
            element = port_like(array, f"{name}[{number}]", array.type.element)
            stage.rename(element, element_name)
            elements.append(element)
        index = shader.declarations.index(ports[name].declaration)
        shader.declarations[index : index + 1] = map(VariableDeclaration, elements)
    replacer.run(shader)


class _ElementReplacer(Edit):
    def __init__(self) -> None:
        super().__init__()
        self.elements: dict[Variable, list[Variable]] = {}

    def expression(self, node: Expr) -> Expr:
        if isinstance(node, Reference) and node.variable in self.elements:
            parts: list[Expr] = [Reference(x, node.position) for x in self.elements[node.variable]]
            return Construct(node.type, parts, node.position)
        found = _fixed_element(node)
        if found is None or found[0] not in self.elements:
            return self.operands(node)
        return Reference(self.elements[found[0]][found[1]], node.position)
