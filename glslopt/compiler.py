"""From source text to a Result: every configuration is translated, and the outputs are merged."""

from __future__ import annotations

from typing import Any

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.request import Request
from glslopt.result import Result
from glslopt.runtime import collector_pause, with_enough_stack
from glslopt.sharing import es_twins, key_of
from glslopt.syntax.pieces import Piece, pieces_of
from glslopt.syntax.precision_words import without_precision
from glslopt.syntax.preprocessor.configurations import Configuration, read_configurations
from glslopt.syntax.preprocessor.limits import Inseparable
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.syntax.source import is_name, tokenize
from glslopt.syntax.tokens import TokenStream
from glslopt.translation import Translation
from glslopt.tree.symbols import INPUT, UNIFORM
from glslopt.tree.unsupported import Unsupported

ONLY_PRUNED = "only unused text was removed, with no checks or optimization"
_GATHERING_PASSES = (
    ("ExpressionInliner", "StoreMerger", "VariableMerger"),
    ("ValuePropagator", "CommonSubexpressionEliminator", "BranchSimplifier", "VectorSplitter"),
)
_WORTH_LESS_OPTIMIZATION = 0.9
_IS_ES = "defined GL_ES"


def compile_source(source: str, request: Request) -> Result:
    with collector_pause:
        unit = Unit(source, request.filename, request.environment)
        try:
            job = Job(unit, request)
            job.parse()
            result = with_enough_stack(job.finish, job.depth(), job.token_count())
        except Inseparable as inseparable:
            result = _residual(unit, request, inseparable.reason)
        except RecursionError:
            raise too_deep(request) from None
        if request.options.minify:
            smallest = _no_larger_than_input(result, source, unit, request)
            smallest.reflect, result = result.reflect, smallest
        add_totals(result, source, unit, request)
        return result


def too_deep(request: Request) -> CompileError:
    message = "calls and statements are nested too deeply"
    return CompileError([Diagnostic(request.filename, 1, 1, message)])


def add_totals(result: Result, source: str, unit: Unit, request: Request) -> None:
    result.included = list(unit.included)
    if request.wants_stats:
        result.stats = {"bytes": (size_of(source), size_of(result.code)), **result.stats}


class Job:
    """One source in all its configurations. Those with equal tokens share a translation.

    The steps are `parse`, `resolve`, `optimize` and `render`. From `resolve` on they recurse,
    and belong inside `with_enough_stack`. Any of them may raise Inseparable.
    """

    def __init__(self, unit: Unit, request: Request) -> None:
        self.unit = unit
        self.request = request
        configurations = read_configurations(unit)
        self.translations: list[Translation] = []  # the distinct ones
        self._chosen: dict[Configuration, Translation] = {}
        known: dict[object, Translation] = {}
        for configuration in configurations:
            _check_no_section_starts(configuration.stream)
            key = key_of(configuration) if len(configurations) > 1 else None
            if key not in known:
                known[key] = Translation(configuration.stream, configuration.errors)
                self.translations.append(known[key])
            self._chosen[configuration] = known[key]
        self._without_precision: set[Configuration] = set()  # these use the code of an ES one
        self._reserved_names = self._macro_names()
        self.why_only_es: list[Diagnostic] = []
        self.baked: list[str] = []  # the constants that were fixed here
        self.source_names: dict[str, str] = {}  # what each renamed interface name was

    def depth(self) -> int:
        return max([0 if each.syntax is None else each.syntax.depth for each in self.translations])

    def token_count(self) -> int:
        return max([len(each.stream.texts) for each in self.translations])

    def parse(self) -> None:
        if not self.request.only_preprocesses:
            for translation in self.translations:
                translation.parse()

    def finish(self) -> Result:
        result = self._translate()
        if len(self.translations) <= 2 or self.request.only_preprocesses:
            return result
        # One statement that gathers the code of n conditionals must be printed 2^n times, so
        # the configurations may merge better when each is optimized less.
        options = self.request.options
        disabled, kept = options.disabled_passes, options.kept_names
        options.kept_names = [*kept, *self._interface_in_use()]
        options.joins_statements = False
        try:
            for gathering in _GATHERING_PASSES:
                options.disabled_passes = [*options.disabled_passes, *gathering]
                apart = self._translate()
                if len(apart.code) < len(result.code) * _WORTH_LESS_OPTIMIZATION:
                    result = apart
        finally:
            options.disabled_passes, options.kept_names = disabled, kept
            options.joins_statements = True
        return result

    def _interface_in_use(self) -> set[str]:
        """What some configuration uses costs less to declare in all than to guard."""
        return {
            variable.name
            for translation in self.translations
            if translation.shader is not None
            for variable in translation.shader.global_variables()
            if variable.storage in (UNIFORM, INPUT)
        }

    def _translate(self) -> Result:
        self.resolve()
        before = self.count_work()
        self.optimize()
        return self.render(before)

    def resolve(self) -> None:
        """Raises CompileError if no configuration is valid."""
        for translation in self.translations:
            translation.resolve(self.request.stage, self._reserved_names)
        failed = [each for each in self.translations if each.errors]
        for translation in failed:
            _check_open_macros_are_blameless(translation)
        if len(failed) == len(self.translations):
            raise CompileError(min(failed, key=_implausibility).errors)
        valid = [each.stream.extensions for each in self.translations if not each.errors]
        for translation in failed:
            # The fault may be ours, not knowing an extension, so that arm must not be lost.
            is_extended = not any(translation.stream.extensions <= each for each in valid)
            if is_extended and not self._preprocessor_errors(translation):
                translation.pass_through(Unsupported(-1, str(translation.errors[0])))
        self._check_entries()
        if failed and self.request.options.minify and not self.why_only_es:
            self.why_only_es = self._why_only_es()
            if self.why_only_es:
                self.drop_desktop()
        if self.request.options.minify and len(self.translations) > 1:
            self._share_es_code()

    def _share_es_code(self) -> None:
        twins = es_twins(self._chosen)
        self._chosen.update(twins)
        self._without_precision.update(twins)
        self.translations = list(dict.fromkeys(self._chosen.values()))

    def _why_only_es(self) -> list[Diagnostic]:
        """A warning, if it is valid only with GL_ES and has no `#error` of its own to say so."""
        errors: list[Diagnostic] = []
        for configuration, translation in self._chosen.items():
            is_es = configuration.answer_to(_IS_ES)
            if not is_es and not translation.errors:
                return []
            if is_es is False:
                errors.append(translation.errors[0])
        if not errors or any(each.message.startswith("#error") for each in errors):
            return []
        message = f"the output is for ES only, since without GL_ES: {errors[0].message}"
        return [errors[0]._replace(message=message, severity="warning")]

    def drop_desktop(self) -> None:
        """Leave out the configurations without GL_ES, unless no other is valid."""
        pairs = self._chosen.items()
        kept = {each: chosen for each, chosen in pairs if each.answer_to(_IS_ES) is not False}
        if any(not translation.errors for translation in kept.values()):
            self._chosen = kept
            self._without_precision &= set(kept)
            self.translations = list(dict.fromkeys(kept.values()))
            for configuration in kept:
                configuration.forget(_IS_ES)

    def optimize(self) -> None:
        for translation in self.translations:
            translation.optimize(self.request.options)

    def render(self, work_before: dict[str, int]) -> Result:
        after = self.count_work()
        name_hints: dict[str, str] | None = {} if len(self.translations) > 1 else None
        warnings = self.why_only_es[:]
        remarks: list[Diagnostic] = []
        for translation in self.translations:
            translation.render(self.request.options, name_hints)
            warnings += translation.warnings
            remarks += translation.remarks
        pieces = self.translations[0].pieces
        if len(self.translations) > 1 or self._without_precision:
            pieces = self._merge(warnings)
        result = Result(pieces, list(dict.fromkeys(warnings)))
        result.remarks = sorted(dict.fromkeys(remarks), key=lambda remark: remark[:3])
        result.stats = {name: (each, after.get(name, each)) for name, each in work_before.items()}
        result.reflect = self._reflect
        return result

    def _reflect(self) -> dict[str, Any] | None:
        from glslopt.program.reflection import reflect

        return with_enough_stack(lambda: reflect(self), self.depth(), self.token_count())

    def _merge(self, warnings: list[Diagnostic]) -> list[Piece]:
        from glslopt.syntax.merge import Leaf, merge

        is_minified = self.request.options.minify
        leaves: list[Leaf] = []
        reported: set[Diagnostic] = set()
        for configuration, translation in self._chosen.items():
            if not translation.errors:
                pieces = translation.pieces
                if configuration in self._without_precision:
                    pieces = [each for each in map(without_precision, pieces) if each.text]
                leaves.append(Leaf(configuration, pieces, False))
                continue
            error = translation.errors[0]
            text = error.message
            if not text.startswith("#error"):
                text = "#error the source does not compile with these macros"
                if error not in reported:
                    reported.add(error)
                    where = configuration.describe()
                    message = f"the output is an #error if {where}: {error.message}"
                    warnings.append(error._replace(message=message, severity="warning"))
            line = "#error" if is_minified else text.rstrip("\\ ")
            leaves.append(Leaf(configuration, [Piece(line + "\n")], True))
        return merge(leaves, is_minified, self._reserved_names)

    def _preprocessor_errors(self, translation: Translation) -> list[Diagnostic]:
        return next(each for each, chosen in self._chosen.items() if chosen is translation).errors

    def _macro_names(self) -> set[str]:
        """What the engine may define, and so nothing in the output may be called."""
        patterns = self.request.environment.keep_defines
        if not patterns:
            return set()
        words = set(patterns)
        for source in [self.unit.main, *self.unit.included.values()]:
            words.update(tokenize(" ".join(source.parts)))
        return {word for word in words if is_name(word) and self.unit.is_kept(word)}

    def _check_entries(self) -> None:
        shaders = [each.shader for each in self.translations if each.shader is not None]
        for entry in self.request.options.entries:
            if shaders and all(f.name != entry for shader in shaders for f in shader.functions):
                message = f"there is no function '{entry}' to use as an entry"
                raise CompileError([Diagnostic(self.request.filename, 1, 1, message)])

    def count_work(self) -> dict[str, int]:
        """For each count, that of the costliest configuration."""
        counts: dict[str, int] = {}
        if self.request.wants_stats:
            from glslopt.analysis.statistics import count_work

            for translation in self.translations:
                if translation.shader is not None:
                    for name, count in count_work(translation.shader).items():
                        counts[name] = max(count, counts.get(name, 0))
        return counts


def _check_no_section_starts(stream: TokenStream) -> None:
    """A multi-stage file is cut up before this, so such a line is one that could not be seen."""
    for position, text in stream.directives:
        if text.startswith("#pragma MSP stage"):
            message = "a stage can start only in the main file, and not in one that is linked"
            raise CompileError([stream.diagnostic(position, message)])


def _implausibility(translation: Translation) -> tuple[bool, int, int]:
    """The configuration that the author meant is the one that comes closest to compiling."""
    first = translation.errors[0]
    return first.message.startswith("#error"), len(translation.errors), -first.line


def _check_open_macros_are_blameless(translation: Translation) -> None:
    """What looks like a mistake beside an open macro may be none, once the macro is set."""
    macros = translation.stream.open_macros
    if macros:
        for token in tokenize(translation.errors[0].source_line):
            if token in macros:
                raise Inseparable(f"without the value of '{token}', {translation.errors[0]}")


def _residual(unit: Unit, request: Request, reason: str) -> Result:
    from glslopt.syntax.preprocessor.pruning import entries_of, prune
    from glslopt.syntax.preprocessor.residual import ResidualReader
    from glslopt.syntax.verbatim import print_entries

    options = request.options
    stream = ResidualReader(unit).run()
    entries = entries_of(stream)
    warnings: list[Diagnostic] = []
    if not request.only_preprocesses:
        entries = prune(entries, options.entries or ["main"], options.kept_names)
        message = f"{ONLY_PRUNED}: {reason}"
        warnings.append(Diagnostic(request.filename, 1, 1, message, "warning"))
    return Result(pieces_of(print_entries(stream, entries, options), stream), warnings)


def _no_larger_than_input(result: Result, source: str, unit: Unit, request: Request) -> Result:
    size = size_of(source) + sum([size_of(each.raw) for each in unit.included.values()])
    if size_of(result.code) <= size or request.only_preprocesses:
        return result
    candidates = [result]
    import contextlib

    # An arm that became an #error may have a fault in its directives.
    with contextlib.suppress(CompileError):
        candidates.append(_residual(unit, request, "the optimized shader was larger than this"))
    if not (unit.included or request.environment.defines or request.environment.version):
        candidates.append(Result([Piece(source.removeprefix("\ufeff"))], result.diagnostics))
    return min(candidates, key=lambda each: size_of(each.code))


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))
