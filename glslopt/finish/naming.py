"""Chooses every name, last. This one step prevents capture after inlining and splicing."""

from __future__ import annotations

from typing import Final

from glslopt.finish.timeline import Local, Scope, Symbol, Timeline
from glslopt.minify.names import short_name
from glslopt.options import Options
from glslopt.semantics.reserved import RESERVED_PREFIXES, is_reserved
from glslopt.tree.dialect import Dialect
from glslopt.tree.shader import (
    BlockDeclaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
    VerbatimDeclaration,
)
from glslopt.tree.symbols import CONST, OUT, PRIVATE, SHARED, Function, Variable
from glslopt.tree.types import Type
from glslopt.tree.unsupported import Unsupported

# Past this many private symbols, ranking locals and globals together would take quadratic time.
MAX_RANKED: Final = 400


class _Namer:
    def __init__(self, shader: Shader, options: Options, hints: dict[str, str] | None) -> None:
        self.shader = shader
        self.minify = options.minify
        self.has_siblings = hints is not None  # other configurations, whose text should match
        self.hints = {} if hints is None else hints
        self.timeline = timeline = Timeline()
        self.kept = {"main", *options.kept_names, *options.entries}
        for declaration in shader.declarations:
            timeline.declaration(declaration)
            if isinstance(declaration, VerbatimDeclaration):
                self.kept.update(declaration.tokens)
        for function in shader.functions:
            timeline.function(function)
        self.forbidden = timeline.builtins | shader.reserved_names | shader.named_by_macros
        self.globals: dict[str, list[Symbol]] = {}
        self.locals: dict[str, list[Local]] = {}
        self.next_attempts: dict[tuple[str, Scope], int] = {}
        self.private_structs: list[Type] = []
        self.is_ranked = False

    def run(self) -> None:
        private = self._fix_public_globals()
        order: list[Symbol | Local] = [*private, *self.timeline.locals]
        self.is_ranked = self.minify and not self.has_siblings and len(order) <= MAX_RANKED
        if self.is_ranked:
            # The fewer letters that most mentions use, the better the text compresses.
            order.sort(key=self._rarity)
        elif self.minify:
            order[: len(private)] = sorted(private, key=self._rarity)
        for each in order:
            if isinstance(each, Local):
                self._name_local(each)
            else:
                self._name_global(each)
        for type in self.private_structs:
            self._name_members(type)

    def _fix_public_globals(self) -> list[Symbol]:
        """Returns the others."""
        shader = self.shader
        public_types: set[Type] = set()
        private: list[Symbol] = []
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
                        self.private_structs.append(type)
        for function in shader.functions:
            if shader.is_open or function.is_pinned or function.name in self.kept:
                # Before 1.30, a function hides the built-ins of its name from all that follows.
                if not shader.dialect.is_es and 0 < shader.dialect.version < 130:
                    self._check_hides_no_builtin(function.name)
                self.globals.setdefault(function.name, []).append(function)
            else:
                private.append(function)
        return private

    def _check_needs_no_name(self, type: Type, position: int) -> None:
        """A nameless struct can be spelled out in a declaration, but not in a constructor."""
        holders = [each.type for each in self.shader.global_variables()]
        for declaration in self.shader.declarations:
            if isinstance(declaration, StructDeclaration):
                holders += [each.type for each in declaration.type.members]
        declared = sum([each.innermost is type for each in holders])
        if len(self.timeline.mentions.get(type, [])) > declared:
            raise Unsupported(position, "an interface's struct has an initializer but no name")

    def _rarity(self, named: Symbol | Local) -> int:
        symbol = named.variable if isinstance(named, Local) else named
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
        self._check_hides_no_builtin(symbol.name)
        self.globals.setdefault(symbol.name, []).append(symbol)

    def _check_hides_no_builtin(self, name: str) -> None:
        if name in self.timeline.builtins:
            raise Unsupported(-1, f"`{name}` hides a built-in function that the shader calls")

    def _name_members(self, type: Type) -> None:
        type_names = {name for name, each in self.globals.items() if isinstance(each[0], Type)}
        taken = self.forbidden | self.kept | type_names
        names = [short_name(index) for index in range(len(type.members) + len(taken))]
        free = [each for each in names if each not in taken]
        for index, member in enumerate(type.members):
            member.output_name = member.name if member.name in self.kept else free[index]

    def _candidate(self, name: str, attempt: int) -> str:
        if self.minify:
            return short_name(attempt)
        if not attempt and name and not name.startswith(RESERVED_PREFIXES):
            return name
        stem = name.rstrip("_").removeprefix("gl_").removeprefix("GL_") or "unnamed"
        numbered = f"{stem}_{attempt or 1}"
        return "my" + numbered if numbered.startswith(RESERVED_PREFIXES) else numbered

    def _name_global(self, symbol: Symbol) -> None:
        key = symbol.name
        name = self.hints.get(key, "") if self.minify else ""
        if key in self.kept and key != "main":
            name = key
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
        if others is not None:
            if not isinstance(symbol, Function) or self.minify:
                return False
            if not all(_overloads(each, symbol, self.shader.dialect) for each in others):
                return False
        return not any(self._would_hide(each, symbol) for each in self.locals.get(name, []))

    def _name_local(self, local: Local) -> None:
        variable = local.variable
        name = ""
        if variable.name in self.kept and variable.name != "main":
            name = variable.name
        elif self.minify and self.has_siblings:
            name = self._hint_for(variable)
        # What an earlier variable of this scope tried and failed is likely to fail again.
        key = ("" if self.minify else variable.name, local.scope)
        attempt = max(0, self.next_attempts.get(key, 0) - 52)
        while not name or not self._is_free_local(name, local):
            name = self._candidate(variable.name, attempt)
            attempt += 1
            self.next_attempts[key] = attempt
        variable.output_name = name
        self.locals.setdefault(name, []).append(local)

    def _hint_for(self, variable: Variable) -> str:
        """The name that it has in every configuration, while single letters last."""
        key = f"{variable.name} {variable.type.name}"
        if key not in self.hints and len(self.hints) < 200:
            taken = {*self.hints.values(), *self.globals}
            letters = [short_name(each) for each in range(52)]
            self.hints[key] = next((each for each in letters if each not in taken), letters[0])
        return self.hints.get(key, short_name(0))

    def _is_free_local(self, name: str, local: Local) -> bool:
        timeline, holders = self.timeline, self.locals.get(name, [])
        # In printed order, one whose scope has ended never matters again.
        while not self.is_ranked and holders and holders[-1].scope.end < local.start:
            holders.pop()
        if not all(timeline.can_share_name(each, local) for each in reversed(holders)):
            return False
        if name in self.forbidden or (name in self.kept and name != local.variable.name):
            return False
        return not any(self._would_hide(local, each) for each in self.globals.get(name, []))

    def _would_hide(self, local: Local, symbol: Symbol) -> bool:
        # An unused type is legal to hide, but Mesa misreads that in a `for`.
        return isinstance(symbol, Type) or self.timeline.is_used_in(symbol, local)


def _overloads(other: Symbol, function: Function, dialect: Dialect) -> bool:
    """Is each call sure to find its own, if these two share a name?"""
    if not isinstance(other, Function):
        return False
    ours, theirs = function.parameters, other.parameters
    # The conversion of an `out` argument is not written, so another overload may match better.
    if len(ours) == len(theirs) and not dialect.is_es:
        for index, parameter in enumerate(ours):
            first, second = parameter.type, theirs[index].type
            is_out = (parameter.direction | theirs[index].direction) & OUT
            if is_out and first.base != second.base and first.components == second.components:
                return False
    return [each.type for each in ours] != [each.type for each in theirs]


def _add_struct_types(type: Type, found: set[Type]) -> None:
    type = type.innermost
    if type.members and type not in found:
        found.add(type)
        for member in type.members:
            _add_struct_types(member.type, found)


def choose_names(shader: Shader, options: Options, hints: dict[str, str] | None) -> None:
    """Interface names stay. The rest keep the author's name, or get the shortest free one."""
    _Namer(shader, options, hints).run()
