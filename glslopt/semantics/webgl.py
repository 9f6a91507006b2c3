"""Refuses, in ES 1.00 and 3.00, the operators and words that a later version added."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context

_ADDED_IN_ES_300: Final = frozenset((
    "%", "%=", "&", "&=", "|", "|=", "^", "^=", "~", "<<", "<<=", ">>", ">>=", "switch", "layout",
    "flat", "smooth", "centroid", "uint", "uvec2", "uvec3", "uvec4", "mat2x2", "mat2x3", "mat2x4",
    "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4", "sampler2DArray", "isampler2D",
    "usampler2D", "gl_FragDepth", "gl_VertexID", "gl_InstanceID",
))  # fmt: skip
_NEVER_IN_WEBGL: Final = frozenset((
    "double", "dvec2", "dvec3", "dvec4", "sampler1D", "sampler2DRect", "noperspective",
    "gl_PrimitiveID", "gl_Vertex", "gl_Normal", "gl_Color", "gl_FrontColor", "gl_TexCoord",
    "gl_MultiTexCoord0", "gl_MultiTexCoord1", "gl_ModelViewMatrix", "gl_ProjectionMatrix",
    "gl_ModelViewProjectionMatrix", "gl_NormalMatrix", "gl_TextureMatrix", "gl_LightSource",
    "gl_FrontMaterial", "gl_Fog",
))  # fmt: skip


def check_words(context: Context) -> None:
    """Run this last, when it is known which of the words the shader declares as names."""
    missing = _NEVER_IN_WEBGL
    if context.dialect.version == 100:
        missing = missing | _ADDED_IN_ES_300
    used = missing.intersection(context.texts) - context.keywords_as_names
    for position in sorted([context.texts.index(word) for word in used]):
        context.not_in_version(position, f"'{context.texts[position]}'")
