"""Finds the outputs of an optimized stage that are constant, or that repeat another output."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from glslopt.analysis.equality import same
from glslopt.evaluate.constants import constant_value
from glslopt.passes.algebra.vectors import MAX_NARROWED, is_lanewise, simplify_swizzle
from glslopt.program.accesses import Accesses, Place, accesses_of
from glslopt.program.stage import main_of
from glslopt.tree.building import swizzled
from glslopt.tree.effects import CALLS, MEMORY, RETURNS
from glslopt.tree.expressions import (
    Assign,
    Binary,
    Construct,
    Expr,
    Reference,
    Sequence,
    Swizzle,
    Value,
)
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Evaluate
from glslopt.tree.symbols import Variable
from glslopt.tree.types import MATRIX, VECTOR


class Known(NamedTuple):
    """The value of each component, or with a `source`, the lane of that output that has it.

    An output whose lanes repeat each other is its own source.
    """

    components: Value
    source: str = ""


class _Holder(NamedTuple):
    """An output whose lanes have these values, until something stores to `reads`."""

    name: str
    lanes: list[Expr]
    reads: set[Place]


def known_outputs(shader: Shader, names: dict[Variable, str]) -> dict[str, list[Known]]:
    """All that is known of each of these scalars, vectors and matrices, best first."""
    stores = accesses_of(shader).stores
    if shader.dialect.stage == "geom":
        # Each emit leaves the outputs undefined, so only a value that was stored counts.
        values = {name: _only_constant(stores.get(each, [])) for each, name in names.items()}
        return {name: [Known(value)] for name, value in values.items() if value}
    known: dict[str, list[Known]] = {}
    holders: list[_Holder] = []
    stored_once = {each for each in names if len(stores.get(each, [])) == 1}
    main = main_of(shader)
    # WebGL zeroes an output that is not stored, so the store must be one that always runs.
    for statement in main.body.statements if main and main.body else []:
        if statement.effects & RETURNS:
            break
        if not isinstance(statement, Evaluate):
            accesses = Accesses()
            accesses.statement(statement)
            holders = _surviving(holders, accesses, statement.effects)
            continue
        for step in _steps(statement.expressions[0]):
            accesses = Accesses()
            accesses.expression(step)
            holders = _surviving(holders, accesses, step.effects)
            target = step.operands[0] if isinstance(step, Assign) and not step.op else None
            if isinstance(target, Reference) and target.variable in stored_once:
                name = names[target.variable]
                known[name] = _note_store(name, target, step.operands[1], accesses, holders)
    return known


def _only_constant(values: list[Expr | None]) -> Value | None:
    constants = [constant_value(value) if value else None for value in values]
    first = constants[0] if constants else None
    if first is None or not all(each and same(each, first) for each in constants):
        return None
    return first.value


def _steps(node: Expr) -> Iterator[Expr]:
    """`a = b = c, d` is `b = c`, `a = b`, `d`."""
    if isinstance(node, Sequence):
        for operand in node.operands:
            yield from _steps(operand)
        return
    inner = node.operands[1] if isinstance(node, Assign) else None
    if isinstance(inner, Assign) and isinstance(inner.operands[0], Reference):
        yield from _steps(inner)
        node = node.rebuilt([node.operands[0], inner.operands[0]])
    yield node


def _surviving(holders: list[_Holder], accesses: Accesses, effects: int) -> list[_Holder]:
    if effects & CALLS:
        return [each for each in holders if not each.reads]
    return [each for each in holders if each.reads.isdisjoint(accesses.stores)]


def _note_store(
    name: str, target: Reference, value: Expr, accesses: Accesses, holders: list[_Holder]
) -> list[Known]:
    constant = constant_value(value)
    if constant is not None:
        return [Known(constant.value)]
    if value.type.kind == MATRIX:
        return []
    copies: list[Known] = []
    if value.is_pure and not value.effects & CALLS and not value.reads & MEMORY:
        lanes = _lanes_of(value)
        for holder in holders:
            found = tuple([_place_among(holder.lanes, each) for each in lanes])
            if -1 not in found:
                copies.append(Known(found, holder.name))
        firsts = tuple([_place_among(lanes, each) for each in lanes])
        if -1 not in firsts and len(set(firsts)) < len(firsts):
            copies.append(Known(firsts, name))
        if target.variable not in accesses.reads and len(accesses.stores) == 1:
            holders.append(_Holder(name, lanes, set(accesses.reads)))
    holders.append(_Holder(name, _lanes_of(target), set()))
    return copies


def _lanes_of(value: Expr) -> list[Expr]:
    return [_lane_of(value, lane) for lane in range(value.type.rows)]


def _lane_of(value: Expr, lane: int) -> Expr:
    """Spelled alike whatever vector it is part of: `-v.z` for the last lane of `-v.xyz`."""
    if is_lanewise(value) and value.type.kind == VECTOR and value.size <= MAX_NARROWED:
        parts = [_lane_of(x, lane if x.type.kind == VECTOR else 0) for x in value.operands]
        if max([each.precision for each in parts]) == value.precision:
            if isinstance(value, Binary):
                return Binary(value.op, parts[0], parts[1], value.type.element, value.position)
            return value.rebuilt(parts)
        return swizzled(value, [lane])
    part = swizzled(value, [lane])
    part = simplify_swizzle(part) if isinstance(part, Swizzle) else part
    is_copy = isinstance(part, Construct) and part.operands[0].type is part.type
    return part.operands[0] if is_copy else part


def _place_among(lanes: list[Expr], lane: Expr) -> int:
    return next((index for index, each in enumerate(lanes) if same(each, lane)), -1)
