"""Turns a syntax tree into the typed tree, or says what is wrong with the shader."""

from __future__ import annotations

from glslopt.diagnostics import CompileError
from glslopt.semantics.context import Context
from glslopt.semantics.functions import check_recursion, check_stage_calls
from glslopt.semantics.interfaces import vertex_count
from glslopt.semantics.statements import StatementResolver
from glslopt.semantics.webgl import check_words
from glslopt.syntax.nodes import Syntax
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import INPUT, OUTPUT, PRIVATE, UNIFORM, Variable
from glslopt.tree.unsupported import Unsupported


def resolve(syntax: Syntax, stream: TokenStream, stage: str) -> Shader:
    """An empty `stage` is inferred where the source tells.

    Raises CompileError with every error found, or Unsupported.
    """
    context = Context(stream, stage)
    context.vertex_count = vertex_count(context, syntax)
    statements = StatementResolver(context)
    try:
        for node in syntax.children:
            statements.declaration(node, [])
    except Unsupported:
        if not context.diagnostics:
            raise
    check_recursion(context)
    check_stage_calls(context)
    if context.is_plain_webgl and not context.diagnostics:
        check_words(context)
    if context.diagnostics:
        raise CompileError(context.diagnostics)
    if context.calls_subroutines:
        _pin_written_globals(context)
    shader = context.shader
    named = [context.undeclared.get(name) for name in ("gl_SampleID", "gl_SamplePosition")]
    shader.per_sample_inputs = [each for each in named if each is not None]
    if not all(name.startswith(("GL_", "__")) or name == "VULKAN" for name in stream.open_macros):
        variables = shader.global_variables()
        shader.named_by_macros = {x.name for x in variables if x.storage in (UNIFORM, INPUT)}
    shader.licences = stream.licences[:]
    for position, directive in stream.directives:
        compact = "".join(directive.split())
        if compact == "#pragmaSTDGLinvariant(all)":
            shader.is_exact = True
        # Directives move to the top, where this one would disable what earlier code uses.
        if not (position > 0 and compact.startswith("#extension") and compact.endswith(":disable")):
            shader.directives.append(directive)
    return shader


def _pin_written_globals(context: Context) -> None:
    """A call through a subroutine uniform does not say which globals it reads and writes."""
    for symbol in [*context.symbols.values(), *context.undeclared.values()]:
        if isinstance(symbol, Variable) and symbol.storage in (PRIVATE, OUTPUT):
            symbol.is_pinned = True
