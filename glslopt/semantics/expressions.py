"""Resolves expressions, and the types that are spelled like them."""

from __future__ import annotations

from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.semantics import operators
from glslopt.semantics.builtins.variables import builtin_variable_names, is_builtin_variable
from glslopt.semantics.calls import CallResolver
from glslopt.semantics.constructors import aggregate, construct
from glslopt.semantics.context import Context, Subroutine, is_unknown, suggestion
from glslopt.semantics.conversions import convert
from glslopt.semantics.literals import Literal, number
from glslopt.semantics.places import is_constant
from glslopt.semantics.selectors import length_of, select, subscript
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.expressions import Constant, Expr, Reference, Sequence, Verbatim
from glslopt.tree.symbols import SHARED, Variable
from glslopt.tree.types import (
    ARRAY,
    BOOL,
    NUMERIC_TYPES,
    SCALAR,
    STRUCT,
    UNKNOWN,
    UNSIZED,
    VOID,
    Type,
)
from glslopt.tree.unsupported import Unsupported

_REMOVED_IN_ES_300: Final = ("gl_FragColor", "gl_FragData")


class ExpressionResolver:
    __slots__ = ("calls", "context", "literals", "symbolic_arrays", "texts")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.texts = context.texts
        self.calls = CallResolver(context)
        self.literals: dict[str, Literal] = {}
        self.symbolic_arrays: dict[tuple[Type, Variable], Type] = {}

    def expression(self, node: Syntax) -> Expr:
        kind = node.kind
        if kind == nodes.NAME:
            symbol = self.context.symbols.get(self.texts[node.token])
            if isinstance(symbol, Variable):
                return Reference(symbol, node.token)
            return self._undeclared(node.token)
        if kind == nodes.NUMBER:
            return number(self.context, node.token, self.literals)
        children = node.children
        if kind == nodes.CHAIN:
            return self._chain(children)
        if kind == nodes.FIELD:
            return select(self.context, self.expression(children[0]), children[1].token)
        if kind == nodes.CALL:
            return self._call(node)
        if kind == nodes.GROUP:
            return self.expression(children[0])
        if kind == nodes.ASSIGNMENT:
            target = self.expression(children[0])
            value = self.expression(children[1])
            sign = self.texts[children[1].token - 1]
            return operators.assignment(self.context, sign, target, value, node.token)
        return self._rarer_expression(node)

    def _rarer_expression(self, node: Syntax) -> Expr:
        context, kind, children, position = self.context, node.kind, node.children, node.token
        if kind == nodes.INDEX:
            base = self.expression(children[0])
            if len(children) == 1:
                return context.error(position, "expected an index between '[' and ']'")
            return subscript(context, base, self.expression(children[1]), position)
        if kind == nodes.UNARY:
            operand = self.expression(children[0])
            return operators.unary(context, self.texts[position], operand, position)
        if kind == nodes.TERNARY:
            parts = self._each(children, 0)
            return operators.ternary(context, parts[0], parts[1], parts[2], position)
        if kind == nodes.INCREMENT:
            is_prefix = children[0].kind == nodes.INCREMENT_SIGN
            op = self.texts[children[0 if is_prefix else 1].token]
            target = self.expression(children[1 if is_prefix else 0])
            return operators.increment(context, op, target, is_prefix, position)
        if kind == nodes.BOOLEAN:
            return Constant(BOOL, (self.texts[position] == "true",), 0, position)
        if kind == nodes.SEQUENCE:
            return Sequence(self._each(children, 0), position)
        if kind == nodes.STRING and context.is_open:
            return Verbatim(UNKNOWN, self.texts[position], position)
        what = "a string" if kind == nodes.STRING else "a type"
        return context.error(position, f"expected a value, not {what}")

    def _each(self, children: list[Syntax], start: int) -> list[Expr]:
        return [self.expression(children[index]) for index in range(start, len(children))]

    def _chain(self, terms: list[Syntax]) -> Expr:
        """Apply precedence to a flat chain, without recursing along it."""
        context, texts = self.context, self.texts
        value = self.expression(terms[0])
        if len(terms) == 2:
            position = terms[1].token - 1
            op = texts[position]
            right = self.expression(terms[1])
            return operators.binary(context, op, operators.PRECEDENCE[op], value, right, position)
        waiting: list[Expr] = []  # left operands, whose operators bind ever tighter
        positions: list[int] = []
        for index in range(1, len(terms) + 1):
            position = terms[index].token - 1 if index < len(terms) else -1
            level = operators.PRECEDENCE[texts[position]] if position >= 0 else 0
            while waiting:
                op = texts[positions[-1]]
                earlier = operators.PRECEDENCE[op]
                if earlier < level:
                    break
                value = operators.binary(
                    context, op, earlier, waiting.pop(), value, positions.pop()
                )
            if position >= 0:
                waiting.append(value)
                positions.append(position)
                value = self.expression(terms[index])
        return value

    def _undeclared(self, position: int) -> Expr:
        context = self.context
        name = self.texts[position]
        if name in _REMOVED_IN_ES_300 and context.dialect.at_least(0, 300):
            note = "declare an 'out' variable for the colour"
            return context.error(position, f"{name} was removed in GLSL ES 3.00", (note,))
        variable = context.find_undeclared_variable(name)
        if variable is not None:
            return Reference(variable, position)
        if isinstance(context.symbols.get(name), Subroutine):
            raise Unsupported(position, "a subroutine uniform is used as a value")
        if context.find_type(name) is not None:
            return context.error(position, f"expected a value, not the type '{name}'")
        if name in context.functions:
            return context.error(position, f"expected a value, not the function '{name}'")
        variable = context.foreign_variable(name, SHARED)
        if context.is_open:
            return Reference(variable, position)
        if is_builtin_variable(name):
            message = f"'{name}' is not available in the {context.dialect.stage} stage"
            return context.error(position, message)
        names = builtin_variable_names() if name.startswith("gl_") else list(context.symbols)
        return context.error(position, f"'{name}' is not declared", suggestion(name, names))

    def _call(self, node: Syntax) -> Expr:
        context, children, position = self.context, node.children, node.token
        callee = children[0]
        name = self.texts[position]
        if callee.kind == nodes.FIELD:
            base = self.expression(callee.children[0])
            if self.texts[callee.children[1].token] != "length" or len(children) > 1:
                if context.is_open:
                    raise Unsupported(position, "an extension's method is not optimized")
                return context.error(callee.children[1].token, "the only method is length()")
            context.needs_es_300(position, ".length()")
            return length_of(context, base, position)
        is_void = len(children) == 2 and self.texts[children[1].token] == "void"
        arguments = [] if is_void else self._each(children, 1)
        symbol = context.symbols.get(name)
        if isinstance(symbol, Subroutine):
            return self.calls.subroutine_call(
                self._subroutine_name(callee), symbol.signature, arguments, position
            )
        if callee.kind != nodes.NAME:
            if callee.kind == nodes.INDEX:
                context.needs_es_300(position, "an array constructor")
            return construct(context, self.type(callee), arguments, position)
        if name in self.calls.exact_matches and symbol is None:
            return self.calls.call(name, arguments, position)
        type = context.find_type(name)
        # Vulkan's `texture2D` is a type, but one without a constructor.
        if type is not None and (symbol is not None or not name.startswith("texture")):
            return construct(context, type, arguments, position)
        if symbol is not None and context.has_one_namespace:
            return context.error(position, f"'{name}' is a variable here, not a function")
        return self.calls.call(name, arguments, position)

    def _subroutine_name(self, callee: Syntax) -> str:
        if callee.kind == nodes.NAME:
            return self.texts[callee.token]
        if callee.kind == nodes.INDEX and len(callee.children) == 2:
            index = constant_value(self.expression(callee.children[1]))
            if index is not None and index.type.is_integer:
                return f"{self._subroutine_name(callee.children[0])}[{index.value[0]}]"
        raise Unsupported(callee.token, "a subroutine is chosen by a run-time index")

    def initializer(self, node: Syntax, type: Type) -> Expr:
        """An initializer for a `type`, whose open sizes the result's type fills in."""
        context = self.context
        if node.kind != nodes.INITIALIZER_LIST:
            return convert(context, self.expression(node), type, "in an initializer")
        context.not_in_version(node.token, "an initializer list")
        if context.is_open and (not node.children or is_unknown(type)):
            raise Unsupported(node.token, "an extension's initializer list is not optimized")
        if type.kind != STRUCT and type.element is type and not is_unknown(type):
            return context.error(node.token, f"{type.describe()} takes no initializer list")
        parts: list[Expr] = []
        for index, child in enumerate(node.children):
            wanted = type.element
            if type.kind == STRUCT:
                wanted = type.members[index].type if index < len(type.members) else UNKNOWN
            parts.append(self.initializer(child, wanted))
        if is_unknown(type):
            return construct(context, type, parts, node.token)
        return aggregate(context, type, parts, node.token)

    def type(self, node: Syntax) -> Type:
        """The type that a name, perhaps with array sizes or parameters, spells."""
        if node.kind == nodes.NAME:
            found = self.context.find_type(self.texts[node.token])
            return self._undeclared_type(node.token) if found is None else found
        if node.kind == nodes.TEMPLATE:
            parameters = [self._type_parameter(each) for each in node.children[1:]]
            return self.context.foreign_type(f"{self.texts[node.token]}<{','.join(parameters)}>")
        if node.kind != nodes.INDEX:
            self.context.error(node.token, "expected a type or a function's name")
            return UNKNOWN
        sizes: list[Syntax | None] = []  # innermost first
        while node.kind == nodes.INDEX:
            sizes.append(node.children[1] if len(node.children) == 2 else None)
            node = node.children[0]
        type = self.type(node)
        for size in sizes:
            type = self._array(type, size)
        return type

    def with_dimensions(self, type: Type, owner: Syntax) -> Type:
        """`type` inside the array sizes that are children of `owner`."""
        for index in range(len(owner.children) - 1, 0, -1):
            child = owner.children[index]
            if child.kind == nodes.DIMENSION:
                type = self._array(type, child.children[0] if child.children else None)
        return type

    def _array(self, element: Type, size: Syntax | None) -> Type:
        context = self.context
        if element is UNKNOWN or element is VOID:
            return element
        if size is None:
            return element.array_of(UNSIZED)
        length = self.expression(size)
        type = length.type
        if not is_unknown(type):
            if not type.is_integer or type.kind != SCALAR or not is_constant(context, length):
                context.error(size.token, "an array's size must be a constant integer")
                return UNKNOWN
            known = constant_value(length)
            if known is not None:
                if known.value[0] > 0:
                    return element.array_of(known.value[0])
                context.error(size.token, f"an array's size must be positive, not {known.value[0]}")
                return UNKNOWN
        if not isinstance(length, Reference):
            return element.symbolic_array_of(length)
        # Arrays sized by one constant are one type, so that they can be assigned and passed.
        key = (element, length.variable)
        return self.symbolic_arrays.setdefault(key, element.symbolic_array_of(length))

    def _undeclared_type(self, position: int) -> Type:
        context = self.context
        name = self.texts[position]
        if name in context.symbols or name in context.functions:
            context.error(position, f"'{name}' is not a type")
            return UNKNOWN
        if not context.is_open and name not in context.shader.reserved_names:
            types = [each for each, symbol in context.symbols.items() if isinstance(symbol, Type)]
            notes = suggestion(name, types + list(NUMERIC_TYPES) + ["sampler2D", "samplerCube"])
            context.error(position, f"there is no type named '{name}'", notes)
        return context.foreign_type(name)

    def _type_parameter(self, node: Syntax) -> str:
        """Its text must not depend on a name that could be changed or dropped."""
        name = self.texts[node.token]
        type = self.context.find_type(name) if node.kind == nodes.NAME else None
        if type is not None and type.kind != STRUCT and type.kind != ARRAY:
            return name
        if type is None:
            value = self.expression(node)
            known = constant_value(value)
            if known is not None and known.type.kind == SCALAR and not known.type.is_float:
                return str(known.value[0]).lower() + ("u" if known.type.base == "uint" else "")
            if isinstance(value, Reference) and _keeps_its_name(value.variable):
                self.context.shader.reserved_names.add(value.variable.name)
                return value.variable.name
        raise Unsupported(node.token, "an extension's type depends on a name in the shader")


def _keeps_its_name(variable: Variable) -> bool:
    """A specialization constant is part of the interface, so it stays even when unused."""
    qualifiers = variable.qualifiers
    return variable.is_builtin or (qualifiers is not None and qualifiers.has_layout("constant_id"))
