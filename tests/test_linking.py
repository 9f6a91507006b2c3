"""Stages optimized against each other. `linked` validates and runs whatever it returns."""

import json
import re
from pathlib import Path

import pytest
from linked_programs import assert_glslang_links, linked, pair

import glslopt


def test_an_unread_varying_goes_with_the_code_that_fed_it():
    sources = pair("out vec4 a, b;", "a = q; b = sin(q) * k;", "a", shared="uniform float k;")
    code = linked(sources)
    assert not any(text in code["vert"] for text in ("sin", " b", " k"))


def test_a_varying_that_only_dead_code_reads_goes():
    code = linked(pair("out vec4 a, b;", "a = q; b = sin(q);", "1 > 2 ? b : a"))
    assert "sin" not in code["vert"]


def test_an_unread_varying_still_serves_its_own_stage():
    code = linked(pair("out vec4 a, b;", "b = sin(q); a = b * b;", "a"))
    assert "sin" in code["vert"] and "out vec4 b" not in code["vert"]


@pytest.mark.parametrize("version", ["330", "300 es", "450"])
def test_a_constant_varying_decides_a_branch_and_frees_another(version):
    outputs = "out vec4 a, b; flat out int mode;"
    code = linked(pair(outputs, "a = q; b = sin(q); mode = 1 + 1;", "mode == 2 ? a : b", version))
    assert "mode" not in code["vert"] + code["frag"] and "sin" not in code["vert"]


@pytest.mark.parametrize(
    "stores",
    [
        "if (q.x > 0.5) k = 2.0;",
        "k = 2.0; if (q.x > 0.5) k = 3.0;",
        "if (q.x > 0.5) return; k = 2.0;",
        "k = 2.0; for (int i = 0; i < int(q.x); i++) k += 1.0;",
    ],
)
def test_a_varying_that_is_only_sometimes_constant_stays(stores):
    code = linked(pair("out vec4 a; out float k;", f"a = q; {stores}", "a * k", "300 es"))
    assert "in float k" in code["frag"]


@pytest.mark.parametrize("stores", ["a = sin(q); b = sin(q);", "a = q * 2.0; b = a;", "a = b = q;"])
def test_duplicates_merge(stores):
    code = linked(pair("out vec4 a, b;", stores, "a + b * b"))
    assert code["frag"].count("in vec4") == 1


@pytest.mark.parametrize(
    ("stores", "merges"),
    [
        ("vec4 t = sin(q); a = -t.xyz; k = -t.z;", True),
        ("a = vec3(q.xy, sin(p.x)); k = sin(p.x);", True),
        ("vec4 t = sin(q); a = -t.xyz; k = t.z;", False),
        ("vec4 t = sin(q); a = -t.xyz; k = -t.w;", False),
        ("vec4 t = sin(q); a = -t.xyz; if (p.x > 0.5) t.z = 0.25; k = -t.z;", False),
    ],
)
def test_a_varying_merges_with_the_component_that_is_computed_alike(stores, merges):
    code = linked(pair("out vec3 a; out float k;", stores, "vec4(a, k)"))
    assert ("in float k" not in code["frag"]) == merges


@pytest.mark.parametrize("version", ["330", "300 es"])
def test_each_element_of_an_array_goes_narrows_or_merges_by_itself(version):
    stores = "a[0] = sin(q); a[1] = cos(q); a[2] = a[0]; a[N] = vec4(0.5); a[4] = q * q;"
    shared = "const int N = 3; uniform float a_0;"
    color = "a[0] * a[2] + a[3] * a[4].y * a_0"
    code = linked(pair("out vec4 a[5];", stores, color, version, shared=shared))
    assert re.findall(r"in (\w+ \w+);", code["frag"]) == ["vec4 a_01", "float a_4"]
    assert "cos" not in code["vert"]


@pytest.mark.parametrize(
    ("outputs", "stores", "color", "options"),
    [
        ("out vec4 a[2];", "a[0] = p; a[1] = q;", "a[int(gl_FragCoord.x) & 1]", {}),
        ("out vec4 a[2];", "a[0] = p; a[1] = q; a[int(p.x > 0.5)].x = 0.0;", "a[0] + a[1]", {}),
        ("out vec4 a[2];", "a = vec4[2](p, q);", "a[0] + a[1]", {}),
        ("layout(location = 1) out vec4 a[2];", "a[0] = p; a[1] = q;", "a[1]", {}),
        ("out vec4 a[2]; out vec4 b;", "a[0] = p; a[1] = q;", "a[1]", {"keep_outputs": ["a"]}),
    ],
)
def test_an_array_that_is_needed_whole_stays_so(outputs, stores, color, options):
    code = linked(pair(outputs, stores, color, "450"), **options)
    assert "out vec4 a[2];" in code["vert"] and "in vec4 a[2];" in code["frag"]


@pytest.mark.parametrize(("index", "is_split"), [("1", True), ("int(gl_FragCoord.x) & 1", False)])
def test_an_array_is_followed_into_the_functions_that_it_is_passed_to(index, is_split):
    shared = (
        f"vec4 pick(vec4 b[2]) {{ return b[{index}]; }} vec4 f(vec4 c[2]) {{ return pick(c); }}"
    )
    sources = pair("out vec4 a[2];", "a[0] = p; a[1] = q;", "f(a)")
    sources["frag"] = sources["frag"].replace("out vec4 o;", f"out vec4 o; {shared}")
    inputs = re.findall(r"in vec4 (.*);", linked(sources)["frag"])
    assert inputs == ["a_1" if is_split else "a[2]"]


def test_lanes_that_repeat_each_other_go():
    stores = "a = q.xyxy + p.xyxy * vec4(2.0, 3.0, 4.0, 3.0); b = a.wz;"
    code = linked(pair("out vec4 a; out vec2 b;", stores, "a + b.xyxy"))
    assert re.findall(r"in (\w+ \w+);", code["frag"]) == ["vec3 a"]


def test_an_array_stays_whole_if_an_element_is_read_but_never_written():
    head = "#version 120\nvarying vec4 a[2];\n"
    vertex = (
        head + "void unused() { a[1] = gl_Color; } void main() { a[0] = gl_Position = gl_Vertex; }"
    )
    code = glslopt.link(
        {"vert": vertex, "frag": head + "void main() { gl_FragColor = a[1]; }"}
    ).code
    assert "varying vec4 a[2];" in code["vert"] and "varying vec4 a[2];" in code["frag"]


def test_an_array_stays_whole_if_the_stage_after_it_turns_out_to_draw_nothing():
    sources = pair("out vec4 a[2];", "a[0] = p; a[1] = q;", "a[1]")
    sources["frag"] = sources["frag"].replace("o = a[1];", "if (1 > 2) o = a[1];")
    assert "out vec4 a[2];" in glslopt.link(sources).code["vert"]


def test_reflection_names_the_source_of_an_element():
    result = glslopt.link(pair("out vec4 a[2];", "a[0] = p; a[1] = q;", "a[1]"), minify=True)
    stage = result.reflection["stages"]["frag"]
    assert [each["source_name"] for each in stage["inputs"]] == ["a[1]"]
    assert stage["removed"]["inputs"] == []


def test_a_name_that_will_be_short_gets_no_alias():
    color = "vec4(" + " + ".join(f"sin(aVeryLongName * {n}.5)" for n in range(8)) + ")"
    sources = pair("out float aVeryLongName;", "aVeryLongName = q.x;", color)
    assert "{float " in glslopt.optimize(sources["frag"], stage="frag", minify=True).code
    assert "{float " not in glslopt.link(sources, minify=True).code["frag"]
    renamed = glslopt.optimize(sources["frag"], stage="frag", minify=True, rename_interface={})
    assert "{float " not in renamed.code


@pytest.mark.parametrize(
    ("outputs", "stores"),
    [
        ("out vec4 a; flat out vec4 b;", "a = q; b = q;"),
        ("out vec4 a; mediump out vec4 b;", "a = q; b = q;"),
        ("out vec4 a, b;", "vec4 t = q; a = t * t; if (q.x > 0.5) t.x = 0.0; b = t * t;"),
        ("out vec4 a, b;", "a = q; b = a; if (q.x > 0.5) a.y = 1.0;"),
    ],
)
def test_varyings_that_only_look_alike_do_not_merge(outputs, stores):
    outputs = outputs.replace("mediump out", "out mediump")
    code = linked(pair(outputs, stores, "a + b * b", "300 es"))
    assert " a;" in code["frag"] and " b;" in code["frag"]


@pytest.mark.parametrize(
    ("stores", "color", "type"),
    [
        ("a = sin(q);", "a.ywwy", "vec2"),
        ("a = sin(q);", "vec4(a.z)", "float"),
        ("a.xy = q.zw; if (q.x > 0.5) { a.zw = p.xy; return; } a.zw = q.xx;", "a.wxzz", "vec3"),
        ("a = q; a *= a.wzyx;", "a.xxyy", "vec2"),
    ],
)
def test_unread_components_go(stores, color, type):
    assert f"in {type} a;" in linked(pair("out vec4 a;", stores, color))["frag"]


def test_components_stay_if_a_call_stores_them():
    code = linked(pair("out vec4 a;", "gl_Position += modf(q * 3.0, a);", "a.xxyy"))
    assert "in vec4 a" in code["frag"]


def test_the_components_that_are_read_may_be_the_constant_ones():
    code = linked(pair("out vec4 a, b;", "a = vec4(q.xy, 3, 4); b = q;", "b * a.w"))
    assert " a" not in code["frag"] and "4.0" in code["frag"]


def test_an_interpolated_input_is_left_as_it_is():
    color = "vec4(interpolateAtCentroid(a).x + interpolateAtCentroid(k))"
    code = linked(pair("out vec4 a; out float k;", "a = q; k = 1.0;", color, "450"))
    assert "in vec4 a" in code["frag"] and "in float k" in code["frag"]


@pytest.mark.parametrize(("instance", "prefix"), [("", ""), ("v", "v.")])
def test_unread_members_and_blocks_go(instance, prefix):
    outputs = f"out V {{ vec4 a; flat vec4 b; }} {instance}; out W {{ vec4 c[2]; }} w;"
    stores = f"{prefix}b = sin(q); {prefix}a = q + {prefix}b.x; w.c[1] = cos(q);"
    code = linked(pair(outputs, stores, f"{prefix}a"))
    assert not any(text in "".join(code.values()) for text in ("flat", "W {", "cos"))


def test_locations_pair_varyings_of_different_names():
    outputs = "layout(location = 0) out vec4 a; layout(location = 3) out vec4 b;"
    inputs = "layout(location = 3) in vec4 c; layout(location = 0) in vec4 unread;"
    code = linked(pair(outputs, "a = sin(q); b = cos(q);", "c", "450", inputs))
    assert "sin" not in code["vert"] and "unread" not in code["frag"]


def test_invariant_declarations_follow_their_varyings():
    sources = pair("out vec4 a, b; invariant a, b;", "a = q; b = p;", "a.xxxx", "450", "in vec4 a;")
    assert "invariant a;" in linked(sources)["vert"]


def test_minifying_shortens_varyings_and_structs_but_not_what_the_host_names():
    shared = "struct Light { vec4 color; }; uniform Light sun; uniform vec4 e, t;"
    sources = pair(
        "out vec4 shade;",
        "shade = q * sun.color + e;",
        "shade + sun.color * t",
        "300 es",
        None,
        shared,
    )
    linked(sources)
    text = "".join(glslopt.link(sources, minify=True).code.values())
    assert "shade" not in text and "Light" not in text and "sun.color" in text
    assert "shade" in glslopt.link(sources, minify=True, keep_names=["shade"]).code["frag"]


def test_a_block_is_declared_only_where_it_is_needed_but_always_somewhere():
    shared = "layout(std140) uniform Used { vec4 u; }; layout(std140) uniform Idle { vec4 i; };"
    code = linked(pair("out vec4 a;", "a = q * u;", "a", shared=shared))
    assert "Used" not in code["frag"] and "Idle" not in code["frag"] and "Idle" in code["vert"]


def test_a_block_that_alone_states_the_binding_stays():
    inputs = "in vec4 a; layout(std140, binding = 3) uniform B { vec4 u; };"
    outputs = "out vec4 a; layout(std140) uniform B { vec4 u; };"
    assert "binding = 3" in glslopt.link(pair(outputs, "a = u;", "a", "450", inputs)).code["frag"]


def test_transform_feedback_outputs_stay():
    outputs = "out vec4 a, named; layout(xfb_offset = 0) out vec4 marked; out vec4 idle;"
    sources = pair(outputs, "a = q; named = vec4(1); marked = idle = p;", "a", "450", "in vec4 a;")
    vertex = glslopt.link(sources, keep_outputs=["named"], minify=True).code["vert"]
    assert "named=vec4(1)" in vertex and "marked=" in vertex and "idle" not in vertex
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.link(sources, keep_outputs=["namd"])
    assert caught.value.diagnostics[0].notes == ("did you mean 'named'?",)


@pytest.mark.parametrize("others", [{"frag": "#version 330\nvoid main() {}"}, {}])
def test_all_outputs_stay_if_nothing_is_drawn(others):
    vertex = pair("out vec4 speed;", "speed = q;", "")["vert"]
    assert "speed=q" in glslopt.link({"vert": vertex, **others}, minify=True).code["vert"]


def test_mismatched_types_name_both_places():
    sources = pair("out vec4 a;", "a = q;", "a.xyzz", inputs="\nin vec3 a;")
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.link(sources, filenames={"vert": "a.vert", "frag": "a.frag"})
    [error] = caught.value.diagnostics
    assert error[:3] == ("a.frag", 4, 9) and "vec3" in error.message and "vec4" in error.message
    assert error.notes[0].startswith("a.vert:3:24:")


def test_a_missing_output_is_an_error_only_if_it_is_really_read():
    inputs = "in vec4 color, colour;"
    glslopt.link(pair("out vec4 color;", "color = q;", "false ? colour : color", inputs=inputs))
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.link(pair("out vec4 color;", "color = q;", "colour", inputs=inputs))
    [error] = caught.value.diagnostics
    assert (error.file, error.line) == ("<frag>", 3) and error.notes[0].startswith("<vert>:4:")
    assert "did you mean 'color'?" in error.notes


def test_a_uniform_must_have_one_type():
    with pytest.raises(glslopt.CompileError, match="'u' has another type in the vertex stage"):
        glslopt.link(
            pair("uniform vec4 u;", "gl_Position = u;", "vec4(u)", inputs="uniform int u;")
        )


def test_a_block_must_have_the_same_members():
    outputs, inputs = "uniform B { float a; vec4 b; };", "\nuniform B { vec4 b; float a; };"
    with pytest.raises(glslopt.CompileError, match="block 'B' has other members") as caught:
        glslopt.link(pair(outputs, "gl_Position *= a;", "b", inputs=inputs))
    [error] = caught.value.diagnostics
    assert (error.file, error.line) == ("<frag>", 4) and error.notes[0].startswith("<vert>:3:")
    # Vulkan pairs them by binding alone.
    bound = [f"layout(binding = {n}) {text}" for n, text in enumerate((outputs, inputs))]
    assert glslopt.link(pair(bound[0], "gl_Position *= a;", "b", "450", bound[1])).code


def test_an_unsized_varying_keeps_the_size_that_dead_code_gave_it():
    head = "#version 120\nvarying vec4 tc[];\n"
    linked(
        {
            "vert": head + "attribute vec4 p; void main() { tc[0] = tc[1] = gl_Position = p; }",
            "frag": head + "void main() { gl_FragColor = tc[0]; if (false) gl_FragColor = tc[1]; }",
        }
    )


FIVE_STAGES = {
    "vert": """in vec4 p; out vec4 a, b; out float k; out V { vec4 c, d; } v;
        void main() { gl_Position = p; a = p; b = sin(p); k = 2.0; v.c = p; v.d = tan(p); }""",
    "tesc": """layout(vertices = 3) out; in vec4 a[], b[]; in float k[]; in V { vec4 c, d; } v[];
        out vec4 a2[], b2[], peer[]; patch out float level; out W { vec4 d; } w[];
        void main() {
            a2[gl_InvocationID] = a[gl_InvocationID] * k[0] + v[1].c;
            b2[gl_InvocationID] = b[gl_InvocationID];
            w[gl_InvocationID].d = v[gl_InvocationID].d;
            peer[gl_InvocationID] = a[gl_InvocationID];
            level = exp(k[1]);
            barrier();
            gl_TessLevelInner[0] = peer[2].x;
            gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 1.0;
        }""",
    "tese": """layout(triangles) in; in vec4 a2[], b2[]; patch in float level; out vec4 a3, b3;
        void main() { a3 = a2[0] * gl_TessCoord.x; b3 = b2[1] * level; gl_Position = a3; }""",
    "geom": """layout(triangles) in; layout(points, max_vertices = 3) out;
        in vec4 a3[], b3[]; out vec4 a4, b4; out float fade;
        void main() {
            for (int i = 0; i < a3.length(); i++) {
                a4 = a3[i]; b4 = b3[i]; fade = 0.25; gl_Position = a3[i]; EmitVertex();
            }
        }""",
    "frag": "in vec4 a4, b4; in float fade; out vec4 o; void main() { o = fade > 1.0 ? b4 : a4; }",
}


def test_what_one_end_learns_reaches_the_other():
    code = linked({stage: f"#version 450\n{text}" for stage, text in FIVE_STAGES.items()})
    text = "".join(code.values())
    assert not any(word in text for word in ("sin", "tan", "exp", "level", "fade", " k", "W {"))
    assert "out vec4 peer" in code["tesc"]


def test_open_conditionals_are_united():
    stores = "a = q; b = sin(q); c = cos(q);\n#ifdef FOG\nk = 1.0;\n#else\nk = 2.0;\n#endif\n"
    sources = pair(
        "out vec4 a, b, c; out float k;", stores, "k * \n#ifdef FOG\na\n#else\nb\n#endif\n"
    )
    code = glslopt.link(sources, keep_defines=["FOG"], minify=True).code
    assert "cos" not in code["vert"]
    for defines in ({}, {"FOG": 1}):
        assert glslopt.verify(sources, code, defines=defines, rounds=2)


@pytest.mark.parametrize("obstacle", ["void elsewhere();", "LEVEL float x;"])
def test_a_stage_that_cannot_be_followed_keeps_its_neighbour_whole(obstacle):
    sources = pair("out vec4 first, second;", "first = q; second = vec4(1);", "first")
    sources["frag"] = sources["frag"].replace("void main() {", obstacle + "void main() {")
    if "elsewhere" in obstacle:
        sources["frag"] = sources["frag"].replace("o = first", "elsewhere(); o = first")
    code = glslopt.link(sources, keep_defines=["LEVEL"], minify=True).code
    assert "first=q" in code["vert"] and "second=" in code["vert"] and "first" in code["frag"]


def test_a_compute_stage_is_no_neighbour():
    shared = "layout(std140) uniform B { vec4 u; };"
    sources = pair("out vec4 a;", "a = q;", "a", "450", shared=shared)
    sources["comp"] = f"#version 450\nlayout(local_size_x = 1) in; {shared} void main() {{}}"
    code = glslopt.link(sources).code
    assert "B {" in code.pop("comp") and "B {" in "".join(code.values())


@pytest.mark.parametrize(
    ("sources", "options", "error"),
    [
        ({}, {}, ValueError),
        ({"pixel": ""}, {}, ValueError),
        ({"vert": b""}, {}, TypeError),
        ("void main() {}", {}, TypeError),
        ({"vert": ""}, {"stage": "vert"}, TypeError),
        ({"vert": ""}, {"minfy": True}, TypeError),
        ({"vert": ""}, {"std": "320core"}, ValueError),
    ],
)
def test_bad_arguments(sources, options, error):
    with pytest.raises(error):
        glslopt.link(sources, **options)


def test_the_command_writes_a_file_for_each_stage(command, write, files_in):
    for stage, text in pair("out vec4 a, b;", "a = q; b = sin(q);", "a").items():
        write(f"sky.{stage}", text)
    assert command("--link", "sky.vert", "sky.frag", "-o", "out", "--verify").status == 0
    assert files_in("out") == ["sky.frag", "sky.vert"]
    shown = command("--link", "sky.frag", "sky.vert").out
    assert shown.startswith("#pragma MSP stage(vertex)\n#version 330\n") and "sin" not in shown
    assert command("verify", "sky.vert", "out/sky.vert", "sky.frag", "out/sky.frag").status == 0


def test_interface_names_follow_the_map_and_extend_it():
    shared = (
        "uniform vec4 tint; layout(std140) uniform B { vec4 scale; } b; uniform C { vec4 bias; };"
    )
    sources = pair("out vec4 shade;", "shade = q * b.scale;", "shade * tint + bias", shared=shared)
    given = {"tint": "B0", "gone": "P"}
    result = glslopt.link(sources, rename_interface=given)
    names = result.interface_names
    assert given == {"tint": "B0", "gone": "P"} and given.items() < names.items()
    assert names.keys() == {"tint", "gone", "shade", "scale", "bias", "p", "q"}
    assert len(set(names.values())) == len(names)
    assert f"o = {names['shade']} * B0 + {names['bias']};" in result.code["frag"]
    assert_glslang_links(result.code)
    apart = {
        x: glslopt.optimize(sources[x], stage=x, rename_interface=names, minify=True)
        for x in sources
    }
    assert_glslang_links({stage: each.code for stage, each in apart.items()})
    assert all(each.interface_names == names for each in apart.values())


def test_renaming_is_refused_where_it_cannot_be_done():
    source = "uniform vec4 tint; out vec4 o; LEVEL void main() { o = tint; }"
    with pytest.raises(glslopt.CompileError, match="cannot rename the interface"):
        glslopt.optimize(source, keep_defines=["LEVEL"], rename_interface={})
    for name in ("o", "main", "sin", "if"):
        with pytest.raises(glslopt.CompileError, match="cannot spare"):
            glslopt.optimize(
                source, stage="frag", defines={"LEVEL": ""}, rename_interface={"tint": name}
            )
    with pytest.raises(ValueError, match="same name"):
        glslopt.optimize(source, rename_interface={"a": "x", "b": "x"})


def test_the_command_keeps_one_map_over_files_and_runs(command, write):
    def shader(*names):
        product = " * ".join(names)
        return f"uniform vec4 {', '.join(names)}; void main() {{ gl_FragColor = {product}; }}"

    write("a.frag", shader("first", "both"))
    write("b.frag", shader("both", "second"))
    write("c.frag", shader("added", "second"))
    map = write("map.json", '{"format": 1, "names": {}}')
    assert command("a.frag", "b.frag", "-o", "out", "--rename-interface", map).status == 0
    before = json.loads(map.read_text())["names"]
    shown = command("c.frag", "--rename-interface", map).out
    after = json.loads(map.read_text())["names"]
    assert before.items() < after.items() and len(set(after.values())) == 4
    assert f"{after['added']} * {before['second']}" in shown
    assert f"{before['both']} * {before['second']}" in Path("out/b.frag").read_text()
    map.write_text("[1")
    assert command("c.frag", "--rename-interface", map).status == 2 and map.read_text() == "[1"


def test_new_names_spare_what_stays_in_any_shader_of_the_run(command, write):
    head = "#version 330\nuniform vec4 tint;"
    write("a.glsl", head + "out vec4 color; void main() { color = tint; }")
    write("b.frag", head + "out vec4 P; void main() { P = tint; }")
    write("map.json", '\ufeff{"format": 1, "names": {}}')
    assert command("a.glsl", "b.frag", "-o", "out", "--rename-interface", "map.json").status == 0
    assert json.loads(Path("map.json").read_text())["names"] == {"tint": "M"}
    assert "color = M;" in Path("out/a.glsl").read_text()
