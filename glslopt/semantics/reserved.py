"""Names that a generated or moved symbol must not take."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins.table import is_builtin_function
from glslopt.semantics.builtins.types import builtin_type

_WORDS: Final = """
    active asm attribute break buffer case cast centroid class coherent common const continue
    default demote devicecoherent discard do else enum extern external false filter fixed flat for
    fvec2 fvec3 fvec4 goto half highp hvec2 hvec3 hvec4 if image1DArrayShadow image1DShadow
    image2DArrayShadow image2DShadow in inline inout input interface invariant layout long lowp
    mediump namespace noinline nonprivate nontemporal nonuniformEXT noperspective out output packed
    partition patch perprimitiveEXT perprimitiveNV pervertexEXT pervertexNV precise precision
    public queuefamilycoherent readonly resource restrict return row_major sample sampler3DRect
    shadercallcoherent shared short sizeof smooth static struct subgroupcoherent subroutine superp
    switch template terminateInvocation this true typedef uniform union unsigned using varying
    volatile while workgroupcoherent writeonly
"""
_KEYWORDS: Final = frozenset(_WORDS.split())
RESERVED_PREFIXES: Final = ("gl_", "GL_", "webgl_", "_webgl_")


def is_reserved(name: str) -> bool:
    """Is it a keyword, a reserved word or a built-in's name in any version of GLSL?

    >>> [is_reserved(name) for name in ("do", "half", "mix", "mat2x2", "gl_a", "a", "color")]
    [True, True, True, True, True, False, False]
    """
    if len(name) <= 2:
        return name in _KEYWORDS
    return (
        name in _KEYWORDS
        or name.startswith(RESERVED_PREFIXES)
        or is_builtin_function(name)
        or builtin_type(name) is not None
    )
