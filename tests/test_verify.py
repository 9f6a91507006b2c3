"""The library call and the command: outcomes, inputs, isolation and reports."""

import json
import os
import struct
import subprocess
import sys
import zlib

import pytest

import glslopt
from glslopt.pipeline import PASS_NAMES
from glslopt.verify import verify
from glslopt.verify.baseline import Baseline, Settings
from glslopt.verify.driver import Driver
from glslopt.verify.verdict import CannotRun


def fragment(value, declarations=""):
    head = f"#version 450\n{declarations}\nin vec4 v;\nout vec4 o;\n"
    return f"{head}void main() {{ o = vec4({value}); }}\n"


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def command(*arguments, **environment):
    return python("-m", "glslopt", *arguments, **environment)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_difference_names_the_output_the_values_and_the_seed():
    verdict = glslopt.verify(fragment("v"), fragment("v.xyz, v.w + 1.0"), seed=7)
    found = verdict.difference
    assert (verdict.outcome, verdict.exit_status, found.output) == ("different", 1, "o")
    assert found.optimized == pytest.approx((*found.original[:3], found.original[3] + 1))
    assert "seed 7" in str(verdict)
    assert verdict.blamed_pass is None  # glslopt did not write the faulty shader
    assert verify(fragment("v"), fragment("v.xyz, v.w + 1.0"), seed=7) == verdict
    assert verify(fragment("v"), fragment("v.xyz, v.w + 1.0"), seed=8).difference != found


def test_tolerance():
    assert verify(fragment("v"), fragment("v * 1.0001"))
    assert not verify(fragment("v"), fragment("v * 1.0001"), tolerance=1e-5, blame=False)
    assert verify(fragment("v"), fragment("v * 1.02"), tolerance=0.05)


def test_an_output_that_never_varies_proves_nothing():
    assert verify(fragment("1"), fragment("1")).exit_status == 3
    assert verify(fragment("1"), fragment("2")).outcome == "different"


def test_magnified_rounding_is_not_a_difference_but_hides_no_other():
    noise = "fract(sin(v.x * {}) * 43758.5)"
    mixed = "v.y > 0.9 ? {} : v.z * {}"
    original = fragment(mixed.format(noise.format(90.0), 1.0))
    assert "rounding alone" in verify(original, original.replace("90.0", "90.00001")).message
    assert verify(original, fragment(mixed.format(noise.format(90.0), 1.1))).outcome == "different"


def test_a_driver_may_round_mediump_either_way():
    source = """#version 300 es
        precision highp float; uniform sampler2D s; in vec2 v; out vec4 o;
        void main() { vec4 t = texture(s, v); o = K; }"""
    in_lowp = source.replace("K", "(texture(s, v) + 100.0) - 100.25 * texture(s, v).a")
    in_highp = source.replace("K", "(t + 100.0) - 100.25 * t.a")
    assert verify(in_lowp, in_highp)


def test_undefined_results_may_change():
    assert verify(fragment("v.x + sqrt(v.y) * 1e-9"), fragment("v.x"))


def test_an_output_that_nothing_writes_is_not_compared():
    source = fragment("v", "layout(location = 1) out vec4 spare; void unused() { spare.x = 1.; }")
    assert verify(source, source).message.startswith("the values of o agree")


@pytest.mark.parametrize(
    "source",
    [
        "precision mediump float; varying vec2 p; void main() { gl_FragColor = p.xyxy * K; }",
        "void main() { gl_FragData[1] = gl_TexCoord[1] * gl_Color * K; }",
        "precision highp float; in vec2 p; out vec4 o; void main() { o = p.xyxy * K; }",
        "attribute vec4 p; void main() { gl_Position = p * K; }",
        "#version 100\n#extension GL_OES_standard_derivatives : enable\n"
        "#ifdef GL_OES_standard_derivatives\nvarying highp vec4 p;\n#endif\n"
        "void main() { gl_FragColor = fwidth(p) * K; }",
        "// A comment\n#version 410\nstruct S { mat2 m; float a[2]; };\n"
        "in Data { flat ivec2 n; S s; } data; out vec4 o;\n"
        "void main() { o = vec4(data.s.m[1], data.s.a[1], data.n.y) * K; }",
        "#version 410\nin dvec2 p; out Data { vec3 a[20]; double d; } data;\n"
        "void main() { gl_Position = vec4(1); data.d = p.y * K;\n"
        "for (int i = 0; i < 20; i++) data.a[i] = vec3(i); }",
    ],
    ids=["WebGL 1", "old desktop", "engine's version", "vertex", "macro", "in block", "out block"],
)
def test_dialects_and_interfaces(source):
    original = source.replace("K", "2.0")
    assert verify(original, original).outcome == "equal"
    assert verify(original, source.replace("K", "2.1"), blame=False).difference


@pytest.mark.parametrize(
    ("type", "read"),
    [
        ("sampler1D", "texture(s, v.x)"),
        ("sampler1DArray", "texture(s, v.xy)"),
        ("sampler2DRect", "texture(s, v.xy * 9.0)"),
        ("sampler2DArrayShadow", "texture(s, v)"),
        ("samplerCubeArray", "texture(s, v)"),
        ("samplerBuffer", "texelFetch(s, int(abs(v.x) * 9.0))"),
        ("isampler3D", "texture(s, v.xyz)"),
        ("usamplerCube", "texture(s, v.xyz)"),
    ],
)
def test_samplers_hold_values_of_their_own(type, read):
    declarations = f"uniform {type} s, other;"
    original = fragment(read, declarations)
    assert verify(original, original).outcome == "equal"
    assert verify(original, original.replace("(s,", "(other,"), blame=False).difference


@pytest.mark.parametrize("layout", ["std140", "std430", "std140, row_major", "std430, row_major"])
def test_block_layouts_agree_with_the_driver(layout):
    block = f"""struct S {{ vec3 a; mat2 m; }};
        layout({layout}) buffer B {{
            bool b; vec3 c; float d[2]; mat2x3 e[2]; S s[2]; dvec3 f; layout(align = 64) int g;
        }};"""
    reads = "float(b) + c.z + d[1], e[1][1].z + e[0][0].y, s[1].a.y + s[1].m[1].x, f.z + g"
    pins = {"b": True, "c": [1, 2, 4], "d[1]": 8, "e": range(12), "f": "1, 2, 3", "g": "-(1 << 4)"}
    pins["s"] = [{"a": 0}, {"a": "vec3(5, 6, 7)", "m": [[1, 2], [30, 4]]}]
    baked = fragment("v * vec4(13, 12, 36, -13)", block)
    assert verify(fragment(f"v * vec4({reads})", block), baked, uniforms=pins)


def test_a_baked_shader_equals_its_original_only_at_that_value():
    original = fragment("v * tint * float(count)", "uniform vec4 tint; uniform int count;")
    baked = fragment("v * vec4(2, 1, 0, 2)")
    assert verify(original, baked, uniforms={"tint": (1, 0.5, 0, 1), "count": 2})
    assert not verify(original, baked, uniforms={"tint": (1, 0.5, 0, 1)}, blame=False)


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"cuont": 1}, "did you mean 'count'"),
        ({"count": 0.5}, "whose type is int"),
        ({"tint": (1, 2)}, "whose type is vec4"),
        ({"tint": "red"}, "whose type is vec4"),
    ],
)
def test_bad_pins(pins, message):
    source = fragment("tint * float(count)", "uniform vec4 tint; uniform int count;")
    with pytest.raises(ValueError, match=message):
        verify(source, source, uniforms=pins)


def test_linked_programs_may_change_their_varyings():
    def program(name, factor, place=""):
        vertex = (
            f"in vec4 p; out vec4 {name}; void main() {{ {name} = p; gl_Position = p{place}; }}"
        )
        pixel = f"in vec4 {name}; out vec4 o; void main() {{ o = {name} * {factor}; }}"
        return {"vert": "#version 330\n" + vertex, "frag": "#version 330\n" + pixel}

    original = program("colour", 2.0)
    assert verify(original, program("a", 2.0))
    assert verify(original, program("a", 2.1), blame=False).difference.output == "o"
    moved = verify(original, program("a", 2.0, ".yxzw"), blame=False)
    assert moved.difference.output == "gl_Position"


def test_macros_and_includes_reach_the_original():
    assert verify(fragment("v * K"), fragment("v * 3.0"), defines={"K": 3.0})
    original = fragment("v * K", '#include "k.glsl"')
    assert verify(original, fragment("v * 3.0"), include=lambda name, parent: "#define K 3.0")


@pytest.mark.parametrize(
    ("source", "stage", "reason"),
    [
        ("#version 450\nvoid main() {}", "geom", "layout(PRIMITIVE) in"),
        (fragment("texelFetch(s, ivec2(0), 0)", "uniform sampler2DMS s;"), "frag", "sampler2DMS"),
        (fragment("v", "#extension GL_NO_such : require"), "frag", "GL_NO_such"),
        (fragment("a[0]", "uniform float a[100000000];"), "frag", "too long"),
    ],
)
def test_what_cannot_run_is_inconclusive(source, stage, reason):
    verdict = verify(source, source, stage=stage)
    assert verdict.outcome == "inconclusive"
    assert reason in verdict.message


def test_an_endless_loop_is_stopped_and_the_next_call_works():
    endless = """#version 430
        layout(local_size_x = 1024) in;
        buffer B { float x[2048]; };
        void main() { for (;;) x[gl_GlobalInvocationID.x] += sin(x[gl_LocalInvocationIndex]); }"""
    assert "did not finish" in verify(endless, endless, timeout=0.5, rounds=1000).message
    assert verify(fragment("v"), fragment("v"))


def test_a_crash_is_reported_and_the_worker_restarts():
    driver = Driver()
    stages = {"frag": fragment("v")}
    baseline = Baseline(stages, Settings(driver=driver))
    driver._process.kill()
    with pytest.raises(CannotRun, match="crashed"):
        Baseline(stages, Settings(driver=driver))
    assert baseline.judge(stages)
    driver.close()


@pytest.mark.parametrize("culprit", [PASS_NAMES[0], PASS_NAMES[3], PASS_NAMES[-1]])
def test_the_first_bad_pass_is_named(monkeypatch, culprit):
    optimize = glslopt.optimize

    def faulty(source, passes, **options):
        return optimize(source.replace("2.0", "3.0") if culprit in passes else source, **options)

    monkeypatch.setattr(glslopt, "optimize", faulty)
    assert verify(fragment("v * 2.0"), fragment("v * 3.0")).blamed_pass == culprit


def test_the_command_has_a_status_for_each_outcome(write):
    plain = write("plain.frag", fragment("v * k", "uniform float k;"))
    baked = write("baked.frag", fragment("v * 2.0"))
    flat = write("flat.frag", fragment("1"))
    for status, start, arguments in [
        (0, "equal", [plain, baked, "--uniform", "k=2"]),
        (1, "different", [plain, baked]),
        (3, "inconclusive", [flat, flat]),
    ]:
        done = command("verify", *arguments)
        assert (done.returncode, done.stdout.split()[0]) == (status, start)
    for arguments in [
        [plain],
        [plain, plain.with_name("missing.frag")],
        [write("bad.frag", fragment("oops")), plain],
        [plain, baked, "--uniform", "k"],
        [plain, baked, "--tolerance", "nan"],
        [plain, baked, "--diff-image", plain],
    ]:
        done = command("verify", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert "error" in done.stderr and "Traceback" not in done.stderr


def test_the_picture_marks_where_results_differ(write, tmp_path):
    wrong = fragment("gl_FragCoord.x < 16.0 ? v : -v")
    picture = tmp_path / "diff.png"
    command(
        "verify", write("a.frag", fragment("v")), write("b.frag", wrong), "--diff-image", picture
    )
    data = picture.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    assert (data[:4], width, height) == (b"\x89PNG", 784, 256)
    row = zlib.decompress(data[41:-16])[1 : 1 + 3 * width]
    left, middle, marks = (row[3 * start : 3 * (start + 256)] for start in (0, 264, 528))
    assert left[:384] == middle[:384] and left[384:] != middle[384:]
    assert not any(marks[:384]) and all(marks[384::3])


def test_the_verify_flag_writes_only_what_passes(write, tmp_path):
    source, output = write("a.frag", fragment("v * (1.0 + 1.0)")), tmp_path / "out.frag"
    faulty = (
        "import sys, glslopt, glslopt.cli; real = glslopt.optimize;"
        "glslopt.optimize = lambda text, **more: real(text.replace('+', '-'), **more);"
        "sys.exit(glslopt.cli.main())"
    )
    done = python("-c", faulty, source, "--verify", "-o", output, "--diagnostics", "json")
    assert done.returncode == 1 and not output.exists()
    assert "different" in json.loads(done.stderr)["diagnostics"][0]["message"]
    assert command(source, "--verify", "-o", output).returncode == 0
    assert "2.0" in output.read_text()


def test_messages_say_what_to_install(write, tmp_path):
    source, missing = write("a.frag", fragment("v")), str(tmp_path / "missing.so")
    done = command("verify", source, source, GLCONTEXT_LINUX_LIBGL=missing)
    assert done.returncode == 3 and "libgl1-mesa-dri" in done.stdout
    hidden = "import sys, glslopt.cli; sys.modules['numpy'] = None; sys.exit(glslopt.cli.main())"
    done = python("-c", hidden, "verify", source, source)
    assert done.returncode == 3 and "glslopt[verify]" in done.stdout
