"""The library's calls for many shaders at once. docs/pipeline.md describes them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from glslopt.build.builder import Builder
from glslopt.build.jobs import Extras, ShaderFile
from glslopt.build.layout import Plan, inputs_of
from glslopt.build.programs import Built, Program, Variation
from glslopt.build.variants import AxesArgument, checked_axes
from glslopt.build.workers import Workers
from glslopt.diagnostics import CompileError
from glslopt.request import ArgumentError, checked_name_map, checked_path, checked_stage

if TYPE_CHECKING:
    from concurrent.futures import Executor

Sources = str | Mapping[str, str]  # a shader, or a linked program's shaders by stage


class Batch(dict[str, Built]):
    """Each program by its name."""

    interface_names: dict[str, str]  # `rename_interface`, extended by all the programs

    @property
    def failed(self) -> list[str]:
        return [name for name, built in self.items() if built.failed]

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write what succeeded, as the command would."""
        _write(list(self.values()), folder)


class VariantSet(Built):
    """One program in all its settings."""

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write each distinct output, and the manifest."""
        _write([self], folder)


def optimize_batch(
    sources: Mapping[Any, Sources],
    *,
    variants: AxesArgument = (),
    constant_variants: AxesArgument = (),
    exclude: Iterable[Mapping[str, object]] = (),
    executor: Executor | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
    source_map: bool = False,
    line_directives: bool = False,
    **options: Any,
) -> Batch:
    """Optimize many shaders or programs, by file name. One that fails does not stop the others.

    `options` are those of `optimize`.

    >>> batch = optimize_batch({"a.frag": "void main() { }", "b.frag": "oops"}, minify=True)
    >>> batch["a.frag"].code, batch.failed
    ('void main(){}', ['b.frag'])
    """
    if not isinstance(sources, Mapping):
        raise TypeError(f"sources must map names to shaders, not be a {type(sources).__name__}")
    if "filename" in options:
        raise TypeError("the keys of sources are the file names")
    variation = Variation.over(checked_axes(variants), checked_axes(constant_variants), exclude)
    builder = Builder(
        Workers(executor),
        None if cache_dir is None else checked_path("cache_dir", cache_dir),
        Extras(bool(source_map), bool(line_directives)),
    )
    builder.interface_names = checked_name_map(options.pop("rename_interface", None))
    programs = [
        _program(checked_path("a shader's name", name), source, options, variation)
        for name, source in sources.items()
    ]
    batch = Batch((built.program.name, built) for built in builder.build(programs))
    batch.interface_names = builder.interface_names or {}
    return batch


def optimize_variants(
    source: Sources,
    variants: AxesArgument = (),
    *,
    filename: str | os.PathLike[str] | None = None,
    **options: Any,
) -> VariantSet:
    r"""Optimize one shader or program in every setting. Raises CompileError if any fails.

    `options` are those of `optimize_batch`.

    >>> source = "void main() {\n#ifdef FOG\ngl_FragDepth = 0.25 * float(Q);\n#endif\n}"
    >>> built = optimize_variants(source, {"FOG": [False, True], "Q": [1, 2]}, minify=True)
    >>> built.select(FOG=True, Q=2).code, len(built.variants), len(built.distinct())
    ('void main(){gl_FragDepth=.5;}', 4, 3)
    """
    suffix = f".{options.get('stage') or 'glsl'}" if isinstance(source, str) else ""
    name = f"shader{suffix}" if filename is None else filename
    [built] = optimize_batch({name: source}, variants=variants, **options).values()
    if built.failed:
        raise CompileError(built.diagnostics)
    program = built.program
    paths = tuple(map(os.path.basename, program.paths))
    program = program._replace(name=os.path.basename(program.name), paths=paths)
    return VariantSet(program, built.variants)


def _program(name: str, source: object, options: dict[str, Any], variation: Variation) -> Program:
    if isinstance(source, Mapping) and source:
        files = [
            (f"{name}.{key}", text, checked_stage(key or "", "")) for key, text in source.items()
        ]
    else:
        files = [(name, source, checked_stage(options.get("stage"), name))]
    if not all(isinstance(text, str) for _, text, _ in files):
        raise TypeError(f"the source of {name} must be a string, or strings by stage")
    shaders = tuple(map(ShaderFile._make, files))
    paths = tuple(file.name for file in shaders)
    return Program(name, shaders, paths, isinstance(source, Mapping), options, variation)


def _write(results: list[Built], folder: str | os.PathLike[str]) -> None:
    for path in [PurePath(path) for built in results for path in built.program.paths]:
        if path.anchor or ".." in path.parts:
            raise ArgumentError(f"{path} would be written outside the output folder")
    plan = Plan(checked_path("folder", folder))
    plan.add_programs(results)
    inputs = inputs_of(results)
    plan.check(inputs)
    plan.write(inputs)
