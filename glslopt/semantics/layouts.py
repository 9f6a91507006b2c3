"""Catches slips in layout qualifiers. Whether one suits its declaration is left to the driver."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.context import Context, suggestion
from glslopt.tree.expressions import Constant, Expr

_WITH_VALUE: Final = (
    "location", "binding", "set", "offset", "index", "component", "align", "constant_id",
    "input_attachment_index", "local_size_x", "local_size_y", "local_size_z", "local_size_x_id",
    "local_size_y_id", "local_size_z_id", "max_vertices", "vertices", "invocations", "stream",
    "xfb_buffer", "xfb_offset", "xfb_stride",
)  # fmt: skip
_WITHOUT_VALUE: Final = (
    "std140", "std430", "shared", "packed", "row_major", "column_major", "push_constant", "points",
    "lines", "lines_adjacency", "triangles", "triangles_adjacency", "line_strip", "triangle_strip",
    "quads", "isolines", "equal_spacing", "fractional_even_spacing", "fractional_odd_spacing", "cw",
    "ccw", "point_mode", "early_fragment_tests", "origin_upper_left", "pixel_center_integer",
    "depth_any", "depth_greater", "depth_less", "depth_unchanged",
)  # fmt: skip


def check_layout_id(context: Context, position: int, value: Expr | None) -> None:
    written = context.texts[position]
    name = written.lower()  # the desktop ignores case
    if name in _WITH_VALUE:
        if value is None:
            context.error(position, f"'{written}' needs a value, as in '{written} = 1'")
        elif isinstance(value, Constant) and value.value[0] < 0 and not context.is_open:
            context.error(value.position, f"'{written}' cannot be negative")
    elif name not in _WITHOUT_VALUE and not context.dialect.extensions and not _is_format(name):
        notes = suggestion(name, [*_WITH_VALUE, *_WITHOUT_VALUE])
        if notes:
            context.error(position, f"there is no layout qualifier '{written}'", notes)


def _is_format(name: str) -> bool:
    return name.lstrip("rgba")[:1].isdigit()
