"""What one stage hands to the next, and the edits that shrink it."""

from __future__ import annotations

from glslopt.diagnostics import CompileError
from glslopt.program.accesses import ALL_LANES, accesses_of
from glslopt.program.known_outputs import Known, known_outputs
from glslopt.program.ports import Port, make_private, port_like, ports_of, undeclare
from glslopt.program.stage import Stage, main_of, place_text, reachable
from glslopt.program.varying_arrays import split_varying_arrays
from glslopt.program.varyings import Varying, pair_ports
from glslopt.program.walks import Edit
from glslopt.semantics.context import suggestion
from glslopt.tree.building import swizzled
from glslopt.tree.effects import ASSIGNS, CALLS, MUST_RUN
from glslopt.tree.expressions import (
    Assign,
    Constant,
    Expr,
    Index,
    Reference,
    Swizzle,
    root_variable,
)
from glslopt.tree.shader import Shader, VariableDeclaration
from glslopt.tree.statements import Evaluate, Stmt, store
from glslopt.tree.symbols import INPUT, OUTPUT, Variable
from glslopt.tree.types import VECTOR, numeric_type


class Boundary:
    """Demand flows back from the optimized consumer, and known values forward to it."""

    def __init__(self, producer: Stage, consumer: Stage) -> None:
        self.producer = producer
        self.consumer = consumer
        self.varyings = pair_ports(producer, consumer)
        self.demand: dict[str, int] | None = None  # the lanes that are read, by output
        self.has_news = False  # something is known that the consumer was optimized without
        self.elements: set[str] = set()  # the outputs that the source has as parts of arrays

    def split_arrays(self, taken: set[str]) -> None:
        producer, consumer = self.producer, self.consumer
        self.elements = split_varying_arrays(producer, consumer, [*self.varyings.values()], taken)
        if self.elements:
            self.varyings = pair_ports(producer, consumer)

    def has_split_what_must_stay(self) -> bool:
        """Only optimizing shows that a stage draws nothing."""
        return any(self.varyings[name].is_fixed for name in self.elements)

    def update_demand(self) -> bool:
        """Look at the optimized consumer. Returns whether the producer must be done again."""
        read: dict[str, int] = {}
        interpolated: set[str] = set()
        readers: dict[str, list[Port]] = {}
        is_silent = False
        for shader in self.consumer.shaders:
            accesses = accesses_of(shader)
            is_silent |= self.consumer.name == "frag" and not accesses.writes_outputs
            for name, port in ports_of(shader, INPUT).items():
                lanes = accesses.reads.get(port.place, 0)
                # `instance.length()` names no member.
                lanes |= ALL_LANES if port.member and port.variable in accesses.reads else 0
                if lanes:
                    read[name] = read.get(name, 0) | lanes
                    readers.setdefault(name, []).append(port)
                if port.place in accesses.interpolated:
                    interpolated.add(name)
        is_unclear = not self._are_all_supplied(readers)
        demand: dict[str, int] = {}
        for name, varying in self.varyings.items():
            # A program that draws nothing is there for its transform feedback.
            varying.is_fixed |= is_silent or is_unclear
            varying.is_plain &= varying.input_name not in interpolated and not varying.is_fixed
            lanes = ALL_LANES if varying.is_fixed else read.get(varying.input_name, 0)
            demand[name] = ALL_LANES if lanes and not varying.is_plain else lanes
        has_changed, self.demand = demand != self.demand, demand
        return has_changed

    def _are_all_supplied(self, readers: dict[str, list[Port]]) -> bool:
        """False where the driver may pair the ports in a way that we do not follow."""
        varyings = self.varyings.values()
        supplied = {port.name for each in varyings for port in each.inputs}
        others = [port for each in varyings for port in each.outputs]
        for name, ports in readers.items():
            if name in supplied:
                continue
            port = ports[0]
            is_located = port.location is not None or "location" in port.layout
            if any(
                "location" in each.layout and (each.block or port.block or not each.location)
                for each in others
            ) or (is_located and not port.location):
                return False
            if len(ports) == len(self.consumer.shaders):
                raise self._missing(port)
        return True

    def _missing(self, port: Port) -> CompileError:
        shader, translation = self.producer.versions[0]
        main = main_of(shader)
        where = place_text(translation.stream, main.position if main else -1)
        notes = (
            f"{where}: {self.producer.title} is here",
            *suggestion(port.name, [*self.varyings]),
        )
        at = "" if port.location is None else f" at location {port.location[0]}"
        message = (
            f"the input '{port.name}' is read, but {self.producer.title} has no such output{at}"
        )
        stream = self.consumer.versions[0][1].stream
        return CompileError([stream.diagnostic(port.variable.position, message, notes=notes)])

    def trim_outputs(self) -> None:
        """Edit the producer, before it is optimized, to supply only what is in demand."""
        demand, shaders = self.demand or {}, self.producer.shaders
        for name, varying in self.varyings.items():
            type = varying.outputs[0].type
            lanes = [lane for lane in range(type.rows) if demand[name] >> lane & 1]
            is_partial = type.kind == VECTOR and 0 < len(lanes) < type.rows
            # Nothing says where a geometry or control shader must have finished an output.
            varying.lanes = lanes if is_partial and self.producer.name in ("vert", "tese") else None
        narrowed = [each for each in self.varyings.values() if each.lanes]
        all_ports = [ports_of(shader, OUTPUT) for shader in shaders]
        for shader, ports in zip(shaders, all_ports, strict=True):
            if narrowed:
                hidden = accesses_of(shader, reachable(shader)).stored_in_expressions
                for each in narrowed:
                    each.lanes = None if ports[each.name].variable in hidden else each.lanes
        for shader, ports in zip(shaders, all_ports, strict=True):
            narrower = _OutputNarrower()
            unread = [port for name, port in ports.items() if not demand[name]]
            for each in narrowed:
                if each.lanes:
                    narrower.add(shader, ports[each.name], each.lanes)
                    unread.append(ports[each.name])
            make_private(shader, unread)
            if narrower.outputs:
                narrower.run(shader)

    def learn(self) -> None:
        """Look at the optimized producer for outputs that the consumer can do without."""
        if self.producer.name == "tesc":
            return
        findings: list[dict[str, list[Known]]] = []
        for shader in self.producer.shaders:
            ports = ports_of(shader, OUTPUT)
            names = {ports[name].variable: name for name in ports if self._is_open(name)}
            findings.append(known_outputs(shader, names) if names else {})
        for name, candidates in findings[0].items():
            varying = self.varyings[name]
            for known in candidates:
                source = self.varyings.get(known.source)
                if source is not None and (source.is_replaced or source.traits != varying.traits):
                    continue
                # As text, since 0.0 equals -0.0.
                if all(repr(known) in map(repr, each.get(name, [])) for each in findings):
                    varying.known, self.has_news = _widened(known, varying, source), True
                    break

    def _is_open(self, name: str) -> bool:
        varying = self.varyings[name]
        return varying.is_plain and varying.known is None

    def use_known_inputs(self) -> None:
        """Edit the consumer, before it is optimized, to read none of the known varyings."""
        self.has_news = False
        known = [each for each in self.varyings.values() if each.known]
        for shader in self.consumer.shaders if known else []:
            ports = ports_of(shader, INPUT)
            replacer = _InputReplacer()
            for varying in known:
                assert varying.known is not None
                source = self.varyings.get(varying.known.source)
                other = ports[source.input_name].variable if source else None
                replacer.known[ports[varying.input_name].variable] = (varying.known, other)
            replacer.run(shader)

    def trim_inputs(self) -> None:
        """Edit the optimized consumer to declare only what the producer still supplies."""
        demand = self.demand or {}
        by_input = {port.name: each for each in self.varyings.values() for port in each.inputs}
        for shader in self.consumer.shaders:
            narrower = _InputNarrower()
            for name, port in ports_of(shader, INPUT).items():
                varying = by_input.get(name)
                if varying is not None and not demand[varying.name]:
                    undeclare(shader, port)
                elif varying is not None and varying.lanes:
                    narrower.lanes[port.variable] = varying.lanes
                    port.variable.type = numeric_type(port.type.base, len(varying.lanes))
            if narrower.lanes:
                narrower.run(shader)


def _widened(known: Known, varying: Varying, source: Varying | None) -> Known:
    """From narrowed lanes to declared ones. Nothing reads the others, so any value serves."""
    components = known.components
    if source is not None and source.lanes:
        components = tuple([source.lanes[lane] for lane in components])
    if varying.lanes:
        by_lane = dict(zip(varying.lanes, components, strict=True))
        rows = varying.outputs[0].type.rows
        components = tuple([by_lane.get(lane, components[0]) for lane in range(rows)])
    return Known(components, known.source)


class _OutputNarrower(Edit):
    """Each store to the wide variable, now private, is followed by one to the narrow output."""

    def __init__(self) -> None:
        super().__init__()
        self.outputs: dict[Variable | None, tuple[Variable, Expr]] = {}

    def add(self, shader: Shader, port: Port, lanes: list[int]) -> None:
        wide = port.variable
        narrow = port_like(wide, wide.name, numeric_type(wide.type.base, len(lanes)))
        index = shader.declarations.index(port.declaration)
        shader.declarations.insert(index, VariableDeclaration(narrow))
        self.outputs[wide] = (narrow, swizzled(Reference(wide), lanes))

    def expression(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        output.append(self.parts(node) if node.blocks else node)
        if isinstance(node, Evaluate) and isinstance(node.expressions[0], Assign):
            copy = self.outputs.get(root_variable(node.expressions[0].operands[0]))
            if copy is not None:
                output.append(store(copy[0], copy[1], node.position))


class _InputNarrower(Edit):
    def __init__(self) -> None:
        super().__init__()
        self.lanes: dict[Variable, list[int]] = {}

    def expression(self, node: Expr) -> Expr:
        base = node.operands[0] if isinstance(node, Swizzle) else None
        if (
            isinstance(node, Swizzle)
            and isinstance(base, Reference)
            and base.variable in self.lanes
        ):
            left = self.lanes[base.variable]
            narrow = Reference(base.variable, base.position)
            return swizzled(narrow, [left.index(lane) for lane in node.lanes])
        return self.operands(node)


class _InputReplacer(Edit):
    def __init__(self) -> None:
        super().__init__()
        self.known: dict[Variable, tuple[Known, Variable | None]] = {}

    def expression(self, node: Expr) -> Expr:
        node = self.operands(node)
        is_vertex = isinstance(node, Index) and not node.effects & (ASSIGNS | CALLS | MUST_RUN)
        whole = node.operands[0] if is_vertex else node
        if not isinstance(whole, Reference) or whole.variable not in self.known:
            return node
        if whole.type.is_numeric == is_vertex:  # a part of the value, or the whole per-vertex array
            return node
        known, source = self.known[whole.variable]
        if source is None:
            return Constant(node.type, known.components, whole.precision, node.position)
        other: Expr = Reference(source, node.position)
        if is_vertex:
            other = Index(other, node.operands[1], node.position)
        other = other if source is whole.variable else self.expression(other)
        return swizzled(other, list(known.components))
