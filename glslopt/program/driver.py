"""Compiles the stages of a program together."""

from __future__ import annotations

from glslopt.compiler import compile_source
from glslopt.request import Request
from glslopt.result import LinkResult, Result


def compile_file(source: str, request: Request) -> Result:
    return compile_source(source, request)


def compile_program(inputs: list[tuple[str, Request]]) -> LinkResult:
    return LinkResult({each.stage: compile_source(source, each) for source, each in inputs}, {})
