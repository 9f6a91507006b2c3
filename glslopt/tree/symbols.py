"""Variables and functions. References point at these objects, never at spellings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glslopt.tree.types import NO_PRECISION, Type

if TYPE_CHECKING:
    from glslopt.tree.expressions import Constant, Expr
    from glslopt.tree.statements import Block

# Storage
LOCAL: Final = 0  # parameters too, and `const` locals whose initializer is not constant
PRIVATE: Final = 1  # a global with no storage qualifier
CONST: Final = 2  # declared anywhere, printed as a global; built-in limits and kept macros too
UNIFORM: Final = 3
INPUT: Final = 4
OUTPUT: Final = 5
SHARED: Final = 6  # `buffer`, `shared`, and whatever else other invocations can see

# Parameter directions
IN: Final = 1
OUT: Final = 2
INOUT: Final = 3

# Where a built-in's result takes its precision from; a positive rule is that fixed precision.
FROM_ALL_ARGUMENTS: Final = -1
FROM_FIRST_ARGUMENT: Final = -2


class Qualifiers:
    """A declaration's qualifiers in source order, without its precision.

    The word `layout` stands, once, for the whole of `layout`.
    """

    __slots__ = ("layout", "words")

    def __init__(self, words: list[str], layout: list[tuple[str, Expr | None]]) -> None:
        self.words = words
        self.layout = layout

    def has_layout(self, name: str) -> bool:
        return any(key == name for key, _ in self.layout)


class Variable:
    """A variable of any storage."""

    __slots__ = (
        "direction", "gets_short_name", "initializer", "is_builtin", "is_loop_index", "is_pinned",
        "is_tracked", "is_volatile", "mask", "name", "output_name", "position", "precision",
        "qualifiers", "storage", "type", "value",
    )  # fmt: skip

    def __init__(
        self, name: str, type: Type, storage: int, precision: int = NO_PRECISION, position: int = -1
    ) -> None:
        self.name = name
        self.output_name = name
        self.type = type
        self.storage = storage
        self.precision = precision  # with the default in force already applied
        self.position = position
        # On locals and parameters this omits `const`, `in`, `out` and `inout`.
        self.qualifiers: Qualifiers | None = None
        self.direction = 0  # parameters only
        self.initializer: Expr | None = None  # globals and constants only
        self.value: Constant | None = None  # a CONST that we could evaluate, never a symbolic one
        self.is_builtin = False  # declared by the driver or the engine, unless redeclared
        self.is_volatile = False  # volatile or coherent: every read counts
        # Its stores and reads stay as written: it is `precise`, or something unknown may alias it.
        self.is_pinned = False
        self.is_loop_index = False  # declared by a `for` that must keep its ES 1.00 form
        self.gets_short_name = False  # of the interface, but minifying will rename it all the same
        self.is_tracked = False
        self.mask = 0

    def __repr__(self) -> str:
        return self.name


class Function:
    """One overload of a user function. `body` is None for a prototype that is never defined."""

    __slots__ = (
        "body", "effects", "is_pinned", "name", "output_name", "parameters", "position",
        "precision", "qualifiers", "reads", "return_type", "writes",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        return_type: Type,
        precision: int,
        parameters: list[Variable],
        position: int,
    ) -> None:
        self.name = name
        self.output_name = name
        self.return_type = return_type
        self.precision = precision
        self.parameters = parameters
        self.position = position
        self.qualifiers: Qualifiers | None = None
        self.body: Block | None = None
        # Keeps its name and signature and is never dropped: a subroutine, or a candidate of a
        # call whose overload only the driver can choose.
        self.is_pinned = False
        # What a call does to globals; `analysis.tracking` fills these in.
        self.effects = 0
        self.reads = 0
        self.writes = 0

    def __repr__(self) -> str:
        return self.name


class Builtin:
    """One overload of a built-in function, or a function that an unknown extension supplies."""

    __slots__ = (
        "directions", "effects", "fixed_arguments", "name", "precision_rule", "reads_memory",
        "return_type",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        return_type: Type,
        effects: int = 0,
        precision_rule: int = FROM_ALL_ARGUMENTS,
    ) -> None:
        self.name = name
        self.return_type = return_type
        self.effects = effects
        self.precision_rule = precision_rule
        self.reads_memory = False
        self.directions: list[int] = []  # empty when every argument is IN
        # Bit n: argument n may not be replaced by a variable that holds its value. It must be
        # a constant expression (an offset), an input (`interpolateAt*`) or memory (an atomic).
        self.fixed_arguments = 0

    def __repr__(self) -> str:
        return self.name
