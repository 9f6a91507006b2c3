"""The built-in types, variables and functions."""

from __future__ import annotations

from glslopt.semantics.builtins.table import overloads_for
from glslopt.tree.symbols import Builtin
from glslopt.tree.types import Type


def find_builtin(name: str, argument_types: list[Type]) -> Builtin | None:
    """The overload that takes exactly these types, in whichever version has it.

    >>> from glslopt.tree.types import FLOAT, INT
    >>> find_builtin("max", [FLOAT, FLOAT]).return_type, find_builtin("max", [FLOAT, INT])
    (float, None)
    """
    for overload in overloads_for(name, argument_types):
        if overload.parameters == argument_types:
            return overload.builtin
    return None
