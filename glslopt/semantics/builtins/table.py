"""Turns the rows of built-in functions into overloads, only for the names that are called."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins import functions, textures
from glslopt.semantics.builtins.types import builtin_type, image_form
from glslopt.tree.effects import DERIVATIVE, OBSERVABLE, RUNTIME, TEXTURE
from glslopt.tree.symbols import FROM_ALL_ARGUMENTS, FROM_FIRST_ARGUMENT, IN, INOUT, OUT, Builtin
from glslopt.tree.types import HIGHP, LOWP, MEDIUMP, OPAQUE, VOID, Type, numeric_type

_EFFECTS: Final = {
    "observable": OBSERVABLE, "derivative": DERIVATIVE, "texture": TEXTURE,
    "implicit": TEXTURE | DERIVATIVE, "runtime": RUNTIME,
}  # fmt: skip
_PRECISIONS: Final = {
    "lowp": LOWP, "mediump": MEDIUMP, "highp": HIGHP, "first": FROM_FIRST_ARGUMENT,
}  # fmt: skip
_SCALAR_SETS: Final = {
    "floats": "float double float16_t",
    "signed": "int int8_t int16_t int64_t",
    "integers": "int uint int8_t uint8_t int16_t uint16_t int64_t uint64_t",
}
_COMMON_SCALARS: Final = ("float", "int", "uint", "bool")
# A memory scope, the storage classes and the semantics of GL_KHR_memory_scope_semantics.
_SCOPE: Final = "fixed int, fixed int, fixed int"


class Heading:
    """What some rows share."""

    __slots__ = ("desktop", "effects", "es", "extensions", "reads_memory", "scalars")

    def __init__(self, text: str) -> None:
        words = text[1:-1].split()
        self.desktop = int(words[0])
        self.es = int(words[1])
        self.effects = 0
        self.reads_memory = "memory" in words
        self.scalars: list[str] = []
        self.extensions: list[str] = []
        for word in words[2:]:
            if word.startswith("T="):
                for name in word[2:].split(","):
                    self.scalars += _SCALAR_SETS.get(name, name).split()
            elif word.startswith("GL_"):
                self.extensions.append(word)
            else:
                self.effects |= _EFFECTS.get(word, 0)


class Overload:
    """A built-in function with concrete parameter types."""

    __slots__ = ("builtin", "heading", "parameters")

    def __init__(self, builtin: Builtin, parameters: list[Type], heading: Heading) -> None:
        self.builtin = builtin
        self.parameters = parameters
        self.heading = heading


class _Row:
    __slots__ = ("heading", "parameters", "result")

    def __init__(self, heading: str, result: str, parameters: str) -> None:
        self.heading = heading
        self.result = result
        self.parameters = parameters


_index: Final[list[dict[str, list[_Row]]]] = []
_overloads: Final[dict[str, list[Overload]]] = {}


def _rows_by_name() -> dict[str, list[_Row]]:
    if not _index:
        rows: dict[str, list[_Row]] = {}
        heading = ""
        for line in (functions.ROWS + textures.ROWS).split("\n"):
            if line.startswith("["):
                heading = line
            elif line:
                opening = line.index("(")
                space = line.rindex(" ", 0, opening)
                row = _Row(heading, line[:space], line[opening + 1 : -1])
                for name in line[space + 1 : opening].split("|"):
                    rows.setdefault(name, []).append(row)
        _index.append(rows)
    return _index[0]


def is_builtin_function(name: str) -> bool:
    return name in _rows_by_name()


def builtin_function_names() -> list[str]:
    return list(_rows_by_name())


def united_effects(name: str) -> int:
    """What any overload of this name may do."""
    effects = 0
    for row in _rows_by_name()[name]:
        heading = Heading(row.heading)
        effects |= heading.effects | (OBSERVABLE if heading.reads_memory else 0)
    return effects


def overloads_for(name: str, argument_types: list[Type]) -> list[Overload]:
    """The overloads that could be the best for these arguments.

    Those of doubles and sized scalars are left out unless an argument has such a type, and
    those of samplers and images are made for the first argument's type.
    """
    if name not in _rows_by_name():
        return []
    if argument_types and argument_types[0].kind == OPAQUE:
        first = argument_types[0].name
        return _expanded(name, first if builtin_type(first) is not None else "")
    for each in argument_types:
        if each.base and each.base not in _COMMON_SCALARS:
            return _expanded(name, "") + _expanded(name, "rare")
    return _expanded(name, "")


def _expanded(name: str, group: str) -> list[Overload]:
    """`group` is empty for the common scalars, "rare" for the others, or an opaque type."""
    key = f"{name} {group}"
    found = _overloads.get(key)
    if found is None:
        found = []
        for row in _rows_by_name()[name]:
            heading = Heading(row.heading)
            for prototype in _prototypes(row, heading, group):
                _add_overloads(name, prototype, heading, found)
        found = _overloads.setdefault(key, found)
    return found


def _prototypes(row: _Row, heading: Heading, group: str) -> list[str]:
    """The row's result and parameters, separated by commas, with nothing generic left."""
    text = f"{row.result}, {row.parameters}".replace("SCOPE", _SCOPE)
    if "<" in text:
        form = image_form(group)
        pattern = text[text.index("<") : text.index(">") + 1]
        if form is None or not textures.fits(pattern[1:-1].split(), form):
            return []
        for word, meaning in textures.placeholders(form).items():
            text = text.replace(word, meaning)
        return [text.replace(pattern, group)]
    if "T" not in text:
        return _substituted_sizes([text]) if group != "rare" else []
    scalars = [each for each in heading.scalars if (each in _COMMON_SCALARS) == (group != "rare")]
    return _substituted_sizes([text.replace("T", scalar) for scalar in scalars])


def _substituted_sizes(prototypes: list[str]) -> list[str]:
    for variable, sizes in (("#", "1234"), ("%", "234"), ("@", "234")):
        if prototypes and variable in prototypes[0]:
            prototypes = [each.replace(variable, size) for each in prototypes for size in sizes]
    return prototypes


def _add_overloads(name: str, prototype: str, heading: Heading, found: list[Overload]) -> None:
    if prototype.endswith("?"):
        _add_overloads(name, prototype[: prototype.rindex(",")], heading, found)
        prototype = prototype[:-1]
    parts = [part.split() for part in prototype.split(",")]
    rule = _PRECISIONS.get(parts[0][0], FROM_ALL_ARGUMENTS)
    builtin = Builtin(name, _row_type(parts[0][-1]), heading.effects, rule)
    builtin.reads_memory = heading.reads_memory
    parameters: list[Type] = []
    directions: list[int] = []
    for words in parts[1:]:
        if words:
            if "fixed" in words:
                builtin.fixed_arguments |= 1 << len(parameters)
            directions.append(OUT if "out" in words else INOUT if "inout" in words else IN)
            parameters.append(_row_type(words[-1]))
    if OUT in directions or INOUT in directions:
        builtin.directions = directions
    for other in found:
        if other.parameters == parameters:  # two rows can meet, as for a projected shadow lookup
            return
    found.append(Overload(builtin, parameters, heading))


def _row_type(text: str) -> Type:
    if text.endswith("]"):
        return _row_type(text[:-3]).array_of(int(text[-2]))
    if not text[-1].isdigit():
        return builtin_type(text) or VOID
    if text[-2] == "x":
        return numeric_type(text[:-3], int(text[-1]), int(text[-3]))
    return numeric_type(text[:-1], int(text[-1]))
