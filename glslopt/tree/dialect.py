"""Which GLSL a shader is written in, and so what the output may use."""

from __future__ import annotations

from typing import Final

STAGES: Final = ("vert", "tesc", "tese", "geom", "frag", "comp")


class Dialect:
    """With no `#version`, `version` is 0 and the output must suit every version the input did."""

    __slots__ = ("extensions", "has_precision", "is_es", "profile", "stage", "version")

    def __init__(self, version: int, profile: str, stage: str, extensions: set[str]) -> None:
        self.version = version
        self.profile = profile
        self.is_es = profile == "es" or version == 100
        self.stage = stage  # empty when neither the caller nor the source tells
        self.extensions = extensions
        # False where qualifiers cannot matter; then everything has NO_PRECISION.
        self.has_precision = self.is_es

    def at_least(self, desktop: int, es: int) -> bool:
        """Is the version known to be this or later? Zero means never."""
        needed = es if self.is_es else desktop
        return 0 < needed <= self.version

    @property
    def has_strict_loops(self) -> bool:
        """Must loops and indices keep the forms of ES 1.00, appendix A?"""
        return self.version == 0 or self.version == 100

    @property
    def has_array_values(self) -> bool:
        """Can arrays be constructed and assigned?"""
        return self.at_least(120, 300)

    @property
    def has_implicit_conversions(self) -> bool:
        return self.at_least(120, 0)
