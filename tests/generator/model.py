"""The pieces of a generated program.

Every float is a small multiple of a power of two, and each expression knows bounds on its
magnitude and on its fraction bits. So arithmetic is exact in any order, fused or not, and a
comparison cannot be flipped by a legal rewrite.
"""

from dataclasses import dataclass, field

STORED_BOUND = 32  # the magnitude of any variable that is stored to more than once
STORED_BITS = 2  # and its fraction bits
PREFIXES = {"float": "", "int": "i", "uint": "u", "bool": "b"}


@dataclass(frozen=True)
class Type:
    name: str
    base: str = ""  # empty for structs and arrays
    rows: int = 1
    columns: int = 1
    element: "Type | None" = None  # of an array
    length: int = 0
    fields: tuple = ()  # of (name, Type)

    @property
    def is_scalar(self):
        return bool(self.base) and self.rows == 1

    def declaring(self, name):
        return (
            f"{self.element.name} {name}[{self.length}]" if self.element else f"{self.name} {name}"
        )

    def holds(self, wanted):
        """Can a chain of fields, indices and swizzles lead to that type?"""
        if self == wanted:
            return True
        if self.base:
            is_vector = wanted.base == self.base and wanted.columns == 1
            return is_vector and 1 < self.rows >= wanted.rows
        return any(part.holds(wanted) for part in self.parts)

    @property
    def parts(self):
        return [self.element] * self.length if self.element else [each for _, each in self.fields]


def numeric(base, rows=1, columns=1):
    if columns > 1:
        return Type(
            f"mat{rows}" if rows == columns else f"mat{columns}x{rows}", base, rows, columns
        )
    return Type(base if rows == 1 else f"{PREFIXES[base]}vec{rows}", base, rows)


def array(element, length):
    return Type(f"{element.name}[{length}]", element=element, length=length)


FLOAT, INT, UINT, BOOL = (numeric(base) for base in PREFIXES)


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    is_mutable: bool = True
    bound: float = STORED_BOUND
    bits: int = STORED_BITS
    is_constant: bool = False
    is_highp: bool = True
    is_global: bool = False
    index_limit: int = 0  # of a loop counter: it stays from zero to below this


@dataclass(eq=False)
class Function:
    name: str
    result: Type | None
    parameters: list  # of (direction, Variable)
    reads: frozenset = frozenset()
    writes: frozenset = frozenset()
    cost: int = 1


@dataclass(eq=False)
class Node:
    """Source text in pieces. The reducer may swap `parts` for any one of `simpler`."""

    parts: list
    simpler: list = field(default_factory=list)
    uses: object = None  # a Variable or a Function
    declares: object = None
    reads: frozenset = frozenset()
    writes: frozenset = frozenset()
    type: Type | None = None
    bound: float = 0
    bits: int = 0
    is_highp: bool = False
    is_call: bool = False

    def __post_init__(self):
        for child in self.children:
            self.reads |= child.reads
            self.writes |= child.writes

    @property
    def children(self):
        return [part for part in self.parts if isinstance(part, Node)]

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def conflicts_with(self, other):
        return bool(self.writes & (other.reads | other.writes) or self.reads & other.writes)

    def __str__(self):
        return "".join(map(str, self.parts))


def filled(template, *operands):
    """The parts of a template whose `@` stand for the operands, in order."""
    texts = template.split("@")
    return [part for pair in zip(texts, [*operands, ""], strict=True) for part in pair]


def source_text(program):
    """The program, indented."""
    lines, depth = [], 0
    for line in str(program).splitlines():
        depth -= line.startswith("}")
        lines.append("    " * depth + line)
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"
