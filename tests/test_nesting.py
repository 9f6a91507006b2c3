"""Flat input never becomes a tree deeper than WebGL's compiler takes, which is 256 levels."""

import pytest

import glslopt
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.tree.expressions import Sequence

HEAD = "#version 300 es\nprecision highp float;\nuniform float u;\nout vec4 o;\n"
STEPS = range(400)


def each(template):
    return "".join(template.replace("#", str(step)).replace("@", str(step + 1)) for step in STEPS)


SOURCES = {
    "chain": f"void main() {{ float s = u; {each('s = sin(s) + #.5;')} o = vec4(s); }}",
    "choices": f"float f() {{ {each('if (u < #.) return #.5;')} return 0.; }}"
    "void main() { o = vec4(f()); }",
    "exits": f"void main() {{ o = vec4(0); {each('if (u == #.) return;')} o = vec4(u); }}",
    "early returns": f"void main() {{ o = vec4(0); {each('if (u < #.) return; o += u;')} }}",
    "commas": f"void main() {{ o = vec4(u); if (u > 0.) {{ {each('o *= o + #.5;')} }} }}",
    "calls": "float f0(float x) { return x; }"
    + each("float f@(float x) { if (x > #.) { x = f#(x - u); o += x; } return x; }")
    + "void main() { o = vec4(0); o *= f400(u); }",
}


def expression_depth(node):
    links = len(node.operands) if isinstance(node, Sequence) else 1
    return links + max(map(expression_depth, node.operands), default=0)


def depth(block):
    below = [
        found
        for statement in block.statements
        for found in [*map(expression_depth, statement.expressions), *map(depth, statement.blocks)]
    ]
    return 2 + max(below, default=0)


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize("name", SOURCES)
def test_output_stays_shallow(name, minify):
    result = glslopt.optimize(HEAD + SOURCES[name], stage="frag", minify=minify)
    assert not result.diagnostics
    stream = preprocess(result.code)
    shader = resolve(parse(stream), stream, "frag")
    assert max(depth(function.body) for function in shader.functions) < 256
