"""Common mistakes that every compiler refuses, each beside a valid shader that resembles it."""

import pytest

from glslopt import CompileError, optimize

HEADERS = {
    "100": "#version 100\nprecision mediump float;",
    "300": "#version 300 es\nprecision mediump float;",
    "330": "#version 330\n",
    "450": "#version 450\n",
    "": "\n",
}
DERIVATIVES = "#extension GL_OES_standard_derivatives : enable"


def compiled(version, code, stage="frag"):
    """The code is on line 3."""
    return optimize(f"{HEADERS[version]}\n{code}\n", stage=stage)


def assert_refused(message, version, code, stage="frag"):
    with pytest.raises(CompileError) as caught:
        compiled(version, code, stage)
    [error] = caught.value.diagnostics
    assert (error.line, error.message[: len(message)]) == (3, message)


@pytest.mark.parametrize(
    ("code", "message", "refused_in", "accepted_in"),
    [
        ("int f(int i) { return i % 2; }", "'%' is not available in GLSL ES 1.00", "100", "300"),
        ("float x = 1.0f;", "the suffix 'f' is not available", "100", "300"),
        ("uniform uint n;", "'uint' is not available", "100", "300"),
        ("float x = round(0.5);", "round(float) is not available", "100", "300"),
        ("int x = abs(1);", "abs(int) is not available", "100", "300"),
        ("float a[1] = float[1](1.0);", "an array constructor is not", "100", "300"),
        ("uniform U { vec4 a; };", "a block is not available", "100", "300"),
        ("in vec2 uv;", "a global 'in' needs GLSL ES 3.00", "100", "300"),
        ("varying int i;", "'i' must be made of floats", "100", ""),
        ("vec2 v = {1.0, 2.0};", "an initializer list is not", "300", "450"),
        ("float a[2][2];", "an array of arrays is not", "300", "450"),
        ("uniform float a[];", "the array 'a' needs a size", "300", "330"),
        ("vec4 f() { return gl_Color; }", "'gl_Color' is not available", "300", ""),
        ("uniform float x = 1.0;", "a uniform cannot have an initializer", "300", "330"),
        ("uniform float u; float x = u;", "the global 'x' needs a constant", "300", "100"),
        ("float round(float x) { return x; }", "round() is built into", "300", "100"),
        ("void f() { for (int i;;) { int i; } }", "'i' is already declared", "300", "100"),
        ("float sample;", "'sample' is a reserved word", "300", "330"),
        ("struct S { float smooth; };", "'smooth' is a reserved word", "300", "100"),
        ("float f(float input) { return input; }", "'input' is a reserved word", "330", ""),
        ("in int id;", "'id' is int, so it must be 'flat'", "330", ""),
        ("void f() {} float f;", "'f' is already declared as a function", "330", ""),
    ],
)
def test_mistakes_of_some_versions(code, message, refused_in, accepted_in):
    assert_refused(message, refused_in, code)
    assert compiled(accepted_in, code).diagnostics == []


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sampler2D s;", "a sampler2D must be a uniform or a parameter"),
        ("void f(sampler2D s) { sampler2D t = s; }", "a sampler2D must be a uniform or"),
        ("uniform U { sampler2D s; };", "a sampler2D cannot be in a block"),
        ("uniform in float x;", "a variable cannot be both 'uniform' and 'in'"),
        ("flat smooth in float x;", "a variable cannot be both 'flat' and 'smooth'"),
        ("attribute vec3 p;", "'attribute' is only for vertex shaders"),
        ("shared float x;", "'shared' is only for compute shaders"),
        ("buffer float x;", "a 'buffer' variable must be inside a block"),
        ("inout vec4 x;", "a global variable cannot be 'inout'"),
        ("in bool b;", "an input cannot be bool"),
        ("out mat4 m;", "a fragment output cannot be mat4"),
        ("void f() { flat float x; }", "a local variable cannot be 'flat'"),
        ("struct S { const float x; };", "a struct's member cannot be 'const'"),
        ("uniform void f() {}", "a function cannot be 'uniform'"),
        ("void f(uniform float x) {}", "a parameter cannot be 'uniform'"),
        ("void f(const out float x) {}", "an output parameter cannot be 'const'"),
        ("void f(out sampler2D s) {}", "an output parameter cannot be sampler2D"),
        ("void f(float a[]) {}", "an array parameter needs a size"),
        ("float f(vec3 v) { return v[-1]; }", "index -1 is out of range for vec3"),
        ("layout(locaton = 0) out vec4 c;", "there is no layout qualifier 'locaton'"),
        ("layout(location) out vec4 c;", "'location' needs a value"),
        ("layout(location = -1) out vec4 c;", "'location' cannot be negative"),
        ("void main() { EmitVertex(); }", "EmitVertex() is not available in the frag stage"),
        ("#extension all : enable", "'all' takes 'warn' or 'disable'"),
    ],
)
def test_mistakes_of_every_version(code, message):
    assert_refused(message, "450", code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("flat in float x;", "a vertex input cannot be 'flat'"),
        ("in float x[2];", "a vertex input cannot be float[2]"),
        ("out int id;", "'id' is int, so it must be 'flat'"),
    ],
)
def test_mistakes_of_vertex_shaders(code, message):
    assert_refused(message, "300", code, "vert")


def test_another_stage_s_function_may_be_in_shared_code_that_is_not_called():
    shared = "float edge(float x) { return fwidth(x); }"
    assert "fwidth" not in compiled("330", shared + "void main() {}", "vert").code
    called = shared + "void main() { edge(1.0); }"
    assert_refused("fwidth() is not available in the vert stage", "330", called, "vert")


def test_derivatives_need_their_extension_in_es_100():
    main = "void main() { gl_FragColor = fwidth(gl_FragCoord); }"
    assert_refused("fwidth(vec4) is not available", "100", main)
    guarded = f"#ifdef GL_OES_standard_derivatives\n{DERIVATIVES}\n#endif"
    for directives in (DERIVATIVES, guarded):
        source = f"#version 100\n{directives}\n{main}"
        assert optimize(source).diagnostics == []


def test_es_300_may_supply_the_old_texture_functions():
    code = """uniform sampler2D s; out vec4 c;
        vec4 texture2D(sampler2D t, vec2 p) { return texture(t, p); }
        void main() { c = texture2D(s, vec2(0)); }"""
    assert "c = texture(s, " in compiled("300", code).code


def test_ray_flags_are_constants():
    code = """#extension GL_EXT_ray_query : require
        out uint c; void main() { const uint flags = gl_RayFlagsOpaqueEXT | 2u; c = flags; }"""
    result = compiled("450", code)
    assert result.diagnostics == []
    assert "gl_RayFlagsOpaqueEXT | 2u" in result.code


@pytest.mark.parametrize(
    ("source", "column", "character"),
    [
        ("float\u00a0a;", 6, "U+00A0 (no-break space)"),
        ("int a = \u22121;", 9, "U+2212 (minus sign)"),
        ("int a;\x1a", 7, "U+001A (a control character)"),
        ("#version 330\u200b", 13, "U+200B (zero width space)"),
        ("#\u00a0define A", 2, "U+00A0"),
        ("#define A\u00a01", 10, "U+00A0"),
        ("#ifdef A\u200b\n#endif", 9, "U+200B"),
        ("#if 1\x01\n#endif", 1, "U+0001"),
        ("#include \u201ca\u201d", 10, "U+201C"),
    ],
)
def test_a_stray_character_is_named(source, column, character):
    with pytest.raises(CompileError) as caught:
        optimize(source)
    [error] = caught.value.diagnostics
    assert (error.line, error.column) == (1, column)
    assert character in error.message


def test_text_that_is_never_code_may_hold_any_character():
    source = "#define UNUSED \u00e9\n#pragma \u00e9\n#if 0\n\u00e9\n#endif\nvoid main() {}"
    assert optimize(source).code.startswith("#pragma \u00e9\n")
