"""Source maps, #line and `glslopt locate`, against a real consumer and real compilers."""

import json
import os
import re
import subprocess
from pathlib import Path

import moderngl
import pytest
from symbolic.sourcemap import SourceMapView

import glslopt

MAIN = """#version 330
#include "lib.glsl"
#define FINISH(x) second = x * 7.5;

out vec4 first, second;
void main() {
    paint(first);
    // a comment
        FINISH(gl_FragCoord)
}
"""
LIBRARY = """uniform vec4 tint;

void paint(out vec4 target) {
    if (tint.x > 3.5) discard;
    target = tint;
}
"""
PLACES = {"3.5": ("src/lib.glsl", 4), "7.5": ("src/a.frag", 9)}


@pytest.fixture
def build(command, write):
    def run(*flags, version="330", main=MAIN):
        write("src/a.frag", main.replace("330", version))
        write("src/lib.glsl", LIBRARY)
        assert command("src/a.frag", "-o", "out/a.frag", "--source-map", *flags).status == 0
        return Path("out/a.frag").read_text()

    return run


def glslang_log(code):
    arguments = ["glslangValidator", "--stdin", "-S", "frag"]
    return subprocess.run(arguments, input=code, capture_output=True, text=True, timeout=60).stdout


def mesa_log(code):
    context = moderngl.create_context(standalone=True, backend="egl")
    with pytest.raises(moderngl.Error) as refusal:
        context.program(vertex_shader="#version 330\nvoid main() {}", fragment_shader=code)
    context.release()
    return str(refusal.value)


@pytest.mark.parametrize("flags", [[], ["--minify"], ["--minify", "--line-directives"]])
def test_a_consumer_finds_the_source_through_includes_macros_and_inlining(build, flags):
    code = build(*flags)
    assert "paint" not in code
    view = SourceMapView.from_json_bytes(Path("out/a.frag.map").read_bytes())
    for marker, (file, line) in PLACES.items():
        before = code[: code.index(marker)].split("\n")
        token = view.lookup(len(before) - 1, len(before[-1]))
        assert (token.src, token.src_line + 1) == (f"../{file}", line)
    assert json.loads(Path("out/a.frag.map").read_text())["sourcesContent"] == [MAIN, LIBRARY]


def test_no_map_is_put_beside_a_pipe(command, write):
    os.mkfifo("pipe")
    done = command(write("a.frag", "void main() {}"), "-o", "pipe", "--source-map")
    assert (done.status, Path("pipe.map").exists()) == (2, False)


def test_a_map_leaves_the_output_as_it_was(build, command):
    assert build("--minify") == command("src/a.frag", "--minify").out


@pytest.mark.parametrize("log_of", [glslang_log, mesa_log])
@pytest.mark.parametrize("version", ["150", "330"])
@pytest.mark.parametrize("flags", [[], ["--line-directives"], ["--line-directives", "--minify"]])
def test_locate_traces_a_real_compilers_error(build, command, write, log_of, version, flags):
    code = build(*flags, version=version)
    for marker, (file, line) in PLACES.items():
        log = log_of(code.replace(marker, "bad"))
        if flags:
            assert re.search(rf"\b\d:{line}\b", log)
        done = command("locate", "out/a.frag.map", write("log", log))
        assert re.search(rf"^{file}:{line}:\d+: error: .*bad", done.out, re.MULTILINE)
        assert Path(file).read_text().splitlines()[line - 1] in done.out


def test_a_line_that_two_files_have_is_not_put_down_to_one(build, command, write):
    build("--line-directives", main=MAIN.replace("\n\nout", "\nout"))
    done = command("locate", "out/a.frag.map", write("log", "0:4(1): error: oops"))
    assert done.out.startswith("src/a.frag:4:")
    assert "may be in src/lib.glsl" in done.out


def test_lines_stay_right_after_an_arm_that_the_driver_skips(build):
    arms = "#ifdef GL_NOT_THERE\n\n\nfirst.x = 2.0;\n#endif\n"
    code = build("--line-directives", main=MAIN.replace("    // a comment\n", arms))
    assert "#if" in code
    assert "ERROR: 0:13:" in glslang_log(code.replace("7.5", "bad"))


@pytest.mark.parametrize(
    "log",
    [
        "ERROR: 0:{line}: 'x' : oops",
        "ERROR: out/a.frag:{line}: 'x' : oops",
        "0:{line}(12): error: oops",
        "0({line}) : error C1008: oops",
        "0:{line}: L0002: oops",
    ],
)
def test_each_vendors_form_is_read(build, command, write, log):
    line = build().partition("7.5")[0].count("\n") + 1
    write("log", f"compile failed\n{log.format(line=line + 2)}\n")
    done = command("locate", "out/a.frag.map", "log", "--line-offset=2")
    assert re.match(r"compile failed\nsrc/a.frag:9:9: error: .*oops\n", done.out)


def test_in_a_minified_line_only_a_column_tells_statements_apart(build, command, write):
    column = build("--minify").splitlines()[1].index("3.5") + 1
    done = command("locate", "out/a.frag.map", write("log", f"0:2({column}): error: oops"))
    assert done.out.startswith("src/lib.glsl:4:")
    done = command("locate", "out/a.frag.map", write("log", "ERROR: 0:2: oops"))
    assert "the driver gave no column" in done.out


def test_a_log_with_no_known_place_passes_through(build, command, write):
    build()
    done = command("locate", "out/a.frag.map", write("log", "ERROR: 0:999: \x1b[2Joops"))
    assert (done.status, done.out) == (1, "ERROR: 0:999: ?[2Joops\n")


@pytest.mark.parametrize("mappings", [None, "A!AA", "ACAA", "AA", "g", "////////////A"])
def test_a_damaged_map_is_refused(command, write, mappings):
    write("m", json.dumps({"version": 3, "sources": ["a"], "mappings": mappings}))
    done = command("locate", "m", write("log", "ERROR: 0:1: oops"))
    assert (done.status, "is not a source map" in done.err) == (2, True)


def test_a_files_name_cannot_end_the_comment_that_lists_it():
    built = glslopt.optimize_variants(
        "#version 330\n#include <a>",
        include=lambda *_: ("a\n#error here\\", "void main() { discard; }"),
        line_directives=True,
    )
    assert "// source 1: " in built.code
    assert "ERROR" not in glslang_log(built.code)
