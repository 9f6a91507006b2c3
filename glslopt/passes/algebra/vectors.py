"""Swizzles, constructors, fields and indices: moving components without computing."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.equality import same
from glslopt.tree.building import (
    is_componentwise,
    is_filled_with,
    is_trivial,
    splatted_scalar,
    swizzled,
)
from glslopt.tree.expressions import (
    Binary,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Swizzle,
    Ternary,
    Unary,
)
from glslopt.tree.types import ARRAY, CORE_BASES, MATRIX, SCALAR, VECTOR, Type, numeric_type

MAX_NARROWED: Final = 120  # nodes; a swizzle sinks one level at a time


def simplify_swizzle(node: Swizzle) -> Expr:
    base, lanes = node.operands[0], node.lanes
    if isinstance(base, Construct):
        return _lanes_of_constructor(base, lanes) or node
    if isinstance(base, Swizzle) or base.type.kind == SCALAR or len(lanes) == base.type.rows:
        result = swizzled(base, lanes)
        if not isinstance(result, Swizzle) or result.operands[0] is not base:
            return result
    if len(lanes) <= base.type.rows and len(set(lanes)) == len(lanes):
        return _narrowed(base, lanes) or node
    return node


def is_lanewise(node: Expr) -> bool:
    """Is it an operator that computes each lane from that lane of its operands?"""
    return isinstance(node, Unary) or (isinstance(node, Binary) and is_componentwise(node))


def _narrowed(node: Expr, lanes: list[int]) -> Expr | None:
    """Compute only some lanes of an operation, if that takes no more than one swizzle."""
    if (
        not (is_lanewise(node) or isinstance(node, Ternary))
        or not node.is_pure
        or node.size > MAX_NARROWED
    ):
        return None
    stubborn = [
        each
        for each in node.operands
        if each.type.kind == VECTOR and not isinstance(each, (Constant, Construct, Swizzle))
    ]
    if len(stubborn) > 1:
        return None
    operands = [
        each if each.type.kind == SCALAR else swizzled(each, lanes) for each in node.operands
    ]
    if isinstance(node, Binary):
        type = numeric_type(node.type.base, len(lanes))
        return Binary(node.op, operands[0], operands[1], type, node.position)
    return node.rebuilt(operands)


def _lanes_of_constructor(node: Construct, lanes: list[int]) -> Expr | None:
    if not node.is_pure or any(not _is_plain_vector(each.type) for each in node.operands):
        return None
    type = numeric_type(node.type.base, len(lanes))
    if len(node.operands) == 1 and node.operands[0].type.kind == SCALAR:
        return Construct(type, node.operands, node.position)
    owners: list[int] = []
    starts: list[int] = []
    for index, argument in enumerate(node.operands):
        starts.append(len(owners))
        owners.extend([index] * argument.type.rows)
    runs: list[tuple[int, list[int]]] = []
    for lane in lanes:
        owner = owners[lane]
        if not runs or runs[-1][0] != owner:
            if not is_trivial(node.operands[owner]) and any(owner == each for each, _ in runs):
                return None
            runs.append((owner, []))
        runs[-1][1].append(lane - starts[owner])
    arguments = [swizzled(node.operands[owner], own) for owner, own in runs]
    return Construct(type, arguments, node.position)


def constant_lanes(vector: Expr, lanes: list[int]) -> Constant | None:
    """Some lanes of a constant, or of one constant argument of a constructor."""
    if isinstance(vector, Construct):
        picked = _lanes_of_constructor(vector, lanes)
        part = simplify_constructor(picked) if isinstance(picked, Construct) else None
    else:
        part = swizzled(vector, lanes)
    return part if isinstance(part, Constant) else None


def simplify_part(node: Expr) -> Expr:
    """An index or a field."""
    base = node.operands[0]
    if isinstance(node, Field):
        index = node.member.index
    elif isinstance(node, Index) and isinstance(node.operands[1], Constant):
        index = node.operands[1].value[0]
        if not 0 <= index < base.type.length:
            return node
        if base.type.kind == VECTOR:
            return swizzled(base, [index])
    else:
        return node
    if isinstance(base, Construct) and base.is_pure and not base.type.is_block:
        is_by_parts = base.type.kind != MATRIX or (
            len(base.operands) == base.type.columns
            and all(each.type is base.type.element for each in base.operands)
        )
        if is_by_parts and index < len(base.operands) and base.operands[index].type is node.type:
            return base.operands[index]
    return node


def simplify_constructor(node: Construct) -> Expr:
    type, arguments = node.type, node.operands
    if (
        type.kind == ARRAY
        or not type.is_numeric
        or any(each.type.base not in CORE_BASES for each in arguments)
    ):
        return node
    if len(arguments) == 1:
        return _conversion(node)
    flat: list[Expr] = []
    missing = type.components
    for argument in arguments:
        if argument.type.components > missing and argument.type.kind == VECTOR:
            argument = swizzled(argument, list(range(missing)))
        missing -= argument.type.components
        if type.kind == VECTOR and _spreads_out(argument, type):
            for inner in argument.operands:
                _append_joined(flat, inner)
        elif type.kind == VECTOR:
            _append_joined(flat, argument)
        else:
            flat.append(argument)
    if type.kind == VECTOR and node.is_pure and len(flat) > 1:
        scalars = [each if each.type.kind == SCALAR else splatted_scalar(each) for each in flat]
        first = scalars[0]
        if first is not None and all(each is not None and same(each, first) for each in scalars):
            flat = [first]
    if len(flat) == len(arguments) and all(each is arguments[n] for n, each in enumerate(flat)):
        return node
    return Construct(type, flat, node.position)


def corner_of_matrix(node: Construct) -> Expr | None:
    """`mat3(m[0].xyz, m[1].xyz, m[2].xyz)` as `mat3(m)`, which desktop 1.10 does not allow."""
    type = node.type
    if type.kind != MATRIX or len(node.operands) != type.columns or not node.is_pure:
        return None
    matrices: list[Expr] = []
    for number, argument in enumerate(node.operands):
        is_start = isinstance(argument, Swizzle) and argument.lanes == [0, 1, 2][: type.rows]
        column = argument.operands[0] if is_start else argument
        if argument.type is not type.element or not isinstance(column, Index):
            return None
        matrix = column.operands[0]
        if matrix.type.kind != MATRIX or not is_filled_with(column.operands[1], number):
            return None
        matrices.append(matrix)
    is_one = all(same(each, matrices[0]) for each in matrices)
    return Construct(type, matrices[:1], node.position) if is_one else None


def _spreads_out(argument: Expr, type: Type) -> bool:
    """Can the arguments of this inner constructor go straight to the outer one?"""
    if not isinstance(argument, Construct) or argument.type.base != type.base:
        return False
    given = sum([each.type.components for each in argument.operands])
    return given == argument.type.components and all(
        _is_plain_vector(each.type) for each in argument.operands
    )


def _is_plain_vector(type: Type) -> bool:
    return SCALAR <= type.kind <= VECTOR and type.is_plain_data


def _append_joined(arguments: list[Expr], new: Expr) -> None:
    """Append, joining `v.x, v.y` into `v.xy` and neighbouring constants into one."""
    last = arguments[-1] if arguments else None
    if last is not None and last.type.base == new.type.base and last.type.rows + new.type.rows <= 4:
        if isinstance(last, Swizzle) and isinstance(new, Swizzle):
            base = new.operands[0]
            if base.is_pure and same(base, last.operands[0]):
                arguments[-1] = swizzled(base, last.lanes + new.lanes)
                return
        elif isinstance(last, Constant) and isinstance(new, Constant):
            is_plain = last.origin is None and new.origin is None
            if is_plain and last.type.kind != MATRIX and new.type.kind != MATRIX:
                type = numeric_type(new.type.base, last.type.rows + new.type.rows)
                precision = max(last.precision, new.precision)
                arguments[-1] = Constant(type, last.value + new.value, precision, last.position)
                return
    arguments.append(new)


def _conversion(node: Construct) -> Expr:
    type, argument = node.type, node.operands[0]
    if argument.type is type:
        return argument
    if type.kind == MATRIX or argument.type.kind == MATRIX:
        return node
    if argument.type.kind == VECTOR and argument.type.base == type.base:
        return swizzled(argument, list(range(type.rows)))
    if isinstance(argument, Construct) and len(argument.operands) == 1:
        inner = argument.operands[0]
        if (
            argument.type.kind == SCALAR
            and inner.type.kind == SCALAR
            and argument.type.base == type.base
        ):
            return Construct(type, [inner], node.position)
        if argument.type.rows != type.rows:
            return node
        if inner.type is type and {type.base, argument.type.base} == {"int", "uint"}:
            return inner
        if inner.type.base == "bool" and inner.type.rows == argument.type.rows:
            return Construct(type, [inner], node.position)
    return node
