"""Multi-stage files. Each tests/glsl/stages/NAME.glsl gives NAME.expected.glsl."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from linked_programs import assert_glslang_links

import glslopt

FOLDER = Path(__file__).with_name("glsl") / "stages"
CASES = sorted(path for path in FOLDER.glob("*.glsl") if "." not in path.stem)
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)


def stages_of(source, std="450", **options):
    result = glslopt.optimize(source, std=std, check_invariants=True, **options)
    code = {stage: each.code for stage, each in result.stages.items()}
    assert_glslang_links({stage: text for stage, text in code.items() if stage != "comp"})
    return code


def section(name, text):
    return f"#pragma MSP stage({name})\n{text}\n"


VERTEX = section("vertex", "in vec4 p, tint; void main() { gl_Position = p; passthrough; }")
FRAGMENT = section("fragment", "out vec4 o; void main() { o = tint; }")


@each_case
def test_golden_output(case):
    source = case.read_text()
    code = glslopt.optimize(source).code
    assert code == case.with_suffix(".expected.glsl").read_text()
    for kind, text in re.findall(r"// (expect|forbid): (.*)", source):
        assert (text in code) == (kind == "expect")
    assert glslopt.optimize(code).code == code


@each_case
@pytest.mark.parametrize("std", ["330", "300es"])
def test_golden_cases_compile_and_draw_the_same(case, std):
    source = case.read_text()
    assert glslopt.verify(source, stages_of(source, std, minify=True), std=std, rounds=2)


def test_a_forward_carries_the_value():
    written = {
        "vert": "#version 330\nin vec4 p, tint; out vec4 t;"
        "void main() { gl_Position = p; t = tint; }",
        "frag": "#version 330\nin vec4 t; out vec4 o; void main() { o = t; }",
    }
    assert glslopt.verify(written, stages_of(VERTEX + FRAGMENT, "330"), rounds=2)


def test_a_local_does_not_hide_what_is_forwarded():
    vertex = VERTEX.replace("passthrough;", "vec4 tint = p; passthrough;")
    assert "tint_vert = tint;" in stages_of(vertex + FRAGMENT)["vert"]


@pytest.mark.parametrize("declaration", ["in vec4 tint;", "layout(location = 5) in vec4 tint;"])
def test_a_forwarded_input_may_be_declared(declaration):
    code = stages_of(VERTEX + FRAGMENT.replace("out vec4", declaration + " out vec4"))
    assert "\nlayout(location = 0) in vec4 tint_vert;" in code["frag"]


def test_forwards_take_free_locations_so_that_vulkan_accepts_them():
    vertex = """layout(location = 0) in vec4 p; layout(location = 1) in mat2 turn;
        layout(location = 3) in vec4 tint;
        layout(location = 1) out vec2 own[2];
        layout(location = 3) out Extra { layout(location = 4) vec4 a; vec4 b; };
        void main() { gl_Position = a = b = p; own[0] = own[1] = p.xy; passthrough; }"""
    fragment = """layout(location = 0) out vec4 o;
        void main() { o = tint * a * b + vec4(turn * own[0], own[1]); }"""
    code = stages_of(section("vertex", vertex) + section("fragment", fragment))
    assert_glslang_links(code, "-V")
    assert "layout(location = 0) out vec4 tint_vert;" in code["vert"]
    assert "layout(location = 6) in mat2 turn_vert;" in code["frag"]


@pytest.mark.parametrize(("std", "outputs"), [("330", ""), ("450", "out float other;")])
def test_forwards_have_no_location_where_other_outputs_have_none(std, outputs):
    code = stages_of(VERTEX.replace("void main", outputs + "void main") + FRAGMENT, std)
    assert "location" not in code["vert"] + code["frag"]


def test_forwards_cross_every_stage():
    control = "layout(vertices = 3) out; void main() { passthrough; gl_TessLevelInner[0] = 1.0; }"
    geometry = """layout(triangles) in; layout(points, max_vertices = 3) out;
        void main() { for (int i = 0; i < 3; i++) { passthrough[i]; EmitVertex(); } }"""
    code = stages_of(
        VERTEX.replace("in vec4", "in int kind; in vec4")
        + section("tess_control", control)
        + section("tess_eval", "layout(triangles) in; void main() { passthrough[1]; }")
        + section("geometry", geometry)
        + FRAGMENT.replace("tint", "tint * float(kind)")
    )
    assert "tint_tesc[gl_InvocationID] = tint_vert[gl_InvocationID];" in code["tesc"]
    assert "tint_tese = tint_tesc[1];" in code["tese"] and "gl_in[" in code["geom"]
    assert "flat in int kind_geom;" in code["frag"]


def test_outputs_of_every_kind_need_no_declaration():
    vertex = """in vec4 p; layout(location = 9) flat out ivec2 cell; out S both[2];
        out Extra { vec4 e; } extra; out Bare { float bare; };
        void main() { cell = ivec2(p); both[0].s = p.x; both[1].s = p.y;
            extra.e = p; bare = p.w; }"""
    fragment = "out vec4 o; void main() { o = extra.e * both[cell.x].s + bare; }"
    code = stages_of(
        "struct S { float s; };\n" + section("vertex", vertex) + section("fragment", fragment)
    )
    assert "layout(location = 9) flat in int cell;" in code["frag"]


def test_a_stage_s_own_global_hides_the_output_before_it():
    fragment = section("fragment", "out vec4 tint; void main() { tint = vec4(1); }")
    assert "tint_vert" not in stages_of(VERTEX + fragment)["vert"]


def test_old_versions_forward_through_varyings():
    source = VERTEX.replace("in vec4", "attribute vec4")
    source += section("fragment", "void main() { gl_FragColor = tint; }")
    assert "varying vec4 tint_vert;" in stages_of(source, "100")["frag"]


def test_macros_stay_in_their_sections_and_comments_start_none():
    source = (
        "/*\n#pragma MSP stage(geometry)\n*/\n#define SHARED 2.0\n"
        + section("compute", "layout(local_size_x = 1) in; void main() {}")
        + FRAGMENT.replace("out", "#define K 1.0\nout").replace("tint", "tint * (K + SHARED)")
        + VERTEX.replace("(vertex)", " ( vertex ) /* two\nlines */\n#define K 5.0")
    )
    code = stages_of(source)
    assert list(code) == ["vert", "frag", "comp"] and "3.0" in code["frag"]


def test_a_stated_stage_picks_its_section():
    assert (
        glslopt.optimize(VERTEX + FRAGMENT, stage="frag", std=450).code
        == stages_of(VERTEX + FRAGMENT)["frag"]
    )


def test_pieces_keep_their_source_lines():
    pieces = glslopt.optimize(VERTEX + FRAGMENT).pieces
    assert [each.locate()[1] for each in pieces if "o = " in each.text] == [4]


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (VERTEX + section("pixel", ""), 3, "expected a stage"),
        (VERTEX + "#if 1\n" + FRAGMENT + "#endif", 4, "inside a conditional"),
        (VERTEX + FRAGMENT.replace("tint", "tnt"), 4, "tnt"),
        (
            VERTEX + FRAGMENT.replace("out", "in vec3 tint; out").replace("= tint", "= tint.xyzz"),
            4,
            "vec3",
        ),
        (VERTEX.replace("passthrough", "passthrough[0]"), 2, "write 'passthrough;'"),
        (
            VERTEX + section("geometry", "void main() {\npassthrough; }"),
            5,
            r"passthrough\[vertex\]",
        ),
    ],
)
def test_errors_have_their_lines(source, line, message):
    with pytest.raises(glslopt.CompileError, match=message) as caught:
        glslopt.optimize(source)
    assert caught.value.diagnostics[0].line == line


def test_a_stage_cannot_start_in_an_include():
    with pytest.raises(glslopt.CompileError, match="in the main file"):
        glslopt.optimize('#include "a"', include=lambda *_: section("vertex", "void main() {}"))


def test_std_is_only_for_a_source_with_no_version():
    body = "#if __VERSION__ == 300\nvoid main() { gl_Position = vec4(__LINE__); }\n#endif\n"
    code = glslopt.optimize(body, std="300es", minify=True).code
    assert code == "#version 300 es\nvoid main(){gl_Position=vec4(2);}"
    assert glslopt.optimize("#version 120\n" + body, std="300es").code.strip() == "#version 120"
    assert glslopt.optimize("void main(){}", std=330, minify=True).code.startswith("#version 330")


def test_the_command_prints_sections_or_writes_files(command, write, files_in):
    write("sky.glsl", VERTEX + FRAGMENT)
    shown = command("sky.glsl", "--std", "330", "--verify")
    assert shown.status == 0 and shown.out.count("#pragma MSP stage(") == 2
    assert command("sky.glsl", "--std", "330", "-o", "out").status == 0
    assert files_in("out") == ["sky.frag", "sky.vert"]
    assert Path("out/sky.frag").read_text().startswith("#version 330\n")


@pytest.mark.parametrize("extra", [[], ["--reflect", "sky.json"]])
def test_each_stage_is_embedded_by_itself(command, write, extra):
    write("sky.glsl", VERTEX + FRAGMENT)
    shown = json.loads(command("sky.glsl", "--std", "330", "--format", "json", *extra).out)
    expected = stages_of(VERTEX + FRAGMENT, "330")
    assert shown == {"sky.vert": expected["vert"], "sky.frag": expected["frag"]}


def test_sections_from_standard_input_can_be_written(write, process, files_in):
    subprocess.run([*process, "-", "-o", "out"], input=VERTEX + FRAGMENT, text=True, check=True)
    assert files_in("out") == ["shader.frag", "shader.vert"]


@pytest.mark.parametrize("between", [False, True])
def test_a_forward_is_interpolated_as_its_input_says(between):
    geometry = """layout(points) in; layout(points, max_vertices = 1) out;
        void main() { passthrough[0]; EmitVertex(); }"""
    source = VERTEX + section("geometry", geometry) * between
    code = stages_of(source + FRAGMENT.replace("out vec4", "flat in vec4 tint; out vec4"), "330")
    assert "flat out vec4 tint_" in code["geom" if between else "vert"]


def test_a_shared_int_has_one_precision_under_std():
    source = "uniform int mode;\n" + VERTEX.replace("= p", "= p * float(mode)")
    source += FRAGMENT.replace("= tint", "= tint * float(mode)")
    assert "precision highp int;" in stages_of(source, "300es")["frag"]


def test_each_section_finds_the_include_that_its_own_macro_names(command, write):
    write("v.inc", "void main() { gl_Position = vec4(1.0); }")
    write("f.inc", "void main() { gl_FragColor = vec4(0.5); }")
    named = [f'#define LIB "{name}.inc"\n#include LIB' for name in "vf"]
    write("sky.glsl", section("vertex", named[0]) + section("fragment", named[1]))
    assert command("sky.glsl", "-o", "out").status == 0
    assert "vec4(0.5)" in Path("out/sky.frag").read_text()
