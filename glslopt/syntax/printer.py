"""Prints a finished, named shader: directives, then declarations, then functions."""

from __future__ import annotations

from glslopt.analysis.calls import calls_in
from glslopt.finish.default_precisions import choose_default_precisions
from glslopt.minify.global_order import in_shortest_order
from glslopt.minify.implied_location import output_with_implied_location
from glslopt.options import Options
from glslopt.syntax.declarators import Declarators
from glslopt.syntax.expression_printer import ExpressionPrinter
from glslopt.syntax.printed import Printed
from glslopt.syntax.spacing import directive_line, join_tightly
from glslopt.syntax.statement_printer import StatementPrinter
from glslopt.tree.effects import CALLS
from glslopt.tree.shader import (
    BlockDeclaration,
    Declaration,
    QualifierDeclaration,
    Shader,
    StructDeclaration,
    VariableDeclaration,
    VerbatimDeclaration,
)
from glslopt.tree.statements import Block, Evaluate
from glslopt.tree.symbols import Function
from glslopt.tree.types import PRECISION_WORDS, Type


class _ShaderPrinter:
    def __init__(self, shader: Shader, options: Options) -> None:
        self.shader = shader
        self.options = options
        self.minify = options.minify
        self.output = Printed()
        self.struct_names = {
            each.type.output_name
            for each in shader.declarations
            if isinstance(each, StructDeclaration)
        }
        self.stated_precisions, defaults = choose_default_precisions(shader, options.minify)
        self.expressions = ExpressionPrinter(shader.dialect, options.minify)
        self.expressions.function_names = {each.output_name for each in shader.functions}
        self.expressions.macro_names = shader.reserved_names
        self.declarators = Declarators(self.expressions, defaults)
        self.lines = StatementPrinter(self.output, self.expressions, self.declarators)
        self.lines.joins_statements = options.minify and options.joins_statements

    def print(self) -> Printed:
        shader = self.shader
        self._header()
        for name, precision in self.stated_precisions.items():
            self.lines.line(f"precision {PRECISION_WORDS[precision]} {name};", -1)
        self._blank_line()
        declarations = shader.declarations
        if self.minify:
            declarations = in_shortest_order(shader)
        self._declarations(declarations)
        for function in shader.functions:
            self._blank_line()
            if function.body is None:
                self.lines.line(self._signature(function) + ";", function.position)
            else:
                self.lines.braced(self._signature(function), function.body, function.position)
                self.lines.flush()
        if self.output.pieces and self.output.pieces[-1] == "\n":
            self.output.pieces.pop()
            self.output.positions.pop()
        return self.output

    def _header(self) -> None:
        directives = self.shader.directives
        # WebGL wants `#version` on the very first line.
        first = 1 if directives and directives[0].startswith("#version") else 0
        licences = self.shader.licences if self.options.keeps_licences else []
        for text in directives[:first] + licences + directives[first:]:
            self.output.add(directive_line(text, self.minify), -1)

    def _blank_line(self) -> None:
        if not self.minify and self.output.pieces and self.output.pieces[-1] != "\n":
            self.output.add("\n", -1)

    def _declarations(self, declarations: list[Declaration]) -> None:
        announced: set[Function] = set()
        last_prefix = ""
        implied = output_with_implied_location(self.shader) if self.minify else None
        struct: StructDeclaration | None = None  # waits to be spelled out in its first use
        for index, declaration in enumerate(declarations):
            if not isinstance(declaration, VariableDeclaration):
                if (
                    isinstance(declaration, StructDeclaration)
                    and self.minify
                    and _is_used_next(declaration.type, declarations[index + 1 : index + 2])
                ):
                    struct = declaration
                else:
                    self._declaration(declaration)
                last_prefix = ""
                continue
            variable = declaration.variable
            if variable.initializer is not None and variable.initializer.effects & CALLS:
                for call in calls_in(Block([Evaluate(variable.initializer)])):
                    if call.function not in announced:
                        announced.add(call.function)
                        self.lines.line(self._signature(call.function) + ";", -1)
                        last_prefix = ""
            prefix = self.declarators.prefix(variable)
            declarator = self.declarators.declarator(variable, variable.initializer)
            if variable is implied:
                prefix = prefix.replace("layout(location=0)", "")
            if struct is None:
                self._add_declarator(prefix, declarator, prefix == last_prefix, variable.position)
            else:
                head = self.declarators.qualifiers(variable.qualifiers) + "struct "
                self._members(head, struct.type, declarator, struct.position)
                struct = None
            last_prefix = "" if variable.is_builtin else prefix

    def _add_declarator(self, prefix: str, declarator: str, is_repeat: bool, position: int) -> None:
        # A layout would apply to each name of a shared declaration in ways that drivers differ on.
        if is_repeat and ((self.minify and "layout(" not in prefix) or "{" in prefix):
            line, _, end = self.output.pieces[-1].rpartition(";")
            self.output.pieces[-1] = f"{line}{self.expressions.comma}{declarator};{end}"
        else:
            self.lines.line(f"{prefix}{declarator};", position)

    def _declaration(self, declaration: Declaration) -> None:
        position, declarators = declaration.position, self.declarators
        if isinstance(declaration, StructDeclaration) and not declaration.type.output_name:
            # Other stages know it as nameless, so it is spelled out where it is used.
            members = [
                declarators.prefix(each) + declarators.declarator(each, None) + ";"
                for each in declaration.type.members
            ]
            declaration.type.output_name = declarators.space.join(["struct", "{", *members, "}"])
        elif isinstance(declaration, StructDeclaration):
            self._members("struct ", declaration.type, "", position)
        elif isinstance(declaration, BlockDeclaration):
            head = declarators.qualifiers(declaration.qualifiers)
            if not declaration.type.members:
                self.lines.line(f"{head}{declaration.type.name};", position)
                return
            instance = ""
            if declaration.has_instance:
                instance = declarators.space + declarators.declarator(
                    declaration.variables[0], None
                )
            self._members(head, declaration.type, instance, position)
        elif isinstance(declaration, QualifierDeclaration):
            names = self.expressions.comma.join(
                [each.output_name for each in declaration.variables]
            )
            self.lines.line(
                (declarators.qualifiers(declaration.qualifiers) + names).rstrip() + ";", position
            )
        elif isinstance(declaration, VerbatimDeclaration):
            self.lines.line(join_tightly(declaration.tokens), position)

    def _members(self, head: str, type: Type, instance: str, position: int) -> None:
        self.lines.line(f"{head}{type.output_name}{self.declarators.space}{{", position)
        self.lines.depth += 1
        last_prefix = ""
        for member in type.members:
            prefix = self.declarators.prefix(member)
            # After a comma, glslang takes a struct's name for a type.
            is_repeat = prefix == last_prefix and member.output_name not in self.struct_names
            self._add_declarator(
                prefix, self.declarators.declarator(member, None), is_repeat, position
            )
            last_prefix = prefix
        self.lines.depth -= 1
        self.lines.line(f"}}{instance};", position)

    def _signature(self, function: Function) -> str:
        declarators, result = self.declarators, function.return_type
        parameters = self.expressions.comma.join(
            [declarators.parameter(each) for each in function.parameters]
        )
        qualifiers = declarators.qualifiers(function.qualifiers) + declarators.precision(
            result, function.precision
        )
        return (
            f"{qualifiers}{self.expressions.type_name(result)} {function.output_name}({parameters})"
        )


def _is_used_next(struct: Type, following: list[Declaration]) -> bool:
    """Can `struct S{...};uniform S s;` be `uniform struct S{...}s;`?"""
    if not struct.output_name or not following or not isinstance(following[0], VariableDeclaration):
        return False
    variable = following[0].variable
    words = [] if variable.qualifiers is None else variable.qualifiers.words
    is_plain = variable.initializer is None and words in ([], ["uniform"])
    return is_plain and variable.type.innermost is struct


def print_shader(shader: Shader, options: Options) -> Printed:
    return _ShaderPrinter(shader, options).print()
