"""Includes, and files as people save them."""

import pytest

import glslopt

SHADER = """\
#version 300 es
// A comment.
#define SCALE(x) \\
    ((x) * 2.0)
precision highp float;
uniform float u; /* another */
out vec4 o;
void main() {
    o = vec4(SCALE(u));
}
"""


def tokens(source, **arguments):
    return glslopt.optimize(source, preprocess_only=True, minify=True, **arguments).code


def failure(source, **arguments):
    with pytest.raises(glslopt.CompileError) as caught:
        glslopt.optimize(source, **arguments)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace(" ", "\t"),
        lambda text: text.rstrip(),
        lambda text: text.replace("comment", "\u6ce8\u91ca \u2028 \x85 \x0c \U0001f600"),
        lambda text: text.replace("another", b"caf\xe9".decode("utf-8", "surrogateescape")),
    ],
    ids=["crlf", "cr", "bom", "tabs", "no-final-newline", "scripts", "legacy-bytes"],
)
def test_saved_forms_read_like_a_clean_file(save):
    assert glslopt.optimize(save(SHADER)).code == glslopt.optimize(SHADER).code
    error = failure(save(SHADER.replace("SCALE(u)", "nobody")))
    assert error.line == 9
    assert error.source_line[error.column - 1 :].startswith("nobody")


@pytest.fixture
def folder(tmp_path):
    files = {
        "src/near.glsl": "near",
        "lib/near.glsl": "far",
        "lib/sub/outer.glsl": '#include "../once.glsl"\n#include "inner.glsl"',
        "lib/sub/inner.glsl": "inner",
        "lib/once.glsl": "/*! Once */\n#pragma once\nonce",
        "lib/guarded.glsl": '#ifndef G\n#define G\n#include "guarded.glsl"\nguarded\n#endif',
        "lib/ping.glsl": '#include "pong.glsl"',
        "lib/pong.glsl": '#include "ping.glsl"',
        "lib/broken.glsl": "\n\nfloat x = nobody;",
        "lib/open.glsl": "#if 1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def from_folder(folder):
    return {"filename": folder / "src/main.frag", "include_dirs": [folder / "lib"]}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('#include "near.glsl"', "near"),
        ("#include <near.glsl> // not beside the file", "far"),
        ('#define NAME "near.glsl"\n#include NAME', "near"),
        ("#include <guarded.glsl>", "guarded"),
        ("#include <once.glsl>\n,\n#include <sub/outer.glsl>", "/*! Once */\nonce,inner"),
        ('#extension GL_GOOGLE_include_directive : require\n#include "near.glsl"', "near"),
        ('#if 0\n#include "missing.glsl"\n#endif\nx', "x"),
    ],
)
def test_include(folder, source, expected):
    assert tokens(source, **from_folder(folder)) == expected


def test_included_files_are_listed_for_every_configuration(folder):
    source = "#ifdef GL_ES\n#include <sub/outer.glsl>\n#endif"
    result = glslopt.optimize(source, preprocess_only=True, **from_folder(folder))
    names = ["sub/outer.glsl", "once.glsl", "sub/inner.glsl"]
    assert result.included == [str(folder / "lib" / name) for name in names]


def test_a_cycle_shows_its_chain(folder):
    message = failure("#include <ping.glsl>", **from_folder(folder)).message
    chain = [str(folder / "lib" / name) for name in ("ping.glsl", "pong.glsl", "ping.glsl")]
    assert message == "#include cycle: " + " -> ".join(chain)


@pytest.mark.parametrize(("name", "line"), [("broken.glsl", 3), ("open.glsl", 1)])
def test_errors_name_the_included_file(folder, name, line):
    error = failure(f"#version 330\n#include <{name}>\n", **from_folder(folder))
    assert (error.file, error.line) == (str(folder / "lib" / name), line)


def test_a_string_reads_no_files_unless_allowed(folder):
    source = f'#include "{folder / "src/near.glsl"}"'
    assert "cannot find" in failure(source, filename=folder / "src/main.frag").message
    assert "cannot find" in failure(source, include=lambda name, includer: None).message
    assert tokens(source, include_dirs=[]) == "near"


def test_the_callback_is_asked_once_for_each_include():
    files = {"a": ("pack/a", '#include "b"'), "b": "b;"}
    asked = []

    def include(name, includer):
        asked.append((name, includer))
        return files[name]

    source = '#ifdef GL_ES\n#endif\n#include "a"\n#include "a"'
    assert tokens(source, filename="main", include=include) == "b;b;"
    assert asked == [("a", "main"), ("b", "pack/a")]
    assert failure('\n#include "c"', include=include).line == 2
