"""One token stream on its way to output, a step at a time."""

from __future__ import annotations

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.options import Options
from glslopt.pipeline import optimize_shader, render
from glslopt.semantics.resolver import resolve
from glslopt.syntax.nodes import Syntax
from glslopt.syntax.parser import parse
from glslopt.syntax.pieces import Piece, pieces_of
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import Shader
from glslopt.tree.unsupported import Unsupported


class Translation:
    """With `errors` it has failed. With none and no `shader`, its tokens pass through.

    Each step does nothing where an earlier one left nothing to work on. The steps from `resolve`
    on can be taken again.
    """

    def __init__(self, stream: TokenStream, errors: list[Diagnostic]) -> None:
        self.stream = stream
        self.errors = errors
        self.warnings: list[Diagnostic] = []
        self.remarks: list[Diagnostic] = []
        self.syntax: Syntax | None = None
        self.shader: Shader | None = None
        self.pieces: list[Piece] = []

    def parse(self) -> None:
        if self.errors:
            return
        try:
            self.syntax = parse(self.stream)
        except CompileError as error:
            self.errors = error.diagnostics
        except Unsupported as unsupported:
            self.pass_through(unsupported)

    def resolve(self, stage: str, reserved_names: set[str]) -> None:
        if self.syntax is None:
            return
        self.shader = None
        try:
            self.shader = resolve(self.syntax, self.stream, stage)
            self.shader.reserved_names.update(reserved_names)
        except CompileError as error:
            self.errors = error.diagnostics
        except Unsupported as unsupported:
            self.pass_through(unsupported)

    def optimize(self, options: Options) -> None:
        if self.shader is None:
            return
        try:
            remarks = optimize_shader(self.shader, options)
        except Unsupported as unsupported:
            self.pass_through(unsupported)
            return
        self.remarks = [self.stream.diagnostic(at, text, "remark") for at, text in remarks]

    def render(self, options: Options, name_hints: dict[str, str] | None) -> None:
        if self.shader is not None:
            try:
                self.pieces = pieces_of(render(self.shader, options, name_hints), self.stream)
                return
            except Unsupported as unsupported:
                self.pass_through(unsupported)
        if not self.errors:
            from glslopt.syntax.preprocessor.pruning import entries_of
            from glslopt.syntax.verbatim import print_entries

            printed = print_entries(self.stream, entries_of(self.stream), options)
            self.pieces = pieces_of(printed, self.stream)

    def pass_through(self, why: Unsupported) -> None:
        message = f"not optimized: {why.reason}"
        self.warnings = [self.stream.diagnostic(why.position, message, "warning")]
        self.errors = []
        self.syntax = None
        self.shader = None
