"""A whole shader: its directives, its global declarations in order, and its functions."""

from __future__ import annotations

from glslopt.tree.dialect import Dialect
from glslopt.tree.symbols import Function, Qualifiers, Variable
from glslopt.tree.types import Type


class Declaration:
    """Something at global scope that is not a function."""

    __slots__ = ("position",)

    def __init__(self, position: int) -> None:
        self.position = position


class StructDeclaration(Declaration):
    """A struct from any scope. It comes before whatever uses it, nested structs first."""

    __slots__ = ("type",)

    def __init__(self, type: Type, position: int) -> None:
        super().__init__(position)
        self.type = type


class VariableDeclaration(Declaration):
    """One global, one constant from any scope, or a redeclared built-in."""

    __slots__ = ("variable",)

    def __init__(self, variable: Variable) -> None:
        super().__init__(variable.position)
        self.variable = variable


class BlockDeclaration(Declaration):
    """An interface block. `variables` is its instance or, if it has none, one for each member.

    A buffer reference type has neither.
    """

    __slots__ = ("has_instance", "qualifiers", "type", "variables")

    def __init__(
        self,
        qualifiers: Qualifiers,
        type: Type,
        variables: list[Variable],
        has_instance: bool,
        position: int,
    ) -> None:
        super().__init__(position)
        self.qualifiers = qualifiers
        self.type = type
        self.variables = variables
        self.has_instance = has_instance


class QualifierDeclaration(Declaration):
    """`layout(triangles) in;`, or with variables, `invariant gl_Position;`."""

    __slots__ = ("qualifiers", "variables")

    def __init__(self, qualifiers: Qualifiers, variables: list[Variable], position: int) -> None:
        super().__init__(position)
        self.qualifiers = qualifiers
        self.variables = variables


class VerbatimDeclaration(Declaration):
    """A declaration that is printed as written, such as a subroutine type.

    The globals and structs that it names are kept, with their names.
    """

    __slots__ = ("tokens",)

    def __init__(self, tokens: list[str], position: int) -> None:
        super().__init__(position)
        self.tokens = tokens


class Shader:
    """The one mutable thing: passes replace its lists and its functions' bodies."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.licences: list[str] = []  # whole comments
        self.directives: list[str] = []  # `#version`, `#extension` and `#pragma` lines, in order
        # The first global `precision` statement for each type name. Symbols carry their own.
        self.default_precisions: dict[str, int] = {}
        # With no `#version`: the type names whose default the source leaves to the engine or stage.
        self.borrowed_defaults: set[str] = set()
        # The defaults that some comparison runs at, since none of its operands has a precision.
        self.operating_defaults: dict[str, int] = {}
        self.declarations: list[Declaration] = []
        self.functions: list[Function] = []
        # Something is `precise` or `invariant`, so float arithmetic stays as written.
        self.is_exact = False
        # A library, or one of several files linked into a stage: others see all its names.
        self.is_open = False
        self.is_library = False  # no `main`: even unused declarations stay
        self.hoisted: set[Variable | Type] = set()  # constants and structs from inside functions
        self.foreign_globals: set[Variable] = set()  # only another file could give these a value
        self.per_sample_inputs: list[Variable] = []  # the built-in ones that the source names
        self.highest_indices: dict[Variable, int] = {}  # in the source, into arrays with no size
        self.named_by_macros: set[str] = set()  # uniforms and inputs that a kept value may read
        # Names that no private symbol may take: kept macros, and names of unknown extensions.
        self.reserved_names: set[str] = set()

    def loose_variables(self) -> list[Variable]:
        """The globals that are declared outside any block."""
        return [x.variable for x in self.declarations if isinstance(x, VariableDeclaration)]

    def global_variables(self) -> list[Variable]:
        """The declared ones, with blocks' instances and the members of those that have none."""
        found: list[Variable] = []
        for declaration in self.declarations:
            if isinstance(declaration, VariableDeclaration):
                found.append(declaration.variable)
            elif isinstance(declaration, BlockDeclaration):
                found += declaration.variables
        return found
