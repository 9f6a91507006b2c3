"""Runs two shaders on a real driver and compares what they compute.

This package takes the name `glslopt.verify`, so it is itself callable: `glslopt.verify(a, b)`
and `from glslopt.verify import verify` reach the same function, in any order of imports.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any

from glslopt.verify.verdict import Difference, Verdict

if TYPE_CHECKING:
    from glslopt.verify.api import verify

__all__ = ["Difference", "Verdict", "verify"]


class _CallablePackage(ModuleType):
    @property
    def verify(self) -> Callable[..., Verdict]:
        # Imported late, so that the worker process starts without the optimizer.
        from glslopt.verify.api import verify

        return verify

    def __call__(self, *arguments: Any, **options: Any) -> Verdict:
        return self.verify(*arguments, **options)


sys.modules[__name__].__class__ = _CallablePackage
