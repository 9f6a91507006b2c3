"""Replaces the reads of uniforms whose values are known, wholly or in part."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.evaluate.constants import constant_value
from glslopt.program.walks import Edit
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.building import part_count, part_of
from glslopt.tree.effects import ASSIGNS, CALLS, MUST_RUN
from glslopt.tree.expressions import (
    Binary,
    Constant,
    Construct,
    Expr,
    Field,
    Index,
    Length,
    Reference,
    Ternary,
    Value,
)
from glslopt.tree.shader import BlockDeclaration, Shader, VariableDeclaration
from glslopt.tree.symbols import CONST, Qualifiers, Variable
from glslopt.tree.types import BOOL, INT, STRUCT, Type

# A whole value, or what is known of some fields or elements.
Baked = Value | dict[int, "Baked"]
_Part = Expr | dict[int, "_Part"]
# Where the condition holds, or always if there is none, the path leads to this part.
_Case = tuple[Expr | None, _Part]

MAX_CHOICES: Final = 64  # of baked elements that one index with a run-time value can reach
MAX_REBUILT_PARTS: Final = 1024
_HAS_EFFECTS: Final = ASSIGNS | CALLS | MUST_RUN


def part_type(type: Type, index: int) -> Type:
    return type.members[index].type if type.kind == STRUCT else type.element


def bake_reads(shader: Shader, stream: TokenStream, baked: dict[Variable, Baked]) -> None:
    """A loose uniform that is wholly known goes. A block keeps all its members."""
    replacer = _Replacer(shader, stream)
    for declaration in shader.declarations[:]:
        variables = [declaration.variable] if isinstance(declaration, VariableDeclaration) else []
        for uniform in (
            declaration.variables if isinstance(declaration, BlockDeclaration) else variables
        ):
            if uniform in baked:
                known, tables = baked[uniform], list[Variable]()
                replacer.add(uniform, known, tables)
                at = shader.declarations.index(declaration)
                is_gone = isinstance(known, tuple) and isinstance(declaration, VariableDeclaration)
                shader.declarations[at : at + is_gone] = map(VariableDeclaration, tables)
    replacer.run(shader)


class _Replacer(Edit):
    def __init__(self, shader: Shader, stream: TokenStream) -> None:
        super().__init__()
        self.shader = shader
        self.stream = stream
        self.parts_of: dict[Variable, _Part] = {}
        self.complete: set[Variable] = set()

    def add(self, uniform: Variable, known: Baked, tables: list[Variable]) -> None:
        self.parts_of[uniform] = self._part(known, Reference(uniform), uniform.name, tables)
        if isinstance(known, tuple):
            self.complete.add(uniform)

    def _can_construct(self, type: Type) -> bool:
        return type.is_plain_data and (self.shader.dialect.has_array_values or not type.holds_array)

    def _part(self, known: Baked, path: Expr, name: str, tables: list[Variable]) -> _Part:
        """Arrays and structs become named constants, which are added to `tables`."""
        if isinstance(known, tuple):
            value = Constant(path.type, known, path.precision)
            if path.type.is_numeric:
                return value
            if self._can_construct(path.type):
                table = Variable(name, path.type, CONST, path.precision)
                table.initializer = table.value = value
                table.qualifiers = Qualifiers(["const"], [])
                self.shader.hoisted.add(table)
                tables.append(table)
                return Reference(table)
            known = dict(enumerate(known))
        return {n: self._part(each, part_of(path, n), name, tables) for n, each in known.items()}

    def expression(self, node: Expr) -> Expr:
        root = node.operands[0] if isinstance(node, Length) else node
        while isinstance(root, (Index, Field)):
            root = root.operands[0]
        if not isinstance(root, Reference) or root.variable not in self.parts_of:
            return self.operands(node)
        if isinstance(node, Length):
            length = node.operands[0].type.length
            is_known = length > 0 and not node.effects & _HAS_EFFECTS
            return Constant(INT, (length,), 0, node.position) if is_known else self.operands(node)
        return self._read(*self._follow(node), root)

    def _follow(self, node: Expr) -> tuple[Expr, list[_Case]]:
        """The path with its indices rewritten, and the known parts that it may lead to."""
        if isinstance(node, Reference):
            return node, [(None, self.parts_of[node.variable])]
        base, cases = self._follow(node.operands[0])
        if isinstance(node, Field):
            return node.rebuilt([base]), _step(cases, node.member.index)
        path = node.rebuilt([base, self.expression(node.operands[1])])
        index = path.operands[1]
        fixed = constant_value(index)
        if fixed is not None:
            # Out of range, it is clamped as `Index` clamps it.
            return path, _step(cases, max(0, min(fixed.value[0], base.type.length - 1)))
        following: list[_Case] = []
        for condition, part in cases:
            if isinstance(part, Expr):
                following.append((condition, Index(part, index, node.position)))
                continue
            for number, element in part.items():
                test = Binary("==", index, Constant(index.type, (number,)), BOOL, node.position)
                both = test if condition is None else Binary("&&", condition, test, BOOL)
                following.append((both, element))
        return path, following

    def _read(self, path: Expr, cases: list[_Case], root: Reference) -> Expr:
        if not cases:
            return path
        condition, last = cases[-1]
        if condition is None and isinstance(last, Expr):
            return last
        if path.effects & _HAS_EFFECTS:
            raise self._refusal(root, "an index here has side effects or calls a function")
        choices = [(test, part) for test, part in cases if test and isinstance(part, Expr)]
        # WebGL has no `?:` on structs, so the choice is made for each of their fields.
        if not path.type.is_numeric or len(choices) < len(cases):
            count = part_count(path.type)
            if not self._can_construct(path.type) or count > MAX_REBUILT_PARTS:
                raise self._refusal(root, "it is used whole here, and cannot be put together")
            parts = [self._read(part_of(path, n), _step(cases, n), root) for n in range(count)]
            return Construct(path.type, parts, path.position)
        if len(choices) > MAX_CHOICES:
            raise self._refusal(root, f"an index here picks from more than {MAX_CHOICES} values")
        result = choices.pop()[1] if root.variable in self.complete else path
        for test, part in reversed(choices):
            result = Ternary(test, part, result, path.position)
        return result

    def _refusal(self, root: Reference, reason: str) -> CompileError:
        message = f"cannot bake '{root.variable.name}': {reason}"
        return CompileError([self.stream.diagnostic(root.position, message)])


def _step(cases: list[_Case], index: int) -> list[_Case]:
    following: list[_Case] = []
    for condition, part in cases:
        if isinstance(part, dict):
            following += [(condition, part[index])] if index in part else []
        elif part.type.kind == STRUCT:
            following.append((condition, part_of(part, index)))
        else:
            following.append((condition, Index(part, Constant(INT, (index,)), part.position)))
    return following
