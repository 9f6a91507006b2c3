"""The library's entry. It stays uncompiled, so that `help` and editors can read it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from glslopt import request as checks
from glslopt.compiler import compile_source
from glslopt.options import Options
from glslopt.request import ArgumentError, Request
from glslopt.result import LinkResult, Result
from glslopt.syntax.preprocessor.unit import IncludeCallback


def optimize(
    source: str,
    *,
    stage: str | None = None,
    filename: str | os.PathLike[str] | None = None,
    defines: Mapping[str, str | float | None] | None = None,
    undefines: Iterable[str] = (),
    keep_defines: Iterable[str] = (),
    include_dirs: Iterable[str | os.PathLike[str]] | None = None,
    include: IncludeCallback | None = None,
    std: str | int | None = None,
    constants: Mapping[Any, object] | None = None,
    freeze_defaults: bool = False,
    minify: bool = False,
    fast_math: bool = False,
    unroll: int = 0,
    passes: Iterable[str] | None = None,
    disable: Iterable[str] = (),
    entries: Iterable[str] = (),
    keep_names: Iterable[str] = (),
    keep_outputs: Iterable[str] = (),
    rename_interface: Mapping[str, str] | None = None,
    keep_license: bool = True,
    preprocess_only: bool = False,
    explain: bool = False,
    stats: bool = False,
    check_invariants: bool = False,
) -> Result:
    """Optimize one shader. docs/library.md describes each argument.

    Raises CompileError for a bad shader, and ValueError or TypeError for a bad argument.
    It prints nothing, reads no file unless `include_dirs` is given, and is safe in threads.

    >>> optimize("void main() { gl_FragDepth = 1.0 + 2.0; }", minify=True).code
    'void main(){gl_FragDepth=3.;}'
    """
    request = make_request(locals())
    _check_source(source)
    # Most shaders need none of the whole-program code, and should not wait for its import.
    if not request.changes_interface and "MSP" not in source:
        return compile_source(source, request)
    from glslopt.program.driver import compile_file

    return compile_file(source, request)


def link(
    sources: Mapping[str, str],
    *,
    filenames: Mapping[str, str | os.PathLike[str]] | None = None,
    **options: Any,
) -> LinkResult:
    """Optimize the stages of one program together. Both mappings are by stage.

    `options` are those of `optimize`, but for `stage` and `filename`.

    >>> link({
    ...     "vert": "varying float v; void main() { v = 0.5; gl_Position = vec4(0); }",
    ...     "frag": "varying float v; void main() { gl_FragColor = vec4(v); }",
    ... }, minify=True).code["frag"]
    'void main(){gl_FragColor=vec4(.5);}'
    """
    from glslopt.program.driver import compile_program

    defaults: dict[str, Any] = optimize.__kwdefaults__ or {}
    for name in options:
        if name not in defaults or name in ("stage", "filename"):
            raise TypeError(f"link() got an unexpected keyword argument {name!r}")
    if not isinstance(sources, Mapping) or not isinstance(filenames or {}, Mapping):
        raise TypeError("sources and filenames must be mappings from stages")
    if not sources:
        raise ArgumentError("there is no stage to link")
    request = make_request(defaults | options)
    inputs = []
    for stage, source in sources.items():
        _check_source(source)
        name = checks.checked_path("a filename", (filenames or {}).get(stage, f"<{stage}>"))
        inputs.append((source, request.for_stage(checks.checked_stage(stage or "", name), name)))
    return compile_program(inputs)


def _check_source(source: object) -> None:
    if not isinstance(source, str):
        raise TypeError(f"source must be a string, not {type(source).__name__}")


def make_request(given: Mapping[str, Any]) -> Request:
    """`given` holds every keyword argument of `optimize`."""
    environment = checks.make_environment(
        given["defines"], given["undefines"], given["keep_defines"], given["include_dirs"]
    )
    environment.include = given["include"]
    if environment.include is not None and not callable(environment.include):
        raise TypeError("include must be callable")
    environment.version = checks.checked_std(given["std"])

    options = Options()
    options.minify = bool(given["minify"])
    options.fast_math = bool(given["fast_math"])
    options.unroll = checks.checked_count("unroll", given["unroll"])
    if given["passes"] is not None:
        options.passes = checks.checked_passes("passes", given["passes"])
    options.disabled_passes = checks.checked_passes("disable", given["disable"])
    options.entries = checks.checked_names("entries", given["entries"])
    options.kept_names = checks.checked_names("keep_names", given["keep_names"])
    options.keeps_licences = bool(given["keep_license"])
    options.explain = bool(given["explain"])
    options.check_invariants = bool(given["check_invariants"])

    filename = given["filename"]
    name = "<source>" if filename is None else checks.checked_path("filename", filename)
    request = Request(name, checks.checked_stage(given["stage"], name), environment, options)
    request.wants_stats = bool(given["stats"])
    request.only_preprocesses = bool(given["preprocess_only"])
    request.constants = checks.checked_constants(given["constants"])
    request.freezes_defaults = bool(given["freeze_defaults"])
    request.kept_outputs = checks.checked_names("keep_outputs", given["keep_outputs"])
    request.interface_names = checks.checked_name_map(given["rename_interface"])
    if request.only_preprocesses and request.changes_interface:
        raise ArgumentError("preprocessing alone cannot bake constants or rename the interface")
    return request
