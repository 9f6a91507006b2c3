"""What a shader reads and stores, by variable and by block member. It needs no masks."""

from __future__ import annotations

from typing import Final

from glslopt.program.walks import Search
from glslopt.tree.expressions import (
    Assign,
    BuiltinCall,
    Expr,
    Field,
    Index,
    Reference,
    Swizzle,
    is_written_operand,
)
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Evaluate, Stmt
from glslopt.tree.symbols import OUTPUT, Function, Variable
from glslopt.tree.types import Member

Place = Variable | Member
ALL_LANES: Final = 15


class Accesses(Search):
    """Reading a member of a block's instance does not count as reading the instance."""

    def __init__(self) -> None:
        super().__init__()
        self.reads: dict[Place, int] = {}  # a bit for each lane
        self.stores: dict[Place, list[Expr | None]] = {}  # None is anything but `place = value`
        self.stored_in_expressions: set[Place] = set()
        self.interpolated: set[Place] = set()  # these must stay inputs, just as they are
        self.writes_outputs = False
        self._statement: Expr | None = None

    def statement(self, node: Stmt) -> bool:
        self._statement = node.expressions[0] if isinstance(node, Evaluate) else None
        return self.parts(node)

    def expression(self, node: Expr) -> bool:
        operands = node.operands
        if isinstance(node, Swizzle) and isinstance(operands[0], Reference):
            self._read(operands[0].variable, sum([1 << lane for lane in set(node.lanes)]))
        elif isinstance(node, Reference) or _is_block_member(node):
            self._read(self._place(node), ALL_LANES)
        else:
            for index, operand in enumerate(operands):
                if is_written_operand(node, index):
                    self._store(node, operand)
                elif isinstance(node, BuiltinCall) and node.builtin.fixed_arguments >> index & 1:
                    self.expression(operand)
                    place = self._place(operand)
                    if place is not None:
                        self.interpolated.add(place)
                else:
                    self.expression(operand)
        return False

    def _read(self, place: Place | None, lanes: int) -> None:
        if place is not None:
            self.reads[place] = self.reads.get(place, 0) | lanes

    def _store(self, node: Expr, target: Expr) -> None:
        place = self._place(target)
        is_plain = isinstance(node, Assign) and not node.op
        if not is_plain:
            self._read(place, ALL_LANES)
        if place is not None:
            is_whole = is_plain and isinstance(target, Reference)
            self.stores.setdefault(place, []).append(node.operands[1] if is_whole else None)
            if node is not self._statement or not isinstance(node, Assign):
                self.stored_in_expressions.add(place)
        while target.operands:
            target = target.operands[0]
        if isinstance(target, Reference) and target.variable.storage == OUTPUT:
            self.writes_outputs = True

    def _place(self, path: Expr) -> Place | None:
        """Where the path leads. Its indices count as read."""
        member = None
        while isinstance(path, (Swizzle, Index, Field)):
            if isinstance(path, Index):
                self.expression(path.operands[1])
            elif isinstance(path, Field) and _is_block_member(path):
                member = path.member
            path = path.operands[0]
        if isinstance(path, Reference):
            return member or path.variable
        self.expression(path)
        return None


def _is_block_member(node: Expr) -> bool:
    if not isinstance(node, Field):
        return False
    owner = node.operands[0].type
    return owner.is_block and not owner.is_pointer


def accesses_of(shader: Shader, functions: list[Function] | None = None) -> Accesses:
    accesses = Accesses()
    accesses.run(shader, functions)
    return accesses
