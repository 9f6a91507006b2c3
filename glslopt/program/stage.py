"""One stage of a program, in all its configurations."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from glslopt.analysis.calls import CallGraph, functions_called_by_initializers
from glslopt.compiler import Job
from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.request import Request
from glslopt.syntax.preprocessor.limits import Inseparable
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.syntax.tokens import TokenStream
from glslopt.translation import Translation
from glslopt.tree.shader import Shader, VerbatimDeclaration
from glslopt.tree.symbols import Function, Variable
from glslopt.tree.types import Member

STAGE_TITLES = {
    "vert": "vertex", "tesc": "tessellation control", "tese": "tessellation evaluation",
    "geom": "geometry", "frag": "fragment", "comp": "compute",
}  # fmt: skip


class NoTree(Exception):
    """Some configuration of this stage can only pass through, so nothing may depend on it."""

    def __init__(self, stage: str, why: Diagnostic) -> None:
        super().__init__(stage, why)
        self.stage = stage
        self.why = why


class Stage:
    """Any step may raise NoTree."""

    def __init__(self, source: str, request: Request) -> None:
        self.source = source
        self.request = request
        self.name = request.stage
        # Optimizing uses a tree up, so these are made again on each one that is resolved.
        self.edits: list[Callable[[Shader, TokenStream], None]] = []
        self.is_optimized = False
        self._source_names: dict[Variable | Member, str] = {}
        try:
            self.job = Job(Unit(source, request.filename, request.environment), request)
        except Inseparable as inseparable:
            raise self._no_tree(inseparable) from None
        self.job.parse()

    @property
    def title(self) -> str:
        return f"the {STAGE_TITLES[self.name]} stage"

    @property
    def versions(self) -> list[tuple[Shader, Translation]]:
        """One for each distinct configuration that is valid."""
        return [(each.shader, each) for each in self.job.translations if each.shader is not None]

    @property
    def shaders(self) -> list[Shader]:
        return [shader for shader, _ in self.versions]

    def words(self) -> set[str]:
        return {word for each in self.job.translations for word in each.stream.texts}

    def kept_names(self) -> set[str]:
        request = self.request
        names = {*request.options.kept_names, *request.options.entries, *request.kept_outputs}
        for shader in self.shaders:
            names |= shader.reserved_names
            for each in shader.declarations:
                names.update(each.tokens if isinstance(each, VerbatimDeclaration) else ())
        return names

    def resolve(self) -> None:
        try:
            self.job.resolve()
        except Inseparable as inseparable:
            raise self._no_tree(inseparable) from None
        self.check_trees()
        self.is_optimized = False
        for shader, translation in self.versions:
            for edit in self.edits:
                edit(shader, translation.stream)

    def add_edit(self, edit: Callable[[Shader, TokenStream], None]) -> None:
        self.edits.append(edit)
        for shader, translation in self.versions:
            edit(shader, translation.stream)

    def optimize(self) -> None:
        self.job.optimize()
        self.check_trees()
        self.is_optimized = True

    def check_trees(self) -> None:
        for translation in self.job.translations:
            if translation.shader is None and not translation.errors:
                why = translation.warnings[0]
                reason = why.message.removeprefix("not optimized: ")
                raise NoTree(self.name, why._replace(message=reason))

    def _no_tree(self, why: Inseparable) -> NoTree:
        return NoTree(self.name, Diagnostic(self.request.filename, 1, 1, why.reason))

    def is_whole(self) -> bool:
        """If not, another file of the same stage may use its inputs and outputs."""
        return not self.request.options.entries and all(
            main_of(shader) and all(each.body is not None for each in reachable(shader))
            for shader in self.shaders
        )

    def rename(self, symbol: Variable | Member, name: str) -> None:
        self.job.source_names[name] = self._source_names.setdefault(symbol, symbol.name)
        symbol.name = symbol.output_name = name

    def error(self, message: str, notes: tuple[str, ...] = ()) -> CompileError:
        return CompileError([Diagnostic(self.request.filename, 1, 1, message, notes=notes)])


def fresh_name(name: str, suffix: str, taken: set[str]) -> str:
    """`name_suffix`, numbered if need be. It joins `taken`."""
    stem = f"{name.rstrip('_')}_{suffix}"
    names = (f"{stem}{number or ''}" for number in count())
    fresh = next(each for each in names if each not in taken)
    taken.add(fresh)
    return fresh


def main_of(shader: Shader) -> Function | None:
    return next((each for each in shader.functions if each.name == "main" and each.body), None)


def reachable(shader: Shader) -> list[Function]:
    roots = [each for each in shader.functions if each.name == "main" or each.is_pinned]
    return CallGraph(roots + functions_called_by_initializers(shader)).order


def place_text(stream: TokenStream, position: int) -> str:
    found = stream.diagnostic(position, "")
    return f"{found.file}:{found.line}:{found.column}"
