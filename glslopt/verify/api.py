"""The library call. It imports numpy only when it is called."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import glslopt
from glslopt.diagnostics import CompileError
from glslopt.pipeline import PASS_NAMES
from glslopt.program.sections import split_sections
from glslopt.request import (
    ArgumentError,
    checked_constants,
    checked_stage,
    checked_std,
    make_environment,
)
from glslopt.syntax.preprocessor.unit import IncludeCallback
from glslopt.syntax.source import Source
from glslopt.verify.verdict import (
    DEFAULT_TIMEOUT,
    DEFAULT_TOLERANCE,
    CannotRun,
    NoDriver,
    Verdict,
)

if TYPE_CHECKING:
    from glslopt.verify.baseline import Baseline

Sources = str | Mapping[str, str]


def verify(
    original: Sources,
    optimized: Sources,
    *,
    stage: str | None = None,
    filename: str = "<source>",
    uniforms: Mapping[str, object] | None = None,
    constants: Mapping[Any, object] | None = None,
    std: str | int | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    seed: int = 0,
    rounds: int = 8,
    timeout: float = DEFAULT_TIMEOUT,
    defines: Mapping[str, object] | None = None,
    undefines: Sequence[str] = (),
    include_dirs: Sequence[str] | None = None,
    include: IncludeCallback | None = None,
    blame: bool = True,
    optimize_options: Mapping[str, Any] | None = None,
) -> Verdict:
    """Run both shaders on the same seeded inputs, and compare their outputs.

    Each is a source, or for a linked program a mapping from stages to sources. `uniforms` pins
    values: numbers, sequences, or GLSL constant expressions. So does `constants`, for a baked
    program. On a difference, `blame` optimizes the original again with `optimize_options`, to
    find the first pass that changes its results.

    Raises CompileError if the original is not valid GLSL, and ValueError for a bad argument.
    """
    if not 0 <= tolerance < float("inf") or not 0 < timeout < 1e6 or not 0 < rounds <= 1024:
        raise ArgumentError("need a tolerance of 0 or more, a timeout above 0 and 1 to 1024 rounds")
    options: dict[str, Any] = {"defines": defines, "undefines": undefines, "include": include}
    options |= {"include_dirs": include_dirs, "constants": constants, "std": std}
    options |= optimize_options or {}
    if isinstance(original, str) and split_sections(Source(filename, original)):
        original, optimized = _as_stages(original, optimized, stage, filename, options)
    elif isinstance(original, str):
        stage = checked_stage(stage, filename) or _guessed_stage(original)
    before, after = _by_stage(original, stage), _by_stage(optimized, stage)
    if before.keys() != after.keys():
        raise ArgumentError("the original and the optimized program must have the same stages")
    if not all(find_spec(name) for name in ("numpy", "moderngl")):
        message = "verifying needs moderngl and numpy: pip install 'glslopt[verify]'"
        return Verdict("inconclusive", message, seed)
    from glslopt.verify.baseline import Baseline, Settings

    environment = make_environment(defines, undefines, (), include_dirs)
    environment.include, environment.version = include, checked_std(options["std"])
    settings = Settings(uniforms or {}, tolerance, seed, rounds, timeout, environment, filename)
    settings.constants = checked_constants(options["constants"])
    try:
        baseline = Baseline(before, settings)
    except NoDriver as error:
        return Verdict("inconclusive", str(error), seed)
    except CannotRun as error:
        return Verdict("inconclusive", f"the driver cannot run the original: {error}", seed)
    verdict = baseline.judge(after)
    if verdict.outcome != "different" or not blame:
        return verdict

    def optimize(passes: list[str]) -> Mapping[str, str]:
        given: dict[str, Any] = {**options, "passes": passes}
        if len(before) > 1:
            return glslopt.link(before, **given).code
        return {x: glslopt.optimize(text, stage=x, **given).code for x, text in before.items()}

    passes = (optimize_options or {}).get("passes")
    return replace(verdict, blamed_pass=first_bad_pass(baseline, optimize, passes))


def _as_stages(
    original: str, optimized: Sources, stage: str | None, filename: str, options: dict[str, Any]
) -> tuple[Sources, Sources]:
    """No driver reads a multi-stage file, so it stands as its translation with no pass run."""
    plain: dict[str, Any] = {**options, "passes": [], "minify": False, "constants": None}
    result = glslopt.optimize(original, stage=stage, filename=filename, **plain)
    if not result.stages:
        name = checked_stage(stage, filename)
        return {name: result.code}, {name: optimized} if isinstance(optimized, str) else optimized
    if isinstance(optimized, str):
        sections = split_sections(Source(filename, optimized))
        optimized = {name: text.lstrip() for name, text in sections.items()} or optimized
    return {name: each.code for name, each in result.stages.items()}, optimized


def first_bad_pass(
    baseline: Baseline,
    optimize: Callable[[list[str]], Mapping[str, str]],
    chosen: Sequence[str] | None = None,
) -> str | None:
    """Bisect the passes. None if glslopt's own output has no difference."""
    names = [name for name in PASS_NAMES if chosen is None or name in chosen]

    def differs(count: int) -> bool:
        try:
            return baseline.judge(optimize(names[:count])).outcome == "different"
        except CompileError:
            return False

    if not differs(len(names)):
        return None
    good, bad = -1, len(names)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if differs(middle) else (middle, bad)
    return names[bad - 1] if bad else "parsing and printing, with no pass"


def _by_stage(sources: Sources, stage: str | None) -> dict[str, str]:
    stages = sources if isinstance(sources, Mapping) else {stage or "": sources}
    if not stages or not all(isinstance(source, str) for source in stages.values()):
        raise TypeError("a shader must be a string, or a mapping from stages to strings")
    return {checked_stage(name, ""): source for name, source in stages.items()}


def _guessed_stage(source: str) -> str:
    return "comp" if "local_size_" in source else "vert" if "gl_Position" in source else "frag"
