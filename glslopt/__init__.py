"""A source-to-source GLSL optimizer and minifier."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glslopt.diagnostics import CompileError, Diagnostic

__all__ = [
    "CompileError",
    "Diagnostic",
    "LinkResult",
    "Result",
    "link",
    "optimize",
    "optimize_batch",
    "optimize_variants",
    "verify",
]
__version__ = "0.3.1"

# Each name's module is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "LinkResult": "glslopt.result",
    "Result": "glslopt.result",
    "link": "glslopt.api",
    "optimize": "glslopt.api",
    "optimize_batch": "glslopt.build.api",
    "optimize_variants": "glslopt.build.api",
}

if TYPE_CHECKING:
    from glslopt.api import link, optimize
    from glslopt.build.api import optimize_batch, optimize_variants
    from glslopt.result import LinkResult, Result
    from glslopt.verify import verify
else:

    def __getattr__(name):
        if name == "verify":  # a package that can be called
            return __import__("glslopt.verify").verify
        if name not in _HOMES:
            raise AttributeError(f"module 'glslopt' has no attribute {name!r}")
        globals()[name] = getattr(__import__(_HOMES[name], fromlist=[name]), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
