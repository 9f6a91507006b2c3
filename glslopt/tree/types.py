"""GLSL types. Equal types are the same object, so compare them with `is`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from glslopt.tree.expressions import Expr
    from glslopt.tree.symbols import Qualifiers

VOID_KIND: Final = 0
SCALAR: Final = 1
VECTOR: Final = 2
MATRIX: Final = 3
ARRAY: Final = 4
STRUCT: Final = 5  # interface blocks and buffer references too
OPAQUE: Final = 6  # samplers, images, counters, and types of unknown extensions
UNKNOWN_KIND: Final = 7  # the value of a kept macro or of an unknown extension's function

UNSIZED: Final = -1

# An operation runs at the highest precision of its operands, so these are ordered.
NO_PRECISION: Final = 0  # literals, booleans, and everything where qualifiers mean nothing
LOWP: Final = 1
MEDIUMP: Final = 2
UNSTATED: Final = 3  # whatever default the engine or the stage supplies
HIGHP: Final = 4
PRECISION_WORDS: Final = ("", "lowp", "mediump", "", "highp")


class Member:
    """A field of a struct or block."""

    __slots__ = ("index", "name", "output_name", "precision", "qualifiers", "type")

    def __init__(
        self, name: str, type: Type, index: int, precision: int, qualifiers: Qualifiers | None
    ) -> None:
        self.name = name
        self.output_name = name
        self.type = type
        self.index = index
        self.precision = precision
        self.qualifiers = qualifiers


class Type:
    """One type. `base` names the scalar of a scalar, vector or matrix, and is otherwise empty."""

    __slots__ = (
        "arrays", "base", "columns", "element", "is_block", "is_builtin", "is_pointer",
        "kind", "length", "length_expression", "members", "name", "output_name", "rows",
    )  # fmt: skip

    def __init__(
        self, kind: int, name: str, base: str = "", rows: int = 1, columns: int = 1
    ) -> None:
        self.kind = kind
        self.name = name  # empty for arrays and anonymous structs
        self.output_name = name
        self.base = base
        self.rows = rows  # a vector's size
        self.columns = columns
        self.element: Type = self  # what indexing gives: an element, a column or a scalar
        self.length = 0  # how many of those there are
        self.length_expression: Expr | None = None  # a length that only the driver can compute
        self.members: list[Member] = []
        self.is_block = False
        self.is_pointer = False  # a buffer reference
        self.is_builtin = kind != STRUCT
        self.arrays: dict[int, Type] = {}

    def array_of(self, length: int) -> Type:
        found = self.arrays.get(length)
        if found is None:
            found = self.arrays.setdefault(length, _new_array(self, length))
        return found

    def symbolic_array_of(self, length: Expr) -> Type:
        """An array sized by a specialization constant, a kept macro or a driver limit."""
        array = _new_array(self, UNSIZED)
        array.length_expression = length
        return array

    @property
    def is_numeric(self) -> bool:
        """A scalar, vector or matrix, booleans included."""
        return SCALAR <= self.kind <= MATRIX

    @property
    def is_float(self) -> bool:
        return self.base in FLOAT_BASES

    @property
    def is_integer(self) -> bool:
        return "int" in self.base

    @property
    def components(self) -> int:
        return self.rows * self.columns

    @property
    def innermost(self) -> Type:
        """The type without its array dimensions."""
        found = self
        while found.kind == ARRAY:
            found = found.element
        return found

    @property
    def is_plain_data(self) -> bool:
        """Can a local variable hold a copy of it?"""
        if self.kind == ARRAY:
            return self.length != UNSIZED and self.element.is_plain_data
        if self.kind == STRUCT:
            return not self.is_block and all(each.type.is_plain_data for each in self.members)
        return self.base in CORE_BASES

    @property
    def holds_array(self) -> bool:
        return self.kind == ARRAY or any(each.type.holds_array for each in self.members)

    def describe(self) -> str:
        """The type as the author would write it, for messages."""
        sizes = ""
        each = self
        while each.kind == ARRAY:
            sizes += "[]" if each.length == UNSIZED else f"[{each.length}]"
            each = each.element
        return (each.name or "struct") + sizes

    def __repr__(self) -> str:
        return self.describe()


def _new_array(element: Type, length: int) -> Type:
    array = Type(ARRAY, "")
    array.element = element
    array.length = length
    return array


# Each scalar with the prefix of its vector and matrix names.
_PREFIXES: Final = {
    "float": "", "int": "i", "uint": "u", "bool": "b", "double": "d", "float16_t": "f16",
    "int8_t": "i8", "uint8_t": "u8", "int16_t": "i16", "uint16_t": "u16",
    "int64_t": "i64", "uint64_t": "u64",
}  # fmt: skip
FLOAT_BASES: Final = frozenset(("float", "double", "float16_t"))
# The storage-only extensions allow the other scalars in blocks, but not in locals or operations.
CORE_BASES: Final = frozenset(("float", "int", "uint", "bool", "double"))

NUMERIC_TYPES: Final[dict[str, Type]] = {}  # by canonical name: `mat2`, never `mat2x2`
_SHAPES: Final[dict[str, list[Type]]] = {}


def _define_numeric_types(base: str, prefix: str) -> None:
    shapes = [Type(SCALAR, base, base)]
    for columns in range(1, 5 if base in FLOAT_BASES else 2):
        for rows in range(2, 5):
            if columns == 1:
                shape = Type(VECTOR, f"{prefix}vec{rows}", base, rows)
                shape.element, shape.length = shapes[0], rows
            else:
                size = f"{rows}" if rows == columns else f"{columns}x{rows}"
                shape = Type(MATRIX, f"{prefix}mat{size}", base, rows, columns)
                shape.element, shape.length = shapes[rows - 1], columns
            shapes.append(shape)
    _SHAPES[base] = shapes
    for shape in shapes:
        NUMERIC_TYPES[shape.name] = shape


for _base, _prefix in _PREFIXES.items():
    _define_numeric_types(_base, _prefix)


def numeric_type(base: str, rows: int = 1, columns: int = 1) -> Type:
    return _SHAPES[base][(columns - 1) * 3 + rows - 1]


VOID: Final = Type(VOID_KIND, "void")
UNKNOWN: Final = Type(UNKNOWN_KIND, "unknown")
BOOL: Final = numeric_type("bool")
INT: Final = numeric_type("int")
UINT: Final = numeric_type("uint")
FLOAT: Final = numeric_type("float")
