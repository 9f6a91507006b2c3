"""Refuses qualifiers and types that no compiler accepts in the place where they stand."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context, is_unknown, is_unsized
from glslopt.semantics.places import is_constant
from glslopt.semantics.qualifiers import Head
from glslopt.tree.symbols import INPUT, LOCAL, OUT, OUTPUT, UNIFORM, Variable
from glslopt.tree.types import ARRAY, MATRIX, OPAQUE, STRUCT, Type

_STORAGE: Final = ("const", "uniform", "in", "out", "attribute", "varying", "buffer", "shared")
_INTERPOLATION: Final = ("flat", "smooth", "noperspective")
_FOR_VARYINGS: Final = (*_INTERPOLATION, "centroid", "sample", "patch")
_FOR_GLOBALS: Final = ("uniform", "attribute", "varying", "buffer", "shared", *_FOR_VARYINGS)


def forbid_global_words(context: Context, head: Head, what: str, others: tuple[str, ...]) -> None:
    """`what` is not a global, and cannot have the `others` either."""
    for word in head.words:
        if word in _FOR_GLOBALS or word in others:
            context.error(head.position, f"{what} cannot be '{word}'")


def check_parameter(context: Context, head: Head, parameter: Variable) -> None:
    problem = ""
    if head.words:
        forbid_global_words(context, head, "a parameter", ())
    if parameter.direction & OUT and "const" in head.words:
        problem = "an output parameter cannot be 'const'"
    elif parameter.direction & OUT and _is_opaque(parameter.type):
        problem = f"an output parameter cannot be {parameter.type.describe()}"
    elif is_unsized(parameter.type):
        problem = "an array parameter needs a size"
    if problem and not context.is_open:
        context.error(parameter.position, problem)


def check_member(context: Context, head: Head, owner: Type, type: Type, position: int) -> None:
    if context.is_open:
        return
    if not owner.is_block:
        forbid_global_words(context, head, "a struct's member", ("const", "in", "out"))
    elif _is_opaque(type):
        context.error(position, f"a {type.innermost.name} cannot be in a block")


def check_variable(context: Context, head: Head, variable: Variable) -> None:
    """For a variable outside any block, once its initializer is set."""
    type, storage = variable.type, variable.storage
    if context.is_open or (storage == LOCAL and type.base):
        return
    problem = ""
    if _is_opaque(type) and storage != UNIFORM and "tileImageEXT" not in head.words:
        problem = f"a {type.innermost.name} must be a uniform or a parameter"
    elif is_unsized(type) and context.is_plain_webgl and not context.diagnostics:
        problem = f"the array '{variable.name}' needs a size"
    elif storage != LOCAL:
        problem = _why_not_these_words(context, head.words) or _why_not_initialized(
            context, variable
        )
        if not problem and storage in (INPUT, OUTPUT):
            problem = _why_not_between_stages(context, head.words, variable)
    if problem:
        context.error(variable.position, problem)


def _is_opaque(type: Type) -> bool:
    return type.innermost.kind == OPAQUE and not is_unknown(type.innermost)


def _why_not_these_words(context: Context, words: list[str]) -> str:
    stage = context.dialect.stage
    if len(words) > 1:
        for group in (_STORAGE, _INTERPOLATION):
            found = [word for word in words if word in group]
            if len(found) > 1:
                return f"a variable cannot be both '{found[0]}' and '{found[1]}'"
    if "attribute" in words and stage not in ("", "vert"):
        return "'attribute' is only for vertex shaders"
    if "shared" in words and stage not in ("", "comp"):
        return "'shared' is only for compute shaders"
    if "buffer" in words:
        return "a 'buffer' variable must be inside a block"
    if "inout" in words and not context.dialect.extensions:
        return "a global variable cannot be 'inout'"
    if context.is_plain_webgl and context.dialect.version == 100:
        for word in words:
            if word == "in" or word == "out":
                return f"a global '{word}' needs GLSL ES 3.00: use 'attribute' or 'varying'"
    return ""


def _why_not_initialized(context: Context, variable: Variable) -> str:
    value = variable.initializer
    if value is None or not context.is_plain_webgl:
        return ""
    if variable.storage == UNIFORM:
        return "a uniform cannot have an initializer in GLSL ES"
    # Browsers allow any initializer in ES 1.00, for the sake of old pages.
    if context.dialect.version == 100 or context.diagnostics or is_constant(context, value):
        return ""
    return f"the global '{variable.name}' needs a constant initializer in GLSL ES"


def _why_not_between_stages(context: Context, words: list[str], variable: Variable) -> str:
    dialect, type = context.dialect, variable.type.innermost
    is_input = variable.storage == INPUT
    if type.base == "bool":
        return f"an {'input' if is_input else 'output'} cannot be {type.name}"
    if dialect.stage == "frag" and not is_input and type.kind in (MATRIX, STRUCT):
        return f"a fragment output cannot be {type.name}"
    if dialect.stage == "vert" and is_input:
        if dialect.is_es and (type.kind == STRUCT or variable.type.kind == ARRAY):
            return f"a vertex input cannot be {variable.type.describe()} in GLSL ES"
        if "flat" in words:
            return "a vertex input cannot be 'flat'"
    if not type.is_integer:
        return ""
    if dialect.version == 100:
        return f"'{variable.name}' must be made of floats in GLSL ES 1.00"
    if dialect.stage == "frag":
        is_interpolated = is_input and dialect.at_least(130, 300) and "varying" not in words
    else:
        is_interpolated = dialect.stage == "vert" and not is_input and context.is_plain_webgl
    if is_interpolated and "flat" not in words and not dialect.extensions:
        return f"'{variable.name}' is {type.name}, so it must be 'flat'"
    return ""
