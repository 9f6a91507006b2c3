"""Finds the one `layout` that says nothing."""

from __future__ import annotations

from glslopt.tree.building import is_filled_with
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import OUTPUT, Variable


def output_with_implied_location(shader: Shader) -> Variable | None:
    """In ES 3.00, a lone fragment output with no location has location 0.

    Later versions may be meant for Vulkan, which wants it stated. Under EXT_blend_func_extended,
    as on the desktop, the host may move an output that states none.
    """
    dialect = shader.dialect
    if dialect.version != 300 or dialect.stage != "frag" or shader.is_open:
        return None
    outputs = [each for each in shader.global_variables() if each.storage == OUTPUT]
    if len(outputs) != 1 or "GL_EXT_blend_func_extended" in dialect.extensions:
        return None
    qualifiers = outputs[0].qualifiers
    if qualifiers is None or len(qualifiers.layout) != 1:
        return None
    key, value = qualifiers.layout[0]
    return outputs[0] if key == "location" and value and is_filled_with(value, 0) else None
