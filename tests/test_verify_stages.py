"""Geometry and tessellation stages run too: a fault planted in any stage must show."""

import re

import pytest

import glslopt

STAGES = {
    "vert": """in vec4 p; out vec4 a;
        void main() { gl_Position = p; a = p * 1.5; }""",
    "tesc": """layout(vertices = 3) out; in vec4 a[]; out vec4 b[]; patch out float bias;
        void main() {
            b[gl_InvocationID] = a[gl_InvocationID] + 0.125;
            bias = 0.375;
            gl_TessLevelInner[0] = 3.0;
            gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 2.0;
        }""",
    "tese": """layout(triangles) in; in vec4 b[]; patch in float bias; out vec4 c;
        void main() {
            c = mat3x4(b[0], b[1], b[2]) * gl_TessCoord + bias * 0.75;
            gl_Position = b[1] * gl_TessCoord.x;
        }""",
    "geom": """layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in vec4 c[]; out vec4 d;
        void main() {
            for (int i = 0; i < 3; i++) {
                d = c[i] * 0.625;
                gl_Position = gl_in[i].gl_Position * 1.25;
                EmitVertex();
            }
        }""",
    "frag": "in vec4 d; out vec4 o; void main() { o = d * 0.875; }",
}


def program(*names):
    """These stages, with each one's input named after the output before it."""
    sources, outputs = {}, dict(zip(STAGES, "abcdo", strict=True))
    for before, name in zip([None, *names], names, strict=False):
        text = STAGES[name]
        if before:
            usual = outputs[list(STAGES)[list(STAGES).index(name) - 1]]
            text = re.sub(rf"\b{usual}\b", outputs[before], text)
        sources[name] = f"#version 450\n{text}\n"
    return sources


def with_fault(sources, stage, old, new):
    assert sources[stage].count(old) == 1
    return {**sources, stage: sources[stage].replace(old, new)}


PROGRAMS = [
    ("vert", "tesc", "tese", "geom", "frag"),
    ("vert", "tesc", "tese", "frag"),
    ("vert", "tesc", "tese"),
    ("vert", "geom", "frag"),
    ("vert", "geom"),
    ("tesc", "tese"),
    ("geom", "frag"),
    ("geom",),
]
FAULTS = [
    ("vert", "1.5", "1.6"),
    ("tesc", "0.125", "0.25"),
    ("tesc", "0.375", "0.5"),
    ("tesc", "= 3.0", "= 4.0"),
    ("tese", "0.75", "0.5"),
    ("tese", "b[1] * gl_TessCoord.x", "b[1] * gl_TessCoord.y"),
    ("geom", "0.625", "0.5"),
    ("geom", "1.25", "1.5"),
    ("geom", "i < 3", "i < 2"),
    ("frag", "0.875", "0.75"),
]


@pytest.mark.parametrize("names", PROGRAMS, ids="+".join)
def test_a_program_equals_its_linked_form_and_differs_with_any_fault(names):
    sources = program(*names)
    verdict = glslopt.verify(sources, glslopt.link(sources, minify=True).code, rounds=2)
    assert verdict, verdict
    for fault in [each for each in FAULTS if each[0] in names]:
        verdict = glslopt.verify(sources, with_fault(sources, *fault), rounds=2, blame=False)
        assert verdict.outcome == "different" and verdict.difference, fault


@pytest.mark.parametrize(
    ("taken", "emitted"),
    [
        ("points", "points"),
        ("lines", "line_strip"),
        ("lines_adjacency", "triangle_strip"),
        ("triangles_adjacency", "points"),
    ],
)
def test_every_kind_of_primitive_reaches_the_fragment_stage(taken, emitted):
    sources = program("vert", "geom", "frag")
    text = sources["geom"].replace("(triangles)", f"({taken})").replace("[i]", "[0]")
    sources["geom"] = text.replace("triangle_strip", emitted)
    assert glslopt.verify(sources, sources, rounds=2)
    faulty = with_fault(sources, "frag", "0.875", "0.75")
    assert glslopt.verify(sources, faulty, rounds=2, blame=False).difference.output == "o"


@pytest.mark.parametrize("domain", ["quads", "isolines", "triangles, point_mode"])
def test_every_domain_is_tessellated(domain):
    sources = program("vert", "tesc", "tese", "frag")
    sources["tese"] = sources["tese"].replace("(triangles)", f"({domain})")
    levels = "gl_TessLevelInner[1] = gl_TessLevelOuter[3] = 2.0; bias ="
    sources["tesc"] = sources["tesc"].replace("bias =", levels)
    assert glslopt.verify(sources, sources, rounds=2)
    faulty = with_fault(sources, "tese", "0.75", "0.5")
    assert glslopt.verify(sources, faulty, rounds=2, blame=False).difference.output == "o"


@pytest.mark.parametrize(
    ("stage", "reason"), [("tesc", "no driver runs tesc as a program"), ("tese", "'bias'")]
)
def test_half_of_the_tessellator_is_inconclusive(stage, reason):
    verdict = glslopt.verify(program(stage), program(stage))
    assert verdict.outcome == "inconclusive" and reason in verdict.message
