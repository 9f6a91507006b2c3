"""Prints qualifiers, precisions, types and names in declarations."""

from __future__ import annotations

from glslopt.semantics.qualifiers import precision_key
from glslopt.syntax.expression_printer import ASSIGNMENT, CONDITIONAL, ExpressionPrinter
from glslopt.tree.expressions import Expr
from glslopt.tree.symbols import INOUT, OUT, Qualifiers, Variable
from glslopt.tree.types import ARRAY, PRECISION_WORDS, Member, Type


class Declarators:
    """`defaults` are the precisions in force, by type name, which need not be written."""

    def __init__(self, expressions: ExpressionPrinter, defaults: dict[str, int]) -> None:
        self.expressions = expressions
        self.defaults = defaults
        self.space = expressions.space

    def qualifiers(self, qualifiers: Qualifiers | None) -> str:
        """With a space at the end, unless it is empty or ends in a bracket."""
        text = ""
        for word in [] if qualifiers is None else qualifiers.words:
            text += self._layout(qualifiers) if qualifiers and word == "layout" else word + " "
        return text

    def _layout(self, qualifiers: Qualifiers) -> str:
        printer, space = self.expressions, self.space
        items = [
            name if value is None else f"{name}{space}={space}{printer.text(value, CONDITIONAL)}"
            for name, value in qualifiers.layout
        ]
        return f"layout({printer.comma.join(items)}){space}"

    def precision(self, type: Type, precision: int) -> str:
        if not PRECISION_WORDS[precision] or self.defaults.get(precision_key(type)) == precision:
            return ""
        return PRECISION_WORDS[precision] + " "

    def prefix(self, declared: Variable | Member) -> str:
        """Everything before the name."""
        type = declared.type.innermost
        words = self.qualifiers(declared.qualifiers) + self.precision(type, declared.precision)
        return f"{words}{type.output_name} "

    def declarator(self, declared: Variable | Member, initializer: Expr | None) -> str:
        text = declared.output_name + self.expressions.dimensions(declared.type)
        if initializer is None:
            return text
        type = declared.type
        if (
            self.expressions.minify
            and type.length > 0
            and type.element.is_numeric
            and type.kind == ARRAY
        ):
            text = declared.output_name + "[]"
        return (
            f"{text}{self.space}={self.space}{self.expressions.converted(initializer, ASSIGNMENT)}"
        )

    def parameter(self, parameter: Variable) -> str:
        direction = {OUT: "out ", INOUT: "inout "}.get(parameter.direction, "")
        qualifiers = self.qualifiers(parameter.qualifiers)
        rest = self.prefix(parameter)[len(qualifiers) :]
        return qualifiers + direction + rest + self.declarator(parameter, None)
