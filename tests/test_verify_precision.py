"""Desktop drivers ignore precision, so these tests read it off the optimized source."""

import pytest
from walking import Visitor

import glslopt
from glslopt.pipeline import PASS_NAMES
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import BuiltinCall
from glslopt.tree.types import HIGHP, MEDIUMP

HEAD = """#version 300 es
precision mediump float;
uniform mediump float m, n;
uniform highp float h;
uniform bool b;
out highp float o;
"""
# In each, `sin` is the operation to watch.
STAYS_HIGHP = {
    "constant": "const highp float k = 3.0; void main() { o = sin(k * m); }",
    "known variable": "void main() { highp float k = 3.0; o = sin(k * m); }",
    "folded constants": "const highp float k = 3.0; void main() { o = sin((k + 1.0) * m); }",
    "copy": "void main() { highp float x = m; o = sin(x); }",
    "single use": "void main() { highp float x = m + n; o = sin(x); }",
    "parameter": "highp float f(highp float x) { return sin(x); } void main() { o = f(m); }",
    "constant argument": """highp float f(highp float k, float x) { return sin(k * x); }
        void main() { o = f(3.0, m) + f(3.0, n); }""",
    "result": "highp float f() { return m; } void main() { o = sin(f()); }",
    "identity": "const highp float one = 1.0; void main() { o = sin(m * one); }",
    "zero product": "void main() { o = sin(m + h * 0.0); }",
    "dead arm": "void main() { o = sin(true ? m : h); }",
    "unread lane": "void main() { o = sin(vec2(m, h).x); }",
    "field": "struct S { highp float x; }; void main() { S s = S(m); o = sin(s.x); }",
    "element": "void main() { highp float a[2] = float[2](m, n); o = sin(a[1]); }",
    "merged branches": "void main() { highp float x; if (b) x = m; else x = n; o = sin(x); }",
    "counter": "void main() { o = 0.0; for (highp float i = 2.; i < 3.; i++) o += sin(i * m); }",
    "global": "highp float g; void f() { g = m; } void main() { f(); o = sin(g); }",
    "common part": "void main() { o = sin(h * m + n) * sin(h * m + n); }",
    "local default": "void main() { precision highp float; float x = m; o = sin(x); }",
}
STAYS_MEDIUMP = {
    "no highp operand": "void main() { float x = m * n; o = sin(x) + sin(x + 1.0); }",
    "hoisted": "void main() { o = 0.0; for (float i = 0.; i < n; i++) o += sin(m * 3.0) * i; }",
    "inlined": "float f(float x) { return sin(x * x + x); } void main() { o = f(m + n); }",
}
OPTIONS = [{}, {"minify": True}, {"fast_math": True}, *({"passes": [each]} for each in PASS_NAMES)]


class Sines(Visitor):
    def __init__(self):
        self.precisions = set()

    def expression(self, node):
        if isinstance(node, BuiltinCall) and node.builtin.name == "sin":
            self.precisions.add(node.precision)
        return self.operands(node)


def precisions_of_sines(source):
    stream, sines = preprocess(source), Sines()
    for function in resolve(parse(stream), stream, "frag").functions:
        sines.block(function.body)
    return sines.precisions


@pytest.mark.parametrize(
    ("body", "precision"),
    [pytest.param(body, HIGHP, id=name) for name, body in STAYS_HIGHP.items()]
    + [pytest.param(body, MEDIUMP, id=name) for name, body in STAYS_MEDIUMP.items()],
)
def test_an_operation_keeps_its_precision(body, precision):
    assert precisions_of_sines(HEAD + body) == {precision}
    for options in OPTIONS:
        code = glslopt.optimize(HEAD + body, stage="frag", **options).code
        assert precisions_of_sines(code) == {precision}, f"{options}\n{code}"
