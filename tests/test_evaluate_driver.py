"""Each operator and built-in that folds, against what the driver computes at run time."""

import random

import numpy as np
import pytest

from glslopt.evaluate.constants import constant_value
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.types import NUMERIC_TYPES
from glslopt.verify.baseline import Baseline, Settings

CASES = 48
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 2.0, 0.25, 0.1, -0.7, 3.0, 7.3, -11.0]
EXTREME_FLOATS = [1e-30, -1e-10, 0.49999997, 255.5, 8388607.5, 16777216.0, -2147483648.0, 3e38]
EDGES = {
    "int": [0, 1, -1, 2, 3, -7, 5, 8, 16, 31, 32, 65537, 2**31 - 1, -(2**31)],
    "uint": [0, 1, 2, 7, 31, 32, 0x3C004200, 0x8000, 2**24 + 1, 2**31, 0x80007FFF, 2**32 - 1],
    "bool": [False, True],
}
EXACT, CLOSE, ROUGH = 0, 2e-5, 1e-3  # the last for what the specification leaves to a polynomial


def rows(tolerance, templates, *signatures):
    """A bare name is a call with all of the arguments."""
    for template in templates.split("|") if "{" in templates else templates.split():
        for signature in signatures:
            types = signature.split()
            call = f"{template}({', '.join(['{}'] * len(types))})"
            text = template.replace("OR", "|") if "{" in template else call
            yield pytest.param(text, types, tolerance, id=text.format(*types))


INTEGER_PAIRS = ("int int", "uvec2 uvec2", "ivec3 int", "uint uvec2")
OPERATIONS = [
    *rows(EXACT, "{} + {}|{} - {}|{} * {}", "float float", "vec3 float", "dvec2 dvec2"),
    *rows(EXACT, "{} + {}|{} - {}", "mat2 mat2", "float mat2x3"),
    *rows(CLOSE, "{} / {}", "float float", "vec2 vec2", "mat2 float", "double double"),
    *rows(CLOSE, "{} * {}", "mat3 mat3", "mat2x3 vec2", "vec3 mat2x3", "mat3x2 mat4x3"),
    *rows(EXACT, "{} + {}|{} - {}|{} * {}|{} / {}|{} % {}", *INTEGER_PAIRS),
    *rows(EXACT, "{} & {}|{} OR {}|{} ^ {}", "int int", "uvec2 uint"),
    *rows(EXACT, "{} << {}|{} >> {}", "int int", "uint int", "ivec2 uint"),
    *rows(EXACT, "{} < {}|{} <= {}|{} > {}|{} >= {}", "float float", "int int", "uint uint"),
    *rows(EXACT, "{} == {}|{} != {}", "float float", "bvec2 bvec2", "int uint"),
    *rows(EXACT, "{} && {}|{} OROR {}|{} ^^ {}", "bool bool"),
    *rows(EXACT, "{} ? {} : {}", "bool vec2 vec2"),
    *rows(EXACT, "-{}", "vec2", "int", "uint", "mat2"),
    *rows(EXACT, "~{}", "ivec2", "uint"),
    *rows(EXACT, "!{}", "bool"),
    *rows(EXACT, "float int uint bool double", "float", "int", "uint", "bool", "double"),
    *rows(EXACT, "mat3 mat2x4", "mat2", "mat4x3"),
    *rows(EXACT, "vec4 mat2", "float", "vec3 ivec2"),
    *rows(EXACT, "abs sign floor ceil trunc round roundEven fract isnan isinf", "float", "dvec2"),
    *rows(EXACT, "abs sign", "ivec2"),
    *rows(EXACT, "min max", "vec2 float", "int int", "uvec2 uvec2"),
    *rows(EXACT, "clamp", "vec2 float float", "int int int", "uint uint uint"),
    *rows(EXACT, "step", "float vec2"),
    *rows(EXACT, "mix", "vec2 vec2 bvec2", "int int bool", "bool bool bool"),
    *rows(CLOSE, "mix fma smoothstep", "float float float"),
    *rows(CLOSE, "mix", "vec2 vec2 float"),
    *rows(CLOSE, "mod", "float float", "vec2 float"),
    *rows(CLOSE, "pow", "float float"),
    *rows(CLOSE, "radians degrees sin cos tan exp exp2 log log2 sqrt inversesqrt", "float"),
    *rows(ROUGH, "asin acos atan sinh cosh tanh asinh acosh atanh", "float"),
    *rows(ROUGH, "atan", "float float"),
    *rows(EXACT, "ldexp", "float int"),
    *rows(CLOSE, "length normalize", "float", "vec3", "dvec2"),
    *rows(CLOSE, "dot distance reflect cross", "vec3 vec3"),
    *rows(CLOSE, "faceforward", "vec2 vec2 vec2"),
    *rows(CLOSE, "refract", "vec2 vec2 float"),
    *rows(EXACT, "matrixCompMult", "mat2x3 mat2x3"),
    *rows(EXACT, "outerProduct", "vec2 vec3"),
    *rows(EXACT, "transpose", "mat2x3", "mat4"),
    *rows(ROUGH, "determinant inverse", "mat2", "mat3", "mat4"),
    *rows(EXACT, "lessThan lessThanEqual greaterThan greaterThanEqual", "vec2 vec2", "uvec2 uvec2"),
    *rows(EXACT, "equal notEqual", "vec2 vec2", "bvec2 bvec2"),
    *rows(EXACT, "any all not", "bvec3"),
    *rows(EXACT, "bitCount findLSB findMSB bitfieldReverse", "int", "uvec2"),
    *rows(EXACT, "bitfieldExtract", "int int int", "uvec2 int int"),
    *rows(EXACT, "bitfieldInsert", "int int int int", "uvec2 uvec2 int int"),
    *rows(EXACT, "floatBitsToInt floatBitsToUint", "float"),
    *rows(EXACT, "intBitsToFloat", "int"),
    *rows(EXACT, "uintBitsToFloat unpackHalf2x16", "uint"),
    *rows(EXACT, "packUnorm2x16 packSnorm2x16 packHalf2x16", "vec2"),
    *rows(EXACT, "packUnorm4x8 packSnorm4x8", "vec4"),
    *rows(CLOSE, "unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 unpackSnorm4x8", "uint"),
    *rows(EXACT, "packDouble2x32", "uvec2"),
    *rows(EXACT, "unpackDouble2x32", "double"),
]


def argument(type, tolerance, case, chooser):
    """The first cases go through every edge value. Inexact sums would cancel at the extremes."""
    floats = [float(np.float32(each)) for each in FLOATS + EXTREME_FLOATS * (tolerance == EXACT)]
    edges = EDGES.get(type.base, floats)
    lanes = [chooser.choice(edges) for _ in range(type.components)]
    return [edges[case], *lanes[1:]] if case < len(edges) else lanes


def literal(type, lanes):
    suffix = {"uint": "u", "double": "lf"}.get(type.base, "")
    texts = [
        f"int({lane & 0xFFFFFFFF}u)" if type.base == "int" else f"{lane}{suffix}".lower()
        for lane in lanes
    ]
    return f"{type.name}({', '.join(texts)})"


@pytest.mark.parametrize(("template", "type_names", "tolerance"), OPERATIONS)
def test_folding_agrees_with_the_driver(template, type_names, tolerance):
    chooser = random.Random(template)
    types = [NUMERIC_TYPES[name] for name in type_names]
    cases = [
        [argument(type, tolerance, CASES if n else case, chooser) for n, type in enumerate(types)]
        for case in range(CASES)
    ]
    statements = "".join(f"{template.format(*map(literal, types, case))};" for case in cases)
    stream = preprocess(f"#version 450\nvoid main() {{ {statements} }}")
    body = resolve(parse(stream), stream, "frag").functions[0].body
    expressions = [statement.expressions[0] for statement in body.statements]
    folded = {n: value for n, each in enumerate(expressions) if (value := constant_value(each))}
    assert len(folded) >= 3

    # The driver sees the arguments only at run time, and only those with a defined result.
    names = [f"argument{n}" for n in range(len(types))]
    members = "".join(f"{t.name} {n}[{len(folded)}];" for t, n in zip(types, names, strict=True))
    members += f"{expressions[0].type.name} result[{len(folded)}];"
    shader = f"""#version 450
        layout(local_size_x = {len(folded)}) in;
        layout(std430) buffer Data {{ {members} }};
        void main() {{
            uint n = gl_LocalInvocationIndex;
            result[n] = {template.format(*[f"{name}[n]" for name in names])};
        }}"""
    pins = {name: [cases[case][n] for case in folded] for n, name in enumerate(names)}
    results = Baseline({"comp": shader}, Settings(pins, rounds=1)).results["result"].values[0]
    for (case, constant), result in zip(folded.items(), results.tolist(), strict=True):
        if constant.type.base == "bool":
            result = [bool(lane) for lane in result]
        margin = tolerance * max(1, *map(abs, constant.value))
        assert np.abs(np.subtract(result, constant.value, dtype=float)).max() <= margin, cases[case]
