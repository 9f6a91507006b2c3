"""Which primitives the geometry and tessellation stages take and make, as OpenGL numbers them."""

from __future__ import annotations

from typing import Final

from glslopt.program.specialization import layout_setting
from glslopt.tree.shader import QualifierDeclaration, Shader
from glslopt.verify.job import Interface
from glslopt.verify.verdict import CannotRun

POINTS: Final = 0
LINES: Final = 1
TRIANGLES: Final = 4
PATCHES: Final = 14
_TAKEN: Final = {
    "points": POINTS, "lines": LINES, "triangles": TRIANGLES,
    "lines_adjacency": 10, "triangles_adjacency": 12,
}  # fmt: skip
_EMITTED: Final = {"points": POINTS, "line_strip": LINES, "triangle_strip": TRIANGLES}
_TESSELLATED: Final = {
    "point_mode": POINTS, "isolines": LINES, "triangles": TRIANGLES, "quads": TRIANGLES,
}  # fmt: skip
_CORNERS_OF_QUAD: Final = 4


def add_primitives(interface: Interface, shader: Shader) -> None:
    """Call it for each of those stages, in the order that they run."""
    stage = shader.dialect.stage
    if stage == "geom":
        if interface.taken is None:
            interface.taken = _stated(shader, "in", _TAKEN)
        interface.emitted = _stated(shader, "out", _EMITTED)
        return
    if interface.taken is None:
        # Nothing states how many vertices a patch comes with. Most have as many as go on.
        interface.taken = PATCHES
        interface.patch_size = max(layout_setting(shader, "vertices") or 0, _CORNERS_OF_QUAD)
    if stage == "tese":
        interface.emitted = _stated(shader, "in", _TESSELLATED)


def _stated(shader: Shader, storage: str, primitives: dict[str, int]) -> int:
    layouts = [
        each.qualifiers
        for each in shader.declarations
        if isinstance(each, QualifierDeclaration) and storage in each.qualifiers.words
    ]
    for name, primitive in primitives.items():
        if any(each.has_layout(name) for each in layouts):
            return primitive
    raise CannotRun(f"its {shader.dialect.stage} stage has no `layout(PRIMITIVE) {storage};`")
