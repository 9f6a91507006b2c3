"""With its macros kept, a material draws what its source draws under every setting.

Here the macros decide what the passes may do: what is dead, constant, inlined or unrolled.
"""

import itertools

import pytest
from linked_programs import pair
from test_uber_shader import under

import glslopt

MATERIAL = """\
#version 300 es
precision highp float;
in vec4 v;
out vec4 color;
uniform vec4 lights[4];
#ifdef USE_MAP
uniform sampler2D map;
#define ALBEDO(at) texture(map, at).rgb
#else
#define ALBEDO(at) vec3(0.5)
#endif
#ifndef LIGHT_COUNT
#define LIGHT_COUNT 2
#endif

struct Surface {
    vec3 albedo;
#ifdef USE_SHEEN
    float sheen;
#endif
};
float visits = 0.0;

vec3 lit(Surface surface, vec4 light
#if defined(USE_SHEEN) && LIGHT_COUNT > 1
    , inout float total
#endif
) {
    visits += 1.0;
#if defined(USE_SHEEN) && LIGHT_COUNT > 1
    total += surface.sheen * light.w;
#endif
    return surface.albedo * max(dot(light.xyz, v.xyz), 0.0);
}

void main() {
    Surface surface;
    surface.albedo = ALBEDO(v.xy);
    float total = 0.0;
#ifdef USE_SHEEN
    surface.sheen = v.w;
#endif
    vec3 sum = v.wzy;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        sum += lit(surface, lights[i]
#if defined(USE_SHEEN) && LIGHT_COUNT > 1
            , total
#endif
        );
    }
    if (v.x < 0.2) sum *= 2.0 + 1.0;
#ifdef USE_CUTOUT
    else if (v.y < 0.3) discard;
#endif
    else sum = sum.zxy
#ifndef USE_MAP
        * 2.0 + 0.25
#endif
        * v.z;
    color = vec4(sum, total + visits);
}
"""
SETTINGS = list(
    itertools.product(
        ["", "USE_MAP"],
        ["", "USE_SHEEN"],
        ["", "USE_CUTOUT"],
        ["", "LIGHT_COUNT 0", "LIGHT_COUNT (1 + 3)"],
    )
)


@pytest.mark.parametrize(
    "options", [{}, {"minify": True}, {"fast_math": True, "unroll": 4}], ids=str
)
def test_every_setting_draws_the_same(options):
    # Minified, the configurations are optimized only if together they are smaller than the input.
    source = MATERIAL + " " * 5000
    result = glslopt.optimize(source, keep_defines=["USE_*", "LIGHT_COUNT"], **options)
    assert result.diagnostics == []
    assert "Surface" not in result.code
    for setting in SETTINGS:
        before, after = under(MATERIAL, setting), under(result.code, setting)
        verdict = glslopt.verify(before, after, stage="frag", rounds=3, blame=False)
        assert verdict, f"{setting}: {verdict}"


def test_macros_that_are_not_kept_are_settled():
    code = glslopt.optimize(MATERIAL, keep_defines=["USE_CUTOUT"], defines={"USE_MAP": 1}).code
    assert "USE_CUTOUT" in code
    assert "texture(map" in code
    assert [name for name in ("USE_MAP", "USE_SHEEN", "LIGHT_COUNT") if name in code] == []


def test_no_short_name_is_a_kept_macro():
    source = MATERIAL.replace("USE_CUTOUT", "e").replace("USE_SHEEN", "t") + " " * 5000
    code = glslopt.optimize(source, keep_defines=["e", "t"], minify=True).code
    before, after = (under(each, ["e 1", "t 1"]) for each in (source, code))
    assert glslopt.verify(before, after, stage="frag", blame=False)


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize("macros", [["x", "s"], ["x", "r"], ["s", "r"], ["x", "s", "r"]])
def test_no_swizzle_is_a_kept_macro(macros, minify):
    body = "".join(f"#ifdef {name}\ncolor *= 0.5;\n#endif\n" for name in macros)
    source = f"#version 330\nin vec4 v; out vec4 color;\nvoid main() {{ color = v * v[0];\n{body}}}"
    code = glslopt.optimize(source + " " * 500, keep_defines=macros, minify=minify).code
    before, after = (under(each, [f"{name} 1" for name in macros]) for each in (source, code))
    assert glslopt.verify(before, after, stage="frag", blame=False)


@pytest.mark.parametrize("minify", [False, True])
def test_a_kept_value_may_name_a_uniform_or_a_varying(minify):
    sources = pair("out vec4 e;", "e = q;", "shade(COORDS) * GAIN", shared="uniform float gain;")
    shade = "vec4 shade(vec4 at) { vec4 e = sin(at); return e * e + e; } out vec4 o;"
    sources["frag"] = sources["frag"].replace("out vec4 o;", shade)
    code = glslopt.link(sources, keep_defines=["COORDS", "GAIN"], minify=minify).code

    def defined(program):
        macros = "330\n#define COORDS e\n#define GAIN (gain * e)\n"
        return {stage: text.replace("330\n", macros) for stage, text in program.items()}

    assert glslopt.verify(defined(sources), defined(code), rounds=2)
