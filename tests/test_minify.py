"""What `minify` writes. The golden cases named minify_* run the riskier spellings on a driver."""

import re

import pytest
from golden_cases import CASES, case_name

import glslopt

ES = "#version 300 es\nprecision highp float;uniform float x,y;uniform int n;in vec4 v;out vec4 c;"
DESKTOP = ES.replace("300 es\nprecision highp float;", "330\n")


def minified(source, **options):
    result = glslopt.optimize(source, stage="frag", minify=True, **options)
    assert result.diagnostics == []
    return result.code


def main_of(body, head=ES):
    return minified(f"{head}\nvoid main() {{ {body} }}").partition("void main(){")[2][:-1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("c = v * 0.50;", "c=v*.5;"),
        ("c = v * 100000.0;", "c=v*1e5;"),
        ("c = v * 0.00003;", "c=v*3e-5;"),
        ("c = v + 0.33333334;", "c=v+1./3.;"),
        ("c = v + sqrt(2.0);", "c=v+sqrt(2.);"),
        ("c = vec4(1.0, 1.0, 1.0, 1.0);", "c=vec4(1);"),
        ("c = vec4(x, 0.0, y, 1.0);", "c=vec4(x,0,y,1);"),
        ("c = vec4(x, v.rgb);", "c=vec4(x,v);"),
        ("c = v.bgra + v.tspq;", "c=v.ptsq+v.tspq;"),
        ("c = (v + (v * x));", "c=v+v*x;"),
        ("if (x < y) { c = v; } else { c = -v; }", "c=x<y?v:-v;"),
        ("if (x < y) { discard; } c = v;", "if(x<y)discard;c=v;"),
    ],
)
def test_spellings(body, expected):
    assert main_of(body) == expected


def test_only_desktop_glsl_converts_integers():
    body = "c = max(v * 3.0, 0.0);"
    assert main_of(body, DESKTOP) == "c=max(v*3,0);"
    assert main_of(body, ES) == "c=max(v*3.,0.);"
    before_conversions = "#version 110\nvarying vec4 v;\n#define c gl_FragColor"
    assert main_of(body, before_conversions) == "gl_FragColor=max(v*3.,0.);"


def test_a_kept_macro_may_be_an_integer():
    source = DESKTOP + "void main() { c = vec4((x > y ? STEPS : 3.0) / n); }"
    assert "?STEPS:3.)" in minified(source, keep_defines=["STEPS"])


def test_statements_join_and_stores_compound():
    body = "c = v; for (int i = 0; i < n; i = i + 1) { c.x = c.x * c.y; c.y = sin(c.x); }"
    assert re.search(r"(\w)\+\+\)c\.s\*=c\.t,c\.t=sin\(c\.s\);$", main_of(body))


def test_neighbouring_declarations_share_a_type():
    body = """float first = sin(x * y + 2.0); float second = exp(first * first + x);
        c = vec4(first * second, first + second, second - first, second / first);"""
    assert main_of(body).count("float") == 1


@pytest.mark.parametrize(
    ("head", "layout", "others", "is_implied"),
    [
        ("300 es", "location = 0", "", True),
        ("300 es", "location = 1", "", False),
        ("300 es", "location = 0", "layout(location = 1) out vec4 d;", False),
        ("300 es\n#extension GL_EXT_blend_func_extended : enable", "location = 0", "", False),
        ("310 es", "location = 0", "", False),
        ("330", "location = 0", "", False),
    ],
)
def test_a_location_goes_only_where_the_version_implies_it(head, layout, others, is_implied):
    source = f"""#version {head}
        precision highp float; layout({layout}) out vec4 c; {others}
        void main() {{ c = vec4(1); }}"""
    assert ("layout(" + layout.replace(" ", "") not in minified(source)) == is_implied
    result = glslopt.optimize(source, stage="frag", minify=True)
    assert result.reflection["stages"]["frag"]["outputs"][0]["location"] == int(layout[-1])


def test_short_names_avoid_keywords_and_the_interface():
    names = [f"value{number}" for number in range(3500)]
    declarations = "".join(f"float {name};" for name in names)
    stores = "".join(f"{name} = x;" for name in names)
    source = f"{ES}{declarations}void main() {{ {stores} c = v; }}"
    code = minified(source, passes=[])
    chosen = re.findall(r"(\w+)=x;", code)
    assert len(set(chosen)) == len(names)
    assert not {"x", "v", "c", "do", "if", "in", "for", "int", "out", "asm"} & set(chosen)
    assert minified(code, passes=[]).count("=x;") == len(names)


def test_licence_comments_stay_unless_dropped():
    source = ES + "/* @license MIT */ void main() { c = v; } // a remark"
    assert "/* @license MIT */" in minified(source)
    assert "remark" not in minified(source)
    assert "license" not in minified(source, keep_license=False)


@pytest.mark.parametrize("case", CASES, ids=case_name)
def test_minifying_again_adds_no_bytes(case):
    once = case.optimized(minify=True)
    assert len(once) < len(case.source)
    assert len(glslopt.optimize(once, **case.options | {"minify": True}).code) <= len(once)


def test_a_nameless_struct_is_never_constructed():
    source = (
        "#version 450\nuniform struct { float gain; } parts[2] = {{1.0}, {0.5}};\n"
        "out vec4 color;\nvoid main() { color = vec4(parts[1].gain); }\n"
    )
    result = glslopt.optimize(source, stage="frag", minify=True)
    assert result.code.count("struct") == 1
    assert "no name" in result.diagnostics[0].message


def test_an_old_library_that_hides_a_built_in_keeps_its_order():
    source = """#version 120
        float later(float x);
        float early(float x) { return later(x) + max(x, 1.0); }
        float max(float x, float y, float z) { return x * y * z; }
        float later(float x) { return max(x, x, x); }"""
    result = glslopt.optimize(source, minify=True)
    assert "hides a built-in" in result.diagnostics[0].message
    assert result.code.index("max(x,1.") < result.code.index("float max(")
