"""What the resolver refuses, where, and in which words."""

import pytest

from glslopt.diagnostics import CompileError
from glslopt.semantics.context import MAX_ERRORS
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess

GLOBALS = """#version 330
uniform vec3 tint; in vec2 uv; uniform sampler2D map; const int N = 2;
struct Light { vec3 color; float range; };
float halve(float x) { return x / 2.0; }
void fetch(out float x) { x = 1.0; }
"""


def errors(source, stage="frag"):
    stream = preprocess(source)
    with pytest.raises(CompileError) as caught:
        resolve(parse(stream), stream, stage)
    return caught.value.diagnostics


def in_main(body):
    return errors(f"{GLOBALS}void main() {{ float f; int i; vec3 v; Light l;\n{body}\n}}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("f = g;", "'g' is not declared"),
        ("{ float g; } f = g;", "'g' is not declared"),
        ("if (false) f = g;", "'g' is not declared"),
        ("return; f = g;", "'g' is not declared"),
        ("float f;", "'f' is already declared in this scope"),
        ("float vec3;", "'vec3' is a type, and cannot be used as a name"),
        ("float gl_Mine;", "names that start with 'gl_' are reserved"),
        ("void x;", "'x' cannot be void"),
        ("uniform float u;", "a local variable cannot be 'uniform'"),
        ("f x;", "'f' is not a type"),
        ("f = float;", "expected a value, not the type 'float'"),
        ("f = halve;", "expected a value, not the function 'halve'"),
        ("f = f(1.0);", "'f' is a variable here, not a function"),
        ("f = gl_VertexID;", "'gl_VertexID' is not available in the frag stage"),
        ("f = v;", "cannot convert vec3 to float in an assignment"),
        ("int j = f;", "cannot convert float to int in an initializer"),
        ("uint u = i;", "cannot convert int to uint in an initializer"),
        ("i += f;", "'+=' cannot be applied to int and float"),
        ("f *= v;", "'*=' cannot be applied to float and vec3"),
        ("v + uv;", "'+' cannot be applied to vec3 and vec2"),
        ("v < v;", "'<' cannot be applied to vec3 and vec3"),
        ("mat2(1.0) * v;", "'*' cannot be applied to mat2 and vec3"),
        ("i && true;", "'&&' cannot be applied to int and bool"),
        ("i << f;", "'<<' cannot be applied to int and float"),
        ("map == map;", "'==' cannot be applied to sampler2D and sampler2D"),
        ("!f;", "'!' cannot be applied to float"),
        ("l++;", "'++' cannot be applied to Light"),
        ("true ? f : v;", "the two results of '?:' differ: float and vec3"),
        ("while (i) {}", "a condition must be a bool, not int"),
        ("v.w;", "'.w' reaches past the end of vec3"),
        ("v.xg;", "'.xg' is not a swizzle"),
        ("v[3];", "index 3 is out of range for vec3"),
        ("v[f];", "an index must be an integer, not float"),
        ("f[0];", "float cannot be indexed"),
        ("l.length();", "Light has no length()"),
        ("vec4(v);", "too few arguments for vec4: it has 4 components, not 3"),
        ("vec2(f, f, f);", "too many arguments for vec2: it has 2 components"),
        ("vec3(l);", "cannot construct vec3 from Light"),
        ("mat3(mat2(1.0), v, uv);", "a matrix made from a matrix takes no other argument"),
        ("Light(v);", "Light takes 2 values, not 1"),
        ("float a[2] = float[](f);", "cannot convert float[1] to float[2] in an initializer"),
        ("float a[i];", "an array's size must be a constant integer"),
        ("float a[N - 2];", "an array's size must be positive, not 0"),
        ("const float c = f;", "the value of 'c' must be a constant expression"),
        ("const float c;", "the constant 'c' needs a value"),
        ("tint.x = f;", "cannot write to 'tint', which is a uniform"),
        ("uv *= 2.0;", "cannot write to 'uv', which is an input"),
        ("N++;", "cannot write to 'N', which is a constant"),
        ("fetch(tint.x);", "cannot write to 'tint', which is a uniform"),
        ("modf(f, gl_FragCoord.x);", "cannot write to 'gl_FragCoord', which is an input"),
        ("f + f = f;", "cannot write to this expression: it is not a variable"),
        ("v.xx = uv;", "cannot write to a swizzle that repeats a component"),
        ("i = 4294967296;", "4294967296 does not fit in 32 bits"),
        ("i = 08;", "'08' is not a valid number"),
        ("f = 1_0;", "'1_0' is not a valid number"),
        ("break;", "'break' must be inside a loop or a switch"),
        ("switch (i) { default: continue; }", "'continue' must be inside a loop"),
        ("switch (f) { default: break; }", "a switch needs integers, not float"),
        ("switch (i) { case 2: case N: break; }", "this switch has the label 2 twice"),
        ("switch (i) { case i: break; }", "a label must be a constant expression"),
        ("switch (i) { f = 1.0; }", "a switch must start with 'case' or 'default'"),
        ("case 1: ;", "a label must be directly inside a switch"),
        ("return f;", "a void function cannot return a value"),
    ],
)
def test_one_mistake_gives_one_error_on_its_line(body, message):
    assert [(each.line, each.message) for each in in_main(body)] == [(7, message)]


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("v = tnit;", "did you mean 'tint'?"),
        ("f = gl_Fragcoord.x;", "did you mean 'gl_FragCoord'?"),
        ("v = normalise(v);", "did you mean 'normalize'?"),
        ("f = halv(f);", "did you mean 'halve'?"),
        ("v = l.colour;", "did you mean 'color'?"),
        ("Lihgt m;", "did you mean 'Light'?"),
        ("f = f % 2.0;", "'%' is for integers: use mod() for floats"),
        ("halve(v);", "candidate: halve(float)"),
        ("mix(v, v, uv);", "candidate: mix(vec3, vec3, float)"),
        ("texture(map, v);", "candidate: texture(sampler2D, vec2)"),
    ],
)
def test_notes_say_what_would_work(body, note):
    [error] = in_main(body)
    assert note in error.notes


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("#version 100\nuniform vec2 a; uniform float b;", "vec2 has no precision here"),
        ("#version 300 es\nuniform sampler3D volume;", "sampler3D has no precision here"),
        ("#version 300 es\nhighp float f = 1;", "cannot convert int to float in an initializer"),
        ("#version 110\nfloat f = 1.0 + 1;", "'+' cannot be applied to float and int"),
        ("#version 300 es\nvarying lowp vec2 uv;", "'varying' was removed in GLSL ES 3.00"),
        ("#version 300 es\nvoid main() { gl_FragColor; }", "gl_FragColor was removed in GLSL ES"),
        ("#version 330\nfloat f() {}", "'f' never returns its float"),
        ("#version 330\nfloat f() { return; }", "this function must return float"),
        ("#version 330\nvoid f() {} void f() {}", "'f' is already defined"),
        ("#version 330\nvoid f(); int f();", "'f' was declared with these parameters to return"),
        ("#version 330\nvoid f(int a); void f(out int a);", "'f' was declared with other 'in'"),
        ("#version 330\nvoid f(const int a) { a = 1; }", "cannot write to 'a', which is a const"),
        ("#version 330\nvoid f(int a) { int a; }", "'a' is already declared in this scope"),
        ("#version 400\nsubroutine void T() {}", "a subroutine type cannot have a body"),
        ("#version 330\nint main() { return 0; }", "main() takes no parameters and returns void"),
        ("#version 330\nstruct S { int a, a; };", "there is already a member named 'a'"),
        ("#version 330\nstruct S { int a = 1; };", "a member cannot have an initializer"),
        ("#version 330\nin float x = 1.0;", "'x' cannot have an initializer"),
        ("#version 330\nprecision highp vec2;", "a default precision is for float, int or a"),
        (
            "#version 330\nlayout(location = 1.0) in vec2 x;",
            "'location' must be a constant integer",
        ),
        ("#version 430\nreadonly buffer B { int x; }; int y = x++;", "cannot write to 'x', which"),
        ("#version 430\nbuffer B { readonly int x; } b; int y = b.x++;", "cannot write to 'x', wh"),
        (
            "#version 400\nint f(int, float); int f(float, int); int x = f(1, 1);",
            "this call of 'f' is ambiguous",
        ),
    ],
)
def test_rules_of_declarations_and_versions(source, message):
    [error] = errors(source)
    assert error.line == 2
    assert error.message.startswith(message)


def test_discard_is_only_for_fragment_shaders():
    [error] = errors("void main() { discard; }", "vert")
    assert error.message == "'discard' is only for fragment shaders"


def test_recursion_shows_the_cycle_even_when_main_never_calls_it():
    [error] = errors("void b();\nvoid a() { b(); }\nvoid b() { a(); }\nvoid main() {}")
    assert (error.line, error.message) == (3, "GLSL does not allow recursion: a -> b -> a")


def test_several_errors_come_in_one_run_without_cascades():
    found = in_main(
        "vec3 a = normalize(missing.xy * 2.0)[1] + missing;\n"
        "Missing m; m.x = halve(m.y);\n"
        "a = uv;\n"
        "f = nothing(a) + nothing(f);"
    )
    assert [each.line for each in found] == [7, 8, 9, 10]


def test_the_number_of_errors_is_limited():
    assert len(in_main("f = v;\n" * 100)) == MAX_ERRORS


def test_an_error_under_an_unknown_extension_names_it():
    [error] = errors("#version 330\n#extension GL_XYZ_wide : enable\nvec2 v = vec3(1.0);")
    assert "GL_XYZ_wide" in error.notes[0]


@pytest.mark.parametrize(
    "source",
    [
        "float a" + "[1]" * 101 + ";",
        "struct S0 { int a; };" + "".join(f"struct S{n + 1} {{ S{n} a; }};" for n in range(100)),
        "struct S0 { int a; };" + "".join(f"struct S{n + 1} {{ S{n} a, b; }};" for n in range(40)),
    ],
    ids=["dimensions", "nesting", "members"],
)
def test_types_past_the_limits_are_refused(source):
    [error] = errors("#version 430\n" + source)
    assert "past the limit" in error.message
