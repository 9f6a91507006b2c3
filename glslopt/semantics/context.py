"""What every part of the resolver shares: the scopes, the errors, and the shader being built."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.semantics.builtins.types import builtin_type
from glslopt.semantics.builtins.variables import BuiltinVariables
from glslopt.semantics.keywords import BASIC_TYPES, KEYWORDS, why_not_a_name
from glslopt.semantics.versions import (
    conversions_of,
    dialect_of,
    initial_precisions,
    is_plain_webgl,
)
from glslopt.syntax.extensions import extension_notes, unknown_extensions
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.expressions import Expr, Verbatim
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import CONST, INPUT, OUTPUT, Function, Variable
from glslopt.tree.types import ARRAY, OPAQUE, UNKNOWN, UNSIZED, Type

MAX_ERRORS: Final = 20


class Subroutine:
    """A subroutine type, or a uniform of that type."""

    __slots__ = ("signature",)

    def __init__(self, signature: Function) -> None:
        self.signature = signature


class Scope:
    """`hidden` maps each name declared here to what it meant before."""

    __slots__ = ("hidden", "parent", "precisions")

    def __init__(self, parent: Scope | None, precisions: dict[str, int]) -> None:
        self.parent = parent
        self.hidden: dict[str, object] = {}
        self.precisions = precisions  # shared with the parent until a statement changes them


class Context:
    __slots__ = (
        "builtin_variables", "callees", "calls_subroutines", "conversions", "diagnostics",
        "dialect", "foreign_types", "function", "functions", "globals", "is_open", "is_plain_webgl",
        "keywords_as_names", "loop_indices", "open_loops", "other_stage_calls", "read_only",
        "reported", "scope", "shader", "stream", "symbols", "texts", "undeclared", "vertex_count",
    )  # fmt: skip

    def __init__(self, stream: TokenStream, stage: str) -> None:
        self.stream = stream
        self.texts = stream.texts
        self.dialect = dialect_of(stream, stage)
        self.shader = Shader(self.dialect)
        self.conversions = conversions_of(self.dialect)
        # An extension that we do not know may supply any name that the shader does not declare.
        self.is_open = bool(unknown_extensions(stream.extensions))
        self.is_plain_webgl = is_plain_webgl(stream)
        self.keywords_as_names: set[str] = set()
        self.diagnostics: list[Diagnostic] = []
        # A Variable, a Type or a Subroutine for each visible name.
        self.symbols: dict[str, object] = {}
        self.globals = self.scope = Scope(None, initial_precisions(self.dialect))
        self.functions: dict[str, list[Function]] = {}
        # What the shader names without declaring: built-in variables, and unknown things.
        self.undeclared: dict[str, Variable] = {}
        self.foreign_types: dict[str, Type] = {}
        self.reported: set[str] = set()
        self.builtin_variables = BuiltinVariables(self.dialect)
        self.read_only: set[Variable] = set()  # beyond those whose storage says so
        self.function: Function | None = None
        self.callees: dict[Function, dict[Function, int]] = {}  # with the position of a call
        self.calls_subroutines = False
        # In each function, the position of a call of a built-in that this stage lacks.
        self.other_stage_calls: dict[Function, int] = {}
        self.vertex_count = 0  # of a geometry shader's inputs or a control shader's outputs
        self.open_loops = 0  # the `for` statements around here that declare a loop index
        self.loop_indices: list[Variable] = []  # those whose loop's body we are in
        for name in sorted(stream.open_macros):
            self.foreign_variable(name, CONST)

    def error(self, position: int, message: str, notes: tuple[str, ...] = ()) -> Expr:
        """Report it, and give an expression that causes no further errors."""
        notes += extension_notes(self.stream.extensions)
        self.diagnostics.append(self.stream.diagnostic(position, message, "error", notes))
        if len(self.diagnostics) >= MAX_ERRORS:
            raise CompileError(self.diagnostics)
        return Verbatim(UNKNOWN, "", position)

    def not_in_version(self, position: int, what: str, notes: tuple[str, ...] = ()) -> None:
        """Report it, if `is_plain_webgl` and it is not yet reported."""
        if self.is_plain_webgl and self.is_first_report(what):
            version = f"{self.dialect.version // 100}.00"
            self.error(position, f"{what} is not available in GLSL ES {version}", notes)

    def needs_es_300(self, position: int, what: str) -> None:
        if self.dialect.version == 100:
            self.not_in_version(position, what)

    def is_first_report(self, subject: str) -> bool:
        """For a mistake that would otherwise be reported at every use."""
        is_first = subject not in self.reported
        self.reported.add(subject)
        return is_first

    def enter_scope(self) -> None:
        self.scope = Scope(self.scope, self.scope.precisions)

    def leave_scope(self) -> None:
        scope = self.scope
        for name, previous in scope.hidden.items():
            if previous is None:
                del self.symbols[name]
            else:
                self.symbols[name] = previous
        self.scope = scope.parent or scope

    def declare(self, name: str, symbol: object, position: int) -> None:
        if name in self.scope.hidden:
            self.error(position, f"'{name}' is already declared in this scope")
        elif self.check_name(name, position):
            if self.scope is self.globals and name in self.functions and self.has_one_namespace:
                self.error(position, f"'{name}' is already declared as a function")
            self.scope.hidden[name] = self.symbols.get(name)
            self.symbols[name] = symbol

    @property
    def has_one_namespace(self) -> bool:
        """GLSL 1.10 keeps functions and variables apart."""
        return self.dialect.version not in (0, 110)

    def check_name(self, name: str, position: int) -> bool:
        """May the shader declare this name? Reports it if not."""
        if name not in KEYWORDS:
            return True
        problem = why_not_a_name(name, self.dialect)
        if problem and self.is_first_report(problem):
            self.error(position, problem)
        self.keywords_as_names.add(name)
        return name not in BASIC_TYPES

    def find_type(self, name: str) -> Type | None:
        symbol = self.symbols.get(name)
        if symbol is not None:
            return symbol if isinstance(symbol, Type) else None
        if name in self.functions:
            return None
        found = builtin_type(name)
        if found is None and name.startswith("gl_"):
            return self.builtin_variables.struct(name)
        return found

    def find_undeclared_variable(self, name: str) -> Variable | None:
        """A built-in variable, a kept macro, or an unknown name that was met before."""
        variable = self.undeclared.get(name)
        if variable is None and name.startswith("gl_"):
            variable = self.builtin_variables.variable(name)
            if variable is not None:
                self.undeclared[name] = variable
                if name == "gl_in" or name == "gl_out":
                    self.size_per_vertex(variable)
        return variable

    def size_per_vertex(self, variable: Variable) -> None:
        """Give a per-vertex array the size that the layout implies.

        Otherwise unrolling could make `gl_in[i]` a constant index that is out of range.
        """
        per_vertex = INPUT if self.dialect.stage == "geom" else OUTPUT
        qualifiers = variable.qualifiers
        is_patch = qualifiers is not None and "patch" in qualifiers.words
        if variable.storage == per_vertex and not is_patch and is_unsized(variable.type):
            variable.type = variable.type.element.array_of(self.vertex_count or UNSIZED)

    def foreign_variable(self, name: str, storage: int) -> Variable:
        """A name that something outside the shader defines."""
        variable = self.undeclared[name] = Variable(name, UNKNOWN, storage)
        variable.is_builtin = True
        variable.is_volatile = storage != CONST
        self.shader.reserved_names.add(name)
        return variable

    def foreign_type(self, name: str) -> Type:
        """A type of an unknown extension. `is_unknown` recognises it by its element."""
        if name not in self.foreign_types:
            self.foreign_types[name] = Type(OPAQUE, name)
            self.foreign_types[name].element = UNKNOWN
            self.shader.reserved_names.add(name.partition("<")[0])
        return self.foreign_types[name]


def is_unknown(type: Type) -> bool:
    """Is it a type that passes every check, because only the driver knows it?"""
    return type.element is UNKNOWN


def is_unsized(type: Type) -> bool:
    return type.kind == ARRAY and type.length == UNSIZED and type.length_expression is None


def suggestion(name: str, candidates: list[str]) -> tuple[str, ...]:
    """A note with the candidate that `name` is most likely a misspelling of."""
    import difflib

    by_folded_case = {each.lower(): each for each in candidates if each != name}
    close = difflib.get_close_matches(name.lower()[:100], list(by_folded_case), 1, 0.7)
    return (f"did you mean '{by_folded_case[close[0]]}'?",) if close else ()
