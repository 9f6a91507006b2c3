"""Uniforms and specialization constants that are fixed before optimizing."""

import numpy as np
import pytest
from linked_programs import assert_glslang_links, linked, pair

import glslopt

LIGHTS = "struct Light { vec3 color; int kind; }; uniform Light lights[3]; uniform int n;"


def fragment(declarations, body, version="330"):
    head = f"#version {version}\n{'precision highp float;' * (version in ('100', '300 es'))}"
    start = "vec4 o = gl_FragCoord * 0.01;"
    if version == "100":
        return f"{head}{declarations}\nvoid main() {{ {start} {body} gl_FragColor = o; }}"
    return f"{head}{declarations}\nout vec4 c; void main() {{ {start} {body} c = o; }}"


def baked(source, constants):
    return linked({"frag": source}, constants=constants)["frag"]


def test_no_lights_means_no_loop():
    body = "for (int i = 0; i < n; i++) o.rgb += lights[i].color;"
    code = baked(fragment(LIGHTS, body), {"n": "0"})
    assert "for" not in code and "uniform" not in code


@pytest.mark.parametrize(
    ("type", "value", "text"),
    [
        ("float", -2, "2.0"),
        ("float", "1.0 / 4.0", "0.25"),
        ("float", np.float32(0.5), "0.5"),
        ("uint", 7, "7.0"),
        ("int", "7 / 2", "3.0"),
        ("bool", "1", "1.0"),
        ("bool", True, "1.0"),
        ("vec4", np.array([1, 2, 3, 4.5]), "vec4(1.0, 2.0, 3.0, 4.5)"),
        ("ivec4", "ivec4(1, 2, ivec2(3))", "vec4(1.0, 2.0, 3.0, 3.0)"),
        ("mat2", [[1, 2], [3, 5]], "vec4(1.0, 2.0, 3.0, 5.0)"),
        ("mat2", [1, 2, 3, 5], "vec4(1.0, 2.0, 3.0, 5.0)"),
    ],
)
def test_values(type, value, text):
    code = baked(fragment(f"uniform {type} u;", "o += vec4(u);"), {"u": value})
    assert text in code and "uniform" not in code


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("int", 1.5), ("int", "1.5"), ("int", 2**31), ("uint", -1), ("bool", 2), ("float", True),
        ("vec3", 1.0), ("vec3", [1, 2]), ("float", float("nan")), ("float", "x"), ("float", ""),
        ("float", "1.0; float y"), ("float", "1.0, y = 2.0"), ("int", "1 / 0"), ("float", None),
        ("float[2]", [1]), ("sampler2D", 0), ("float", "1.0\n#error"), ("float", 10**400),
    ],
)  # fmt: skip
def test_values_are_checked(type, value):
    with pytest.raises(glslopt.CompileError, match="cannot bake 'u'") as caught:
        glslopt.optimize(fragment(f"uniform {type} u;", ""), constants={"u": value})
    assert caught.value.diagnostics[0].line == 2


@pytest.mark.parametrize(
    ("name", "meant"),
    [("lihgts", "lights"), ("lights[0].knd", "lights[0].kind"), ("lights[3]", "lights[2]")],
)
def test_an_unknown_name_gets_a_suggestion(name, meant):
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.optimize(fragment(LIGHTS, ""), constants={name: 1})
    assert caught.value.diagnostics[0].notes == (f"did you mean '{meant}'?",)


def test_overlapping_constants_are_refused():
    with pytest.raises(glslopt.CompileError, match="another constant"):
        glslopt.optimize(
            fragment(LIGHTS, ""), constants={"lights[0].kind": 1, "lights[0]": "Light(vec3(0), 2)"}
        )


@pytest.mark.parametrize("version", ["100", "300 es", "330"])
@pytest.mark.parametrize(
    "body",
    [
        "o.rgb += lights[1].color * float(lights[1].kind + lights[2].kind);",
        "for (int i = 0; i < 3; i++) { if (i == n) break; o += shade(lights[i]); }",
    ],
)
@pytest.mark.parametrize(
    "constants",
    [
        {"lights[1].kind": 5},
        {"lights[1]": "Light(vec3(1, 2, 3), 5)"},
        {"lights": [{"kind": 1}, {"kind": 5}, {"color": (1, 0, 0)}]},
        {"lights": [((1, 1, 1), 1), ((1, 2, 3), 5), ((3, 2, 1), 0)]},
    ],
)
def test_every_read_of_a_part_sees_its_value(version, body, constants):
    helper = "vec4 shade(Light light) { return vec4(light.color, light.kind); }"
    source = fragment(LIGHTS + helper, body, version)
    code = glslopt.optimize(source, constants=constants, check_invariants=True).code
    assert_glslang_links({"frag": code})
    assert glslopt.verify(source, code, constants=constants, rounds=2)
    # Whatever the host now leaves in that part changes nothing.
    poisoned = code.replace("lights[1].kind", "99")
    assert glslopt.verify(code, poisoned, rounds=2)


def test_a_baked_element_is_not_read_through_a_run_time_index():
    declarations = "uniform float w[3]; uniform int n;"
    code = glslopt.optimize(fragment(declarations, "o *= w[n & 1];"), constants={"w[1]": 9}).code
    assert glslopt.verify(fragment(declarations, "o *= (n & 1) == 1 ? 9.0 : w[0];"), code)


def test_a_component_can_be_baked():
    code = glslopt.optimize(fragment("uniform vec4 u;", "o *= u;"), constants={"u.w": 9}).code
    assert glslopt.verify(fragment("uniform vec4 u;", "o *= vec4(u.xyz, 9);"), code)


def test_an_index_with_effects_is_never_repeated():
    source = fragment("uniform float w[3];", "int i = int(o.x); o *= w[i++]; o.y = float(i);")
    with pytest.raises(glslopt.CompileError, match="side effects"):
        glslopt.optimize(source, constants={"w[1]": 9})
    assert "uniform" not in baked(source, {"w": [1, 2, 3]})


@pytest.mark.parametrize(
    ("instance", "name"), [("", "gain"), ("", "B.gain"), ("b", "b.gain"), ("b", "B.gain")]
)
def test_a_block_keeps_its_baked_member(instance, name):
    prefix = instance and instance + "."
    block = f"layout(std140) uniform B {{ float gain; vec4 bias; }} {instance};"
    code = baked(fragment(block, f"o = o * {prefix}gain + {prefix}bias;"), {name: 3})
    assert code.count("gain") == 1 and "float gain;" in code


def test_a_baked_uniform_keeps_its_precision():
    source = fragment("uniform highp float k; in mediump float m;", "o.x = k * m;", "300 es")
    assert "const float" in glslopt.optimize(source, constants={"k": 70000}).code.replace(
        "highp ", ""
    )


def test_a_constant_in_one_stage_frees_the_other():
    sources = pair(
        "out vec4 a, b;",
        "a = q; b = sin(q);",
        "fog ? a * b : a",
        inputs="in vec4 a, b; uniform bool fog;",
    )
    assert "sin" not in linked(sources, constants={"fog": False})["vert"]


def test_verify_notices_the_wrong_value():
    source = fragment("uniform float u;", "o *= u;")
    code = glslopt.optimize(source, constants={"u": 2}).code
    assert glslopt.verify(source, code, constants={"u": 3}).outcome == "different"


def test_baking_is_never_lost_to_a_fallback():
    source = "uniform mat2 u;void main(){gl_FragColor.xy=u*gl_FragCoord.xy;}"
    code = glslopt.optimize(
        source, minify=True, constants={"u": [0.1234567, 1.234567, 12.34567, 123.4567]}
    ).code
    assert len(code) > len(source) and "uniform" not in code
    with pytest.raises(glslopt.CompileError, match="cannot bake constants"):
        glslopt.optimize("WORD " + source, keep_defines=["WORD"], constants={"u": "mat2(1)"})


COMPUTE = """#version 450
layout(local_size_x_id = 0, local_size_y = 2, local_size_y_id = 1) in;
layout(constant_id = 2) const int COUNT = 4;
layout(constant_id = 3) const bool FAST = false;
const uint WIDE = (uint(-COUNT) / 2u) >> 29;
shared float tile[int(gl_WorkGroupSize.x) * 2];
layout(std430, binding = 0) buffer B { float first[COUNT]; vec4 second; int sizes[4]; };
void main() {
    float local[int(WIDE) + 1];
    sizes[0] = local.length(); sizes[1] = -COUNT / 3; sizes[2] = COUNT << 30;
    sizes[3] = tile.length();
    if (FAST) second = vec4(first[0]);
}
"""


def specialized(**options):
    result = glslopt.optimize(COMPUTE, stage="comp", check_invariants=True, **options)
    assert_glslang_links({"comp": result.code}, "-V")
    return result


def test_specialization_constants_resolve_by_32_bit_rules():
    result = specialized(constants={0: 8, "1": "3", "COUNT": 3, 3: True})
    for text in ("[0] = 4;", "[1] = -1;", "[2] = -1073741824;", "[3] = 16;", "first[3]"):
        assert text in result.code
    assert "_id" not in result.code and "if" not in result.code
    assert result.reflection["stages"]["comp"]["work_group_size"] == [8, 3, 1]


def test_unsupplied_ones_stay_symbolic_unless_frozen():
    code = specialized(constants={"FAST": False}).code
    assert "constant_id = 2" in code and "local_size_x_id" in code and "FAST" not in code
    frozen = specialized(freeze_defaults=True, constants={0: 5}).code
    assert "_id" not in frozen and "local_size_x = 5, local_size_y = 2)" in frozen


def test_freezing_leaves_uniforms_to_the_host():
    source = fragment("uniform float u = 2.0;", "o *= u;")
    assert "uniform float u" in glslopt.optimize(source, freeze_defaults=True).code


def test_specializing_never_moves_a_member():
    def offsets(**options):
        [block] = specialized(**options).reflection["stages"]["comp"]["blocks"]
        return [member["offset"] for member in block["members"]]

    with pytest.raises(glslopt.CompileError, match="cannot keep its layout"):
        specialized(constants={"COUNT": 9})
    source = COMPUTE.replace("vec4 second", "float gap; vec4 second")
    code = glslopt.optimize(source, constants={"COUNT": 1}).code
    assert "layout(offset = 16) float gap;" in code
    assert_glslang_links({"comp": code}, "-V")
    assert offsets(constants={"COUNT": 1}) == offsets() == [0, 16, 32]


def test_the_command_bakes_and_verifies(command, write):
    write("a.frag", fragment(LIGHTS, "o.rgb += lights[n].color;"))
    done = command(
        "a.frag", "--constant", "n=1", "--constant", "lights[1].color=vec3(2)", "--verify"
    )
    assert done.status == 0 and "uniform" not in done.out
    assert "did you mean 'lights'?" in command("a.frag", "--constant", "light=1").err
    assert command("a.frag", "--constant", "n").status == 2
