"""Constant expressions and the interpreter, against values worked out from the specification."""

import pytest

from glslopt.evaluate.constants import constant_value, fold
from glslopt.evaluate.interpreter import Interpreter
from glslopt.evaluate.values import NotConstant, is_complete
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import Binary, Constant, Increment, Reference, Sequence
from glslopt.tree.symbols import LOCAL, Variable
from glslopt.tree.types import FLOAT, MEDIUMP

DECLARATIONS = """#version 460
struct S { vec2 v; int a[2]; };
const S s = S(vec2(1, 2), int[2](3, 4));
uniform float u, table[5];
uniform sampler2D image;
out float o;
"""


def main_body(statements, functions=""):
    stream = preprocess(f"{DECLARATIONS}{functions}\nvoid main() {{ {statements} }}")
    return resolve(parse(stream), stream, "frag").functions[-1].body


def value_of(expression):
    constant = constant_value(main_body(f"{expression};").statements[0].expressions[0])
    return None if constant is None else constant.value


def after(statements, functions="", fuel=10_000):
    """The variables by name, once the statements have run."""
    interpreter = Interpreter(fuel, {})
    for statement in main_body(statements, functions).statements:
        interpreter.run(statement)
    return {variable.name: value for variable, value in interpreter.variables.items()}


VALUES = {
    "2147483647 + 2": (-2147483647,),
    "0u - 1u": (4294967295,),
    "65536 * 65537": (65536,),
    "-(1u)": (4294967295,),
    "ivec2(-7, 7) / ivec2(2, -2)": (-3, -3),
    "-8 >> 1u": (-4,),
    "0x80000000u >> 31": (1,),
    "1 << 31": (-2147483648,),
    "~0u": (4294967295,),
    "16777216.0 + 1.0 + 1.0": (16777216.0,),
    "16777216.0lf + 1.0 + 1.0": (16777218.0,),
    "0.1 + 0.2": (0.30000001192092896,),
    "float(16777217)": (16777216.0,),
    "-0.0": (-0.0,),
    "0.0 - 0.0": (0.0,),
    "0.0 * -1.0": (-0.0,),
    "ceil(-0.5)": (-0.0,),
    "0.0 == -0.0": (True,),
    "int(-2.9)": (-2,),
    "uint(-1)": (4294967295,),
    "int(4294967295u)": (-1,),
    "bvec2(0.0, 0.5)": (False, True),
    "vec2(vec3(1, 2, 3))": (1.0, 2.0),
    "uvec2(vec3(1, 2, -3))": (1, 2),
    "vec4(mat2(1, 2, 3, 4))": (1.0, 2.0, 3.0, 4.0),
    "mat4x2(3)": (3.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0),
    "mat3(mat2(1, 2, 3, 4))": (1.0, 2.0, 0.0, 3.0, 4.0, 0.0, 0.0, 0.0, 1.0),
    "mat2(mat3(1, 2, 3, 4, 5, 6, 7, 8, 9))": (1.0, 2.0, 4.0, 5.0),
    "mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10)": (41.0, 52.0, 63.0),
    "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6)": (321.0, 654.0),
    "mat2(1) + 1.0": (2.0, 1.0, 1.0, 2.0),
    "mat2x3(1, 2, 3, 4, 5, 6)[1].zx": (6.0, 4.0),
    "s.a[1] + s.a.length()": (6,),
    "s == S(vec2(1, 2), int[2](3, 5))": (False,),
    "table.length()": (5,),
    "true ^^ true": (False,),
    "false ? 1 / 0 : 2": (2,),
    "true || 1 / 0 > 0": (True,),
    "mod(-1.0, 3.0)": (2.0,),
    "roundEven(vec3(0.5, 1.5, 2.5))": (0.0, 2.0, 2.0),
    "step(2.0, vec2(2, 1))": (1.0, 0.0),
    "mix(vec2(1, 2), vec2(3, 4), bvec2(true, false))": (3.0, 2.0),
    "refract(vec2(0.8, -0.6), vec2(0, 1), 2.0)": (0.0, 0.0),
    "findMSB(0u)": (-1,),
    "bitfieldExtract(0xF0, 4, 4)": (-1,),
    "floatBitsToUint(-0.0)": (0x80000000,),
    "packHalf2x16(vec2(1, -2))": (0xC0003C00,),
}
UNDEFINED = [
    "1 / 0", "1.0 / 0.0", "1u % 0u", "-1 % 2", "1 % -2", "1 << 32", "1 >> -1",
    "(1 << 31) / -1", "3e38 * 10.0", "1e-30 * 1e-10", "int(3e9)", "uint(-0.5)", "uint(5e9)",
    "float(1e300lf)", "pow(-2.0, 2.0)", "pow(0.0, 0.0)", "sqrt(-1.0)", "inversesqrt(0.0)",
    "log(0.0)", "asin(1.5)", "acosh(0.5)", "atanh(1.0)", "atan(0.0, 0.0)", "atan(-0.0, -1.0)",
    "exp(100.0)", "sin(1e6)", "tan(1.5707964)", "tanh(100.0)", "round(2.5)", "fract(-1e-20)",
    "mod(1.0, 0.0)", "mod(1e30, 3.0)", "clamp(1, 3, 2)", "smoothstep(1.0, 1.0, 2.0)",
    "normalize(vec2(0))", "length(vec2(1e-30))", "inverse(mat2(1, 2, 2, 4))", "ldexp(1.0, 200)",
    "intBitsToFloat(0x7F800000)", "uintBitsToFloat(1u)", "packHalf2x16(vec2(0.1))",
    "packHalf2x16(vec2(1e6))", "unpackHalf2x16(0x7C00u)", "packUnorm4x8(vec4(0.5))",
    "bitfieldExtract(1, 30, 3)", "u * 0.0", "true ? 1.0 : u", "dFdx(1.0)", "(1, 2)",
]  # fmt: skip


@pytest.mark.parametrize("expression", VALUES)
def test_value(expression):
    # By `repr`, so that 1, 1.0 and True differ, as do the two zeros.
    assert repr(value_of(expression)) == repr(VALUES[expression])


@pytest.mark.parametrize("expression", UNDEFINED)
def test_what_has_no_one_value_is_declined(expression):
    assert value_of(expression) is None


def test_fold_keeps_precision_and_position():
    node = Binary("*", Constant(FLOAT, (2.0,), MEDIUMP), Constant(FLOAT, (3.0,)), FLOAT, 7)
    folded = fold(node)
    assert (folded.value, folded.precision, folded.position) == ((6.0,), MEDIUMP, 7)
    assert fold(Binary("*", node, node, FLOAT)) is None


def test_a_long_sum_needs_no_stack():
    total = one = Constant(FLOAT, (1.0,))
    for _ in range(5000):
        total = Binary("+", total, one, FLOAT)
    assert constant_value(total).value == (5001.0,)
    with pytest.raises(NotConstant):
        Interpreter(100_000, {}).evaluate(total)


def test_loops_and_jumps():
    found = after("""
        int sum = 0, n = 0;
        for (int i = 0; ; i++) { if (i == 1) continue; if (i > 3) break; sum += i; }
        do n++; while (false);
    """)
    assert (found["sum"], found["i"], found["n"]) == ((5,), (4,), (1,))


def test_switch_falls_through_and_continues_its_loop():
    found = after("""
        int log = 0;
        for (int i = 0; i < 4; i++) {
            switch (i) { case 0: log += 1; default: log += 10; break; case 2: continue; }
            log += 100;
        }
    """)
    assert found["log"] == (331,)


def test_partial_writes():
    found = after("vec3 v; v.zx = vec2(1, 2); mat2 m; m[1].y = v.x; S t; t.a[1] = 7;")
    assert found["v"] == (2.0, None, 1.0)
    assert found["m"] == (None, None, None, 2.0)
    assert found["t"] == (None, (None, (7,)))
    assert not is_complete(found["t"])


def test_calls_copy_in_and_out_and_leave_no_locals():
    function = """int f(int a, inout int b, out int c) {
        b += 10; c = a;
        for (int i = 0; i < 9; i++) if (i == a) return i * 2;
        return -1;
    }"""
    found = after("int x = 3, y; int r = f(x, x, y);", function)
    assert found == {"x": (13,), "y": (3,), "r": (6,)}


def test_built_ins_with_out_parameters():
    found = after("""
        float whole, part = modf(-2.25, whole);
        int exponent; float mantissa = frexp(12.0, exponent);
        uint carry, sum = uaddCarry(0xFFFFFFFFu, 2u, carry);
        uint borrow, rest = usubBorrow(1u, 2u, borrow);
        int high, low; imulExtended(-65536, 65537, high, low);
    """)
    assert {name: value[0] for name, value in found.items()} == {
        "whole": -2.0, "part": -0.25, "exponent": 4, "mantissa": 0.75, "carry": 1, "sum": 1,
        "borrow": 1, "rest": 0xFFFFFFFF, "high": -2, "low": -65536,
    }  # fmt: skip


@pytest.mark.parametrize(
    "statements",
    [
        "float x = u;",
        "o = 1.0;",
        "global = 1;",
        "discard;",
        "return;",
        "vec4 x = texture(image, vec2(0));",
        "vec2 v; v.x = 1.0; vec2 w = v;",
        "for (int i = 0; i < 2; i++) { int x; if (i == 0) x = 1; int y = x; }",
        "int a[2] = int[2](1, 2); int i = 2; a[i] = 0;",
        "while (true) {}",
        "int x; both(x, x);",
        "int x = 1; never(x);",
        "int x = endless(0);",
    ],
)
def test_the_interpreter_declines(statements):
    functions = """
        int global;
        void both(out int a, out int b) { a = 1; b = 2; }
        void never(out int a) {}
        int endless(int a) { if (a > 0) return 1; }
    """
    with pytest.raises(NotConstant):
        after(statements, functions)


def test_operands_whose_order_matters_are_declined():
    variable = Variable("x", FLOAT, LOCAL)
    variable.mask = 2
    read, step = Reference(variable), Increment("++", Reference(variable), is_prefix=False)
    assert Interpreter(100, {variable: (1.0,)}).evaluate(Sequence([step, read])) == (2.0,)
    with pytest.raises(NotConstant):
        Interpreter(100, {variable: (1.0,)}).evaluate(Binary("+", read, step, FLOAT))
