"""The words that a shader cannot declare as names, by version."""

from __future__ import annotations

from typing import Final

from glslopt.tree.dialect import Dialect

# The types whose names are keywords in every version.
BASIC_TYPES: Final = frozenset((
    "void", "float", "int", "bool", "vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4", "bvec2",
    "bvec3", "bvec4", "mat2", "mat3", "mat4", "sampler2D", "samplerCube",
))  # fmt: skip

# The first desktop and ES versions in which every compiler refuses each word. Zero is never.
_RESERVED_FROM: Final = (
    (110, 100, """asm cast class double enum extern external fixed goto half inline input interface
        long namespace noinline output public short sizeof static template this typedef union
        unsigned using dvec2 dvec3 dvec4"""),
    (130, 100, "lowp mediump highp precision flat"),
    (130, 300, """active common filter partition smooth noperspective centroid uint uvec2 uvec3
        uvec4 sampler2DArray isampler2D usampler2D"""),
    (120, 300, "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4"),
    (140, 300, "layout"),
    (400, 300, "sample patch subroutine"),
    (430, 310, "buffer shared"),
)  # fmt: skip
_VERSIONS: Final = {
    word: (desktop, es) for desktop, es, words in _RESERVED_FROM for word in words.split()
}
KEYWORDS: Final = BASIC_TYPES.union(_VERSIONS)


def why_not_a_name(keyword: str, dialect: Dialect) -> str:
    """An error message, or an empty string if this version leaves the word free."""
    if keyword in BASIC_TYPES:
        return f"'{keyword}' is a type, and cannot be used as a name"
    desktop, es = _VERSIONS[keyword]
    if dialect.at_least(desktop, es):
        return f"'{keyword}' is a reserved word, and cannot be used as a name"
    return ""
