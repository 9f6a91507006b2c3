"""Prints function bodies: one statement a line, or with nothing to spare."""

from __future__ import annotations

from typing import Final

from glslopt.minify.declaration_groups import shares_declaration
from glslopt.syntax.declarators import Declarators
from glslopt.syntax.expression_printer import (
    ASSIGNMENT,
    COMMA,
    CONDITIONAL,
    UNUSED,
    ExpressionPrinter,
)
from glslopt.syntax.printed import Printed
from glslopt.tree.building import is_filled_with
from glslopt.tree.statements import Block, Declare, Evaluate, If, Jump, Loop, Return, Stmt, Switch
from glslopt.tree.types import VOID

INDENT: Final = "    "
# Commas save two bytes however many they join, and a driver keeps the value of each operand.
MAX_JOINED: Final = 2
MAX_INDENT: Final = 40  # levels, so that deep nesting cannot make the output quadratic


class StatementPrinter:
    def __init__(
        self, output: Printed, expressions: ExpressionPrinter, declarators: Declarators
    ) -> None:
        self.output = output
        self.expressions = expressions
        self.declarators = declarators
        self.minify = expressions.minify
        self.space = expressions.space
        self.joins_statements = self.minify
        self.depth = 0
        self.pending = ""  # a `}` or `else` that waits for the rest of its line

    def line(self, text: str, position: int) -> None:
        if self.pending:
            is_glued = self.minify and not (self.pending[-1].isalpha() and _starts_word(text))
            text = self.pending + ("" if is_glued else " ") + text
            self.pending = ""
        if not self.minify:
            text = INDENT * min(self.depth, MAX_INDENT) + text + "\n"
        self.output.add(text, position)

    def braced(self, head: str, block: Block, position: int) -> None:
        """Leaves the closing brace pending."""
        self.line(head + self.space * bool(head) + "{", position)
        self.depth += 1
        self._statements(block.statements)
        self.depth -= 1
        self.pending = "}"

    def flush(self) -> None:
        if self.pending:
            text, self.pending = self.pending, ""
            self.line(text, -1)

    def _statements(self, statements: list[Stmt]) -> None:
        index = 0
        while index < len(statements):
            statement = statements[index]
            index += 1
            if isinstance(statement, Declare):
                text = self._declaration(statement)
                while self.joins_statements and index < len(statements):
                    other = statements[index]
                    if not isinstance(other, Declare):
                        break
                    if not shares_declaration(statement.variable, other.variable):
                        break
                    text += "," + self._declarator(other)
                    index += 1
                self.line(text + ";", statement.position)
            else:
                self._statement(statement)
                self.flush()

    def _declarator(self, node: Declare) -> str:
        return self.declarators.declarator(
            node.variable, node.expressions[0] if node.expressions else None
        )

    def _declaration(self, node: Declare) -> str:
        return self.declarators.prefix(node.variable) + self._declarator(node)

    def _statement(self, node: Stmt) -> None:
        if isinstance(node, If):
            self._if(node)
        elif isinstance(node, Loop):
            self._loop(node)
        elif isinstance(node, Switch):
            self._switch(node)
        elif isinstance(node, Jump):
            self.line(node.keyword + ";", node.position)
        else:
            self.line(self._sequence([node]) + ";", node.position)

    def _sequence(self, statements: list[Stmt]) -> str:
        """Expression statements, and perhaps a last `return`, as one."""
        printer = self.expressions
        texts = [
            printer.text(expression, COMMA if isinstance(each, Return) else UNUSED)
            for each in statements
            for expression in each.expressions
        ]
        text = printer.comma.join(texts)
        if not statements or not isinstance(statements[-1], Return):
            return text
        return "return" + (" " if text and (_starts_word(text) or not self.minify) else "") + text

    def _can_join(self, statements: list[Stmt]) -> bool:
        for statement in statements:
            is_last_return = isinstance(statement, Return) and statement is statements[-1]
            if not (isinstance(statement, Evaluate) or is_last_return) or not statement.expressions:
                return False
            # WebGL allows no void or array operands of the comma operator.
            type = statement.expressions[0].type
            if not type.is_numeric and (
                type is not VOID or not self.expressions.dialect.at_least(110, 0)
            ):
                return False
        return True

    def _body(self, head: str, block: Block, position: int, precedes_else: bool) -> None:
        statements = block.statements
        if self.minify and not statements:
            self.line(head + ";", position)
        elif (
            self.joins_statements
            and 1 < len(statements) <= MAX_JOINED
            and self._can_join(statements)
        ):
            self._lead(head, position)
            self.line(self._sequence(statements) + ";", statements[0].position)
        elif (
            self.minify
            and self._is_bare(block)
            and not (precedes_else and self._takes_else(statements[0]))
        ):
            self._lead(head, position)
            self._statement(statements[0])
        else:
            self.braced(head, block, position)

    def _lead(self, head: str, position: int) -> None:
        if head.endswith("do"):
            self._wait(head)
        elif head:
            self.line(head, position)

    def _wait(self, word: str) -> None:
        self.pending += (
            " " + word if self.pending and (not self.minify or self.pending[-1].isalpha()) else word
        )

    def _is_bare(self, block: Block) -> bool:
        return len(block.statements) == 1 and not isinstance(block.statements[0], Declare)

    def _takes_else(self, node: Stmt) -> bool:
        """Printed without braces, would it end in an `if` that claims the next `else`?"""
        while isinstance(node, If) or (isinstance(node, Loop) and node.tests_first):
            if isinstance(node, If) and not node.blocks[1].statements:
                return True
            last = node.blocks[1 if isinstance(node, If) else 0]
            if not self._is_bare(last):
                return False
            node = last.statements[0]
        return False

    def _head(self, keyword: str, inside: str, node: Stmt) -> str:
        attributes = node.attributes + self.space if node.attributes else ""
        return f"{attributes}{keyword}{self.space}({inside})"

    def _if(self, node: Stmt) -> None:
        while True:
            otherwise = node.blocks[1]
            head = self._head("if", self.expressions.text(node.expressions[0], ASSIGNMENT), node)
            self._body(head, node.blocks[0], node.position, bool(otherwise.statements))
            if not otherwise.statements:
                return
            self._wait("else")
            if len(otherwise.statements) > 1 or not isinstance(otherwise.statements[0], If):
                self._body("", otherwise, node.position, False)
                return
            node = otherwise.statements[0]

    def _loop(self, node: Loop) -> None:
        body, step, start = node.blocks[0], node.blocks[1].statements, node.blocks[2].statements
        test = self.expressions.text(node.expressions[0], ASSIGNMENT)
        if not node.tests_first:
            self._body(node.attributes + "do", body, node.position, False)
            self.line(f"while{self.space}({test});", node.position)
            return
        if (
            not self.minify
            and not step
            and not start
            and not self.expressions.dialect.has_strict_loops
        ):
            self._body(self._head("while", test, node), body, node.position, False)
            return
        first = start[0] if start else None
        parts = [
            self._declaration(first) if isinstance(first, Declare) else self._sequence(start),
            "" if is_filled_with(node.expressions[0], True) else self.space + test,
            self.space + self._sequence(step) if step else "",
        ]
        self._body(self._head("for", ";".join(parts), node), body, node.position, False)

    def _switch(self, node: Switch) -> None:
        selector = self.expressions.text(node.expressions[0], ASSIGNMENT)
        self.line(self._head("switch", selector, node) + self.space + "{", node.position)
        for index, block in enumerate(node.blocks):
            for label in node.labels[index]:
                text = (
                    "default"
                    if label is None
                    else "case " + self.expressions.text(label, CONDITIONAL + 1)
                )
                self.line(text + ":", node.position)
            self.depth += 1
            self._statements(block.statements)
            if not block.statements and index == len(node.blocks) - 1:
                # A label must be followed by a statement.
                self.line("break;", node.position)
            self.depth -= 1
        self.pending = "}"


def _starts_word(text: str) -> bool:
    return text[0].isalnum() or text[0] == "_"
