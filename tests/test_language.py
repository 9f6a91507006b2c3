"""What the resolver accepts, and the tree that it builds."""

import pytest

from glslopt.semantics.builtins import find_builtin
from glslopt.semantics.builtins.table import builtin_function_names, overloads_for
from glslopt.semantics.builtins.types import builtin_type
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree import expressions as e
from glslopt.tree import symbols, types
from glslopt.tree.effects import DERIVATIVE, DISCARDS, OBSERVABLE, RUNTIME, TEXTURE
from glslopt.tree.shader import BlockDeclaration, VariableDeclaration, VerbatimDeclaration
from glslopt.tree.unsupported import Unsupported

VARIABLES = "float f; int i; uint u; double d; vec2 v2; vec3 v3; mat2x3 m23; bool b;"


def shader(source, stage="frag"):
    stream = preprocess(source)
    return resolve(parse(stream), stream, stage)


def globals_of(source, stage="frag"):
    found = {}
    for each in shader(source, stage).declarations:
        if isinstance(each, VariableDeclaration):
            found[each.variable.name] = each.variable
        elif isinstance(each, BlockDeclaration):
            found.update({variable.name: variable for variable in each.variables})
    return found


def body_of(source, stage="frag"):
    return shader(source, stage).functions[-1].body.statements


def expression(text, prelude=VARIABLES, version="450", stage="frag"):
    source = f"#version {version}\n{prelude}\nvoid main() {{ {text}; }}"
    return body_of(source, stage)[-1].expressions[0]


def show(node):
    """The node with every conversion and every grouping spelled out."""
    parts = [show(operand) for operand in node.operands]
    if isinstance(node, (e.Binary, e.Assign)):
        return f"({parts[0]} {node.op}{'=' * isinstance(node, e.Assign)} {parts[1]})"
    if isinstance(node, e.Ternary):
        return "({} ? {} : {})".format(*parts)
    if isinstance(node, e.Reference):
        return node.variable.name
    if isinstance(node, e.Constant):
        return str(node.value[0])
    callee = getattr(node, "builtin", None) or getattr(node, "function", None) or node.type
    return f"{callee}({', '.join(parts)})"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("i - i - i * i % i + i", "(((i - i) - ((i * i) % i)) + i)"),
        ("b || b ^^ b && i < i == b", "(b || (b ^^ (b && ((i < i) == b))))"),
        ("i | i ^ i & i << i + i", "(i | (i ^ (i & (i << (i + i)))))"),
        ("b ? i : b ? 1 : 2", "(b ? i : (b ? 1 : 2))"),
        ("f = f += +(i)", "(f = (f += float(i)))"),
        ("i + u + f + d", "(double((float((uint(i) + u)) + f)) + d)"),
        ("v3 * i", "(v3 * float(i))"),
        ("u << i", "(u << i)"),
        ("b ? i : f", "(b ? float(i) : f)"),
        ("vec2(i, b)", "vec2(i, b)"),
        ("float[](i, f)", "float[2](float(i), f)"),
        ("vec2 w[] = {{1, f}, v2}", "(w = vec2[2](vec2(float(1), f), v2))"),
        ("max(i, u)", "max(uint(i), u)"),
        ("pow(i, 2)", "pow(float(i), float(2))"),
        ("mod(f, d)", "mod(double(f), d)"),
        ("m23.length() + v3.length()", "(2 + 3)"),
    ],
)
def test_precedence_and_conversions(text, shown):
    assert show(expression(text)) == shown


def test_an_out_argument_is_not_converted():
    assert show(expression("g(i, f)", VARIABLES + "void g(float, out int);")) == "g(float(i), f)"


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("m23 * v2", "vec3"),
        ("v3 * m23", "vec2"),
        ("m23 * transpose(m23)", "mat3"),
        ("outerProduct(v3, v2)", "mat2x3"),
        ("m23[0]", "vec3"),
        ("f.xxx", "vec3"),
        ("lessThan(v2, v2)", "bvec2"),
        ("mat2x2(1)", "mat2"),
        ("float[2][3](float[](f, f, f), float[](f, f, f))[0]", "float[3]"),
        ("gl_LightSource[0].spotDirection", "vec3"),
        ("gl_ModelViewMatrixInverseTranspose", "mat4"),
        ("int16_t(1) + 1l", "int64_t"),
        ("f32vec2(1.0hf)", "vec2"),
        ("subgroupAdd(f16vec2(v2))", "f16vec2"),
    ],
)
def test_types(text, type):
    assert expression(text).type.describe() == type


@pytest.mark.parametrize(
    ("opaque", "call", "type"),
    [
        ("usampler2DArray", "texture(s, vec3(0))", "uvec4"),
        ("sampler1DShadow", "texture(s, vec3(0))", "float"),
        ("samplerCubeArrayShadow", "texture(s, vec4(0), 0.5)", "float"),
        ("sampler2DShadow", "shadow2DProj(s, vec4(0))", "vec4"),
        ("sampler2DShadow", "textureGather(s, vec2(0), 0.5)", "vec4"),
        ("samplerCubeArray", "textureSize(s, 0)", "ivec3"),
        ("sampler2DRect", "textureSize(s)", "ivec2"),
        ("isampler2DMS", "texelFetch(s, ivec2(0), 1)", "ivec4"),
        ("samplerBuffer", "texelFetch(s, 1)", "vec4"),
        ("samplerExternalOES", "texture2D(s, vec2(0))", "vec4"),
        ("uimageCube", "imageAtomicAdd(s, ivec3(0), 1)", "uint"),
        ("subpassInputMS", "subpassLoad(s, 1)", "vec4"),
        ("sampler t; uniform texture2D", "texture(sampler2D(s, t), vec2(0))", "vec4"),
    ],
)
def test_texture_and_image_functions(opaque, call, type):
    assert expression(call, f"uniform {opaque} s;").type.describe() == type


def test_every_row_expands_to_real_types():
    opaques = [
        f"{family}{shape}"
        for family in ("sampler", "image")
        for shape in ("1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray", "2DMS")
    ]
    firsts = [
        builtin_type(name) for name in [*opaques, "sampler2DShadow", "subpassInput", "double"]
    ]
    for name in builtin_function_names():
        overloads = [each for first in firsts for each in overloads_for(name, [first])]
        assert overloads, name
        assert all(types.VOID not in each.parameters for each in overloads), name


def test_passes_find_the_builtin_that_the_resolver_chose():
    assert find_builtin("min", [types.FLOAT, types.FLOAT]) is expression("min(f, f)").builtin


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0xFFFFFFFF", -1),
        ("4294967295u", 2**32 - 1),
        ("017", 15),
        ("0x1e", 30),
        ("1e2", 100.0),
        ("16777217.0", 16777216.0),
        ("16777217.0lf", 16777217.0),
        (".5F", 0.5),
    ],
)
def test_literals(text, value):
    [found] = expression(text).value
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("text", ["1e39", "1.0hf", "5000000000ul"])
def test_literals_out_of_our_range_stay_as_written(text):
    assert expression(text).text == text


@pytest.mark.parametrize(
    ("version", "prelude", "text", "shown"),
    [
        ("120", "", "max(1, 2)", "max(float(1), float(2))"),
        ("130", "", "max(1, 2)", "max(1, 2)"),
        ("330", "void g(uint); void g(float);", "g(1)", "g(float(1))"),
        ("400", "void g(double); void g(float);", "g(1)", "g(float(1))"),
        ("330", "float ldexp(float, float);", "ldexp(1.0, 2)", "ldexp(1.0, float(2))"),
        ("400", "float ldexp(float, float);", "ldexp(1.0, 2)", "ldexp(1.0, 2)"),
    ],
)
def test_the_version_decides_the_overload(version, prelude, text, shown):
    assert show(expression(text, prelude, version)) == shown


def test_a_function_hides_builtins_before_130_and_overloads_them_after():
    prelude = "float sin(float x) { return x; } float abs(bool x) { return 1.0; }"
    assert isinstance(expression("sin(1.0)", prelude, "120"), e.Call)
    assert isinstance(expression("sin(1)", prelude, "130"), e.Call)
    assert isinstance(expression("abs(1.0)", prelude, "130"), e.BuiltinCall)


@pytest.mark.parametrize(
    "name", ["sample", "buffer", "patch", "uint", "mat2x3", "layout", "case", "textureSize"]
)
def test_later_keywords_are_names_in_old_versions(name):
    assert show(expression(f"{name} = {name} * 2.0", f"float {name};", "110")).count(name) == 2
    prelude = f"struct {name} {{ int a; }}; {name} s;"
    assert expression(f"s = {name}(1)", prelude, "110").type.name == name


def test_a_name_starts_after_its_initializer_and_ends_with_its_scope():
    first, second, third = body_of("void main() { float x = 1.0; { float x = x; } x; }")
    outer = first.expressions[0].operands[0].variable
    inner, read = (each.variable for each in second.expressions[0].operands)
    assert inner is not outer
    assert read is outer is third.expressions[0].variable


def test_a_prototype_and_its_definition_are_one_function():
    first, main = shader("int f(int); void main() { f(1); } int f(int x) { return x; }").functions
    assert main.body.statements[0].expressions[0].function is first
    assert first.parameters[0].name == "x"


def test_constants_from_any_scope_become_globals_with_values():
    found = globals_of(
        """#version 450
        layout(constant_id = 1) const int S = 4;
        uniform float x[3];
        void main() {
            const int a = x.length() * 2, b = S + 1;
            const float varies = x[0], unsure = sin(float(S));
            float list[a], other[b];
        }"""
    )
    assert list(found) == ["S", "x", "a", "b"]
    assert found["a"].value.value == (6,)
    assert found["S"].value is None
    assert found["b"].value is None


def test_array_sizes():
    found = globals_of(
        """#version 450
        layout(local_size_x = 8) in;
        float[2] a[3], b[][] = {{{1, 2}}}, c[gl_WorkGroupSize.x];
        float late[]; float late[5];
        float limited[gl_MaxDrawBuffers];""",
        "comp",
    )
    assert {name: each.type.describe() for name, each in found.items()} == {
        "a": "float[3][2]",
        "b": "float[1][1][2]",
        "c": "float[8][2]",
        "late": "float[5]",
        "limited": "float[]",
    }
    assert found["limited"].type.length_expression.variable.name == "gl_MaxDrawBuffers"


@pytest.mark.parametrize(
    ("version", "stage", "expected"),
    [
        ("#version 300 es", "vert", ["highp", "highp", "lowp", "mediump", "highp"]),
        ("#version 300 es", "frag", ["lowp", "mediump", "lowp", "mediump", "highp"]),
        ("", "frag", ["lowp", "unstated", "unstated", "mediump", "highp"]),
        ("#version 450", "frag", ["lowp", "unstated", "unstated", "mediump", "unstated"]),
        ("#version 130", "frag", ["none"] * 5),
    ],
)
def test_default_precision(version, stage, expected):
    default = "precision lowp float;" if stage == "frag" else ""
    source = f"""{version}
        {default} void f() {{ precision mediump float; }}
        vec2 a; ivec2 b; uniform sampler2D c; mediump float d; highp float e;"""
    words = ["none", "lowp", "mediump", "unstated", "highp"]
    assert [words[each.precision] for each in globals_of(source, stage).values()] == expected


def test_precision_of_builtin_results():
    prelude = "uniform lowp sampler2D s; highp vec2 p; mediump float m;"
    assert expression("texture(s, p)", prelude, "300 es").precision == types.LOWP
    assert expression("textureSize(s, 0)", prelude, "300 es").precision == types.HIGHP
    assert expression("min(m, 1.0)", prelude, "300 es").precision == types.MEDIUMP
    assert expression("floatBitsToInt(f)").precision == types.NO_PRECISION


@pytest.mark.parametrize(
    ("stage", "text", "effects"),
    [
        ("frag", "texture(s, vec2(0))", TEXTURE | DERIVATIVE),
        ("vert", "texture(s, vec2(0))", TEXTURE),
        ("frag", "textureLod(s, vec2(0), 0)", TEXTURE),
        ("frag", "fwidth(1.0)", DERIVATIVE),
        ("comp", "barrier()", OBSERVABLE),
        ("comp", "subgroupAdd(1)", OBSERVABLE),
    ],
)
def test_effects(stage, text, effects):
    assert expression(text, "uniform sampler2D s;", stage=stage).effects == effects | RUNTIME


@pytest.mark.parametrize(
    ("source", "stage"),
    [
        ("void main() { gl_Position = vec4(0); }", "vert"),
        ("void main() { if (true) {} else discard; }", "frag"),
        ("layout(local_size_x = 1) in;", "comp"),
        ("void main() { gl_Position = vec4(0); EmitVertex(); }", "geom"),
        ("void main() { gl_Position = gl_TessCoord.xyzz; }", "tese"),
        ("float local_size_x;", ""),
        ("void v() { gl_Position = vec4(0); } void f() { gl_FragColor = vec4(0); }", ""),
    ],
)
def test_the_stage_is_inferred(source, stage):
    assert shader(source, "").dialect.stage == stage


def test_storage_and_flags():
    source = """#version 450 compatibility
        #extension GL_EXT_shader_framebuffer_fetch : require
        varying float a; inout vec4 b; buffer C { int c; }; precise float d; invariant gl_FragDepth;
        buffer B { coherent int e; int f; }; uniform U { int g; } h;"""
    found = globals_of(source)
    assert [each.storage for each in found.values()] == [
        symbols.INPUT, symbols.OUTPUT, symbols.SHARED, symbols.PRIVATE, symbols.SHARED,
        symbols.SHARED, symbols.UNIFORM,
    ]  # fmt: skip
    assert [name for name, each in found.items() if each.is_volatile] == ["e"]
    assert [name for name, each in found.items() if each.is_pinned] == ["d"]
    assert shader(source).is_exact
    assert shader("#pragma STDGL invariant(all)\n").is_exact
    assert not shader("float a;").is_exact


@pytest.mark.parametrize(
    ("stage", "layout", "lengths"),
    [
        ("geom", "layout(points) out; layout(lines) in;", [2, -1, -1, 2]),
        ("geom", "", [-1, -1, -1, -1]),
        ("tesc", "layout(vertices = 4) out;", [-1, 4, -1, -1]),
    ],
)
def test_per_vertex_arrays_take_their_size_from_a_later_layout(stage, layout, lengths):
    source = "#version 450\nin int a[]; out int b[]; patch out int c[]; in B { int x; } d[];"
    assert [each.type.length for each in globals_of(source + layout, stage).values()] == lengths


def test_a_redeclared_builtin_is_the_same_variable():
    result = shader(
        "#version 450\nout gl_PerVertex { float gl_ClipDistance[2]; };"
        "void main() { gl_ClipDistance; }",
        "vert",
    )
    [variable] = result.declarations[0].variables
    assert result.functions[0].body.statements[0].expressions[0].variable is variable
    assert (variable.is_builtin, variable.type.length) == (True, 2)


@pytest.mark.parametrize(
    ("version", "body", "is_index"), [(100, "", True), (100, "i++;", False), (330, "", False)]
)
def test_loop_indices(version, body, is_index):
    start, _ = body_of(
        f"#version {version}\nvoid main() {{ for (int i = 0; i < 2; i++) {{{body}}} }}"
    )
    assert start.expressions[0].operands[0].variable.is_loop_index == is_index


def test_switch_labels_are_grouped_and_share_the_selector_type():
    [switch] = body_of(
        """#version 450
        uniform int i;
        void main() { [[flatten]] switch (i) { case 1: case 2u: break; default: break; } }"""
    )
    assert show(switch.expressions[0]) == "uint(i)"
    assert [[each and show(each) for each in group] for group in switch.labels] == [
        ["uint(1)", "2"],
        [None],
    ]
    assert switch.attributes == "[[flatten]]"


def test_an_unknown_extension_passes_through_with_every_effect():
    result = shader(
        """#version 450
        #extension GL_XYZ_things : require
        strangeXYZ uniform thingXYZ thing;
        void main() { float x; changeXYZ(x, thing[1].part, gl_ThingXYZ * 2, 1.0); }"""
    )
    call = result.functions[0].body.statements[-1].expressions[0]
    assert call.builtin.effects == OBSERVABLE | DISCARDS | DERIVATIVE
    assert call.builtin.directions[0] == symbols.INOUT
    assert call.builtin.directions[3] == symbols.IN
    assert call.operands[0].variable.is_pinned
    assert call.operands[2].type is types.UNKNOWN
    assert result.declarations[0].variable.qualifiers.words == ["strangeXYZ", "uniform"]
    assert {"thingXYZ", "changeXYZ", "gl_ThingXYZ", "strangeXYZ"} <= result.reserved_names


def test_parameters_of_an_extension_type_are_evaluated():
    found = globals_of(
        """#version 450
        #extension GL_KHR_cooperative_matrix : require
        const int N = 8;
        coopmat<float, gl_ScopeSubgroup, N, N * 2, 0> m;"""
    )
    assert found["m"].type.name == "coopmat<float,gl_ScopeSubgroup,8,16,0>"


def test_a_type_s_parameter_may_be_a_specialization_constant():
    source = """#version 450
        #extension GL_KHR_cooperative_matrix : require
        layout(constant_id = 0) const int N = 8;
        coopmat<float, gl_ScopeSubgroup, N, 4, 0> m;"""
    assert globals_of(source)["m"].type.name == "coopmat<float,gl_ScopeSubgroup,N,4,0>"
    assert "N" in shader(source).reserved_names


def test_memory_behind_a_buffer_reference_is_writable():
    prelude = """#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; int value; };
        uniform U { Node head; };"""
    assert expression("head.next.value = 1", prelude).type is types.INT


def test_subroutines():
    result = shader(
        """#version 400
        subroutine float Shade(float x);
        subroutine uniform Shade shades[2];
        float total;
        subroutine(Shade) float add(float x) { return total += x; }
        void main() { shades[2 - 1](1); }"""
    )
    assert [type(each) for each in result.declarations[:2]] == [VerbatimDeclaration] * 2
    assert result.declarations[2].variable.is_pinned
    assert result.functions[0].is_pinned
    assert show(result.functions[1].body.statements[0].expressions[0]) == "shades[1](float(1))"


def test_a_late_disable_is_not_hoisted_over_the_code_that_needs_the_extension():
    enable = "#extension GL_OES_standard_derivatives : enable"
    source = f"{enable}\nfloat f() {{ return dFdx(1.0); }}\n{enable.replace('enable', 'disable')}\n"
    assert shader(source).directives == [enable]


@pytest.mark.parametrize(
    "source",
    [
        "subroutine void T(); subroutine uniform T t[2]; uniform int i; void main() { t[i](); }",
        "#extension GL_EXT_spirv_intrinsics : enable\nspirv_instruction(id = 1) void f();",
        "int a[gl_MaxLights + 1]; int f(int[2]); int f(int[9]); int b = f(a);",
        "#extension GL_EXT_null_initializer : enable\nshared int a = {};",
    ],
)
def test_what_the_tree_cannot_hold_is_unsupported(source):
    with pytest.raises(Unsupported):
        shader("#version 450\n" + source)
