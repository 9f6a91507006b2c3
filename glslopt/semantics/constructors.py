"""Checks constructor calls."""

from __future__ import annotations

from glslopt.semantics.context import Context, is_unknown, is_unsized
from glslopt.semantics.conversions import convert
from glslopt.tree.expressions import Construct, Expr
from glslopt.tree.types import ARRAY, MATRIX, OPAQUE, SCALAR, STRUCT, UNSIZED, Type


def construct(context: Context, type: Type, arguments: list[Expr], position: int) -> Expr:
    problem = ""
    if type.base:
        problem = _check_components(type, arguments)
    elif type.kind == ARRAY or (type.kind == STRUCT and not type.is_block):
        return aggregate(context, type, arguments, position)
    elif type.kind != OPAQUE and not is_unknown(type) and not type.is_pointer:
        problem = f"{type.describe()} has no constructor"
    if problem:
        return context.error(position, problem)
    return Construct(type, arguments, position)


def _check_components(type: Type, arguments: list[Expr]) -> str:
    needed = type.rows * type.columns
    given = 0
    for argument in arguments:
        each = argument.type
        if not each.base:
            # Buffer references and bindless handles turn into integers.
            if is_unknown(each) or (type.is_integer and (each.is_pointer or each.kind == OPAQUE)):
                return ""
            return f"cannot construct {type.name} from {each.describe()}"
        if given >= needed:
            return f"too many arguments for {type.name}: it has {_components(needed)}"
        if each.kind == MATRIX and type.kind == MATRIX:
            is_alone = len(arguments) == 1
            return "" if is_alone else "a matrix made from a matrix takes no other argument"
        given += each.rows * each.columns
    if given < needed and not (len(arguments) == 1 and arguments[0].type.kind == SCALAR):
        return f"too few arguments for {type.name}: it has {_components(needed)}, not {given}"
    return ""


def _components(count: int) -> str:
    return "1 component" if count == 1 else f"{count} components"


def aggregate(context: Context, type: Type, parts: list[Expr], position: int) -> Expr:
    """A value with one expression for each member, element, column or component."""
    if type.kind == ARRAY and parts:
        type = _sized(type, parts[0].type, len(parts))
    needed = len(type.members) if type.kind == STRUCT else type.length
    if len(parts) != needed and (needed != UNSIZED or not parts):
        if not any(is_unknown(part.type) for part in parts):
            message = f"{type.describe()} takes {max(needed, 1)} values, not {len(parts)}"
            return context.error(position, message)
        return Construct(type, parts, position)
    purpose = f"to construct {type.describe()}"
    for index, part in enumerate(parts):
        wanted = type.members[index].type if type.kind == STRUCT else type.element
        parts[index] = convert(context, part, wanted, purpose)
    return Construct(type, parts, position)


def sized_like(declared: Type, value: Type) -> Type:
    """`declared`, with the sizes that it leaves open taken from a value's type."""
    if declared.kind != ARRAY or value.kind != ARRAY:
        return declared
    if value.length_expression is not None and is_unsized(declared):
        return sized_like(declared.element, value.element).symbolic_array_of(
            value.length_expression
        )
    return _sized(declared, value.element, value.length)


def _sized(array: Type, element: Type, length: int) -> Type:
    if array.length_expression is not None:
        return array
    element = sized_like(array.element, element)
    return element.array_of(length if array.length == UNSIZED else array.length)
