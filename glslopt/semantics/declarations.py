"""Resolves declarations of variables, structs and default precisions, in any scope."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.evaluate.constants import constant_value
from glslopt.semantics.constructors import sized_like
from glslopt.semantics.context import Context, Subroutine, is_unknown, is_unsized
from glslopt.semantics.expressions import ExpressionResolver
from glslopt.semantics.places import is_constant, is_integer_arithmetic
from glslopt.semantics.qualifiers import (
    PRECISIONS,
    Head,
    apply_words,
    global_storage,
    precision_key,
    precision_of,
    read_head,
)
from glslopt.semantics.storage import check_member, check_variable, forbid_global_words
from glslopt.semantics.versions import stated_precision
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.dialect import Dialect
from glslopt.tree.effects import UNTYPED
from glslopt.tree.expressions import Constant, Expr
from glslopt.tree.shader import StructDeclaration, VariableDeclaration, VerbatimDeclaration
from glslopt.tree.statements import Declare, Stmt, store
from glslopt.tree.symbols import CONST, INPUT, LOCAL, OUTPUT, SHARED, Qualifiers, Variable
from glslopt.tree.types import ARRAY, SCALAR, STRUCT, UNKNOWN, VOID, Member, Type
from glslopt.tree.unsupported import Unsupported

# Passes walk types recursively. Both count through nested structs, and an array counts once.
MAX_TYPE_NESTING: Final = 100
MAX_MEMBERS: Final = 100_000


class DeclarationResolver:
    __slots__ = ("context", "expressions", "extents")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.expressions = ExpressionResolver(context)
        self.extents: dict[Type, tuple[int, int]] = {}  # each struct's nesting and members

    def head(self, node: Syntax) -> Head:
        return read_head(self.expressions, node.children[0])

    def type(self, node: Syntax) -> Type:
        """The type of a declaration, defining it if it is a struct."""
        specifier = node.children[1 if node.children[0].kind == nodes.QUALIFIERS else 0]
        if specifier.kind != nodes.STRUCTURE:
            return self.expressions.type(specifier)
        context = self.context
        first = specifier.children[0]
        struct = Type(STRUCT, context.texts[first.token] if first.kind == nodes.NAME else "")
        self.add_members(struct, specifier)
        if struct.name:
            context.declare(struct.name, struct, first.token)
        context.shader.declarations.append(StructDeclaration(struct, specifier.token))
        if context.scope is not context.globals:
            context.shader.hoisted.add(struct)
        return self.expressions.with_dimensions(struct, specifier)

    def add_members(self, struct: Type, owner: Syntax) -> None:
        context = self.context
        names: set[str] = set()
        for node in (owner.child(nodes.MEMBERS) or owner).children:
            head = self.head(node)
            declared = self.type(node)
            for declarator in node.children:
                if declarator.kind != nodes.DECLARATOR:
                    continue
                position = declarator.token
                name = context.texts[position]
                if name in names:
                    context.error(position, f"there is already a member named '{name}'")
                names.add(name)
                context.check_name(name, position)
                self.forbid_initializer(declarator, "a member")
                type = self.declared_type(declared, declarator)
                check_member(context, head, struct, type, position)
                # A redeclared built-in keeps the precision that it has.
                is_builtin = name.startswith("gl_") and not head.precision
                precision = (
                    0 if is_builtin else precision_of(context, head.precision, type, position)
                )
                index = len(struct.members)
                struct.members.append(Member(name, type, index, precision, head.qualifiers()))
        if not struct.members:
            context.error(owner.token, "a struct or a block needs at least one member")
        nesting = count = 0
        for member in struct.members:
            inner_nesting, inner_count = self._extent(member.type, owner.token)
            nesting, count = max(nesting, inner_nesting + 1), count + inner_count + 1
        if not struct.is_pointer:
            self.extents[struct] = (nesting, count)
            self._extent(struct, owner.token)

    def _extent(self, type: Type, position: int) -> tuple[int, int]:
        """How deeply a type nests, and how many members it has. Refuses one past the limits."""
        dimensions = 0
        while type.kind == ARRAY:
            dimensions += 1
            type = type.element
        nesting, count = self.extents.get(type, (0, 0))
        if nesting + dimensions > MAX_TYPE_NESTING or count > MAX_MEMBERS:
            limits = f"{MAX_TYPE_NESTING} levels or {MAX_MEMBERS:,} members"
            self.context.error(position, f"this type is past the limit of {limits}")
            raise CompileError(self.context.diagnostics)
        return nesting + dimensions, count

    def declared_type(self, type: Type, declarator: Syntax) -> Type:
        if type is VOID:
            name = self.context.texts[declarator.token]
            self.context.error(declarator.token, f"'{name}' cannot be void")
            return UNKNOWN
        if len(declarator.children) > 1:
            type = self.expressions.with_dimensions(type, declarator)
        if type.kind == ARRAY:
            self._extent(type, declarator.token)
            if type.element.kind == ARRAY:
                self.context.not_in_version(declarator.token, "an array of arrays")
        return type

    def forbid_initializer(self, declarator: Syntax, what: str) -> None:
        initializer = initializer_of(declarator)
        if initializer is not None:
            if self.context.is_open:
                raise Unsupported(initializer.token, f"{what} has an initializer")
            self.context.error(initializer.token, f"{what} cannot have an initializer")

    def variables(self, node: Syntax, output: list[Stmt]) -> list[Variable]:
        """Declare them. What locals do at run time is appended to `output`."""
        context = self.context
        head = self.head(node)
        if head.words and "subroutine" in head.words:
            self._subroutine_uniforms(node)
            return []
        type = self.type(node)
        is_global = context.scope is context.globals
        if head.words and not is_global:
            forbid_global_words(context, head, "a local variable", ("in", "out", "inout"))
        declared: list[Variable] = []
        for declarator in node.children:
            if declarator.kind == nodes.DECLARATOR:
                declared.append(self._variable(head, type, declarator, is_global, output))
        return declared

    def _variable(
        self, head: Head, type: Type, declarator: Syntax, is_global: bool, output: list[Stmt]
    ) -> Variable:
        context, position = self.context, declarator.token
        name = context.texts[position]
        type = self.declared_type(type, declarator)
        written = initializer_of(declarator)
        value = None if written is None else self.expressions.initializer(written, type)
        if value is not None:
            type = sized_like(type, value.type)
        earlier = self._redeclared(name, head, type, position)
        if earlier is not None:
            if value is not None:
                raise Unsupported(position, f"'{name}' is declared again with an initializer")
            return earlier
        storage = global_storage(context, head) if is_global else LOCAL
        precision = precision_of(context, head.precision, type, position)
        variable = Variable(name, type, storage, precision, position)
        if head.words:
            self._qualify(variable, head, value)
        context.declare(name, variable, position)
        if variable.storage != LOCAL:
            if value is not None and storage in (INPUT, OUTPUT, SHARED) and not context.is_open:
                context.error(value.position, f"'{name}' cannot have an initializer")
            variable.initializer = value
            context.size_per_vertex(variable)
            context.shader.declarations.append(VariableDeclaration(variable))
            if context.scope is not context.globals:
                context.shader.hoisted.add(variable)
        elif value is None:
            output.append(Declare(variable, None, position))
        else:
            output.append(store(variable, value, position))
        check_variable(context, head, variable)
        return variable

    def _qualify(self, variable: Variable, head: Head, value: Expr | None) -> None:
        context = self.context
        apply_words(variable, head.words)
        if "const" in head.words:
            self._make_constant(variable, head, value)
        elif "readonly" in head.words and variable.storage == SHARED:
            context.read_only.add(variable)
        variable.qualifiers = head.qualifiers(("const",) if variable.storage == LOCAL else ())

    def _make_constant(self, variable: Variable, head: Head, value: Expr | None) -> None:
        context, dialect = self.context, self.context.dialect
        context.read_only.add(variable)
        if value is None:
            context.error(variable.position, f"the constant '{variable.name}' needs a value")
        elif is_constant(context, value):
            known = None if head.layout else constant_value(value)
            if known is not None and known.type is variable.type:
                variable.value = Constant(known.type, known.value, variable.precision)
            # glslang takes `const float x = sin(specialized);` in a function, but not outside.
            if known is not None or not _may_vary(dialect) or is_integer_arithmetic(value):
                variable.storage = CONST
        elif value.effects & UNTYPED:
            # An unknown extension's function or variable may be a constant expression.
            if context.is_open and variable.storage == LOCAL and not context.diagnostics:
                raise Unsupported(value.position, "only the driver knows if this is constant")
        elif variable.storage != LOCAL or not (dialect.version == 0 or _may_vary(dialect)):
            message = f"the value of '{variable.name}' must be a constant expression"
            context.error(value.position, message)

    def _redeclared(self, name: str, head: Head, type: Type, position: int) -> Variable | None:
        """The built-in, or the unsized array, that this declares again."""
        context = self.context
        if name in context.scope.hidden:
            earlier = context.symbols[name]
            if (
                isinstance(earlier, Variable)
                and is_unsized(earlier.type)
                and type.kind == ARRAY
                and type.element is earlier.type.element
            ):
                earlier.type = type
                return earlier
        if not name.startswith("gl_"):
            return None
        variable = self.redeclared_builtin(name, type, global_storage(context, head), position)
        if head.precision:
            variable.precision = stated_precision(head.precision, context.dialect)
        variable.qualifiers = head.qualifiers()
        apply_words(variable, head.words)
        context.shader.declarations.append(VariableDeclaration(variable))
        return variable

    def redeclared_builtin(self, name: str, type: Type, storage: int, position: int) -> Variable:
        context = self.context
        variable = context.find_undeclared_variable(name)
        if variable is None:
            if not context.is_open:
                context.error(position, "names that start with 'gl_' are reserved")
            variable = context.foreign_variable(name, storage)
        elif storage in (INPUT, OUTPUT):
            variable.storage = storage
        variable.type = type
        variable.position = position
        if name == "gl_in" or name == "gl_out":
            context.size_per_vertex(variable)
        return variable

    def _subroutine_uniforms(self, node: Syntax) -> None:
        context = self.context
        symbol = context.symbols.get(context.texts[node.children[1].token])
        if not isinstance(symbol, Subroutine):
            context.error(node.children[1].token, "expected a subroutine type")
            return
        for declarator in node.children[2:]:
            name = context.texts[declarator.token]
            context.declare(name, Subroutine(symbol.signature), declarator.token)
        self.keep_verbatim(node)

    def keep_verbatim(self, node: Syntax) -> None:
        """Print this declaration as written. The names in it are nobody else's to take."""
        context = self.context
        tokens = context.texts[node.token : context.texts.index(";", node.token) + 1]
        context.shader.declarations.append(VerbatimDeclaration(tokens, node.token))
        for text in tokens:
            if text.isidentifier() and not isinstance(context.symbols.get(text), (Variable, Type)):
                context.shader.reserved_names.add(text)

    def add_words(self, variable: Variable, head: Head) -> None:
        """`precise x;` in a function."""
        old = variable.qualifiers or Qualifiers([], [])
        words = [word for word in head.words if word not in old.words]
        variable.qualifiers = Qualifiers(words + old.words, old.layout)

    def default_precision(self, node: Syntax) -> None:
        context = self.context
        word = context.texts[node.children[0].token]
        specifier = node.children[1]
        type = self.expressions.type(specifier)
        if is_unknown(type):
            if context.scope is not context.globals and not context.diagnostics:
                raise Unsupported(node.token, "an extension's type has a local default precision")
            self.keep_verbatim(node)
            return
        key = precision_key(type)
        if word not in PRECISIONS:
            context.error(node.token + 1, "expected lowp, mediump or highp")
        elif not key or (key != type.name and not (type.kind == SCALAR and type.base == "uint")):
            message = f"a default precision is for float, int or a sampler, not {type.describe()}"
            context.error(specifier.token, message)
        elif context.dialect.has_precision:
            precision = stated_precision(PRECISIONS[word], context.dialect)
            context.scope.precisions = {**context.scope.precisions, key: precision}
            if context.scope is context.globals:
                context.shader.default_precisions.setdefault(key, precision)


def _may_vary(dialect: Dialect) -> bool:
    """Can a local `const` have a value that is not constant?"""
    return dialect.at_least(420, 0) or "GL_ARB_shading_language_420pack" in dialect.extensions


def initializer_of(declarator: Syntax) -> Syntax | None:
    last = declarator.children[-1]
    return last if len(declarator.children) > 1 and last.kind != nodes.DIMENSION else None
