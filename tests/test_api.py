"""The library's promises to its callers."""

import gc
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import glslopt

HEAD = "#version 330\nuniform float u;\nout vec4 o;\n"
SHADER = (
    HEAD + "float twice(float x) { return x * 2.0; }\nvoid main() { o = vec4(twice(3.0) + u); }"
)


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ({"source": b"void main() {}"}, TypeError),
        ({"stage": "pixel"}, ValueError),
        ({"filename": 3}, TypeError),
        ({"defines": ["A"]}, TypeError),
        ({"defines": {"1A": 1}}, ValueError),
        ({"defines": {"A": "1\n#error"}}, ValueError),
        ({"defines": {"A": float("inf")}}, ValueError),
        ({"defines": {"A": [1]}}, TypeError),
        ({"defines": {"F(a,)": "a"}}, ValueError),
        ({"defines": {"A": 1}, "undefines": ["A"]}, ValueError),
        ({"keep_defines": "USE_*"}, TypeError),
        ({"keep_defines": ["a b"]}, ValueError),
        ({"include_dirs": "lib"}, TypeError),
        ({"include": {}}, TypeError),
        ({"source": "#include <a>", "include": lambda name, includer: b""}, TypeError),
        ({"unroll": -1}, ValueError),
        ({"unroll": 1.5}, TypeError),
        ({"passes": ["Nonesuch"]}, ValueError),
        ({"disable": ["Nonesuch"]}, ValueError),
        ({"entries": [1]}, TypeError),
    ],
)
def test_bad_arguments(arguments, kind):
    with pytest.raises(kind):
        glslopt.optimize(**{"source": SHADER, **arguments})


def test_defines_take_python_values():
    defines = {"A": None, "B": False, "C": -3, "D": 0.5, "E": "", "F(x)": "x.y"}
    result = glslopt.optimize("A,B,C,D,E,F(v)", defines=defines, preprocess_only=True, minify=True)
    assert result.code == "1,0,-3,0.5,,v.y"


def test_the_name_gives_the_stage_unless_the_caller_does():
    source = "#version 330\nvoid main() { discard; }"
    with pytest.raises(glslopt.CompileError):
        glslopt.optimize(source, filename="a.vert.glsl")
    assert "discard" in glslopt.optimize(source, filename="a.vert.glsl", stage="frag").code


def test_passes_can_be_chosen():
    assert "6.0" in glslopt.optimize(SHADER).code
    assert "twice(3.0)" in glslopt.optimize(SHADER, passes=[]).code


def test_entries_root_a_library():
    library = "float a(float x) { return x; }\nfloat b(float x) { return -x; }"
    assert "float b(" in glslopt.optimize(library).code
    assert "float b(" not in glslopt.optimize(library, entries=["a"]).code
    with pytest.raises(glslopt.CompileError, match="no function 'c'"):
        glslopt.optimize(library, entries=["c"])


def test_stats_and_remarks_come_on_request():
    plain = glslopt.optimize(SHADER)
    assert (plain.stats, plain.remarks) == ({}, [])
    result = glslopt.optimize(SHADER, stats=True, explain=True)
    assert result.stats["bytes"] == (len(SHADER), len(plain.code))
    assert result.stats["operations"][0] > result.stats["operations"][1]
    assert {remark.severity for remark in result.remarks} == {"remark"}


def test_pieces_know_their_source():
    result = glslopt.optimize(SHADER, filename="a.frag")
    assert "".join(piece.text for piece in result.pieces) == result.code
    [store] = [piece for piece in result.pieces if "o = " in piece.text]
    assert store.locate()[:2] == ("a.frag", 5)


@pytest.mark.parametrize(
    "source",
    [
        "",
        "void main(){}",
        "#define V vec4(u,u*u,u+1.,2)\nuniform float u;vec4 f(){return V*V+V/V-V;}",
    ],
)
def test_minified_output_is_never_larger(source):
    assert len(glslopt.optimize(source, minify=True, passes=[]).code) <= len(source)


def test_errors_cross_process_boundaries():
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.optimize("void main() { x; }")
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics


def test_threads_agree_and_leave_the_interpreter_as_it_was(capfd):
    deep = HEAD + "void main() { o = vec4(" + "+".join(["u"] * 400) + "); }"
    sources = [SHADER, deep] * 8
    expected = [glslopt.optimize(source).code for source in sources[:2]] * 8
    limit = sys.getrecursionlimit()
    with ThreadPoolExecutor(4) as pool:
        assert [result.code for result in pool.map(glslopt.optimize, sources)] == expected
    assert (gc.isenabled(), sys.getrecursionlimit()) == (True, limit)
    assert capfd.readouterr() == ("", "")


def test_a_paused_collector_stays_paused():
    gc.disable()
    try:
        glslopt.optimize(SHADER)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_the_manuals_examples_run():
    page = (Path(__file__).parent.parent / "docs/library.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
