"""Pairs one stage's outputs with the next stage's inputs, and checks the pairs."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.program.accesses import accesses_of
from glslopt.program.known_outputs import Known
from glslopt.program.ports import Port, ports_of, requalified_variables, same_type
from glslopt.program.stage import Stage, place_text
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import VerbatimDeclaration
from glslopt.tree.symbols import INPUT, OUTPUT
from glslopt.tree.types import ARRAY

# A port with any other qualifier may mean more than it seems to. A `sample` input, for one,
# makes the shader run once for each sample even if it is never read.
_UNDERSTOOD_WORDS: Final = frozenset((
    "in", "out", "varying", "layout", "flat", "smooth", "noperspective", "centroid", "invariant",
    "precise", "patch",
))  # fmt: skip
_UNDERSTOOD_LAYOUT: Final = frozenset(("location", "component", "stream"))


class Varying:
    """An output, by name. Either side has a port for each configuration that declares it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.input_name = ""
        self.outputs: list[Port] = []
        self.inputs: list[Port] = []
        self.is_fixed = False  # stays as it is written, on both sides
        self.is_loose = False  # one declaration of its own says all, in every configuration
        self.is_plain = False  # may be narrowed, merged or replaced by its value
        self.lanes: list[int] | None = None  # those that are left, if it is narrowed
        self.known: Known | None = None  # for all the lanes that the source declares

    @property
    def is_replaced(self) -> bool:
        return self.known is not None and self.known.source != self.name

    @property
    def traits(self) -> object:
        """What must agree for one varying to stand in for another."""
        ports = self.outputs + self.inputs
        return [(port.type.base, port.variable.precision, port.words) for port in ports]


def pair_ports(producer: Stage, consumer: Stage) -> dict[str, Varying]:
    """For trees that are not yet optimized. Raises CompileError where types differ."""
    varyings: dict[str, Varying] = {}
    streams: dict[Port, TokenStream] = {}
    for shader, translation in producer.versions:
        for name, port in ports_of(shader, OUTPUT).items():
            varyings.setdefault(name, Varying(name)).outputs.append(port)
            streams[port] = translation.stream
    partners: dict[str, list[Varying]] = {}
    for shader, translation in consumer.versions:
        for name, port in ports_of(shader, INPUT).items():
            streams[port] = translation.stream
            for varying in varyings.values():
                if any(_are_partners(output, port) for output in varying.outputs):
                    varying.inputs.append(port)
                    varying.input_name = name
                    partners.setdefault(name, []).append(varying)
    for varying in varyings.values():
        outputs, inputs = varying.outputs, varying.inputs
        matches = [same_type(a.type, b.type) for a in outputs for b in inputs]
        if matches and not any(matches):
            raise _mismatch(producer, outputs[0], inputs[0], streams)
        is_one_pair = all(
            len({*partners[port.name]}) == 1 and port.name == varying.input_name for port in inputs
        )
        varying.is_fixed = not is_one_pair or not all(matches)
    _fix_what_must_stay(producer, consumer, list(varyings.values()))
    return varyings


def _are_partners(output: Port, input: Port) -> bool:
    if output.location is not None and input.location is not None:
        return output.location == input.location
    return output.name == input.name


def _mismatch(
    producer: Stage, output: Port, input: Port, streams: dict[Port, TokenStream]
) -> CompileError:
    written, read = output.type.describe(), input.type.describe()
    message = f"the input '{input.name}' is {read}, but {producer.title} writes {written}"
    if written == read:
        message += " with other members"
    where = place_text(streams[output], output.variable.position)
    notes = (f"{where}: the output '{output.name}' is declared here",)
    return CompileError([streams[input].diagnostic(input.variable.position, message, notes=notes)])


def _fix_what_must_stay(producer: Stage, consumer: Stage, varyings: list[Varying]) -> None:
    shaders = producer.shaders + consumer.shaders
    kept = {*producer.request.kept_outputs, *producer.request.options.kept_names}
    for shader in shaders:
        kept |= shader.named_by_macros
        for each in shader.declarations:
            kept.update(each.tokens if isinstance(each, VerbatimDeclaration) else ())
    requalified = {variable for shader in shaders for variable in requalified_variables(shader)}
    # One invocation of a control shader can read what another wrote.
    is_shared = producer.name == "tesc"
    reads = {x for shader in producer.shaders if is_shared for x in accesses_of(shader).reads}
    for varying in varyings:
        ports = varying.outputs + varying.inputs
        for port in varying.outputs:
            if port.place in reads or port.variable in reads or not _can_be_private(port):
                varying.is_fixed = True
        for port in ports:
            is_understood = {*port.words} <= _UNDERSTOOD_WORDS and {
                *port.layout
            } <= _UNDERSTOOD_LAYOUT
            is_kept = not kept.isdisjoint([port.variable.name, *port.name.split(".")])
            # Removing a member would move those whose location follows from its own.
            is_placed = port.block is not None and any(
                each.qualifiers and each.qualifiers.layout for each in port.block.type.members
            )
            varying.is_fixed |= is_kept or is_placed or not is_understood
        varying.is_loose = len(ports) == len(shaders) and all(
            port.block is None and port.variable not in requalified for port in ports
        )
        varying.is_plain = varying.is_loose and all(
            port.type.is_numeric and "component" not in port.layout for port in ports
        )
    fix_whole_blocks(varyings)


def _can_be_private(port: Port) -> bool:
    whole = port.variable.type
    if port.block is not None and port.block.has_instance and whole.kind == ARRAY:
        # Its members would become arrays, and older versions have no arrays of arrays.
        is_flat = whole.element.kind != ARRAY and port.type.kind != ARRAY
        return port.is_arrayed and whole.length > 0 and is_flat
    return (port.type if port.block else whole).is_plain_data


def fix_whole_blocks(varyings: list[Varying]) -> None:
    """A block's members stay together, since its layout is what transform feedback sees."""
    fixed = {port.block for each in varyings if each.is_fixed for port in each.outputs} - {None}
    for varying in varyings:
        varying.is_fixed |= any(port.block in fixed for port in varying.outputs)
