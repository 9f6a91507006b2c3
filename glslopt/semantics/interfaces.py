"""Resolves interface blocks, and declarations that only qualify."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context
from glslopt.semantics.declarations import DeclarationResolver
from glslopt.semantics.qualifiers import Head, apply_words, global_storage
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.expressions import Constant, Reference
from glslopt.tree.shader import BlockDeclaration, QualifierDeclaration
from glslopt.tree.symbols import CONST, LOCAL, PRIVATE, Qualifiers, Variable
from glslopt.tree.types import NO_PRECISION, STRUCT, Member, Type

_LOCAL_SIZES: Final = ("local_size_x", "local_size_y", "local_size_z")
_PRIMITIVE_VERTICES: Final = {
    "points": 1, "lines": 2, "triangles": 3, "lines_adjacency": 4, "triangles_adjacency": 6,
}  # fmt: skip


def declare_block(declarations: DeclarationResolver, node: Syntax) -> None:
    context = declarations.context
    head = declarations.head(node)
    qualifiers = Qualifiers(head.words, head.layout)
    name = context.texts[node.children[1].token]
    storage = global_storage(context, head)
    if context.scope is not context.globals or storage in (PRIVATE, CONST):
        context.error(node.token, "a block must be a global 'uniform', 'buffer', 'in' or 'out'")
    context.needs_es_300(node.token, "a block")
    is_reference = qualifiers.has_layout("buffer_reference")
    type = _reference_type(context, node.children[1].token) if is_reference else Type(STRUCT, name)
    type.is_block = True
    type.is_builtin = name.startswith("gl_")
    declarations.add_members(type, node)
    instance = node.child(nodes.DECLARATOR)
    variables: list[Variable] = []
    if instance is not None:
        declarations.forbid_initializer(instance, "a block")
        whole = declarations.declared_type(type, instance)
        variables.append(
            _block_variable(
                declarations, context.texts[instance.token], whole, head, instance.token
            )
        )
        context.size_per_vertex(variables[0])
    for member in type.members:
        _inherit_builtin_precision(context, member)
        words = [] if member.qualifiers is None else member.qualifiers.words
        if instance is None and not is_reference:
            variable = _block_variable(declarations, member.name, member.type, head, node.token)
            variable.precision = member.precision
            variables.append(variable)
            if "readonly" in words:
                context.read_only.add(variable)
        if variables:
            apply_words(variables[-1], words)
    block = BlockDeclaration(qualifiers, type, variables, instance is not None, node.token)
    context.shader.declarations.append(block)


def _block_variable(
    declarations: DeclarationResolver, name: str, type: Type, head: Head, position: int
) -> Variable:
    context = declarations.context
    storage = global_storage(context, head)
    if name.startswith("gl_"):
        variable = declarations.redeclared_builtin(name, type, storage, position)
    else:
        variable = Variable(name, type, storage, NO_PRECISION, position)
        context.declare(name, variable, position)
    variable.qualifiers = head.qualifiers()
    apply_words(variable, head.words)
    if "readonly" in head.words:
        context.read_only.add(variable)
    return variable


def _inherit_builtin_precision(context: Context, member: Member) -> None:
    if member.name.startswith("gl_") and not member.precision:
        builtin = context.builtin_variables.variable(member.name)
        if builtin is not None:
            member.precision = builtin.precision


def _reference_type(context: Context, position: int) -> Type:
    """The buffer reference type named here, which an earlier declaration may have announced."""
    name = context.texts[position]
    found = context.symbols.get(name)
    if isinstance(found, Type) and found.is_pointer and not found.members:
        return found
    type = Type(STRUCT, name)
    type.is_block = type.is_pointer = True
    context.declare(name, type, position)
    return type


def requalify(declarations: DeclarationResolver, node: Syntax) -> None:
    """`layout(triangles) in;`, `invariant a, b;` or `layout(buffer_reference) buffer Node;`."""
    context = declarations.context
    head = declarations.head(node)
    qualifiers = Qualifiers(head.words, head.layout)
    named = node.children[1:]
    if named and qualifiers.has_layout("buffer_reference"):
        _reference_type(context, named[0].token)
        declarations.keep_verbatim(node)
        return
    if named and context.find_type(context.texts[named[0].token]) is not None:
        # `const int;` declares nothing, but `layout(offset = 8) ... atomic_uint;` sets a default.
        if head.layout:
            declarations.keep_verbatim(node)
        return
    variables: list[Variable] = []
    for child in named:
        target = declarations.expressions.expression(child)
        if not isinstance(target, Reference):
            if not context.diagnostics:
                context.error(child.token, "expected a variable's name")
            continue
        variable = target.variable
        apply_words(variable, head.words)
        if variable.storage == LOCAL:
            declarations.add_words(variable, head)
        else:
            variables.append(variable)
            if variable.storage == CONST and head.layout:
                variable.value = None  # it has become a specialization constant
    if head.words and (variables or not named):
        context.shader.declarations.append(QualifierDeclaration(qualifiers, variables, node.token))
        _note_work_group_size(context, qualifiers)


def vertex_count(context: Context, unit: Syntax) -> int:
    """What `layout(triangles) in;` or `layout(vertices = 3) out;` says, wherever it is, or 0."""
    stage = context.dialect.stage
    for node in unit.children:
        if node.kind != nodes.REQUALIFICATION:
            continue
        words = context.texts[node.token : context.texts.index(";", node.token)]
        for index, word in enumerate(words):
            if stage == "geom" and word in _PRIMITIVE_VERTICES and "in" in words:
                return _PRIMITIVE_VERTICES[word]
            rest = words[index + 1 : index + 4]
            if stage == "tesc" and word == "vertices" and rest[2:] in ([")"], [","]):
                return int(rest[1]) if rest[1] in [str(count) for count in range(33)] else 0
    return 0


def _note_work_group_size(context: Context, qualifiers: Qualifiers) -> None:
    sizes = [1, 1, 1]
    count = 0
    for name, value in qualifiers.layout:
        if name in _LOCAL_SIZES and isinstance(value, Constant):
            sizes[_LOCAL_SIZES.index(name)] = value.value[0]
            count += 1
    # A size that is symbolic, or set in another declaration, leaves the value to the driver.
    if count and count == sum(text.startswith("local_size_") for text in context.texts):
        variable = context.find_undeclared_variable("gl_WorkGroupSize")
        if variable is not None:
            variable.value = Constant(variable.type, tuple(sizes), variable.precision)
