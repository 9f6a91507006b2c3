"""Removes from private structs the fields that nothing reads."""

from __future__ import annotations

from glslopt.passes.base import Context
from glslopt.tree.effects import UNTYPED
from glslopt.tree.expressions import Binary, Constant, Construct, Expr, Field
from glslopt.tree.shader import BlockDeclaration, StructDeclaration, VerbatimDeclaration
from glslopt.tree.statements import Stmt, plain_assignment
from glslopt.tree.symbols import PRIVATE
from glslopt.tree.types import STRUCT, Member, Type
from glslopt.tree.visitors import Rewriter, Visitor


class _FieldUses(Visitor):
    def __init__(self) -> None:
        self.read: set[Member] = set()
        self.touched: set[Type] = set()

    def keep_whole(self, type: Type) -> None:
        for member in type.innermost.members:
            self.read.add(member)
            self.keep_whole(member.type)

    def statement(self, node: Stmt) -> bool:
        field = _stored_field(node)
        if field is None:
            return self.parts(node)
        self.operands(field)
        return self.expression(node.expressions[0].operands[1])

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Field):
            self.read.add(node.member)
            self.touched.add(node.operands[0].type)
        elif isinstance(node, Constant):
            self.keep_whole(node.type)
        elif isinstance(node, Binary) or node.effects & UNTYPED:
            for operand in node.operands:
                self.keep_whole(operand.type)
        elif isinstance(node, Construct) and not node.is_pure:
            self.keep_whole(node.type)
        return self.operands(node)


def _stored_field(statement: Stmt) -> Field | None:
    """The `s.f` of a statement `s.f = value` that does nothing else."""
    assignment = plain_assignment(statement)
    if assignment is None or not all(each.is_pure for each in assignment.operands):
        return None
    target = assignment.operands[0]
    return target if isinstance(target, Field) else None


class UnreadFieldRemover(Rewriter):
    """For the structs that splitting could not remove: those in arrays, and results of calls.

    >>> rewrite("result = f(x).a + f(y).a;", UnreadFieldRemover,
    ...         "struct S { float a, b; }; S f(float v) { return S(v, sin(v)); }")
    result = f(x).a + f(y).a;
    """

    def __init__(self, context: Context) -> None:
        self.context = context
        self.removed: set[Member] = set()
        self.old_members: dict[Type, list[Member]] = {}

    def run(self) -> bool:
        """Returns whether anything changed."""
        shader = self.context.shader
        structs = [each.type for each in shader.declarations if isinstance(each, StructDeclaration)]
        if not structs or shader.is_open:
            return False
        uses = self._find_uses()
        for struct in structs:
            kept = [each for each in struct.members if each in uses.read]
            if struct in uses.touched and 0 < len(kept) < len(struct.members):
                self.removed.update([each for each in struct.members if each not in kept])
                self.old_members[struct], struct.members = struct.members, kept
                for index, member in enumerate(kept):
                    member.index = index
        for function in self.context.graph.order if self.removed else []:
            if function.body is not None:
                function.body = self.block(function.body)
        return bool(self.removed)

    def _find_uses(self) -> _FieldUses:
        shader, uses = self.context.shader, _FieldUses()
        for declaration in shader.declarations:
            if isinstance(declaration, BlockDeclaration):
                uses.keep_whole(declaration.type)
            elif isinstance(declaration, VerbatimDeclaration):
                return uses
        for variable in shader.global_variables():
            if variable.storage != PRIVATE or variable.initializer is not None:
                uses.keep_whole(variable.type)
            if variable.initializer is not None:
                _StructTypes(uses).expression(variable.initializer)
        for function in self.context.graph.order:
            if function in self.context.is_root:
                for type in [function.return_type, *[each.type for each in function.parameters]]:
                    uses.keep_whole(type)
            if function.body is not None:
                uses.block(function.body)
        return uses

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        field = _stored_field(node)
        if field is None or field.member not in self.removed:
            output.append(self.parts(node))

    def expression(self, node: Expr) -> Expr:
        node = self.operands(node)
        if (
            isinstance(node, Construct)
            and node.type.kind == STRUCT
            and node.type in self.old_members
        ):
            members = self.old_members[node.type]
            kept = [x for n, x in enumerate(node.operands) if members[n] not in self.removed]
            return node.rebuilt(kept)
        return node


class _StructTypes(Visitor):
    """Global initializers are not rewritten, so their structs stay as they are."""

    def __init__(self, uses: _FieldUses) -> None:
        self.uses = uses

    def expression(self, node: Expr) -> bool:
        self.uses.keep_whole(node.type)
        return self.operands(node)
