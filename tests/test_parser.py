"""The grammar, its tables and the loop that drives them."""

import os
from pathlib import Path

import lark
import pytest

from glslopt.diagnostics import CompileError
from glslopt.syntax import tables
from glslopt.syntax.nodes import KIND_NAMES
from glslopt.syntax.parser import MAX_DEPTH, load_grammar, parse
from glslopt.syntax.preprocessor import preprocess

EVERY_RULE = """#version 460
#extension GL_KHR_cooperative_matrix : enable
precision highp float;;
struct { float a, b[2]; struct T { int c; } t; }[2] s;
struct U { int d; };
layout(std140, binding = 1 + 1) uniform B { layout(offset = 4) highp float x; } b[];
layout(triangles) in;
invariant p, q;
subroutine(A, B) void g(void);
coopmat<float, (1 > 2 ? 3 : 4), 8> m;
[[one]] float[2] f(const in float[2], out int i[3]) [[two(1), three]] {
    void local();
    S[2] x = {{1, 2,}, {}}, y[][3];
    a[2] = b = c ? d, e : -f + ~g * !h << ++i - j--;
    v.x.length() += T[](true, 1.5, "text")[0] + (k);
    if (a) if (b) ; else { discard; }
    [[unroll]] for (;;) break;
    for (int i = 0; bool go = i < 2; i++, j++) continue;
    while (const bool go = a) do { } while (a);
    switch (a) { case 1: default: return; case 2: return a; }
}
"""
SOURCES = [EVERY_RULE, ""] + [
    path.read_text() for path in sorted(Path(__file__).parent.glob("glsl/*.glsl"))[:20]
]


@pytest.fixture(scope="module")
def stock_lark():
    return tables.compile_grammar(tables.read_grammar())


def our_shape(node, texts):
    name = KIND_NAMES[node.kind]
    if name.isupper():
        return name, texts[node.token]
    return name, [our_shape(child, texts) for child in node.children]


def lark_shape(node):
    if isinstance(node, lark.Token):
        return node.type, str(node)
    return node.data, [lark_shape(child) for child in node.children]


def outline(source):
    stream = preprocess(source)
    return our_shape(parse(stream), stream.texts)


def kinds_in(shape):
    name, children = shape
    return {name}.union(*map(kinds_in, children)) if isinstance(children, list) else {name}


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_the_loop_builds_what_stock_lark_builds(stock_lark, source):
    stream = preprocess(source)
    grammar = load_grammar()
    driven = stock_lark.parse_interactive()
    for terminal, text in zip(grammar.terminals.classify(stream), stream.texts, strict=False):
        driven.feed_token(lark.Token(grammar.symbols[terminal], text))
    assert outline(source) == lark_shape(driven.feed_eof())


def test_the_sample_has_every_kind_of_node():
    assert kinds_in(outline(EVERY_RULE)) == set(KIND_NAMES)


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("S[2] x;", "variables"),
        ("a[2] = x;", "assignment"),
        ("S[2](a, b);", "call"),
        ("a * b;", "chain"),
        ("sample = 1;", "assignment"),
        ("buffer.x = shared;", "assignment"),
        ("precise x;", "requalification"),
        ("precise float x;", "variables"),
    ],
)
def test_statements_that_share_a_prefix(statement, kind):
    _, [(_, [_, (_, [(found, _)])])] = outline(f"void main() {{ {statement} }}")
    assert found == kind


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("float a = 1.0\nfloat b;", "1:11: error: expected ';' after '1.0'"),
        ("float a = 1.0 float b;", "1:15: error: expected ';' before 'float'"),
        (
            "float a; \\ \n",
            "1:10: error: a backslash joins lines only if nothing follows it, not even a space",
        ),
        ("float a = (1.0;", "1:15: error: expected ')' before ';'"),
        ("float a = b[1;", "1:14: error: expected ']' before ';'"),
        ("float a = b ? c;", "1:16: error: expected ':' before ';'"),
        ("float a = 1.0 + ;", "1:17: error: expected an expression before ';'"),
        ("float = 1.0;", "1:7: error: expected a name before '='"),
        ("void main() { else }", "1:15: error: expected a statement before 'else'"),
        ("void main() { if a }", "1:18: error: expected '(' before 'a'"),
        ("void main() {", "1:13: error: expected '}' before the end of the shader"),
        ("void main() {}}", "1:15: error: expected a declaration before '}'"),
        ("float a = 1.0 @ 2.0;", "1:15: error: '@' has no meaning in GLSL"),
    ],
)
def test_syntax_errors_are_in_glsl_words(source, message):
    with pytest.raises(CompileError) as caught:
        parse(preprocess(source, "a.frag"))
    assert str(caught.value) == f"a.frag:{message}"


def test_a_syntax_error_names_an_unknown_extension():
    with pytest.raises(CompileError, match="GL_XYZ_lambdas"):
        parse(preprocess("#extension GL_XYZ_lambdas : enable\nint f = [] => 1;"))


@pytest.mark.parametrize(
    "body",
    [
        "x = " + "+".join(["x"] * 5000) + ";",
        " else ".join(["if (b) x = 1;"] * 1000),
        "x = int[](" + ",".join(["1"] * 30000) + ")[0];",
    ],
    ids=["sum", "else if", "array"],
)
def test_long_flat_code_is_within_the_depth_limit(body):
    assert parse(preprocess(f"void main() {{ {body} }}")).depth < MAX_DEPTH / 2


@pytest.mark.parametrize(
    "value",
    ["+".join(["x"] * MAX_DEPTH), "(" * MAX_DEPTH + "x" + ")" * MAX_DEPTH, "(" * 5 * MAX_DEPTH],
    ids=["sum", "parentheses", "unclosed"],
)
def test_code_past_the_depth_limit_is_refused(value):
    with pytest.raises(CompileError, match="past the limit"):
        parse(preprocess(f"int y = {value};"))


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    """An installation without prebuilt tables, and an empty cache, which it returns."""
    package = tmp_path / "glslopt"
    (package / "grammar").mkdir(parents=True)
    (package / "grammar" / "glsl.lark").write_bytes(b'unit: "a" "b"*\n')
    monkeypatch.setattr(os.path, "abspath", lambda _: str(package / "syntax" / "tables.py"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "glslopt"


def test_tables_are_cached_and_a_damaged_cache_is_rebuilt(unbuilt):
    built = tables.load_tables()
    [cached] = unbuilt.iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(whole[:20])
    assert tables.load_tables() == built
    assert len(cached.read_bytes()) > 20


def test_prebuilt_tables_need_no_cache(unbuilt):
    tables.write_tables(str(unbuilt.parent.parent / "glslopt" / "syntax"))
    assert sorted(tables.load_tables()[1]) == ["a", "b"]
    assert not unbuilt.exists()


def test_a_changed_grammar_gets_new_tables(unbuilt):
    tables.load_tables()
    (unbuilt.parent.parent / "glslopt" / "grammar" / "glsl.lark").write_bytes(b'unit: "c"\n')
    assert list(tables.load_tables()[1]) == ["c"]


def test_a_cache_that_cannot_be_written_is_no_error(unbuilt):
    unbuilt.parent.write_text("a file where the folder should be")
    assert sorted(tables.load_tables()[1]) == ["a", "b"]
