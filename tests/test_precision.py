"""Values and declarations keep their precision. These tests read it off the optimized source.

test_verify_precision.py does the same for operations.
"""

import pytest
from generator.model import source_text
from generator.programs import generate
from walking import Visitor

import glslopt
from glslopt.pipeline import PASS_NAMES
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import Binary, Constant, Construct, Reference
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
    "joined choices": """void main() {
        vec2 v = h.xy; o.xy = vec2(v.x < n ? h.x : 1e5, v.y < n ? h.y : 1e5); }""",
    "choices of lanes": """void main() {
        vec2 v = h.xy; o.xy = vec2(1e5); if (v.x < n) o.x = v.x; if (v.y < n) o.y = v.y; }""",
    "unqualified value": "void main() { highp float t = float(b) * 1e5; o = vec4(m, t, m, n); }",
    "integer": "void main() { highp int k = 100000; o.x = float(count + k); }",
    "compound store": "void main() { highp float k = 1e5; float t = m; o.x = t /= k; }",
}


def resolved(source, stage="frag"):
    stream = preprocess(source)
    return resolve(parse(stream), stream, stage)


def is_far(node):
    value = node.variable.initializer if isinstance(node, Reference) else node
    if value is not node and isinstance(value, Construct):
        value = value.operands[0]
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
    def __init__(self, source, stage="frag"):
        self.found = set()
        self.block(resolved(source, stage).functions[-1].body)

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


VERSIONLESS = {
    "a converted constant": "const int N = 3; void main() { OUT = vec4(v / float(N), 0.0, 1.0); }",
    "a shared texture read": "void main() { OUT = texture2D(t, v) * texture2D(t, v).a; }",
    "a shared conversion": "void main() { OUT = sin(v.xyxy * float(n)) * sin(v.xyxy * float(n)); }",
    "an unrolled loop": """void main() {
        vec2 sum = v;
        for (int i = 2; i < 3; i++) sum += v * float(i);
        OUT = sum.xyxy;
    }""",
    "a hoisted value": """void main() {
        OUT = vec4(0.0);
        for (int i = 0; i < 40; i++) OUT += sin(v.x * float(n)) * float(i);
    }""",
    "a choice": """int next(int k) { for (int i = 0; i < 40; i++) k += n; return k; }
        void main() { OUT = vec4(v.x > 0.0 ? float(next(n)) : float(n)); }""",
}


def as_webgl(source, stage, **options):
    """Optimized with no `#version`, and then read as WebGL 1 reads it."""
    return resolved("#version 100\n" + glslopt.optimize(source, stage=stage, **options).code, stage)


@pytest.mark.parametrize("body", VERSIONLESS.values(), ids=VERSIONLESS)
@pytest.mark.parametrize(
    ("word", "level"), [("lowp", LOWP), ("mediump", MEDIUMP), ("highp", HIGHP)]
)
def test_a_file_with_no_version_keeps_its_default_for_floats(body, word, level):
    head = f"precision {word} float; uniform sampler2D t; uniform int n; varying vec2 v;"
    for options in OPTIONS:
        shader = as_webgl(head + body.replace("OUT", "gl_FragColor"), "frag", **options)
        assert shader.default_precisions == {"float": level}, options


def test_a_file_that_needs_no_precision_gains_no_float_variable():
    read = "texture2D(image, gl_PointCoord * gl_FragCoord.xy * gl_FragCoord.xy * gl_FragCoord.xy)"
    source = f"uniform sampler2D image; void main() {{ gl_FragColor = {read} * {read}.a; }}"
    for options in OPTIONS:
        assert len(as_webgl(source, "frag", **options).functions[0].body.statements) == 1


@pytest.mark.parametrize(("stage", "level"), [("frag", MEDIUMP), ("vert", HIGHP)])
def test_a_converted_constant_keeps_the_precision_that_ints_have_in_its_stage(stage, level):
    output = "gl_FragColor" if stage == "frag" else "gl_Position"
    source = f"""precision lowp float; uniform float x; const int N = 3;
        void main() {{ {output} = vec4(x + float(N)); }}"""
    assert Sums("#version 100\n" + glslopt.optimize(source).code, stage).found == {level}


def test_generated_programs_stay_legal_with_no_version():
    programs = [(source_text(program), stage) for program, stage in map(generate, range(300))]
    old = [each for each in programs if "#version 100" in each[0]]
    assert len(old) > 20
    for source, stage in old:
        source = source.replace("#version 100", "").replace("precision highp int;", "")
        for minify in (False, True):
            shader = as_webgl(source.replace("highp", "mediump"), stage, minify=minify)
            assert shader.default_precisions == {"float": MEDIUMP}


@pytest.mark.parametrize("value", ["gl_FragCoord.x", "gl_FragColor.x"])
def test_a_built_in_of_an_unknown_version_is_never_stored_at_mediump(value):
    source = f"""precision highp float; varying vec4 v; void main() {{
        gl_FragColor = v;
        if (v.x > 0.0) gl_FragColor = -v;
        gl_FragColor.xy = vec2(fract({value} * 1000.3), sin({value} * 1000.3));
    }}"""
    code = glslopt.optimize(source).code
    assert "mediump" not in code and code.count("1000.3") == 1


FLAGS = "int(v.x > 0.0) * 40000 + int(v.y > 0.0) * 30000 > 50000"


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize(
    ("key", "defaults", "body"),
    [
        ("int", "precision highp int;", f"o = vec4({FLAGS});"),
        ("int", "", f"precision highp int; o = vec4({FLAGS});"),
        ("float", "", "precision highp float; o = vec4((v.x > 0.0 ? 3000.5 : 1.0) > 3000.25);"),
    ],
)
def test_a_comparison_of_flags_and_literals_keeps_its_default(key, defaults, body, minify):
    source = f"""#version 300 es
        precision mediump float; {defaults} in vec4 v; out vec4 o; void main() {{ {body} }}"""
    shader = resolved(glslopt.optimize(source, stage="frag", minify=minify).code)
    assert shader.default_precisions[key] == HIGHP
    assert {each.precision for each in shader.global_variables()} == {MEDIUMP}
