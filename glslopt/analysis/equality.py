"""Are two pieces of code the same?"""

from __future__ import annotations

from typing import Final

from glslopt.tree.building import is_componentwise
from glslopt.tree.expressions import (
    Assign,
    Binary,
    BuiltinCall,
    Call,
    Constant,
    Expr,
    Field,
    Increment,
    Reference,
    Swizzle,
    Unary,
    Verbatim,
)
from glslopt.tree.statements import Block, Declare, Jump, Loop, Stmt, Switch

_SYMMETRIC_OPERATORS: Final = frozenset(("+", "==", "!=", "&", "|", "^", "^^"))
_HASH_MASK: Final = (1 << 40) - 1


def is_commutative(node: Expr) -> bool:
    """Can its two operands change places?"""
    if isinstance(node, Binary):
        symmetric = node.op in _SYMMETRIC_OPERATORS or (node.op == "*" and is_componentwise(node))
    elif isinstance(node, BuiltinCall):
        symmetric = node.builtin.name == "dot" or node.builtin.name == "distance"
    else:
        return False
    return symmetric and node.is_pure


def digest(node: Expr) -> int:
    """A hash that is equal for the same expressions. It only finds candidates for `same`."""
    if node.digest:
        return node.digest
    if isinstance(node, Reference):
        code = hash(node.variable)
    elif isinstance(node, Constant):
        code = hash(node.value)
    elif isinstance(node, Binary):
        code = hash(node.op)
    elif isinstance(node, BuiltinCall):
        code = hash(node.builtin.name)
    elif isinstance(node, Call):
        code = hash(node.function)
    elif isinstance(node, Swizzle):
        code = 1
        for lane in node.lanes:
            code = code * 4 + lane
    elif isinstance(node, Field):
        code = 512 + node.member.index
    else:
        code = node.type.rows
    code &= _HASH_MASK
    if len(node.operands) == 2 and is_commutative(node):
        code += (digest(node.operands[0]) + digest(node.operands[1])) * 8191
    else:
        for operand in node.operands:
            code = (code * 131071 + digest(operand)) & _HASH_MASK
    node.digest = (code ^ code >> 17) & _HASH_MASK or 1
    return node.digest


def same(first: Expr, second: Expr) -> bool:
    """Do they compute the same thing from the same variables, at the same precision?"""
    if first is second:
        return True
    if first.size != second.size or first.type is not second.type:
        return False
    if type(first) is not type(second) or not _same_operation(first, second):
        return False
    if not first.operands:
        return True
    if first.precision != second.precision or digest(first) != digest(second):
        return False
    if _all_same(first.operands, second.operands):
        return True
    return is_commutative(first) and _all_same(first.operands, second.operands[::-1])


def _all_same(first: list[Expr], second: list[Expr]) -> bool:
    return len(first) == len(second) and all(
        same(each, second[index]) for index, each in enumerate(first)
    )


def _same_operation(first: Expr, second: Expr) -> bool:
    if isinstance(first, Reference) and isinstance(second, Reference):
        return first.variable is second.variable
    if isinstance(first, Constant) and isinstance(second, Constant):
        if first.value != second.value:
            return False
        # Python takes -0.0 and 0.0 for equal.
        may_hold_zero = not first.type.is_numeric or 0 in first.value
        return not may_hold_zero or str(first.value) == str(second.value)
    if isinstance(first, Binary) and isinstance(second, Binary):
        return first.op == second.op
    if isinstance(first, Swizzle) and isinstance(second, Swizzle):
        return first.lanes == second.lanes
    if isinstance(first, BuiltinCall) and isinstance(second, BuiltinCall):
        return first.builtin.name == second.builtin.name
    if isinstance(first, Field) and isinstance(second, Field):
        return first.member is second.member
    if isinstance(first, Call) and isinstance(second, Call):
        return first.function is second.function
    if isinstance(first, Unary) and isinstance(second, Unary):
        return first.op == second.op
    if isinstance(first, Assign) and isinstance(second, Assign):
        return first.op == second.op
    if isinstance(first, Increment) and isinstance(second, Increment):
        return first.op == second.op and first.is_prefix == second.is_prefix
    return not isinstance(first, Verbatim)


def same_statement(first: Stmt, second: Stmt) -> bool:
    if first.size != second.size or type(first) is not type(second):
        return False
    if isinstance(first, (Declare, Loop, Switch)):
        return False
    if isinstance(first, Jump) and isinstance(second, Jump):
        return first.keyword == second.keyword
    return _all_same(first.expressions, second.expressions) and all(
        same_block(block, second.blocks[index]) for index, block in enumerate(first.blocks)
    )


def same_block(first: Block, second: Block) -> bool:
    return len(first.statements) == len(second.statements) and all(
        same_statement(each, second.statements[index])
        for index, each in enumerate(first.statements)
    )
