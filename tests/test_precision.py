"""Values and declarations keep their precision. These tests read it off the optimized source.

test_verify_precision.py does the same for operations.
"""

import pytest
from walking import Visitor

import glslopt
from glslopt.pipeline import PASS_NAMES
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import Binary, Constant, Reference
from glslopt.tree.types import HIGHP, LOWP, MEDIUMP

HEAD = """#version 300 es
precision mediump float;
uniform mediump float m, n;
uniform mediump int count;
uniform highp vec2 h;
uniform bool b;
out highp vec4 o;
"""
OPTIONS = [{}, {"minify": True}, {"fast_math": True}, *({"passes": [each]} for each in PASS_NAMES)]
FAR = 100000  # past the range of mediump
FAR_VALUES = {
    "two stores": "void main() { o.xyz = vec3(m); o.w = 1e5; }",
    "two arms": "void main() { if (b) o.x = m; else o.x = 1e5; }",
    "default": "void main() { o.x = 1e5; if (b) o.x = m; }",
    "two returns": """highp float f(float k) { if (k > n) return k; return 1e5; }
        void main() { o.x = f(m); o.y = f(-m); }""",
    "constant in a constructor": "const highp float k = 1e5; void main() { o = vec4(m, k, m, n); }",
    "constant in an arm": "void main() { highp float k = 1e5; o.x = b ? m : k; }",
    "copy in an arm": "void main() { highp float t = m; o.x = b ? 1e5 : t; }",
    "dead arm in a constructor": "void main() { o.xy = vec2(true ? m : h.x, 1e5); }",
    "joined lanes": "void main() { o.xy = vec2(h.x * m, h.y * 1e5); }",
    "unqualified value": "void main() { highp float t = float(b) * 1e5; o = vec4(m, t, m, n); }",
    "integer": "void main() { highp int k = 100000; o.x = float(count + k); }",
    "compound store": "void main() { highp float k = 1e5; float t = m; o.x = t /= k; }",
}


def resolved(source, stage="frag"):
    stream = preprocess(source)
    return resolve(parse(stream), stream, stage)


def is_far(node):
    value = node.variable.initializer if isinstance(node, Reference) else node
    return isinstance(value, Constant) and FAR in value.value


class FarPrecisions(Visitor):
    """The precision at which each FAR is used: its own, or that of the nearest thing with one."""

    def __init__(self, source):
        self.found = set()
        self.around = HIGHP  # what the tests store to and return
        for function in resolved(source).functions:
            self.block(function.body)

    def expression(self, node):
        outer, self.around = self.around, node.precision or self.around
        if is_far(node):
            self.found.add(self.around)
        self.operands(node)
        self.around = outer
        return False


class Sums(Visitor):
    def __init__(self, source):
        self.found = set()
        self.block(resolved(source).functions[-1].body)

    def expression(self, node):
        if isinstance(node, Binary) and node.op in "+-":
            self.found.add(node.precision)
        return self.operands(node)


@pytest.mark.parametrize("body", FAR_VALUES.values(), ids=FAR_VALUES)
def test_a_large_value_never_passes_through_mediump(body):
    assert FarPrecisions(HEAD + body).found == {HIGHP}
    for options in OPTIONS:
        code = glslopt.optimize(HEAD + body, stage="frag", **options).code
        assert FarPrecisions(code).found == {HIGHP}, f"{options}\n{code}"


@pytest.mark.parametrize("value", ["h.x * m + h.x * n", "h.x + m + n", "m + h.x - n"])
def test_fast_math_makes_no_mediump_sum_of_a_highp_one(value):
    source = f"{HEAD}void main() {{ o.x = {value}; }}"
    code = glslopt.optimize(source, stage="frag", fast_math=True).code
    assert Sums(code).found <= {HIGHP}, code


def test_small_constants_need_no_variable():
    source = HEAD + "void main() { o.xyz = vec3(m, n, m); o.w = 1.0; }"
    assert "o = vec4(m, n, m, 1.0);" in glslopt.optimize(source, stage="frag").code


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize("stage", ["vert", "frag"])
def test_the_interface_keeps_its_precisions(stage, minify):
    source = """#version 300 es
    precision lowp float;
    precision lowp int;
    uniform float low;
    uniform int lowCount;
    precision mediump float;
    uniform float a, b, c, d;
    uniform highp float high;
    uniform sampler2D plain;
    precision highp sampler2D;
    uniform sampler2D depth;
    out float o;
    void main() {
        o = texture(plain, vec2(a, b)).x + texture(depth, vec2(c, d)).x;
        o += low * high * float(lowCount);
    }"""
    code = glslopt.optimize(source, stage=stage, minify=minify).code
    found = {each.name: each.precision for each in resolved(code, stage).global_variables()}
    assert found == {
        **dict.fromkeys(["low", "lowCount", "plain"], LOWP),
        **dict.fromkeys("abcdo", MEDIUMP),
        **dict.fromkeys(["high", "depth"], HIGHP),
    }
