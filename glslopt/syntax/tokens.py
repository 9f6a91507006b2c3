"""The preprocessor's output: the tokens of one configuration of a shader."""

from __future__ import annotations

from glslopt.diagnostics import Diagnostic


class TokenStream:
    """A position is an index into `texts`."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.version = 0
        self.profile = ""  # "es", "core", "compatibility" or empty
        self.assumes_es = False  # no `#version`, and this configuration defines GL_ES
        self.extensions: set[str] = set()  # those that some `#extension` does not disable
        # `#version`, `#extension` and `#pragma` lines, each with the position that follows it.
        self.directives: list[tuple[int, str]] = []
        self.licences: list[str] = []
        self.open_macros: set[str] = set()  # left in `texts` for the driver to expand

    def diagnostic(
        self, position: int, message: str, severity: str = "error", notes: tuple[str, ...] = ()
    ) -> Diagnostic:
        raise NotImplementedError
