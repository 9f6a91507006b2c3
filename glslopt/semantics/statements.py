"""Resolves function bodies into statements without scopes."""

from __future__ import annotations

from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.semantics.context import Context, is_unknown
from glslopt.semantics.conversions import common_base, convert, with_base
from glslopt.semantics.declarations import DeclarationResolver, initializer_of
from glslopt.semantics.functions import declare_function
from glslopt.semantics.interfaces import declare_block, requalify
from glslopt.semantics.operators import condition
from glslopt.semantics.places import is_constant
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.expressions import Constant, Expr, Reference
from glslopt.tree.statements import (
    Block,
    Evaluate,
    If,
    Jump,
    Loop,
    Return,
    Stmt,
    Switch,
)
from glslopt.tree.symbols import LOCAL, Function, Qualifiers, Variable
from glslopt.tree.types import BOOL, SCALAR, VOID
from glslopt.tree.unsupported import Unsupported

# Statements of extensions that are one word, which is otherwise an ordinary name.
_KEYWORD_STATEMENTS: Final = (
    "demote", "terminateInvocation", "ignoreIntersectionEXT", "terminateRayEXT",
)  # fmt: skip


class StatementResolver:
    __slots__ = (
        "context", "declarations", "expressions", "has_returned", "loops", "return_type",
        "switches",
    )  # fmt: skip

    def __init__(self, context: Context) -> None:
        self.context = context
        self.declarations = DeclarationResolver(context)
        self.expressions = self.declarations.expressions
        self.return_type = VOID
        self.has_returned = False
        self.loops = 0
        self.switches = 0

    def declaration(self, node: Syntax, output: list[Stmt]) -> None:
        kind = node.kind
        if kind == nodes.VARIABLES:
            self.declarations.variables(node, output)
        elif kind == nodes.FUNCTION:
            self._function(node)
        elif kind == nodes.DEFAULT_PRECISION:
            self.declarations.default_precision(node)
        elif kind == nodes.BLOCK:
            declare_block(self.declarations, node)
        elif kind == nodes.REQUALIFICATION:
            requalify(self.declarations, node)
        elif kind == nodes.PROTOTYPE:
            declare_function(self.declarations, node, False)

    def _function(self, node: Syntax) -> None:
        context = self.context
        body = node.child(nodes.COMPOUND)
        prototype = node.child(nodes.PROTOTYPE) or node
        function = declare_function(self.declarations, prototype, body is not None)
        attributes = ""
        for child in node.children:
            if child.kind == nodes.ATTRIBUTES:
                attributes = self._attributes(child, attributes)
        if attributes:
            old = function.qualifiers or Qualifiers([], [])
            function.qualifiers = Qualifiers([attributes, *old.words], old.layout)
        if body is None:
            return
        context.function = function
        context.callees[function] = {}
        context.enter_scope()
        for parameter in function.parameters:
            if parameter.name:
                context.declare(parameter.name, parameter, parameter.position)
        self._body(function, body)
        context.leave_scope()
        context.function = None

    def _body(self, function: Function, body: Syntax) -> None:
        context = self.context
        self.return_type = function.return_type
        self.has_returned = False
        # Compilers for the oldest versions let a local hide a parameter.
        is_nested = context.dialect.version < 130
        function.body = self._scoped(body) if is_nested else self._unscoped(body)
        if not self.has_returned and self.return_type is not VOID:
            message = f"'{function.name}' never returns its {self.return_type.describe()}"
            context.error(function.position, message)

    def _scoped(self, node: Syntax) -> Block:
        self.context.enter_scope()
        block = self._unscoped(node)
        self.context.leave_scope()
        return block

    def _unscoped(self, node: Syntax) -> Block:
        output: list[Stmt] = []
        if node.kind == nodes.COMPOUND:
            for child in node.children:
                self._statement(child, output, "")
        else:
            self._statement(node, output, "")
        return Block(output)

    def _statement(self, node: Syntax, output: list[Stmt], attributes: str) -> None:
        kind, children = node.kind, node.children
        if kind <= nodes.SEQUENCE:
            self._expression_statement(node, output)
        elif kind == nodes.VARIABLES:
            self.declarations.variables(node, output)
        elif kind == nodes.RETURN:
            self._return(node, output)
        elif kind == nodes.IF:
            test = condition(self.context, self.expressions.expression(children[0]))
            then = self._scoped(children[1])
            otherwise = self._scoped(children[2]) if len(children) == 3 else Block([])
            output.append(If(test, then, otherwise, node.token, attributes))
        elif kind == nodes.COMPOUND:
            self.context.enter_scope()
            for child in children:
                self._statement(child, output, "")
            self.context.leave_scope()
        elif kind == nodes.FOR or kind == nodes.WHILE or kind == nodes.DO:
            self._loop(node, output, attributes)
        elif kind == nodes.JUMP:
            output.append(self._jump(node.token))
        elif kind == nodes.SWITCH:
            output.append(self._switch(node, attributes))
        elif kind == nodes.ATTRIBUTED:
            self._statement(children[1], output, self._attributes(children[0], attributes))
        elif kind == nodes.LABEL:
            self.context.error(node.token, "a label must be directly inside a switch")
        else:
            self.declaration(node, output)

    def _expression_statement(self, node: Syntax, output: list[Stmt]) -> None:
        context = self.context
        if node.kind == nodes.NAME:
            name = context.texts[node.token]
            if name in _KEYWORD_STATEMENTS and name not in context.symbols:
                output.append(Jump(name, node.token))
                return
            if context.find_type(name) is not None:
                return  # `int;` declares nothing
        output.append(Evaluate(self.expressions.expression(node)))

    def _return(self, node: Syntax, output: list[Stmt]) -> None:
        context, wanted = self.context, self.return_type
        self.has_returned = True
        value = self.expressions.expression(node.children[0]) if node.children else None
        if value is None:
            if wanted is not VOID:
                context.error(node.token, f"this function must return {wanted.describe()}")
        elif wanted is not VOID:
            value = convert(context, value, wanted, "to return it")
        elif value.type is VOID or is_unknown(value.type):
            output.append(Evaluate(value))
            value = None
        else:
            context.error(value.position, "a void function cannot return a value")
        output.append(Return(value, node.token))

    def _jump(self, position: int) -> Stmt:
        context = self.context
        keyword = context.texts[position]
        if keyword == "discard":
            if context.dialect.stage not in ("", "frag"):
                context.error(position, "'discard' is only for fragment shaders")
        elif keyword == "continue":
            if not self.loops:
                context.error(position, "'continue' must be inside a loop")
        elif not self.loops and not self.switches:
            context.error(position, "'break' must be inside a loop or a switch")
        return Jump(keyword, position)

    def _loop(self, node: Syntax, output: list[Stmt], attributes: str) -> None:
        context, children = self.context, node.children
        context.enter_scope()
        self.loops += 1
        indices: list[Variable] = []
        step: list[Stmt] = []
        if node.kind == nodes.DO:
            body = self._scoped(children[0])
            test = self._loop_condition(children[1])
        else:
            if node.kind == nodes.FOR:
                indices = self._loop_start(children[0], output)
            context.open_loops += len(indices)
            test = self._loop_condition(children[1 if node.kind == nodes.FOR else 0])
            if node.kind == nodes.FOR:
                self._statement(children[2], step, "")
            context.loop_indices += indices
            # The body shares the loop's scope, but only ES 3.00 compilers all agree on that.
            is_shared = context.is_plain_webgl and context.dialect.version == 300
            body = self._unscoped(children[-1]) if is_shared else self._scoped(children[-1])
            del context.loop_indices[len(context.loop_indices) - len(indices) :]
            context.open_loops -= len(indices)
        self.loops -= 1
        context.leave_scope()
        output.append(Loop(test, body, Block(step), node.kind != nodes.DO, node.token, attributes))

    def _loop_start(self, node: Syntax, output: list[Stmt]) -> list[Variable]:
        """Resolve a `for` initializer, and give the variables that count as loop indices."""
        if node.kind != nodes.VARIABLES or not self.context.dialect.has_strict_loops:
            self._statement(node, output, "")
            return []
        declared = self.declarations.variables(node, output)
        indices = [variable for variable in declared if variable.storage == LOCAL]
        for variable in indices:
            variable.is_loop_index = True
        return indices

    def _loop_condition(self, node: Syntax) -> Expr:
        if node.kind == nodes.EMPTY:
            return Constant(BOOL, (True,), 0, node.token)
        if node.kind != nodes.VARIABLES:
            return condition(self.context, self.expressions.expression(node))
        stores: list[Stmt] = []
        declared = self.declarations.variables(node, stores)
        if not declared or initializer_of(node.children[-1]) is None:
            return self.context.error(node.token, "a variable in a condition needs a value")
        test = stores[0].expressions[0] if stores else Reference(declared[0], node.token)
        return condition(self.context, test)

    def _switch(self, node: Syntax, attributes: str) -> Stmt:
        context = self.context
        selector = self._switch_value(node.children[0])
        labels: list[list[Expr | None]] = []
        arms: list[list[Stmt]] = []
        follows_label = False
        context.enter_scope()
        self.switches += 1
        for child in node.children[1].children:
            if child.kind == nodes.LABEL:
                if not follows_label:
                    labels.append([])
                    arms.append([])
                labels[-1].append(self._switch_value(child.children[0]) if child.children else None)
            elif arms:
                self._statement(child, arms[-1], "")
            elif child.kind != nodes.EMPTY:
                context.error(child.token, "a switch must start with 'case' or 'default'")
            follows_label = child.kind == nodes.LABEL
        self.switches -= 1
        context.leave_scope()
        selector = self._match_labels(selector, labels, node.token)
        return Switch(selector, labels, [Block(arm) for arm in arms], node.token, attributes)

    def _switch_value(self, node: Syntax) -> Expr:
        value = self.expressions.expression(node)
        type = value.type
        if (type.kind == SCALAR and type.is_integer) or is_unknown(type):
            return value
        return self.context.error(node.token, f"a switch needs integers, not {type.describe()}")

    def _match_labels(self, selector: Expr, labels: list[list[Expr | None]], position: int) -> Expr:
        """Give the selector and the labels one type, and check the labels. Returns the selector."""
        context = self.context
        base = selector.type.base
        for group in labels:
            for label in group:
                if base and label is not None and label.type.base:
                    base = common_base(base, label.type.base, context.conversions) or base
        if base:
            selector = with_base(selector, base)
        seen: set[int | None] = set()
        for group in labels:
            for index, label in enumerate(group):
                number: int | None = None
                if label is not None:
                    label = group[index] = convert(context, label, selector.type, "in a label")
                    known = constant_value(label)
                    if known is None:
                        if not is_constant(context, label) and not is_unknown(label.type):
                            context.error(label.position, "a label must be a constant expression")
                        continue
                    number = known.value[0]
                if number in seen:
                    what = "'default'" if number is None else f"the label {number}"
                    where = position if label is None else label.position
                    context.error(where, f"this switch has {what} twice")
                seen.add(number)
        return selector

    def _attributes(self, node: Syntax, earlier: str) -> str:
        """One `[[...]]` with the earlier ones too, evaluated so that it names no constant."""
        parts = [earlier[2:-2]] if earlier else []
        for child in node.children:
            numbers: list[str] = []
            for argument in child.children[1:]:
                known = constant_value(self.expressions.expression(argument))
                if known is None or child.kind != nodes.CALL or not known.type.is_integer:
                    raise Unsupported(argument.token, "an attribute's argument is not a number")
                numbers.append(str(known.value[0]))
            name = self.context.texts[child.token]
            parts.append(f"{name}({','.join(numbers)})" if numbers else name)
        return f"[[{','.join(parts)}]]"
