"""With its macros kept, an uber-shader draws what its source draws under every setting."""

import itertools

import pytest

import glslopt
from glslopt.verify import verify

UBER = """\
#version 330
uniform float level;
uniform vec3 light;
#ifdef USE_FOG
uniform vec3 fog;
#endif
#ifdef USE_TINT
#define Tint vec3
#else
#define Tint float
#endif
uniform Tint tint;
#ifndef USE_STEPS
#define USE_STEPS 2
#endif
out vec4 color;

float unused(float x) { return x * 3.0; }

vec3 shade(vec3 base
#ifdef USE_FOG
    , float depth
#endif
) {
    vec3 lit = base * (0.25 + 0.25);
#ifdef USE_FOG
    lit = mix(lit, fog, clamp(depth, 0.0, 1.0));
#endif
    return lit;
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < USE_STEPS; i++) sum += light * float(i + 1);
    if (level < 0.0) sum = -sum;
#if USE_STEPS > 2
    else if (level < 0.5) sum = sum.zyx;
#endif
    else sum += 1.0;
    color = vec4(shade(sum
#ifdef USE_TINT
        * tint
#else
        + tint
#endif
#ifdef USE_FOG
        , gl_FragCoord.x / 64.0
#endif
    ), 1.0);
}
"""


def under(text, setting):
    """As an engine does it: definitions go in after the first line, for the driver to expand."""
    version, rest = text.split("\n", 1)
    return "\n".join([version, *(f"#define {each}" for each in setting if each), rest])


# Minified, the optimized configurations are used only if the input is larger than they are.
@pytest.mark.parametrize(("minify", "padding"), [(False, 0), (True, 0), (True, 5000)])
def test_every_setting_draws_the_same(minify, padding):
    source = UBER + " " * padding
    result = glslopt.optimize(source, stage="frag", keep_defines=["USE_*"], minify=minify)
    assert not (padding and result.diagnostics)
    assert "unused" not in result.code
    settings = ["", "USE_FOG"], ["", "USE_TINT"], ["", "USE_STEPS 1", "USE_STEPS 4"]
    for setting in itertools.product(*settings):
        verdict = verify(under(UBER, setting), under(result.code, setting), stage="frag", rounds=4)
        assert verdict, f"{setting}: {verdict}"
