"""The inputs and outputs that a shader declares, and how to take one away."""

from __future__ import annotations

from glslopt.program.accesses import Place
from glslopt.program.layout import layout_number
from glslopt.program.walks import Edit
from glslopt.tree.expressions import Expr, Field, Index, Reference
from glslopt.tree.shader import BlockDeclaration, QualifierDeclaration, Shader, VariableDeclaration
from glslopt.tree.symbols import INPUT, PRIVATE, Qualifiers, Variable
from glslopt.tree.types import ARRAY, STRUCT, Member, Type


class Port:
    """A variable, or one member of a block. `variable` is then the instance, if there is one."""

    def __init__(
        self,
        stage: str,
        declaration: VariableDeclaration | BlockDeclaration,
        variable: Variable,
        member: Member | None,
    ) -> None:
        self.declaration = declaration
        self.variable = variable
        self.member = member
        self.block = declaration if isinstance(declaration, BlockDeclaration) else None
        in_instance = self.block is not None and self.block.has_instance
        self.place: Place = member if member is not None and in_instance else variable
        sources = [variable.qualifiers, member.qualifiers if member else None]
        self.words = [word for each in sources if each for word in each.words]
        self.layout = [key for each in sources if each for key, _ in each.layout]
        is_arrayed = stage == "tesc" or (variable.storage == INPUT and stage in ("geom", "tese"))
        is_arrayed = is_arrayed or any(word.startswith("pervertex") for word in self.words)
        self.is_arrayed = is_arrayed and "patch" not in self.words and variable.type.kind == ARRAY
        self.name = variable.name
        self.type = variable.type.element if self.is_arrayed else variable.type
        self.location = _location(variable.qualifiers)
        if self.block is not None and member is not None:
            self.name = f"{self.block.type.name}.{member.name}"
            self.type = member.type
            # Where only the block has a location, its members pair off in order.
            start = self.location and (self.location[0], -1 - member.index)
            self.location = _location(member.qualifiers) or start


def _location(qualifiers: Qualifiers | None) -> tuple[int, int] | None:
    location = layout_number(qualifiers, "location")
    return None if location is None else (location, layout_number(qualifiers, "component") or 0)


def ports_of(shader: Shader, storage: int) -> dict[str, Port]:
    """By name, which for a member is `Block.member`. Built-ins are left out."""
    stage = shader.dialect.stage
    ports: list[Port] = []
    for each in shader.declarations:
        if isinstance(each, VariableDeclaration):
            if each.variable.storage == storage:
                ports.append(Port(stage, each, each.variable, None))
        elif isinstance(each, BlockDeclaration) and each.variables:
            for index, member in enumerate(each.type.members):
                variable = each.variables[0 if each.has_instance else index]
                if variable.storage == storage:
                    ports.append(Port(stage, each, variable, member))
    return {port.name: port for port in ports if not port.name.startswith("gl_")}


def same_type(first: Type, second: Type) -> bool:
    """For types of two shaders. A length that only the driver knows matches any."""
    if first.kind != second.kind or first.is_pointer or second.is_pointer:
        return first.is_pointer and second.is_pointer
    if first.kind == ARRAY:
        is_open = first.length < 0 or second.length < 0
        return (is_open or first.length == second.length) and same_type(
            first.element, second.element
        )
    if first.kind != STRUCT:
        return first.name == second.name
    return len(first.members) == len(second.members) and all(
        same_type(a.type, b.type) for a, b in zip(first.members, second.members, strict=True)
    )


def requalified_variables(shader: Shader) -> set[Variable]:
    """Those of `invariant a, b;`."""
    declarations = [each for each in shader.declarations if isinstance(each, QualifierDeclaration)]
    return {variable for each in declarations for variable in each.variables}


def port_like(original: Variable, name: str, type: Type) -> Variable:
    """A new input or output, to be declared just as `original` is."""
    variable = Variable(name, type, original.storage, original.precision, original.position)
    variable.qualifiers, variable.is_pinned = original.qualifiers, original.is_pinned
    return variable


def undeclare(shader: Shader, port: Port) -> None:
    block, is_gone = port.block, True
    if block is not None and port.member is not None:
        block.type.members.remove(port.member)
        if not block.has_instance:
            block.variables.remove(port.variable)
        is_gone = not block.has_instance or not block.type.members
    if block is None or not block.type.members:
        shader.declarations.remove(port.declaration)
    for each in shader.declarations[:] if is_gone else []:
        if isinstance(each, QualifierDeclaration) and port.variable in each.variables:
            each.variables.remove(port.variable)
            if not each.variables:
                shader.declarations.remove(each)


def make_private(shader: Shader, ports: list[Port]) -> None:
    """Turn outputs of a tree that is not yet optimized into plain globals, so their code dies."""
    members = _MemberReplacer()
    for port in ports:
        private = port.variable
        if isinstance(port.place, Member):
            type = port.type
            if private.type.kind == ARRAY:
                type = type.array_of(private.type.length)
            private = Variable(port.place.name, type, PRIVATE, port.place.precision)
            members.privates[port.place] = private
        index = shader.declarations.index(port.declaration)
        shader.declarations.insert(index, VariableDeclaration(private))
        undeclare(shader, port)
        private.storage = PRIVATE
        private.qualifiers = Qualifiers(["precise"], []) if "precise" in port.words else None
    if members.privates:
        members.run(shader)


class _MemberReplacer(Edit):
    def __init__(self) -> None:
        super().__init__()
        self.privates: dict[Member, Variable] = {}

    def expression(self, node: Expr) -> Expr:
        node = self.operands(node)
        if not isinstance(node, Field) or node.member not in self.privates:
            return node
        private, instance = Reference(self.privates[node.member], node.position), node.operands[0]
        if isinstance(instance, Index):
            return Index(private, instance.operands[1], node.position)
        return private
