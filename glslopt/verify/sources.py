"""The text that goes to the driver: a version, the caller's macros, and a stage to draw with."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from typing import Final

from glslopt.program.layout import layout_number
from glslopt.program.ports import port_like
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.shader import BlockDeclaration, Shader
from glslopt.tree.symbols import INPUT, Qualifiers, Variable
from glslopt.tree.types import ARRAY, STRUCT, Member, Type, numeric_type
from glslopt.verify.job import Slot
from glslopt.verify.reflection import slots, stage_variables
from glslopt.verify.verdict import CannotRun

CORNER: Final = "glslopt_corner"  # an attribute: the corners of triangles that tile the screen
NOISE: Final = "glslopt_noise"  # an attribute from which the varyings are made
RANGE: Final = "glslopt_range"  # a uniform: their least value, and their span
# For a file with none, in the order tried: WebGL 1, old desktop GLSL, then what engines supply.
GUESSED_VERSIONS: Final = ("100", "120", "300 es", "150", "330 core", "310 es", "450 core")

_GAP: Final = r"(?:\s|//[^\n]*\n|/\*(?s:.*?)\*/)*+"
_VERSION: Final = re.compile(rf"\ufeff?{_GAP}#[ \t]*version[ \t]+(\d+(?:[ \t]+[a-z]+)?)[^\n]*\n?")
_SHARED_WORDS: Final = ("invariant", "flat", "smooth", "noperspective", "centroid", "sample")
# Each primitive gets one of 4 x 4 cells. The arithmetic is exact, however a driver folds it.
_IN_CELL_OF_PATCH: Final = (
    "vec4((vec2(gl_PrimitiveID % 4, gl_PrimitiveID / 4 % 4) + gl_TessCoord.xy) * 0.5 - 1.0, 0, 1)"
)
_EMIT_IN_CELL: Final = """
int glslopt_emitted = 0;
void glslopt_emit() {
    int n = glslopt_emitted++, cell = gl_PrimitiveIDIn;
    ivec2 at = ivec2(cell % 4, cell / 4 % 4) * 16 + ivec2(n % 2, n / 2 % 2) * 10 + n / 4 % 3 * 2;
    gl_Position = vec4((vec2(at) + 0.75) / 32.0 - 1.0, 0, 1);
    EmitVertex();
}"""


def stated_version(source: str) -> str | None:
    match = _VERSION.match(source)
    return None if match is None else match[1]


def with_preamble(source: str, version: str, defines: Mapping[str, str]) -> str:
    """The source with the macros defined, and with this version unless it has its own."""
    match = _VERSION.match(source)
    body = source[match.end() :] if match else source.removeprefix("\ufeff")
    macros = "".join(f"#define {name} {value}\n" for name, value in defines.items())
    first_line = match[0].count("\n") + 1 if match else 1
    version = match[1] if match else version
    # Blank lines keep the driver's messages on the author's lines; `#line` differs by version.
    padding = "\n" * (first_line - 2 - len(defines))
    return f"#version {version}\n{macros}{padding}{body}\n"


def at_full_precision(source: str) -> str:
    version = stated_version(source) or ""
    if version != "100" and not version.endswith("es"):
        return source
    source = re.sub(r"\b(?:lowp|mediump)\b", "highp", source)
    # These two are lowp unless the author says otherwise.
    return re.sub(r"\b(?:highp\s+)?(sampler2D|samplerCube)\b", r"highp \1", source)


def _storage_words(version: str) -> tuple[str, str]:
    return ("in", "out") if int(version.split()[0]) >= 130 else ("attribute", "varying")


def with_directives(stream: TokenStream, code: str) -> str:
    lines = [line for _, line in stream.directives if "_include" not in line]
    return "\n".join([*lines, code, ""])


def covering_screen(source: str, stage: str) -> str:
    """A vertex or evaluation shader with its position replaced, so that its varyings are seen."""
    declaration = f"{_storage_words(stated_version(source) or '110')[0]} vec4 {CORNER};"
    declaration, position = (declaration, CORNER) if stage == "vert" else ("", _IN_CELL_OF_PATCH)
    renamed = re.sub(r"\bmain\b", "glslopt_main", source)
    return (
        f"{renamed}\n{declaration}\nvoid main() {{ glslopt_main(); gl_Position = {position}; }}\n"
    )


def emitting_over_screen(geometry: TokenStream) -> str:
    """The same for a geometry shader."""
    code = " ".join(["glslopt_emit" if x == "EmitVertex" else x for x in geometry.texts])
    return with_directives(geometry, f"void glslopt_emit(); {code} {_EMIT_IN_CELL}")


def feeder(consumer: Shader, version: str, used: set[str]) -> str:
    """A vertex shader that gives each input of the next stage values of its own."""
    attribute, varying = _storage_words(version)
    lines = [f"#version {version}"]
    lines += [f"#extension {name} : enable" for name in sorted(consumer.dialect.extensions)]
    lines += [f"{attribute} vec4 {CORNER}, {NOISE};", f"uniform vec2 {RANGE};"]
    structs: dict[str, str] = {}
    declarations: list[str] = []
    fed: list[Slot] = []
    is_arrayed = consumer.dialect.stage != "frag"
    for each in stage_variables(consumer, INPUT):
        each = _for_one_vertex(each) if is_arrayed else each
        declarations.append(_declaration(each, varying, structs))
        for variable in [each] if isinstance(each, Variable) else each.variables:
            fed += slots(variable.name, variable.type)
    if "gl_TexCoord" in used:
        fed.append(Slot("gl_TexCoord", "float", 4, count=4, is_array=True))
    if "gl_Color" in used:
        fed.append(Slot("gl_FrontColor", "float", 4))
    if is_arrayed:
        fed.append(Slot("gl_PointSize", "float"))
    stores = [f"{name} = {_value(name, slot)};" for slot in fed for name in slot.element_names]
    main = ["void main() {", *stores, f"gl_Position = {CORNER};", "}", ""]
    return "\n".join([*lines, *structs.values(), *declarations, *main])


def _for_one_vertex(each: Variable | BlockDeclaration) -> Variable | BlockDeclaration:
    array = each if isinstance(each, Variable) else each.variables[0]
    if array.type.kind != ARRAY or (each.qualifiers and "patch" in each.qualifiers.words):
        raise CannotRun(f"only a control shader could supply '{array.name}'")
    element = port_like(array, array.name, array.type.element)
    if isinstance(each, Variable):
        return element
    return BlockDeclaration(each.qualifiers, each.type, [element], True, each.position)


def _declaration(each: Variable | BlockDeclaration, varying: str, structs: dict[str, str]) -> str:
    start = f"{_qualifiers(each.qualifiers)}{varying} "
    if isinstance(each, Variable):
        return f"{start}{_typed(each.type, each.name, structs)};"
    instance = each.variables[0]
    name = instance.name + _dimensions(instance.type) if each.has_instance else ""
    return f"{start}{each.type.name} {_members(each.type.members, structs)} {name};"


def _qualifiers(qualifiers: Qualifiers | None) -> str:
    numbers = {key: layout_number(qualifiers, key) for key in ("location", "component")}
    layout = ", ".join(f"{key} = {value}" for key, value in numbers.items() if value is not None)
    words = [word for word in _SHARED_WORDS if qualifiers and word in qualifiers.words]
    return (f"layout({layout}) " if layout else "") + "".join(f"{word} " for word in words)


def _dimensions(type: Type) -> str:
    return "".join(type.describe().partition("[")[1:])


def _typed(type: Type, name: str, structs: dict[str, str]) -> str:
    inner = type.innermost
    if inner.kind == STRUCT:
        structs[inner.name] = f"struct {inner.name} {_members(inner.members, structs)};"
    return f"{inner.name} {name}{_dimensions(type)}"


def _members(members: list[Member], structs: dict[str, str]) -> str:
    fields = [
        f"{_qualifiers(each.qualifiers)}{_typed(each.type, each.name, structs)};"
        for each in members
    ]
    return f"{{ {' '.join(fields)} }}"


def _value(name: str, slot: Slot) -> str:
    lanes = []
    for lane in range(slot.rows * slot.columns):
        weights = zlib.crc32(f"{lane} {name}".encode()).to_bytes(4, "little")
        listed = ", ".join(f"{1 + weight / 32}" for weight in weights)
        # Short of the range's ends, where values would crowd, and where shaders have poles.
        unit = f"(0.5 + 0.48 * sin(dot({NOISE}, vec4({listed}))))"
        lanes.append(f"{RANGE}.x + {RANGE}.y * {unit}" if slot.is_float else f"3.9 * {unit}")
    return f"{numeric_type(slot.base, slot.rows, slot.columns).name}({', '.join(lanes)})"
