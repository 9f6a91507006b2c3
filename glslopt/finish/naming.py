"""Chooses every name, last. This one step prevents capture after inlining and splicing."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final

from glslopt.finish.mentions import MentionWalker
from glslopt.minify.names import Habits, short_name
from glslopt.options import Options
from glslopt.semantics.reserved import is_reserved
from glslopt.tree.shader import (
    BlockDeclaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
    VerbatimDeclaration,
)
from glslopt.tree.statements import Block, Loop, Stmt
from glslopt.tree.symbols import CONST, PRIVATE, SHARED, Function, Variable
from glslopt.tree.types import Type
from glslopt.tree.unsupported import Unsupported

Symbol = Variable | Function | Type
_OPEN: Final = 1 << 60


class _Scope:
    __slots__ = ("end",)

    def __init__(self) -> None:
        self.end = _OPEN


class _Local:
    __slots__ = ("scope", "start", "variable")

    def __init__(self, variable: Variable, scope: _Scope, start: int) -> None:
        self.variable = variable
        self.scope = scope
        self.start = start


class _Timeline(MentionWalker):
    """Numbers the mentions in printed order, and notes where each local's scope starts and ends."""

    def __init__(self) -> None:
        self.time = 0
        self.mentions: dict[Symbol, list[int]] = {}
        self.builtins: set[str] = set()
        self.locals: list[_Local] = []
        self.scope = _Scope()

    def mention(self, symbol: Symbol) -> None:
        self.time += 1
        times = self.mentions.get(symbol)
        if times is None:
            self.mentions[symbol] = [self.time]
        else:
            times.append(self.time)

    def mention_builtin(self, name: str) -> None:
        self.builtins.add(name)

    def declare(self, variable: Variable) -> None:
        # Drivers disagree on what `float a = a;` reads, so the scope starts before the type.
        self.time += 1
        self.locals.append(_Local(variable, self.scope, self.time))
        self.type(variable.type)

    def function(self, function: Function) -> None:
        self.scope = _Scope()
        self.signature(function)
        self._statements(function.body)
        self.scope.end = self.time

    def statement(self, node: Stmt) -> bool:
        if not isinstance(node, Loop):
            return super().statement(node)
        # A loop's header and its body are one scope.
        outer, self.scope = self.scope, _Scope()
        self._statements(node.blocks[2])
        self._statements(node.blocks[0])
        # Some drivers look up the names of the step and the test in the body's scope.
        self._statements(node.blocks[1])
        self.expression(node.expressions[0])
        self.scope.end, self.scope = self.time, outer
        return False

    def block(self, node: Block) -> bool:
        outer, self.scope = self.scope, _Scope()
        self._statements(node)
        self.scope.end, self.scope = self.time, outer
        return False

    def _statements(self, block: Block | None) -> None:
        if block is not None:
            for statement in block.statements:
                self.statement(statement)


class _Namer:
    def __init__(self, shader: Shader, options: Options, hints: dict[str, str] | None) -> None:
        self.shader = shader
        self.minify = options.minify
        self.has_siblings = hints is not None  # other configurations, whose text should match
        self.hints = {} if hints is None else hints
        self.timeline = timeline = _Timeline()
        self.kept = {"main", *options.kept_names, *options.entries}
        for declaration in shader.declarations:
            timeline.declaration(declaration)
            if isinstance(declaration, VerbatimDeclaration):
                self.kept.update(declaration.tokens)
        for function in shader.functions:
            timeline.function(function)
        self.forbidden = timeline.builtins | shader.reserved_names
        self.globals: dict[str, list[Symbol]] = {}
        self.type_names: set[str] = set()  # legal to hide, but Mesa misreads that in a `for`

    def name_globals(self) -> None:
        shader = self.shader
        public_types: set[Type] = set()
        private: list[Symbol] = []
        private_structs: list[Type] = []
        for declaration in shader.declarations:
            if isinstance(declaration, BlockDeclaration):
                self._fix(declaration.type)
                _add_struct_types(declaration.type, public_types)
                for variable in declaration.variables:
                    self._fix(variable)
            elif isinstance(declaration, VariableDeclaration):
                variable = declaration.variable
                if self._is_private(variable):
                    private.append(variable)
                else:
                    self._fix(variable)
                    _add_struct_types(variable.type, public_types)
        for declaration in shader.declarations:
            if isinstance(declaration, StructDeclaration):
                type = declaration.type
                is_public = type in public_types or shader.is_open or type.name in self.kept
                if is_public and type.name and type not in shader.hoisted:
                    self._fix(type)
                elif type in public_types:
                    self._check_needs_no_name(type, declaration.position)
                else:
                    private.append(type)
                    if self.minify and not is_public:
                        private_structs.append(type)
        for function in shader.functions:
            if shader.is_open or function.is_pinned or function.name in self.kept:
                self.globals.setdefault(function.name, []).append(function)
            else:
                private.append(function)
        if self.minify:
            private.sort(key=self._rarity)
        for symbol in private:
            self._name_global(symbol)
        for name, symbols in self.globals.items():
            if isinstance(symbols[0], Type):
                self.type_names.add(name)
        for type in private_structs:
            self._name_members(type)

    def _check_needs_no_name(self, type: Type, position: int) -> None:
        """A nameless struct can be spelled out in a declaration, but not in a constructor."""
        holders = [each.type for each in self.shader.global_variables()]
        for declaration in self.shader.declarations:
            if isinstance(declaration, StructDeclaration):
                holders += [each.type for each in declaration.type.members]
        declared = sum([each.innermost is type for each in holders])
        if len(self.timeline.mentions.get(type, [])) > declared:
            raise Unsupported(position, "an interface's struct has an initializer but no name")

    def _rarity(self, symbol: Symbol) -> int:
        return -len(self.timeline.mentions.get(symbol, []))

    def _is_private(self, variable: Variable) -> bool:
        qualifiers = variable.qualifiers
        if variable.is_builtin or (qualifiers is not None and qualifiers.layout):
            return False
        if variable in self.shader.hoisted:
            return True
        if (
            variable.name in self.kept
            or self.shader.is_open
            or variable in self.shader.foreign_globals
        ):
            return False
        if variable.storage == SHARED:
            return qualifiers is not None and qualifiers.words == ["shared"]
        return variable.storage == PRIVATE or variable.storage == CONST

    def _fix(self, symbol: Variable | Type) -> None:
        if symbol.name in self.timeline.builtins:
            raise Unsupported(
                -1, f"`{symbol.name}` hides a built-in function that the shader calls"
            )
        self.globals.setdefault(symbol.name, []).append(symbol)

    def _name_members(self, type: Type) -> None:
        taken = self.forbidden | self.kept | self.type_names
        names = [short_name(index) for index in range(len(type.members) + len(taken))]
        free = [each for each in names if each not in taken]
        for index, member in enumerate(type.members):
            member.output_name = member.name if member.name in self.kept else free[index]

    def _candidate(self, name: str, attempt: int) -> str:
        if self.minify:
            return short_name(attempt)
        if not attempt and name and not name.startswith(("gl_", "GL_")):
            return name
        stem = name.rstrip("_").removeprefix("gl_").removeprefix("GL_") or "unnamed"
        return f"{stem}_{attempt or 1}"

    def _name_global(self, symbol: Symbol) -> None:
        key = symbol.name
        name = self.hints.get(key, "") if self.minify else ""
        attempt = len(self.globals) - 52 if self.minify and len(self.globals) > 104 else 0
        while not name or not self._is_free_global(name, symbol):
            name = self._candidate(symbol.name, attempt)
            attempt += 1
        symbol.output_name = name
        self.hints.setdefault(key, name)
        self.globals.setdefault(name, []).append(symbol)

    def _is_free_global(self, name: str, symbol: Symbol) -> bool:
        if name in self.forbidden or (name in self.kept and name != symbol.name):
            return False
        others = self.globals.get(name)
        # With a parameter dropped, an overload of a built-in could redefine it.
        if is_reserved(name):
            return False
        if not isinstance(symbol, Function):
            return others is None
        return others is None or (not self.minify and all(_overloads(x, symbol) for x in others))

    def name_locals(self) -> None:
        visible: dict[str, list[_Local]] = {}
        next_attempts: dict[tuple[str, _Scope], int] = {}
        habits = Habits(list(self.globals))
        for local in self.timeline.locals:
            variable = local.variable
            if variable.name in self.kept and variable.name != "main":
                favourites = [variable.name]
            elif self.minify and self.has_siblings:
                favourites = [self._hint_for(variable), *habits.favourites(variable)]
            else:
                favourites = habits.favourites(variable) if self.minify else []
            name = next((x for x in favourites if self._is_free_local(x, local, visible)), "")
            # What an earlier variable of this scope tried and failed is likely to fail again.
            key = ("" if self.minify else variable.name, local.scope)
            attempt = max(0, next_attempts.get(key, 0) - 52)
            while not name or not self._is_free_local(name, local, visible):
                name = self._candidate(variable.name, attempt)
                attempt += 1
                next_attempts[key] = attempt
            variable.output_name = name
            habits.note(variable)
            visible.setdefault(name, []).append(local)

    def _hint_for(self, variable: Variable) -> str:
        """The name that it has in every configuration, while single letters last."""
        key = f"{variable.name} {variable.type.name}"
        if key not in self.hints and len(self.hints) < 200:
            taken = {*self.hints.values(), *self.globals}
            letters = [short_name(each) for each in range(52)]
            self.hints[key] = next((each for each in letters if each not in taken), letters[0])
        return self.hints.get(key, short_name(0))

    def _is_free_local(self, name: str, local: _Local, visible: dict[str, list[_Local]]) -> bool:
        holders = visible.get(name)
        while holders and holders[-1].scope.end < local.start:
            holders.pop()
        if holders:
            holder = holders[-1]
            return holder.scope is not local.scope and not self._is_used_in(holder.variable, local)
        if name in self.forbidden or name in self.type_names:
            return False
        others = self.globals.get(name)
        return others is None or not any(self._is_used_in(each, local) for each in others)

    def _is_used_in(self, symbol: Symbol, local: _Local) -> bool:
        times = self.timeline.mentions.get(symbol)
        if times is None:
            return False
        index = bisect_right(times, local.start)
        return index < len(times) and times[index] <= local.scope.end


def _overloads(other: Symbol, function: Function) -> bool:
    return isinstance(other, Function) and (
        [each.type for each in other.parameters] != [each.type for each in function.parameters]
    )


def _add_struct_types(type: Type, found: set[Type]) -> None:
    type = type.innermost
    if type.members and type not in found:
        found.add(type)
        for member in type.members:
            _add_struct_types(member.type, found)


def choose_names(shader: Shader, options: Options, hints: dict[str, str] | None) -> None:
    """Interface names stay. The rest keep the author's name, or get the shortest free one."""
    namer = _Namer(shader, options, hints)
    namer.name_globals()
    namer.name_locals()
