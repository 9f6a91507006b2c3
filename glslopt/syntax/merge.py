"""Joins the outputs of a shader's configurations into one text with conditionals.

Preprocessed under any configuration, the result is exactly that configuration's output.
"""

from __future__ import annotations

import re
from typing import Final

from glslopt.syntax.diff import match
from glslopt.syntax.pieces import Piece, text_of
from glslopt.syntax.precision_words import QUALIFIERS, without_precision
from glslopt.syntax.preprocessor.configurations import Configuration, negate
from glslopt.syntax.source import is_name, tokenize
from glslopt.syntax.spacing import spell_if

_DIRECTIVE_BYTES: Final = len("\n#if \n#else\n#endif\n")
_MAX_ALIASES: Final = 4


class Leaf:
    """A configuration's output. If `has_failed`, the pieces are one `#error`."""

    __slots__ = ("configuration", "has_failed", "pieces")

    def __init__(self, configuration: Configuration, pieces: list[Piece], has_failed: bool) -> None:
        self.configuration = configuration
        self.pieces = pieces
        self.has_failed = has_failed


class _Branch(Piece):
    """A whole conditional. It is compared as one piece, so directives always stay paired."""

    __slots__ = ("negation", "otherwise", "test", "then")

    def __init__(self, test: str, negation: str, then: list[Piece], otherwise: list[Piece]) -> None:
        if not then:
            test, negation, then, otherwise = negation, test, otherwise, then
        super().__init__(f"#if {test}\n{text_of(then)}\n#else\n{text_of(otherwise)}\n#endif\n")
        self.test = test
        self.negation = negation
        self.then = then
        self.otherwise = otherwise

    def readings(self) -> list[tuple[str, str, list[Piece], list[Piece]]]:
        return [
            (self.test, self.negation, self.then, self.otherwise),
            (self.negation, self.test, self.otherwise, self.then),
        ]


def merge(leaves: list[Leaf], is_minified: bool, reserved: set[str]) -> list[Piece]:
    """`leaves` are in the order of `read_configurations`, and at least one has not failed."""
    if len(leaves) == 1:
        return leaves[0].pieces
    header = _header([leaf.pieces for leaf in leaves if not leaf.has_failed])
    bodies = [
        Leaf(leaf.configuration, leaf.pieces[len(header) :], False) if not leaf.has_failed else leaf
        for leaf in leaves
    ]
    merged = list(header)
    _flatten(_Merger(is_minified, reserved).subtree(bodies, 0), merged)
    return merged


def _header(outputs: list[list[Piece]]) -> list[Piece]:
    """`#version` and the comments around it, which no conditional may come before."""
    header: list[Piece] = []
    for pieces in zip(*outputs, strict=False):
        text = pieces[0].text
        if not text.startswith(("#version", "//", "/*")) or any(p.text != text for p in pieces):
            break
        header.append(pieces[0])
    return header


class _Merger:
    def __init__(self, is_minified: bool, reserved: set[str]) -> None:
        self._is_minified = is_minified
        self._reserved = reserved

    def subtree(self, leaves: list[Leaf], depth: int) -> list[Piece]:
        if len(leaves) == 1:
            return leaves[0].pieces
        test = leaves[0].configuration.tests[depth]
        true_leaves = [leaf for leaf in leaves if leaf.configuration.answers[depth]]
        false_leaves = leaves[: len(leaves) - len(true_leaves)]
        then = self.subtree(true_leaves, depth + 1)
        otherwise = self.subtree(false_leaves, depth + 1)
        then_fails = all(leaf.has_failed for leaf in true_leaves)
        otherwise_fails = all(leaf.has_failed for leaf in false_leaves)
        if then_fails != otherwise_fails:
            # What follows an #error does not matter, so the other side needs no guard.
            if then_fails:
                return [self._branch(test, then, []), *otherwise]
            return [self._branch(test, [], otherwise), *then]
        plain = self._interleave(test, then, otherwise)
        if not self._is_minified or depth > 0:
            return plain
        for shared in (self._alias(test, then, otherwise), self._erase(test, then, otherwise)):
            if shared and len(text_of(shared)) < len(text_of(plain)):
                plain = shared
        return plain

    def _interleave(self, test: str, then: list[Piece], otherwise: list[Piece]) -> list[Piece]:
        """Both sides in one list: sharing equal pieces, or also conditionals on equal tests."""
        texts = [piece.text for piece in then]
        plain = self._weave(test, then, otherwise, match(texts, [p.text for p in otherwise]))
        shapes = [_shape(piece) for piece in then]
        if shapes == texts:
            return plain
        nested = self._weave(test, then, otherwise, match(shapes, [_shape(p) for p in otherwise]))
        return nested if len(text_of(nested)) < len(text_of(plain)) else plain

    def _weave(
        self, test: str, then: list[Piece], otherwise: list[Piece], pairs: list[tuple[int, int]]
    ) -> list[Piece]:
        merged: list[Piece] = []
        start_i = start_j = end_i = end_j = 0  # the conditional being built
        shared: list[Piece] = []  # what has followed it on both sides
        next_i = next_j = 0
        for i, j in [*pairs, (len(then), len(otherwise))]:
            if i > next_i or j > next_j:
                is_building = end_i > start_i or end_j > start_j
                apart = text_of(then[end_i:next_i]) + text_of(otherwise[end_j:next_j])
                saving = len(apart) - len(text_of(shared))
                if not is_building or saving >= len(test) + _DIRECTIVE_BYTES:
                    merged += self._branches(test, then[start_i:end_i], otherwise[start_j:end_j])
                    merged += shared
                    start_i, start_j = next_i, next_j
                end_i, end_j = i, j
                shared = []
            if i < len(then):
                shared.append(self._unite(test, then[i], otherwise[j]))
            next_i, next_j = i + 1, j + 1
        return merged + self._branches(test, then[start_i:end_i], otherwise[start_j:end_j]) + shared

    def _unite(self, test: str, left: Piece, right: Piece) -> Piece:
        """Two conditionals on one test become one, with `test` moved inside its arms."""
        if left.text == right.text:
            return left
        assert isinstance(left, _Branch) and isinstance(right, _Branch)
        _, _, right_then, right_otherwise = right.readings()[0 if right.test == left.test else 1]
        then = self._interleave(test, left.then, right_then)
        otherwise = self._interleave(test, left.otherwise, right_otherwise)
        return _Branch(left.test, left.negation, then, otherwise)

    def _branches(self, test: str, then: list[Piece], otherwise: list[Piece]) -> list[Piece]:
        return [self._branch(test, then, otherwise)] if then or otherwise else []

    def _branch(self, test: str, then: list[Piece], otherwise: list[Piece]) -> _Branch:
        """A conditional, made one with a conditional inside it where `&&` says the same."""
        outer = _Branch(test, negate(test), then, otherwise)
        space = "" if self._is_minified else " "
        for first, not_first, arm, other_arm in outer.readings():
            inner = arm[0] if len(arm) == 1 else None
            # Some drivers refuse an undefined macro's value even behind a false `&&`.
            if not isinstance(inner, _Branch) or not _only_asks_defined(inner.test):
                continue
            for second, not_second, inner_arm, inner_other_arm in inner.readings():
                if text_of(inner_other_arm) == text_of(other_arm):
                    grouped = f"({second})" if "||" in second else second
                    both = f"{first}{space}&&{space}{grouped}"
                    not_both = f"{not_first}{space}||{space}{not_second}"
                    return _Branch(both, not_both, inner_arm, other_arm)
        return outer

    def _alias(self, test: str, then: list[Piece], otherwise: list[Piece]) -> list[Piece]:
        """Where one side says `attribute` for the other's `in`, a `#define` can say so once."""
        then_names, otherwise_names = _names(then), _names(otherwise)
        values = [name for name in then_names if name not in otherwise_names]
        macros = [name for name in otherwise_names if name not in then_names]
        aliases = dict(zip(values, macros, strict=False))
        is_usable = all(_is_definable(name) and name not in self._reserved for name in macros)
        if not is_usable or not 0 < len(aliases) <= _MAX_ALIASES:
            return []
        pattern = re.compile(r"(?<![\w.])(?:" + "|".join(aliases) + r")\b")
        rewritten = list(then)
        for index, piece in enumerate(then):
            if not piece.text.startswith(("#", "/")) and '"' not in piece.text:
                text = pattern.sub(lambda found: aliases[found[0]], piece.text)
                rewritten[index] = Piece(text, piece.stream, piece.position)
        definitions = [Piece(f"#define {macro} {value}\n") for value, macro in aliases.items()]
        return [self._branch(test, definitions, []), *self._interleave(test, rewritten, otherwise)]

    def _erase(self, test: str, then: list[Piece], otherwise: list[Piece]) -> list[Piece]:
        """Where one side has no precision qualifiers, it can define them as nothing."""
        if not {*_names(otherwise), *self._reserved}.isdisjoint(QUALIFIERS):
            return []
        qualified = {
            without_precision(piece).text: piece
            for piece in then
            if "precision" not in piece.text and '"' not in piece.text
        }
        rewritten = [qualified.get(piece.text, piece) for piece in otherwise]
        names = _names(rewritten)
        definitions = [Piece(f"#define {each}\n") for each in QUALIFIERS if each in names]
        if not definitions:
            return []
        # Beside the other side's `precision` statements, they need no conditional of their own.
        first = next(n for n, piece in enumerate(rewritten) if not piece.text.startswith("#ext"))
        rewritten[first:first] = definitions
        return self._interleave(test, then, rewritten)


def _shape(piece: Piece) -> str:
    return "#if " + min(piece.test, piece.negation) if isinstance(piece, _Branch) else piece.text


def _is_definable(name: str) -> bool:
    return not name.lower().startswith("gl_") and "__" not in name and name != "defined"


def _names(pieces: list[Piece]) -> dict[str, None]:
    return dict.fromkeys([token for token in tokenize(text_of(pieces)) if is_name(token)])


def _only_asks_defined(test: str) -> bool:
    return not re.sub(r"defined \w+|[!&|() ]", "", test)


def _flatten(pieces: list[Piece], output: list[Piece]) -> None:
    for piece in pieces:
        if not isinstance(piece, _Branch):
            if piece.text.startswith("#"):
                _start_line(output)
            output.append(piece)
            continue
        _add_directive(spell_if(piece.test), output)
        _flatten(piece.then, output)
        rest = piece.otherwise
        while len(rest) == 1 and isinstance(arm := rest[0], _Branch):
            _add_directive("#elif " + arm.test, output)
            _flatten(arm.then, output)
            rest = arm.otherwise
        if rest:
            _add_directive("#else", output)
            _flatten(rest, output)
        _add_directive("#endif", output)


def _start_line(output: list[Piece]) -> None:
    if output and not output[-1].text.endswith("\n"):
        output.append(Piece("\n"))


def _add_directive(text: str, output: list[Piece]) -> None:
    _start_line(output)
    output.append(Piece(text + "\n"))
