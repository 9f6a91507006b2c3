"""Errors and warnings as data. Only the command line prints them."""

from __future__ import annotations

from typing import NamedTuple


class Diagnostic(NamedTuple):
    """One message about a place in the user's source. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    message: str
    severity: str = "error"  # or "warning"
    source_line: str = ""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class CompileError(Exception):
    """The shader is not valid GLSL, or is past one of glslopt's limits."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(str(each) for each in self.diagnostics)
