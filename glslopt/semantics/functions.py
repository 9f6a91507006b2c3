"""Resolves prototypes, and checks the calls between functions."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins.table import overloads_for
from glslopt.semantics.context import Context, Subroutine
from glslopt.semantics.conversions import may_be_same
from glslopt.semantics.declarations import DeclarationResolver
from glslopt.semantics.qualifiers import apply_words, precision_of
from glslopt.semantics.storage import check_parameter, forbid_global_words
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.effects import TEXTURE
from glslopt.tree.symbols import IN, INOUT, LOCAL, OUT, Function, Variable
from glslopt.tree.types import VOID

_DIRECTIONS: Final = {"in": IN, "out": OUT, "inout": INOUT}
_IMPLIED_WORDS: Final = ("const", "in", "out", "inout")


def declare_function(
    declarations: DeclarationResolver, prototype: Syntax, has_body: bool
) -> Function:
    """The one Function for this signature. A definition's parameters replace a prototype's."""
    context = declarations.context
    head = declarations.head(prototype)
    return_type = declarations.type(prototype)
    name_index = 2 if prototype.children[0].kind == nodes.QUALIFIERS else 1
    position = prototype.children[name_index].token
    name = context.texts[position]
    precision = precision_of(context, head.precision, return_type, position)
    parameters = _parameters(declarations, prototype.children[name_index + 1 :])
    function = Function(name, return_type, precision, parameters, position)
    function.qualifiers = head.qualifiers(("const",))
    if "subroutine" in head.words:
        context.declare(name, Subroutine(function), position)
        if has_body:
            context.error(position, "a subroutine type cannot have a body")
        else:
            declarations.keep_verbatim(prototype)
        return function
    function.is_pinned = any(word.startswith("subroutine") for word in head.words)
    context.check_name(name, position)
    if name == "main" and (parameters or return_type is not VOID):
        context.error(position, "main() takes no parameters and returns void")
    if name in context.globals.hidden and context.has_one_namespace:
        context.error(position, f"'{name}' is already declared, and not as a function")
    if head.words:
        forbid_global_words(context, head, "a function", ())
    if context.dialect.version == 300 and context.is_plain_webgl and _is_es_300_builtin(function):
        context.error(position, f"{name}() is built into GLSL ES 3.00, and cannot be redefined")
    overloads = context.functions.setdefault(name, [])
    for earlier in overloads:
        if _have_same_parameters(earlier, function):
            return _merged(context, earlier, function, has_body)
    overloads.append(function)
    context.shader.functions.append(function)
    return function


def _is_es_300_builtin(function: Function) -> bool:
    types = [parameter.type for parameter in function.parameters]
    for overload in overloads_for(function.name, types):
        # The old texture functions are gone, so a shader may supply its own.
        if overload.parameters == types and not overload.builtin.effects & TEXTURE:
            return 0 < overload.heading.es <= 300
    return False


def _parameters(declarations: DeclarationResolver, written: list[Syntax]) -> list[Variable]:
    context = declarations.context
    parameters: list[Variable] = []
    for node in written:
        head = declarations.head(node)
        type = declarations.type(node)
        declarator = node.children[-1]
        name, position = "", node.token
        if declarator.kind == nodes.DECLARATOR:
            name, position = context.texts[declarator.token], declarator.token
            context.check_name(name, position)
            type = declarations.declared_type(type, declarator)
            declarations.forbid_initializer(declarator, "a parameter")
        elif type is VOID:
            if len(written) > 1:
                context.error(position, "'void' must be the only parameter")
            continue
        precision = precision_of(context, head.precision, type, position)
        parameter = Variable(name, type, LOCAL, precision, position)
        for word in head.words:
            parameter.direction |= _DIRECTIONS.get(word, 0)
        parameter.direction = parameter.direction or IN
        if head.words:
            parameter.qualifiers = head.qualifiers(_IMPLIED_WORDS)
            apply_words(parameter, head.words)
            if "const" in head.words:
                context.read_only.add(parameter)
        check_parameter(context, head, parameter)
        parameters.append(parameter)
    return parameters


def _have_same_parameters(first: Function, second: Function) -> bool:
    if len(first.parameters) != len(second.parameters):
        return False
    for index, parameter in enumerate(first.parameters):
        mine, other = parameter.type, second.parameters[index].type
        is_symbolic = mine.length_expression is not None and other.length_expression is not None
        if mine is not other and not (is_symbolic and mine.element is other.element):
            return False
    return True


def _merged(context: Context, earlier: Function, later: Function, has_body: bool) -> Function:
    name, position = later.name, later.position
    if not may_be_same(earlier.return_type, later.return_type):
        returned = earlier.return_type.describe()
        context.error(position, f"'{name}' was declared with these parameters to return {returned}")
        return later
    if [each.direction for each in earlier.parameters] != [p.direction for p in later.parameters]:
        context.error(position, f"'{name}' was declared with other 'in' and 'out' qualifiers")
    if has_body:
        if earlier.body is not None:
            context.error(position, f"'{name}' is already defined with these parameters")
        earlier.parameters = later.parameters
        earlier.position = position
        earlier.qualifiers = later.qualifiers or earlier.qualifiers
        earlier.is_pinned = earlier.is_pinned or later.is_pinned
    return earlier


def check_stage_calls(context: Context) -> None:
    """Report calls that belong to another stage. Code that stages share may have unused ones."""
    if not context.other_stage_calls:
        return
    reached = context.functions.get("main", [])[:]
    seen = set(reached)
    for function in reached:
        position = context.other_stage_calls.get(function)
        if position is not None:
            name, stage = context.texts[position], context.dialect.stage
            context.error(position, f"{name}() is not available in the {stage} stage")
        callees = [each for each in context.callees.get(function, {}) if each not in seen]
        seen.update(callees)
        reached.extend(callees)


def check_recursion(context: Context) -> None:
    """Report each call that closes a cycle."""
    finished: set[Function] = set()
    for root in context.callees:
        path = [root]
        on_path = {root}
        pending = [list(context.callees[root])]
        while path and root not in finished:
            if not pending[-1]:
                pending.pop()
                on_path.remove(path[-1])
                finished.add(path.pop())
                continue
            callee = pending[-1].pop()
            if callee in on_path:
                cycle = " -> ".join([each.name for each in [*path[path.index(callee) :], callee]])
                position = context.callees[path[-1]][callee]
                context.error(position, f"GLSL does not allow recursion: {cycle}")
            elif callee not in finished and callee in context.callees:
                path.append(callee)
                on_path.add(callee)
                pending.append(list(context.callees[callee]))
