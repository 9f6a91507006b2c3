"""The tree checker blames a pass that breaks a tree, and no other."""

import pytest

import glslopt
from glslopt.analysis.invariants import BrokenTree, check_function
from glslopt.tree.building import boolean
from glslopt.tree.statements import Block, Return
from glslopt.tree.symbols import Function
from glslopt.tree.types import FLOAT

POINTER_ARITHMETIC = """#version 450
#extension GL_EXT_buffer_reference2 : require
layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Arguments { Cell first; };
void main() { (first + 3).value = 1; }
"""


def test_a_broken_tree_names_the_pass():
    function = Function("f", FLOAT, 0, [], 0)
    function.body = Block([Return(boolean(True), 0)])
    with pytest.raises(BrokenTree, match="after SomePass, in f: a return has the wrong type"):
        check_function(function, "SomePass")


def test_an_extension_may_mix_types():
    result = glslopt.optimize(POINTER_ARITHMETIC, stage="comp", check_invariants=True)
    assert "(first + 3).value = 1;" in result.code
