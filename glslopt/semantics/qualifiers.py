"""Reads the qualifiers of a declaration, and settles precision."""

from __future__ import annotations

from typing import Final

from glslopt.evaluate.constants import constant_value
from glslopt.semantics.context import Context, is_unknown
from glslopt.semantics.expressions import ExpressionResolver
from glslopt.semantics.layouts import check_layout_id
from glslopt.semantics.places import is_constant
from glslopt.semantics.versions import stated_precision
from glslopt.syntax import nodes
from glslopt.syntax.nodes import Syntax
from glslopt.tree.expressions import Constant, Expr
from glslopt.tree.symbols import (
    CONST,
    INPUT,
    OUTPUT,
    PRIVATE,
    SHARED,
    UNIFORM,
    Qualifiers,
    Variable,
)
from glslopt.tree.types import (
    HIGHP,
    INT,
    LOWP,
    MEDIUMP,
    NO_PRECISION,
    OPAQUE,
    SCALAR,
    UNSTATED,
    Type,
)
from glslopt.tree.unsupported import Unsupported

PRECISIONS: Final = {"lowp": LOWP, "mediump": MEDIUMP, "highp": HIGHP}
_STORAGE: Final = {
    "const": CONST, "uniform": UNIFORM, "in": INPUT, "attribute": INPUT, "out": OUTPUT,
    "inout": OUTPUT, "buffer": SHARED, "shared": SHARED,
}  # fmt: skip
# What a global may carry and still be private to the invocation.
_PRIVATE_WORDS: Final = ("precise", "invariant", "nonuniformEXT")


class Head:
    """What comes before the names in a declaration."""

    __slots__ = ("layout", "position", "precision", "words")

    def __init__(self, position: int) -> None:
        self.position = position
        self.words: list[str] = []
        self.layout: list[tuple[str, Expr | None]] = []
        self.precision = NO_PRECISION  # as written

    def qualifiers(self, omitted: tuple[str, ...] = ()) -> Qualifiers | None:
        words = [word for word in self.words if word not in omitted]
        return Qualifiers(words, self.layout[:]) if words else None


def read_head(expressions: ExpressionResolver, node: Syntax) -> Head:
    """`node` is a declaration's first child, which need not be its qualifiers."""
    head = Head(node.token)
    if node.kind != nodes.QUALIFIERS:
        return head
    context = expressions.context
    for child in node.children:
        word = context.texts[child.token]
        if child.kind == nodes.LAYOUT:
            for each in child.children:
                head.layout.append(_layout_id(expressions, each))
                check_layout_id(context, each.token, head.layout[-1][1])
        elif child.kind == nodes.SUBROUTINE:
            word += f"({','.join([context.texts[each.token] for each in child.children])})"
        elif word == "precise" or word == "invariant":
            context.shader.is_exact = True
        elif (word == "attribute" or word == "varying") and context.dialect.at_least(0, 300):
            note = "use 'in' or 'out'"
            context.error(child.token, f"'{word}' was removed in GLSL ES 3.00", (note,))
        if word in PRECISIONS:
            head.precision = PRECISIONS[word]
        elif word not in head.words:
            head.words.append(word)
            if context.is_open:
                context.shader.reserved_names.add(word)
    return head


def _layout_id(expressions: ExpressionResolver, node: Syntax) -> tuple[str, Expr | None]:
    context = expressions.context
    name = context.texts[node.token]
    if len(node.children) == 1:
        return name, None
    value = expressions.expression(node.children[1])
    type = value.type
    if is_unknown(type):
        return name, value
    if type.kind != SCALAR or not type.is_integer or not is_constant(context, value):
        if context.is_open:
            raise Unsupported(node.token, f"the layout qualifier '{name}' is not optimized")
        context.error(value.position, f"'{name}' must be a constant integer")
    known = constant_value(value)
    if known is None or not known.type.is_integer or known.value[0] > 0x7FFFFFFF:
        return name, value
    return name, Constant(INT, known.value[:1], NO_PRECISION, value.position)


def global_storage(context: Context, head: Head) -> int:
    for word in head.words:
        if word in _STORAGE:
            return _STORAGE[word]
    if "varying" in head.words:
        # In an unknown stage, an output is the guess that keeps every store.
        return INPUT if context.dialect.stage == "frag" else OUTPUT
    return PRIVATE if all(word in _PRIVATE_WORDS for word in head.words) else SHARED


def apply_words(variable: Variable, words: list[str]) -> None:
    """Set the flags that these qualifiers stand for."""
    for word in words:
        if word == "volatile" or word.endswith("coherent"):
            variable.is_volatile = True
        elif word == "precise" or word == "nonuniformEXT":
            variable.is_pinned = True


def precision_key(type: Type) -> str:
    """The name under which the type's default precision is set; empty if it has none."""
    type = type.innermost
    if type.base == "float":
        return "float"
    if type.base == "int" or type.base == "uint":
        return "int"
    return type.name if type.kind == OPAQUE and not is_unknown(type) else ""


def precision_of(context: Context, written: int, type: Type, position: int) -> int:
    """The precision of something declared here."""
    dialect = context.dialect
    if dialect.version and not dialect.has_precision:
        return NO_PRECISION
    key = precision_key(type)
    if not key:
        return stated_precision(written, dialect) if is_unknown(type.innermost) else NO_PRECISION
    if written:
        return stated_precision(written, dialect)
    precision = context.scope.precisions.get(key, UNSTATED)
    if precision == UNSTATED and not dialect.version:
        context.shader.borrowed_defaults.add(key)
        return stated_precision(UNSTATED, dialect)
    if precision == UNSTATED and _needs_precision(context, key) and context.is_first_report(key):
        note = f"add 'precision mediump {key};' or 'precision highp {key};' before it"
        context.error(position, f"{type.innermost.name} has no precision here", (note,))
    return precision


def _needs_precision(context: Context, key: str) -> bool:
    dialect = context.dialect
    if not dialect.is_es or context.is_open:
        return False
    if key == "float":
        return dialect.stage == "frag"
    return dialect.version >= 300 and (
        "image" in key or ("sampler" in key and key != "sampler" and key != "samplerShadow")
    )
