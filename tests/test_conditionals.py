"""Under every setting of the open macros, the output must mean what the input does."""

import itertools
import random
import re

import pytest

import glslopt
from glslopt.syntax.preprocessor import preprocess
from glslopt.syntax.preprocessor.configurations import read_configurations
from glslopt.syntax.preprocessor.pruning import entries_of, prune
from glslopt.syntax.preprocessor.residual import ResidualReader
from glslopt.syntax.preprocessor.unit import Environment, Unit

HEAD = "#version 300 es\nprecision highp float;\nuniform float u;\nout vec4 o;\n"
SETTINGS = [
    {name: value for name, value in zip(("A", "B", "Q"), values, strict=True) if value}
    for values in itertools.product(["", "1"], ["", "0"], ["", "0", "1", "2", "5"])
]


def environment(defines=None, keep=(), include=None):
    made = Environment()
    made.defines, made.keep_defines, made.include = defines or {}, list(keep), include
    return made


def tokens_under(text, setting, include=None):
    try:
        return preprocess(text, environment=environment(setting, include=include)).texts
    except glslopt.CompileError:
        return None


def preprocessed(source, keep=("A", "B", "Q"), **arguments):
    return glslopt.optimize(source, keep_defines=keep, preprocess_only=True, **arguments).code


def residual(source, keep=("A", "B", "Q"), defines=None, include=None):
    stream = ResidualReader(Unit(source, "a", environment(defines, keep, include))).run()
    return "\n".join(text for text, _ in prune(entries_of(stream), ["main"], []))


def random_condition(rng, depth=0):
    if depth < 2 and rng.random() < 0.4:
        left, right = random_condition(rng, depth + 1), random_condition(rng, depth + 1)
        return rng.choice([f"{left} && {right}", f"({left} || {right})", f"!({left})"])
    tests = ["defined A", "defined(B)", "defined Q", "Q", "Q == 1", "2 <= Q", "(Q) != 0"]
    return rng.choice([*tests, "Q + 1 > 2", "(Q > 1) + 1 == 2", "defined M", "M > 1", "0", "1"])


def random_lines(rng, depth=0):
    lines = []
    for _ in range(rng.randint(0 if depth else 2, 4)):
        kind = rng.random()
        if kind < 0.35 and depth < 2:
            lines += [f"#if {random_condition(rng)}", *random_lines(rng, depth + 1)]
            if rng.random() < 0.3:
                lines += [f"#elif {random_condition(rng)}", *random_lines(rng, depth + 1)]
            if rng.random() < 0.5:
                lines += ["#else", *random_lines(rng, depth + 1)]
            lines.append("#endif")
        elif kind < 0.5:
            lines += ["#undef M", f"#define M {rng.choice(['1', '2', 'Q', '0 || 3'])}"]
        elif kind < 0.53 and depth:
            lines.append("#error no")
        else:
            words = [
                "x = M;",
                "y = Q;",
                "else",
                "z -",
                "- 1;",
                "a_long_statement(of, many, words);",
            ]
            lines.append(rng.choice(words))
    return lines


@pytest.mark.parametrize("seed", range(8))
def test_random_conditionals_are_exact_under_every_setting(seed):
    rng = random.Random(seed)
    for _ in range(40):
        source = "\n".join(random_lines(rng))
        expected = [tokens_under(source, setting) for setting in SETTINGS]
        if expected == [None] * len(SETTINGS):
            continue
        for output in preprocessed(source), preprocessed(source, minify=True), residual(source):
            assert [tokens_under(output, setting) for setting in SETTINGS] == expected, source


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("#ifdef A\n#endif\n#ifndef A\n#endif", 2),
        ("#if defined A && defined B\n#endif", 3),
        ("#if 0 && defined A\n#endif", 1),
        ("#if Q == 1\n#endif\n#if Q == 2\n#endif\n#if Q > 0\n#endif", 4),
        ("#if Q > 1\n#ifdef Q\n#endif\n#endif", 2),
        ("#define A\n#undef B\n#if defined A && !defined B\n#endif", 1),
        ("#ifdef GL_ES\n#if __VERSION__ == 330\n#endif\n#endif", 2),
        ("#version 100\n#if defined GL_ES && __VERSION__ == 100 && !defined VULKAN\n#endif", 1),
        ("#version 450\n#ifdef VULKAN\n#endif", 2),
        ("#extension GL_A_b : require\n#ifdef GL_A_b\n#endif", 1),
        ("#extension GL_A_b : enable\n#ifdef GL_A_b\n#endif", 2),
    ],
)
def test_only_possible_configurations_are_read(source, count):
    unit = Unit(source, "a", environment(keep=["A", "B", "Q"]))
    assert len(read_configurations(unit)) == count


@pytest.mark.parametrize(
    "source",
    [
        "#version 100\n#ifndef A\na;\n#endif\nb;\n",
        "#if defined A && defined B\na;\n#else\nb;\n#endif\n",
        "#if Q==0\na;\n#elif Q==1\nb;\n#else\nc;\n#endif\n",
        "#ifdef A\na;\n#endif\nx;\n#ifdef B\nb;\n#endif\n".replace("x", "x" * 40),
    ],
)
def test_plain_conditionals_come_back_as_written(source):
    assert preprocessed(source) == source


def test_defines_and_undefines_settle_the_drivers_macros():
    source = "#ifdef GL_ES\na\n#else\nb\n#endif\n"
    assert preprocessed(source, defines={"GL_ES": 1}) == "a\n"
    assert preprocessed(source, undefines=["GL_ES"]) == "b\n"


@pytest.mark.parametrize(
    "source",
    [
        "#define J(a, b) a##b\n#define K(a, b) J(a, b)\nK(vec, Q) v;",
        "#undef Q\nint Q;",
    ],
)
def test_uses_that_no_single_configuration_can_hold(source):
    for setting in SETTINGS:
        assert tokens_under(preprocessed(source), setting) == tokens_under(source, setting)


def test_the_residual_keeps_pragma_once_and_given_macros():
    files = {"once": "#pragma once\nint once = N;\n#include <once>"}

    def include(name, _includer):
        return files[name]

    source = "#version 100\n#ifdef A\n#include <once>\n#endif\nx;\n#include <once>"
    output = residual(source, defines={"N": "3"}, include=include)
    for setting in SETTINGS:
        assert tokens_under(output, setting) == tokens_under(source, {**setting, "N": "3"}, include)


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("float f() {\n#ifdef A\nreturn g();\n#endif\n}\nfloat g() {}", False),
        ("#define CALL f()\nfloat f() {}", False),
        ("#define CALL f()\nfloat f() {}\nfloat x = CALL;", True),
        ("#define J(a) f##a\nfloat f() {}", True),
        ("#ifdef A\nhighp\n#endif\nfloat f() {}", True),
        ("#ifdef A\nint x;\n#else\nhighp\n#endif\nfloat f() {}", True),
        ("#ifdef A\nfloat f() {\n#else\nint f() {\n#endif\n}", True),
        ("float f() {\n#define X 1\n}\nint x = X;", True),
        ("#define DECLARE int x;\nDECLARE float f() {}", True),
        ("struct S { int x; } f() {}", True),
    ],
)
def test_the_residual_drops_only_functions_that_it_can_cut_out_whole(text, is_kept):
    assert ("f" in residual(text + "\nvoid main() {}").split()) == is_kept


def test_code_in_and_around_a_drivers_conditional_is_optimized():
    source = HEAD + (
        "void main() {\nfloat k = 1.0 + 1.0;\n#ifdef GL_EXT_x\no = vec4(k * 3.0);\n"
        "#else\no = vec4(k * 4.0);\n#endif\n}"
    )
    code = glslopt.optimize(source, stage="frag").code
    assert code.startswith("#version 300 es\n")
    for setting in {}, {"GL_EXT_x": "1"}:
        settled = glslopt.optimize(
            source, stage="frag", defines=setting, undefines=["GL_EXT_x"][len(setting) :]
        )
        assert tokens_under(code, setting) == tokens_under(settled.code, {})


def test_a_kept_value_survives_with_its_default():
    source = HEAD + "#ifndef Q\n#define Q 2\n#endif\nvoid main() { o = vec4(float(Q) * u); }"
    code = glslopt.optimize(source, stage="frag", keep_defines=["Q"]).code
    assert "77" in tokens_under(code, {"Q": "77"})
    assert "Q" not in tokens_under(code, {})


def test_a_kept_macro_may_stand_for_a_qualifier():
    source = HEAD + "Q float f() { return u; }\nvoid main() { o = vec4(f()); }"
    result = glslopt.optimize(source, stage="frag", keep_defines=["Q"], minify=True)
    assert tokens_under(result.code, {"Q": "lowp"}) == tokens_under(source, {"Q": "lowp"})
    assert "'Q' is not used as a plain value" in result.diagnostics[0].message


ONLY_ES = "#ifdef GL_ES\n#define color gl_FragColor\n#endif\nvoid main() { color = vec4(1); }"


@pytest.mark.parametrize(("macro", "minify"), [("GL_ES", False), ("GL_OES_texture_3D", True)])
def test_a_configuration_that_cannot_compile_becomes_an_error(macro, minify):
    result = glslopt.optimize(ONLY_ES.replace("GL_ES", macro), stage="frag", minify=minify)
    assert re.match(rf"#ifndef {macro}\n#error.*\n#endif\nvoid main", result.code)
    [warning] = result.diagnostics
    assert (warning.severity, warning.line) == ("warning", 4)
    assert f"!defined {macro}" in warning.message


def test_minifying_needs_no_guard_for_a_shader_that_is_only_es():
    result = glslopt.optimize(ONLY_ES, stage="frag", minify=True)
    assert result.code == "void main(){gl_FragColor=vec4(1);}"
    [warning] = result.diagnostics
    assert (warning.severity, warning.line) == ("warning", 4) and "GL_ES" in warning.message


def test_minifying_keeps_the_author_s_own_guard():
    source = ONLY_ES.replace("#endif", "#else\n#error this is for WebGL\n#endif")
    assert "#ifndef GL_ES\n#error" in glslopt.optimize(source, stage="frag", minify=True).code


def test_a_program_is_only_es_if_one_stage_is():
    vertex = """#ifdef GL_ES
        #define in attribute
        #endif
        in vec4 p; void main() { gl_Position = p; }"""
    code = glslopt.link({"vert": vertex, "frag": ONLY_ES}, minify=True).code
    assert code["vert"] == "attribute vec4 p;void main(){gl_Position=p;}"
    both = ONLY_ES.replace("color =", "gl_FragColor =")
    assert "GL_ES" in glslopt.link({"vert": vertex, "frag": both}, minify=True).code["vert"]


def test_when_nothing_compiles_the_likeliest_configuration_is_reported():
    source = (
        "#ifdef GL_ES\n#define color gl_FragColor\n#endif\nvoid main() {\ncolor.x = 1.;\nx = 1;}"
    )
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.optimize(source, stage="frag")
    assert [error.line for error in caught.value.diagnostics] == [6]


def test_too_many_configurations_fall_back_with_a_warning():
    arms = "".join(f"#ifdef USE_{n}\no.x += {n}.0;\n#endif\n" for n in range(9))
    used = f"void main() {{\n{arms}}}"
    source = f"{HEAD}float unused() {{ return u; }}\n{used}"
    result = glslopt.optimize(source, stage="frag", keep_defines=["USE_*"])
    assert "more than 256 configurations" in result.diagnostics[0].message
    for n in range(9):
        setting = {f"USE_{n}": "1"}
        assert tokens_under(result.code, setting) == tokens_under(HEAD + used, setting)


PORTABLE = """\
#ifdef GL_ES
precision mediump float;
#else
#define lowp
#define highp
#endif
uniform lowp sampler2D first, second;
uniform lowp float amount;
varying highp vec2 uv;
void main() {
    float a = texture2D(first, uv).a, b = texture2D(second, uv).a;
    highp float wave = sin(uv.x * 9.0 + amount);
    gl_FragColor = vec4(mix(a, b, amount), wave, wave * wave, SCALE);
}
"""


@pytest.mark.parametrize("std", ["100", "110", "130"])
def test_minified_es_and_desktop_share_code_that_differs_only_in_precision(std):
    source = PORTABLE.replace("SCALE", "1.0")
    code = glslopt.optimize(source, stage="frag", minify=True).code
    assert code.count("main") == code.count("#if") == 1
    alone = glslopt.optimize(source, stage="frag", minify=True, defines={"GL_ES": 1}).code
    assert tokens_under(code, {"GL_ES": "1"}) == tokens_under(alone, {})
    assert glslopt.verify(source, code, stage="frag", std=std, blame=False)


@pytest.mark.parametrize(
    ("desktop", "expected"),
    [
        ("#define SCALE 0.75", ".75"),
        ("#define SCALE 0.25\nuniform mediump float k = 1.0;", "mediump"),
    ],
)
def test_desktop_code_that_differs_in_more_than_precision_stays_its_own(desktop, expected):
    source = PORTABLE.replace("#else", f"#define SCALE 0.25\n#else\n{desktop}")
    code = glslopt.optimize(source, stage="frag", minify=True).code
    assert expected in glslopt.optimize(code, undefines=["GL_ES"], preprocess_only=True).code


def test_linking_edits_the_code_that_es_and_desktop_share():
    vertex = PORTABLE.partition("uniform")[0] + (
        "attribute vec4 p; varying highp vec2 uv; varying lowp vec4 unread;\n"
        "void main() { gl_Position = p; uv = p.xy; unread = cos(p); }"
    )
    sources = {"vert": vertex, "frag": PORTABLE.replace("SCALE", "1.0")}
    code = glslopt.link(sources, minify=True).code
    assert "cos" not in code["vert"]
    assert all(glslopt.verify(sources, code, std=std, blame=False) for std in ("100", "110"))


def test_minified_sides_that_differ_by_a_word_share_their_text():
    names = ["position", "normal", "tangent", "weights", "joints", "colour"]
    source = "#ifdef A\n#define in attribute\n#endif\n" + "".join(f"in vec4 {n};" for n in names)
    code = preprocessed(source + "// room to be smaller", minify=True)
    assert code.count("position") == 1
    for setting in SETTINGS:
        assert tokens_under(code, setting) == tokens_under(source, setting)


@pytest.mark.parametrize("minify", [False, True])
def test_independent_conditionals_appear_once_each(minify):
    arms = "".join(f"#ifdef USE_{n}\n    c = sin(c) * {n + 2}.0 * 1.0;\n#endif\n" for n in range(7))
    source = f"{HEAD}void main() {{\n    float c = u + 0.0;\n{arms}    o = vec4(c);\n}}\n"
    result = glslopt.optimize(source, stage="frag", keep_defines=["USE_*"], minify=minify)
    assert not result.diagnostics
    assert [result.code.count(f"USE_{n}") for n in range(7)] == [1] * 7
    assert result.code.count("sin(") == 7
    assert "1." not in result.code
