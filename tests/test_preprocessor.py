"""Macros, conditionals and places, within one configuration."""

import pytest

from glslopt import CompileError
from glslopt.syntax.preprocessor import preprocess
from glslopt.syntax.source import tokenize
from glslopt.syntax.spacing import join_tightly


def expand(source):
    return " ".join(preprocess(source).texts)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("#define e 9\n1.0e-3 e 0xe+1 1.e 2lf 3u", "1.0e-3 9 0xe + 1 1.e 2lf 3u"),
        ("a+++b<<=c^^d[[e]]", "a ++ + b <<= c ^^ d [ [ e ] ]"),
        ('f("a // b \\" /* c") // d', 'f ( "a // b \\" /* c" )'),
        ("a/**/b /*/ c */ d // /*\ne", "a b d e"),
        ("#define A 1 /* x\ny */ + 2\nA", "1 + 2"),
        ("/* x\n*/ # define A 1\n#\nA", "1"),
        ("to\\\ntal // x \\\nhidden\n1\\\n0", "total 10"),
        ("#define P (x)\nP(1)", "( x ) ( 1 )"),
        ("#define F() 1\nF() F F ()", "1 F 1"),
        ("#define F(a) [a]\nF() F((1, 2)) F(\n3\n)", "[ ] [ ( 1 , 2 ) ] [ 3 ]"),
        ("#define F(a) a + a\nF(F(1))", "1 + 1 + 1 + 1"),
        ("#define a a + b\n#define b a\na b", "a + a a + b"),
        ("#define x x + 1\n#define F(a) a\nF(F(x))", "x + 1"),
        ("#define G F\n#define F(a) -a\nG(1)", "- 1"),
        ("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"),
        ("#define OPEN F(1,\n#define F(a, b) a - b\nOPEN 2)", "1 - 2"),
        ("#define N 2\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(v, N) K(v, N)", "vN v2"),
        ("#define J(a, b, c) x a##b##c\nJ(,,) J(1,,2) J(,+,=)", "x x 12 x +="),
        ("#define AB 7\n#define C A ## B\nC", "7"),
        ("#define S(a) #a\nS(x)", '"x"'),
        ("#define A 1\nA\n#undef A\nA\n#define A 2\n#define A  2\nA", "1 A 2"),
        ("#define F(a) [a]\nF(1\n#if 0\n+ 2\n#else\n+ 3\n#endif\n) 4", "[ 1 + 3 ] 4"),
        ("#define F(a) [a]\nF\n#if 1\n(1)\n#endif\nF\n#undef F\n(2)", "[ 1 ] F ( 2 )"),
        ("#if 0\n#bad\n#if (\n#else\n#endif\n\u00e9\n#elif 1\nx\n#elif 1/0\ny\n#endif", "x"),
        ("#define L __LINE__\n\nL\n#line 50 3\n__LINE__ __FILE__", "3 50 3"),
        ("#version 120\n#line 50\n__LINE__ __VERSION__", "51 120"),
        ("#version 330\n#line 50\n__LINE__ GL_core_profile", "50 1"),
        ("#version 100\nGL_ES", "1"),
    ],
)
def test_expansion(source, expected):
    assert expand(source) == expected


@pytest.mark.parametrize(
    "condition",
    [
        "1 + 2 * 3 == 7 && (1 << 2 + 1) == 8 && 10 - 3 - 2 == 5",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
        "010 == 8 && 0x1F == 31 && 3u == 3 && 0 == 00",
        "(6 & 3 | 8 ^ 1) == 11 && ~0 == -1 && +1 == - -1",
        "1 <= 1 && 1 >= 1 && !(1 < 1) && !(1 > 1) && 1 != 2 && 1 < 2 && !(2 <= 1)",
        "2147483647 + 1 < 0",
        "1 || 1 / 0",
        "!(0 && 1 / 0)",
        "defined TWO && defined(TWO) && !defined NOBODY && !NOBODY",
        "TWICE(TWO) == 4",
    ],
)
def test_true_conditions(condition):
    macros = "#define TWO 2\n#define TWICE(x) (2 * (x))\n"
    assert expand(f"{macros}#if {condition}\nyes\n#endif\n#if !({condition})\nno\n#endif") == "yes"


@pytest.mark.parametrize(
    ("source", "line", "column", "message"),
    [
        ("x\n  #error stop   now", 2, 3, "#error stop now"),
        ("\n#if 1\n#if 0\n#endif", 2, 1, "has no #endif"),
        ("#ifdef A\n", 1, 1, "has no #endif"),
        ("#endif", 1, 1, "#endif without #if"),
        ("#if 1\n#else\n#elif 1\n#endif", 3, 1, "#elif after #else"),
        ("#if\n#endif", 1, 1, "value is expected"),
        ("#if 1.5\n#endif", 1, 1, "not an integer"),
        ("#if 09\n#endif", 1, 1, "not an integer"),
        ("#if 4294967296\n#endif", 1, 1, "32 bits"),
        ("#if 1 / 0\n#endif", 1, 1, "division by zero"),
        ("#if 1 << 99\n#endif", 1, 1, "cannot shift"),
        ("#if (1\n#endif", 1, 1, "missing ')'"),
        ("#if 1 2\n#endif", 1, 1, "unexpected '2'"),
        ("#if defined\n#endif", 1, 1, "needs a macro name"),
        ("#define 1", 1, 1, "needs a macro name"),
        ("#define A 1\n#define A 2", 2, 1, "already defined"),
        ("#define F(a, a) a\nF(1, 2)", 2, 1, "distinct names"),
        ("#define F(a b) a\nF(1)", 2, 1, "malformed"),
        ("#define F(a, b) a\n x F(1)", 2, 4, "takes 2 arguments, not 1"),
        ("#define F(a) a\n\n F(1\n#if 1\n#endif", 3, 2, "never closed"),
        ("#define J(a, b) a##b\nJ(+, x)", 2, 1, "cannot join"),
        ("#defne A", 1, 1, "unknown directive '#defne'"),
        ("x;\n#version 330", 2, 1, "must come first"),
        ("#version 331", 1, 1, "not a GLSL version"),
        ("#version 300", 1, 1, "'#version 300 es'"),
        ("#version 330 es", 1, 1, "no profile 'es'"),
        ("#extension GL_A_b", 1, 1, "name : behavior"),
        ("#extension GL_A_b : on", 1, 1, "not 'on'"),
        ("/* a */\n b /* c\n\n", 2, 4, "never closed"),
        ("/* \u00e9 */ a\u00a0b", 1, 10, "U+00A0"),
        ("#line 70\n\n#error", 71, 1, "#error"),
    ],
)
def test_errors(source, line, column, message):
    with pytest.raises(CompileError) as caught:
        preprocess(source, "a.frag")
    [error] = caught.value.diagnostics
    assert (error.file, error.line, error.column) == ("a.frag", line, column)
    assert message in error.message


def test_directives_keep_their_place():
    stream = preprocess(
        "# version 310  es\n#extension GL_A_b:enable\n#extension GL_A_c : disable\n"
        "#define on off\nx y\n#pragma  optimize(on) // why\nz"
    )
    assert (stream.version, stream.profile, stream.extensions) == (310, "es", {"GL_A_b"})
    assert stream.directives == [
        (0, "#version 310 es"),
        (0, "#extension GL_A_b : enable"),
        (0, "#extension GL_A_c : disable"),
        (2, "#pragma optimize(on)"),
    ]


def test_places_survive_comments_continuations_and_macros():
    stream = preprocess('#define M 1 + 2\n/* a\nb */ x \\\n y M\n#line 9 "b.glsl"\n\tlast', "a")
    places = [stream.locate(n)[1:] for n in range(-1, len(stream.texts) + 1)]
    assert places == [(1, 1), (3, 6), (4, 2), (4, 4), (4, 4), (4, 4), (6, 2), (6, 6)]
    assert stream.diagnostic(3, "bad").notes == ("in the expansion of macro 'M'",)
    assert str(stream.diagnostic(5, "bad")) == "b.glsl:9:2: error: bad"
    assert stream.diagnostic(5, "bad").source_line == "\tlast"


def test_an_empty_source_has_a_place():
    assert str(preprocess("", "a").diagnostic(0, "bad")) == "a:1:1: error: bad"


def test_licences():
    source = "// Copyright A\n // All of it\n\n// other\n/*! B */ x /* C */ /* SPDX-D */"
    assert preprocess(source).licences == [
        "// Copyright A\n// All of it",
        "/*! B */",
        "/* SPDX-D */",
    ]


def test_tight_text_reads_back_as_the_same_tokens():
    tokens = tokenize("a _1 1 1. .5 1e 0xe 2u . + ++ - -- * / = == < << <= > & && ^ | ! # ## (")
    for left in tokens:
        for right in tokens:
            text = join_tightly([left, right])
            assert tokenize(text) == [left, right]
            assert "/*" not in text and "//" not in text
