"""Faults planted in correct shaders. Each is one wrong rewrite, and each must be caught."""

import pytest

from glslopt.verify import verify

FRAGMENT = """#version 330 core
struct Light { vec3 direction; float power; };
uniform Light lights[2];
layout(std140) uniform Material { float unused; vec3 tint; mat3 turn; int steps; };
uniform float gain = 1.5;
uniform int mode;
uniform uint mask;
uniform bool isFoggy;
uniform sampler2D albedo, detail;
uniform samplerCube sky;
uniform sampler3D volume;
uniform sampler2DArray layers;
uniform sampler2DShadow shadow;
uniform samplerCubeShadow lampShadow;
uniform usampler2D labels;
in vec2 uv;
in vec3 normal;
flat in int part;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 samples;
layout(location = 2) out ivec3 numbers;
float calls = 0.0;
float next() { calls += 1.0; return calls; }
void halve(inout float x) { x *= 0.5; }
void main() {
    vec4 base = texture(albedo, uv);
    if (base.a < 0.35) discard;
    vec3 n = normalize(turn * normal);
    if (!gl_FrontFacing) n = -n;
    float light = 0.1;
    for (int i = 0; i < 2; i++) light += max(dot(n, lights[i].direction), 0.0) * lights[i].power;
    for (int i = 0; i < steps; i++) { if (i == 1) continue; halve(light); }
    if (isFoggy && next() > 0.0) light = mix(light, 0.8, 0.25);
    switch (mode) { case 1: light += 0.2; case 2: light *= 0.7; break; default: light -= 0.1; }
    colour = vec4(base.rgb * tint * light * gain, calls + dFdx(uv.x));
    colour.g *= 1.0;
    samples.x = texture(sky, n).r + texture(volume, normal).g;
    samples.y = texture(layers, vec3(uv, 2.0)).b + textureLod(detail, uv, 1.0).r;
    samples.z = texture(shadow, vec3(uv, 0.5)) + texture(lampShadow, vec4(n, 0.4));
    samples.w = uv.x - (uv.y - gl_FragCoord.x / 32.0);
    numbers = ivec3(mode / 2, texelFetch(labels, ivec2(part, 1), 0).x ^ mask, 16777216 + part);
    gl_FragDepth = gl_FragCoord.z * 0.9;
}
"""
VERTEX = """#version 300 es
uniform mat4 model, view;
uniform mat4 bones[4];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 offset;
layout(location = 2) in ivec2 joints;
layout(location = 4) in mat2 spin;
out vec2 uv;
flat out int id;
void main() {
    gl_Position = view * model * bones[joints.x & 3] * vec4(position + 2.0 * offset, 1.0);
    gl_PointSize = 2.0 + position.z;
    uv = spin * position.xy;
    id = gl_VertexID + 100 * gl_InstanceID;
}
"""
COMPUTE = """#version 430
layout(local_size_x = 8) in;
struct Particle { vec3 place; float mass; };
layout(std430, binding = 1) buffer Particles { uint total; Particle particles[]; };
layout(rgba16f, binding = 2) uniform image2D canvas;
layout(binding = 0) uniform atomic_uint visits;
shared float masses[8];
void main() {
    uint n = gl_GlobalInvocationID.x;
    masses[n % 8u] = particles[n].mass;
    barrier();
    particles[n].place.y -= masses[7u - n % 8u];
    atomicAdd(total, n);
    atomicCounterIncrement(visits);
    imageStore(canvas, ivec2(n, 3), imageLoad(canvas, ivec2(n, 4)) * 0.5);
}
"""
PRECISE = """#version 300 es
precision mediump float;
uniform highp float scale;
out highp vec4 colour;
void main() { highp float x = gl_FragCoord.x * scale; colour = vec4(x, 0.0, 0.0, 1.0); }
"""

FAULTS = {
    "2% of one colour": (FRAGMENT, "colour.g *= 1.0", "colour.g *= 1.02"),
    "one pixel": (FRAGMENT, "g *= 1.0", "g *= gl_FragCoord.xy == vec2(9.5) ? 0.0 : 1.0"),
    "lost discard": (FRAGMENT, "if (base.a < 0.35) discard;", ""),
    "moved threshold": (FRAGMENT, "0.35", "0.36"),
    "depth": (FRAGMENT, "z * 0.9", "z * 0.89"),
    "matrix side": (FRAGMENT, "turn * normal", "normal * turn"),
    "lost normalize": (FRAGMENT, "normalize(turn", "(turn"),
    "back faces": (FRAGMENT, "n = -n", "n = n"),
    "trip count": (FRAGMENT, "i < 2", "i < 1"),
    "loop bound": (FRAGMENT, "i < steps", "i <= steps"),
    "continue as break": (FRAGMENT, "continue", "break"),
    "lost copy-out": (FRAGMENT, "inout float", "float"),
    "lost short circuit": (FRAGMENT, "isFoggy && next() > 0.0", "next() > 0.0 && isFoggy"),
    "mix order": (FRAGMENT, "mix(light, 0.8,", "mix(0.8, light,"),
    "lost fallthrough": (FRAGMENT, "0.2; case", "0.2; break; case"),
    "lost max": (FRAGMENT, "direction), 0.0)", "direction), -9.0)"),
    "wrong element": (FRAGMENT, "lights[i].power", "lights[0].power"),
    "block member removed": (FRAGMENT, "float unused; ", ""),
    "uniform's default folded": (FRAGMENT, "uniform float gain", "const float gain"),
    "uniform's default changed": (FRAGMENT, "gain = 1.5", "gain = 1.0"),
    "uniform renamed": (FRAGMENT, "isFoggy", "f"),
    "varying renamed": (FRAGMENT, "uv", "w"),
    "wrong sampler": (FRAGMENT, "textureLod(detail", "textureLod(albedo"),
    "wrong level": (FRAGMENT, "uv, 1.0)", "uv, 0.0)"),
    "wrong layer": (FRAGMENT, "uv, 2.0)", "uv, 1.0)"),
    "cube direction": (FRAGMENT, "sky, n)", "sky, n.yxz)"),
    "volume channel": (FRAGMENT, "normal).g", "normal).r"),
    "shadow reference": (FRAGMENT, "uv, 0.5)", "uv, 0.6)"),
    "cube shadow reference": (FRAGMENT, "n, 0.4)", "n, 0.6)"),
    "derivative axis": (FRAGMENT, "dFdx", "dFdy"),
    "lost parentheses": (
        FRAGMENT,
        "(uv.y - gl_FragCoord.x / 32.0)",
        "uv.y - gl_FragCoord.x / 32.0",
    ),
    "division as a shift": (FRAGMENT, "mode / 2", "mode >> 1"),
    "xor as or": (FRAGMENT, "^ mask", "| mask"),
    "last bit of a large integer": (FRAGMENT, "16777216 + part", "16777216 + (part & 2)"),
    "output moved": (FRAGMENT, "location = 1", "location = 3"),
    "NaN": (FRAGMENT, "g *= 1.0", "g *= sqrt(-1.0 - abs(uv.x))"),
    "does not compile": (FRAGMENT, "float light = 0.1;", ""),
    "matrix order": (VERTEX, "view * model", "model * view"),
    "wrong joint": (VERTEX, "joints.x", "joints.y"),
    "point size": (VERTEX, "2.0 + position.z", "2.0"),
    "attribute moved": (VERTEX, "location = 1", "location = 3"),
    "matrix attribute": (VERTEX, "spin * position.xy", "position.xy * spin"),
    "instance": (VERTEX, " + 100 * gl_InstanceID", ""),
    "output removed": (VERTEX, "out vec2 uv;", "vec2 uv;"),
    "wrong lane in a buffer": (COMPUTE, "place.y", "place.z"),
    "shared memory forwarded": (COMPUTE, "masses[7u - n % 8u]", "particles[n].mass"),
    "lost atomic": (COMPUTE, "atomicAdd(total, n);", ""),
    "lost counter": (COMPUTE, "atomicCounterIncrement(visits);", ""),
    "image texel": (COMPUTE, "ivec2(n, 3)", "ivec2(n, 2)"),
    "binding changed": (COMPUTE, "binding = 1", "binding = 3"),
    "work group size": (COMPUTE, "local_size_x = 8", "local_size_x = 4"),
    "a fault where there is mediump": (PRECISE, "vec4(x,", "vec4(x * 1.02,"),
}


@pytest.mark.parametrize("source", [FRAGMENT, VERTEX, COMPUTE, PRECISE], ids=range(4))
def test_a_shader_equals_itself(source):
    assert verify(source, source).outcome == "equal"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(fault):
    source, right, wrong = FAULTS[fault]
    verdict = verify(source, source.replace(right, wrong), blame=False)
    assert verdict.outcome == "different"
    fails_to_link = fault in ("does not compile", "output removed")
    assert (verdict.difference is None) == fails_to_link, verdict
