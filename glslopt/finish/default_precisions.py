"""Chooses the `precision` statements to print. Whatever differs from them gets a qualifier."""

from __future__ import annotations

from glslopt.semantics.qualifiers import precision_key
from glslopt.semantics.versions import initial_precisions
from glslopt.tree.shader import BlockDeclaration, Shader, StructDeclaration, VariableDeclaration
from glslopt.tree.statements import Block, Declare
from glslopt.tree.types import HIGHP, LOWP, MEDIUMP, PRECISION_WORDS, UNSTATED, Type


class _Census:
    """How many declarations there are of each kind of type at each precision."""

    def __init__(self, shader: Shader) -> None:
        self.counts: dict[str, list[int]] = {}
        for declaration in shader.declarations:
            if isinstance(declaration, VariableDeclaration):
                self._add(declaration.variable.type, declaration.variable.precision)
            elif isinstance(declaration, (StructDeclaration, BlockDeclaration)):
                for member in declaration.type.members:
                    self._add(member.type, member.precision)
        for function in shader.functions:
            self._add(function.return_type, function.precision)
            for parameter in function.parameters:
                self._add(parameter.type, parameter.precision)
            if function.body is not None:
                self._add_locals(function.body)

    def _add(self, type: Type, precision: int) -> None:
        if precision:
            self.counts.setdefault(precision_key(type), [0] * (HIGHP + 1))[precision] += 1

    def _add_locals(self, block: Block) -> None:
        previous = None
        for statement in block.statements:
            if isinstance(statement, Declare) and statement.variable.type is not previous:
                self._add(statement.variable.type, statement.variable.precision)
            previous = statement.variable.type if isinstance(statement, Declare) else None
            for inner in statement.blocks:
                self._add_locals(inner)


def choose_default_precisions(
    shader: Shader, minify: bool
) -> tuple[dict[str, int], dict[str, int]]:
    """The statements, and all the defaults that are then in force, each by type name."""
    if not shader.dialect.has_precision:
        return {}, {}
    implicit = initial_precisions(shader.dialect)
    census = _Census(shader).counts
    stated: dict[str, int] = {}
    written, operating = shader.default_precisions, shader.operating_defaults
    for key in {**written, **operating, **(census if minify else {})}:
        counts = census.get(key, [0] * (HIGHP + 1))
        precision = max(written.get(key, 0), operating.get(key, 0))
        if counts[UNSTATED]:
            # Those that we made up count on the file's own default.
            if precision and not shader.dialect.version and key not in shader.borrowed_defaults:
                stated[key] = precision
            continue
        # The default for floats also serves operations on nothing but literals and booleans.
        if key not in operating and (key != "float" or not precision):
            if minify and (precision or shader.dialect.is_es):
                precision = _cheapest(key, counts, implicit.get(key, 0))
            elif not any(counts) and not shader.is_library:
                continue
        is_redundant = minify and precision == implicit.get(key)
        if PRECISION_WORDS[precision] and not is_redundant:
            stated[key] = precision
    return stated, {**implicit, **stated}


def _cheapest(key: str, counts: list[int], implicit: int) -> int:
    best, best_gain = 0, counts[implicit] * (len(PRECISION_WORDS[implicit]) + 1)
    for precision in (LOWP, MEDIUMP, HIGHP):
        word = PRECISION_WORDS[precision]
        gain = counts[precision] * (len(word) + 1) - len(f"precision {word} {key};")
        if gain > best_gain:
            best, best_gain = precision, gain
    return best
