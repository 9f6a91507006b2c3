"""Works out a shader's dialect, and the rules that follow from it."""

from __future__ import annotations

from typing import Final

from glslopt.syntax.tokens import TokenStream
from glslopt.tree.dialect import Dialect
from glslopt.tree.types import HIGHP, LOWP, MEDIUMP, NO_PRECISION, UNSTATED

# Which implicit conversions a dialect has.
NO_CONVERSIONS: Final = 0
TO_FLOAT: Final = 1
ALL_CONVERSIONS: Final = 2

_CONVERTING_EXTENSIONS: Final = (
    "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5", "GL_EXT_shader_implicit_conversions",
    "GL_EXT_shader_explicit_arithmetic_types", "GL_MESA_shader_integer_functions",
)  # fmt: skip

# Words that only one stage may use. The first stage with such a word wins, so the vertex
# stage, whose outputs the three before it share, comes last.
_STAGE_WORDS: Final = (
    ("comp", "local_size_x local_size_y local_size_x_id gl_GlobalInvocationID gl_WorkGroupID "
             "gl_LocalInvocationID gl_LocalInvocationIndex gl_NumWorkGroups"),
    ("frag", "gl_FragColor gl_FragData gl_FragCoord gl_FragDepth gl_FragDepthEXT gl_FrontFacing "
             "gl_PointCoord gl_SampleID discard early_fragment_tests"),
    ("geom", "EmitVertex EmitStreamVertex EndPrimitive gl_PrimitiveIDIn"),
    ("tese", "gl_TessCoord"),
    ("tesc", "gl_out"),
    ("", "gl_in gl_InvocationID gl_TessLevelOuter gl_TessLevelInner patch"),
    ("vert", "attribute gl_VertexID gl_VertexIndex gl_InstanceID gl_InstanceIndex gl_Position"),
)  # fmt: skip


def dialect_of(stream: TokenStream, stage: str) -> Dialect:
    texts = stream.texts
    dialect = Dialect(stream.version, stream.profile, stage or _stage_of(texts), stream.extensions)
    if not dialect.is_es and (dialect.version == 0 or dialect.version >= 140):
        dialect.has_precision = (
            (dialect.version == 0 and "highp" in texts) or "mediump" in texts or "lowp" in texts
        )
    return dialect


def _stage_of(texts: list[str]) -> str:
    used = set(texts)
    stages = [
        stage
        for stage, words in _STAGE_WORDS
        if any(word in used and _is_builtin_use(word, texts) for word in words.split())
    ]
    # A library may hold functions for both.
    return "" if not stages or ("frag" in stages and "vert" in stages) else stages[0]


def _is_builtin_use(word: str, texts: list[str]) -> bool:
    """A layout's word or a function's name that first appears after a type is the shader's own."""
    before = texts[texts.index(word) - 1]
    is_keyword = word.startswith("gl_") or word == "attribute" or word == "discard"
    return is_keyword or not before.isidentifier()


def conversions_of(dialect: Dialect) -> int:
    if dialect.version == 0 or dialect.at_least(400, 0):
        return ALL_CONVERSIONS
    for extension in dialect.extensions:
        if extension.startswith(_CONVERTING_EXTENSIONS):
            return ALL_CONVERSIONS
    return TO_FLOAT if dialect.has_implicit_conversions else NO_CONVERSIONS


def is_plain_webgl(stream: TokenStream) -> bool:
    """Is it ES 1.00 or 3.00 with no `#extension`, not even one that a conditional skips?

    Only then is it certain that every driver refuses what the version lacks.
    """
    if stream.version != 100 and stream.version != 300:
        return False
    return not stream.extensions and "extension" not in stream.source.parts[1::3]


def is_desktop(dialect: Dialect) -> bool:
    """Is it known not to be ES?"""
    return dialect.version != 0 and not dialect.is_es


def stated_precision(precision: int, dialect: Dialect) -> int:
    """What a precision qualifier means. On the desktop, `highp` is the same as none."""
    if not dialect.has_precision:
        return NO_PRECISION
    return UNSTATED if precision == HIGHP and is_desktop(dialect) else precision


def builtin_precision(precision: int, dialect: Dialect) -> int:
    """The precision of a built-in for which the ES specification gives this one."""
    return stated_precision(HIGHP if is_desktop(dialect) else precision, dialect)


def initial_precisions(dialect: Dialect) -> dict[str, int]:
    """The default precisions before any `precision` statement."""
    if not dialect.is_es:
        return {}
    found = {"sampler2D": LOWP, "samplerCube": LOWP, "samplerExternalOES": LOWP}
    found["atomic_uint"] = HIGHP
    if dialect.stage == "frag":
        found["int"] = MEDIUMP
    elif dialect.stage:
        found["int"] = found["float"] = HIGHP
    return found
