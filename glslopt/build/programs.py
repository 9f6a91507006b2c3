"""What to build, and what came of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from glslopt.build.jobs import Job, Outcome, ShaderFile
from glslopt.build.source_map import SourceMap
from glslopt.build.variants import (
    Axes,
    Setting,
    Value,
    describe_setting,
    settings_of,
)
from glslopt.compiler import size_of
from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.request import ArgumentError


class Variation(NamedTuple):
    settings: list[Setting]
    constants: set[str]  # names that are constants, however the source declares them

    @staticmethod
    def over(macros: Axes, constants: Axes, exclude: object = ()) -> Variation:
        for name in macros.keys() & constants.keys():
            raise ArgumentError(f"the variant {name} is given twice")
        return Variation(settings_of({**macros, **constants}, exclude), set(constants))

    def names(self) -> list[str]:
        return list(self.settings[0])


class Program(NamedTuple):
    """One shader, or the stages of a linked program."""

    name: str
    files: tuple[ShaderFile, ...]
    paths: tuple[str, ...]  # where each file goes, within the output folder
    is_linked: bool
    options: dict[str, Any]
    variation: Variation


class Variant(NamedTuple):
    """One setting of a program, built."""

    setting: Setting
    job: Job
    outcome: Outcome

    @property
    def failed(self) -> bool:
        return not self.outcome.outputs

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.outcome.diagnostics

    @property
    def code(self) -> Any:
        """The shader, or a program's shaders by stage. Raises CompileError if it failed."""
        if self.failed:
            raise CompileError(self.diagnostics)
        codes = {stage: output.code for stage, output in self.outcome.outputs.items()}
        return codes if self.outcome.is_program else next(iter(codes.values()))

    @property
    def stats(self) -> dict[str, tuple[int, int]]:
        """Each count before and after. The bytes are always there, and count the includes."""
        included = self.job.includes.texts()
        sources = [file.text for file in self.job.files]
        sources += [included.get(name, "") for name in self.outcome.included]
        codes = [output.code for output in self.outcome.outputs.values()]
        sizes = sum(map(size_of, sources)), sum(map(size_of, codes))
        return self.outcome.stats | {"bytes": sizes}

    def source_map(self, stage: str | None = None) -> SourceMap:
        outputs = self.outcome.outputs
        if self.failed or not self.job.extras.source_map or (not stage and len(outputs) > 1):
            raise ArgumentError("a map needs a shader built with source_map=True, and its stage")
        output = outputs[stage or next(iter(outputs))]
        texts = self.job.includes.texts() | {file.name: file.text for file in self.job.files}
        contents = [texts.get(name) for name in output.sources]
        return SourceMap(output.sources, contents, output.mappings, self.job.extras.line_directives)


class Built(NamedTuple):
    """A program in all its settings. Without variants there is one, and it is empty."""

    program: Program
    variants: list[Variant]

    @property
    def failed(self) -> bool:
        return any(variant.failed for variant in self.variants)

    @property
    def code(self) -> Any:
        if len(self.variants) > 1:
            raise ArgumentError(f"{self.program.name} has several variants: select one")
        return self.variants[0].code

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Each message once, with the settings that cause it if only some do."""
        causes: dict[Diagnostic, list[Setting]] = {}
        for variant in self.variants:
            for diagnostic in variant.diagnostics:
                causes.setdefault(diagnostic, []).append(variant.setting)
        merged = []
        for diagnostic, (first, *others) in causes.items():
            if len(others) + 1 < len(self.variants):
                more = f", and {len(others)} more" if others else ""
                note = f"in the variant {describe_setting(first)}{more}"
                diagnostic = diagnostic._replace(notes=(*diagnostic.notes, note))
            merged.append(diagnostic)
        return merged

    def select(self, setting: Mapping[str, Value] | None = None, /, **values: Value) -> Variant:
        wanted = {name: repr(value) for name, value in {**(setting or {}), **values}.items()}
        for variant in self.variants:
            if wanted == {name: repr(value) for name, value in variant.setting.items()}:
                return variant
        example = self.variants[0].setting
        raise KeyError(f"no variant has the setting {wanted}; the first is {example}")

    def distinct(self) -> list[list[Variant]]:
        """The variants that succeeded, in groups with equal output."""
        groups: dict[tuple[str, ...], list[Variant]] = {}
        for variant in self.variants:
            if not variant.failed:
                codes = tuple(output.code for output in variant.outcome.outputs.values())
                groups.setdefault(codes, []).append(variant)
        return list(groups.values())

    def included(self) -> list[str]:
        return list(dict.fromkeys(name for v in self.variants for name in v.outcome.included))


def total_stats(results: list[Built]) -> dict[str, tuple[int, int]]:
    """Summed over the distinct outputs."""
    counts = [group[0].stats for built in results for group in built.distinct()]
    names = dict.fromkeys(name for stats in counts for name in stats)
    pairs = {name: [stats[name] for stats in counts if name in stats] for name in names}
    return {
        name: (sum(a for a, _ in each), sum(b for _, b in each)) for name, each in pairs.items()
    }
