"""Large shaders work, absurd ones are refused, and damaged ones never crash."""

import contextlib
import random
import re

import pytest

import glslopt

HEAD = "#version 330\nuniform float u;\nuniform int n;\nout vec4 o;\n"


def in_main(body, declarations=""):
    return f"{HEAD}{declarations}\nvoid main() {{\n{body}\n}}\n"


def doubling(levels, first, step):
    lines = [f"#define M0{first}"]
    lines += [f"#define M{n + 1}{step.replace('@', f'M{n}')}" for n in range(levels)]
    return "\n".join(lines) + "\n"


LARGE = {
    "sum": lambda: (
        in_main(f"o = vec4({' + '.join(f'sin(u + {n}.5)' for n in range(5000))});"),
        "4999.5",
    ),
    "else-if": lambda: (
        in_main(" else ".join(f"if (n == {n}) o = vec4(u, {n}.5, 0, 1);" for n in range(1000))),
        "999.5",
    ),
    "array": lambda: (
        in_main(
            "o = vec4(t[n]);",
            f"const float t[] = float[]({', '.join(f'{n}.5' for n in range(10000))});",
        ),
        "9999.5",
    ),
    "calls": lambda: (
        in_main(
            "o = vec4(f1000(u));",
            "float f0(float x) { return x + 0.25; }\n"
            + "".join(f"float f{n + 1}(float x) {{ return sin(f{n}(x)); }}\n" for n in range(1000)),
        ),
        ".25",
    ),
    "2-megabytes": lambda: (
        in_main(
            "o = vec4(function_number_7(u));",
            "".join(
                f"float function_number_{n}(float x) {{ return x * {n}.5; }} // {'x' * 150}\n"
                for n in range(10000)
            ),
        ),
        "7.5",
    ),
}


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize("name", LARGE)
def test_large_shaders_work(name, minify):
    source, landmark = LARGE[name]()
    result = glslopt.optimize(source, stage="frag", minify=minify)
    assert landmark in result.code
    assert result.diagnostics == []


ABSURD = {
    "size": lambda: " " * (9 << 20),
    "tokens": lambda: ";" * 2_600_000,
    "expansion": lambda: doubling(40, " x", " @ @") + "M40",
    "empty-expansion": lambda: doubling(40, "", " @ @") + "M40",
    "argument-expansion": lambda: "#define D(x) x x\n" + "D(" * 40 + "1" + ")" * 40,
    "pasting": lambda: doubling(40, "(x) x##x", "(x) @(M0(x))") + "M40(a)",
    "macro-calls": lambda: "#define F(x) x\n" + "F(" * 500 + ")" * 500,
    "condition": lambda: "#if " + "(" * 5000 + "1" + ")" * 5000 + "\n#endif",
    "conditionals": lambda: "#if 1\n" * 2000 + "#endif\n" * 2000,
    "parentheses": lambda: in_main("o = " + "(" * 200_000 + "o" + ")" * 200_000 + ";"),
    "blocks": lambda: in_main("{" * 200_000 + "}" * 200_000),
    "include-depth": lambda: "#include <deep>",
    "include-count": lambda: "#include <wide>",
}


def endless_files(name, _includer):
    if name.startswith("deep"):
        return f"#include <{name}.>"
    return f"#include <{name}.>\n" * 2 if len(name) < 40 else ""


@pytest.mark.parametrize("name", ABSURD)
def test_input_past_a_limit_is_refused(name):
    with pytest.raises(glslopt.CompileError, match="limit"):
        glslopt.optimize(ABSURD[name](), include=endless_files)


def damage(rng, text):
    words = re.findall(r"\w+|\s+|.", text)
    if rng.random() < 0.15:
        return text[: rng.randrange(len(text))]
    noise = ["#", "\n#if ", "\n#define ", "\n#endif\n", "/*", "\\\n", '"', "\0", "\u00e9", "##"]
    noise += ["1e99", "0x", "4294967296", "-1", "0", "[", "(", "{", ".", "void", "struct", "[]"]
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        place = rng.randrange(len(words))
        alike = [word for word in words if word[:1].isalpha() == words[place][:1].isalpha()]
        words[place] = rng.choice(["", rng.choice(alike), rng.choice(alike), rng.choice(noise)])
    return "".join(words)


SAMPLES = [
    """#version 300 es
precision mediump float;
#define MIX(a, b) ((a) * 0.5 + (b) * 0.5)
struct Light { vec3 color; float range; };
layout(std140) uniform Scene { Light lights[2]; mat3 turn; };
uniform highp sampler2D image;
const int TAPS = 1 << 2;
const float WEIGHTS[2] = float[2](0.25, 0.75);
in vec2 uv;
out vec4 color;
float falloff(in Light light, inout float total) {
    if (light.range <= 0.0) return 0.0;
    total += light.range;
    return pow(light.range, 2.0) / 4.0;
}
void main() {
    float total = 0.0;
    for (int i = 0; i < TAPS; i++) total += WEIGHTS[i % 2] * texture(image, uv + vec2(i, 1)).x;
#ifdef GL_EXT_frag_depth
    if (total > 1.0) discard;
#endif
    switch (int(total)) { case 0: total = 1.0; case 1: break; default: total = -total; }
    color = vec4(turn * MIX(lights[0].color, uv.xyx), falloff(lights[1], total));
}
""",
    """#version 450
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Data { uint count; double sums[]; } data;
layout(rgba8, binding = 1) writeonly uniform image2D target;
shared ivec2 tile[8][2];
uint hash(uint x) { x ^= x >> 16u; return x * 0x45d9f3bu; }
void main() {
    mat2x3 m = { vec3(1), vec3(0, 1, 2) };
    uint id = gl_LocalInvocationIndex;
    tile[id][1] = ivec2(hash(7u), data.sums.length());
    barrier();
    do { id = atomicAdd(data.count, 1u); } while (id < 4u && !(m[1].y == 2.0));
    data.sums[id] = id > 2u ? 1.0lf : -length(m * vec2(3));
    imageStore(target, tile[0][1].yx, vec4(m[0], 1));
}
""",
    """attribute vec3 position;
uniform mat4 view;
varying float depth;
#if __VERSION__ < 300 && defined(GL_ES)
#define SCALE 2.0
#else
#define SCALE 3.0
#endif
vec4 place(vec3 p, out float z) { z = p.z; return view * vec4(p * SCALE, 1.0); }
void main() { gl_Position = place(position, depth); while (false) depth--; }
""",
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("number", range(len(SAMPLES)))
def test_damaged_shaders_give_a_result_or_a_compile_error(number, seed):
    assert glslopt.optimize(SAMPLES[number]).diagnostics == []
    rng = random.Random(seed)
    accepted = 0
    for _ in range(200):
        source = damage(rng, SAMPLES[number])
        print(source, end="\n-----\n")  # shown if the next line raises
        with contextlib.suppress(glslopt.CompileError):
            glslopt.optimize(source, minify=rng.random() < 0.5)
            accepted += 1
    assert 0 < accepted < 200
