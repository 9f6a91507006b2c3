"""The library's entry. It stays uncompiled, so that `help` and editors can read it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from glslopt import request as checks
from glslopt.compiler import compile_source
from glslopt.options import Options
from glslopt.request import Request
from glslopt.result import Result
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
    minify: bool = False,
    fast_math: bool = False,
    unroll: int = 0,
    passes: Iterable[str] | None = None,
    disable: Iterable[str] = (),
    entries: Iterable[str] = (),
    keep_names: Iterable[str] = (),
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
    if not isinstance(source, str):
        raise TypeError(f"source must be a string, not {type(source).__name__}")
    if include is not None and not callable(include):
        raise TypeError("include must be callable")
    environment = checks.make_environment(defines, undefines, keep_defines, include_dirs)
    environment.include = include

    options = Options()
    options.minify = bool(minify)
    options.fast_math = bool(fast_math)
    options.unroll = checks.checked_count("unroll", unroll)
    options.passes = None if passes is None else checks.checked_passes("passes", passes)
    options.disabled_passes = checks.checked_passes("disable", disable)
    options.entries = checks.checked_names("entries", entries)
    options.kept_names = checks.checked_names("keep_names", keep_names)
    options.keeps_licences = bool(keep_license)
    options.explain = bool(explain)
    options.check_invariants = bool(check_invariants)

    name = "<source>" if filename is None else checks.checked_path("filename", filename)
    request = Request(name, checks.checked_stage(stage, name), environment, options)
    request.wants_stats = bool(stats)
    request.only_preprocesses = bool(preprocess_only)
    return compile_source(source, request)
