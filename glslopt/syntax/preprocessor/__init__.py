"""The GLSL preprocessor."""

from __future__ import annotations

from glslopt.syntax.preprocessor.assumptions import Assumptions
from glslopt.syntax.preprocessor.expanding import ExpandingReader
from glslopt.syntax.preprocessor.unit import Environment, Unit
from glslopt.syntax.tokens import TokenStream


def preprocess(
    source: str, filename: str = "<source>", environment: Environment | None = None
) -> TokenStream:
    """The tokens of a shader's first configuration, in which every open test is false.

    >>> preprocess("#define TWICE(x) x + x\\nTWICE(1.0e-3)").texts
    ['1.0e-3', '+', '1.0e-3']
    """
    unit = Unit(source, filename, environment or Environment())
    return ExpandingReader(unit, Assumptions([])).run()
