"""The command, run as a user runs it."""

import json
import os
import pty
import resource
import runpy
import shutil
import subprocess
import sys

import pytest

import glslopt
from glslopt.cli.formats import embed, identifier

SHADER = "#version 330\nout vec4 o;\nvoid main() { o = vec4(1.0 + 2.0); }\n"
BROKEN = "#version 330\nvoid main() {\n\t/* \u6ce8\x1b */ nobody;\n}\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "a.frag").write_text(SHADER)
    (tmp_path / "bad.frag").write_text(BROKEN, encoding="utf-8")
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"}
    environment["PYTHONPATH"] = os.path.dirname(glslopt.__path__[0])

    def command(*arguments, python=(), **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
        return subprocess.run(
            [sys.executable, *python, "-m", "glslopt", *arguments],
            cwd=tmp_path,
            env=environment,
            encoding="utf-8",
            errors="surrogateescape",
            **settings,
        )

    return command


def test_a_file_or_standard_input_goes_to_standard_output(run):
    for done in run("a.frag"), run("-", "--stage", "frag", input=SHADER):
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout == glslopt.optimize(SHADER, stage="frag").code


def test_version(run):
    assert run("--version").stdout == f"glslopt {glslopt.__version__}\n"


def test_preprocessor_flags(run, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/b.glsl").write_text("x = A + B;\n")
    source = "#ifndef GL_ES\n#include <b.glsl>\n#endif\n#ifdef K1\nk;\n#endif\n"
    flags = ["-E", "-DA", "-D", "B=2", "-UGL_ES", "-I", "lib", "--keep-define", "K*"]
    assert run("-", *flags, input=source).stdout == "x = 1 + 2;\n#ifdef K1\nk;\n#endif\n"


def test_a_licence_in_a_legacy_encoding_keeps_its_bytes(run, tmp_path):
    (tmp_path / "old.frag").write_bytes(b"/*! \xa9 Ren\xe9 */\r\n" + SHADER.encode())
    run("old.frag", "-o", "kept")
    assert b"/*! \xa9 Ren\xe9 */" in (tmp_path / "kept").read_bytes()
    assert run("old.frag", "--no-license").stdout == run("a.frag").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "FILE"),
        (["missing.frag"], "cannot read missing.frag"),
        (["a.frag", "--stage", "pixel"], "invalid choice"),
        (["a.frag", "--disable", "Nonesuch"], "ConstantFolder"),
        (["a.frag", "-D", "1x"], "not a macro name"),
        (["a.frag", "-o", "./a.frag"], "overwrite"),
    ],
)
def test_bad_usage(run, arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_error_has_a_caret_under_its_place(run):
    done = run("bad.frag")
    assert (done.returncode, done.stdout) == (1, "")
    heading, line, caret = done.stderr.splitlines()[:3]
    assert heading.startswith("bad.frag:3:11: error: ")
    assert line == "    \t/* \u6ce8? */ nobody;"
    assert caret == "    \t" + " " * 10 + "^"


def test_a_terminal_gets_colour(run):
    screen, terminal = pty.openpty()
    run("bad.frag", stderr=terminal)
    os.close(terminal)
    assert b"\x1b[1;31merror:" in os.read(screen, 4096)
    os.close(screen)


def test_json_diagnostics(run):
    [error] = json.loads(run("bad.frag", "--diagnostics", "json").stderr)["diagnostics"]
    assert (error["file"], error["line"], error["severity"]) == ("bad.frag", 3, "error")
    stats = json.loads(run("a.frag", "--stats", "--diagnostics", "json").stderr)["stats"]
    assert stats["bytes"]["before"] == len(SHADER)


def test_stats_stay_out_of_the_shader(run):
    done = run("a.frag", "--stats", "--explain")
    assert done.stdout == run("a.frag").stdout
    assert ["bytes", str(len(SHADER)), str(len(done.stdout))] in map(
        str.split, done.stderr.splitlines()
    )


def test_output_keeps_links_and_permissions(run, tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    assert run("a.frag", "-o", "link").stdout == ""
    assert (tmp_path / "real").read_text() == run("a.frag").stdout
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


def test_a_failure_leaves_the_old_output(run, tmp_path):
    (tmp_path / "out").write_text("old")
    assert run("bad.frag", "-o", "out").returncode == 1

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    done = run("a.frag", "-o", "out", python=["-B"], preexec_fn=fill_the_disk)
    assert (done.returncode, done.stderr) == (
        1,
        "glslopt: error: cannot write out: File too large\n",
    )
    assert (tmp_path / "out").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a.frag", "bad.frag", "out"]


def test_a_closed_pipe_is_no_traceback(run):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("a.frag", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_plain_run_imports_nothing_heavy(run):
    run("a.frag")  # builds the parser's tables, if nothing has yet
    log = run("a.frag", python=["-X", "importtime"]).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & {"lark", "numpy", "dataclasses", "json", "glslopt.verify"}


AWKWARD = '/*! "a" \\ ??/ </script> ${x} `b` \u00e91 \u2028 \U0001f600 \x017 */\n#define A\n'


def test_python_and_json_formats(run, tmp_path):
    (tmp_path / "out.py").write_text(embed({"my shader.frag": AWKWARD}, "python"))
    assert runpy.run_path(tmp_path / "out.py")["MY_SHADER_FRAG"] == AWKWARD
    assert json.loads(embed({'x/"a".frag': AWKWARD}, "json")) == {'"a".frag': AWKWARD}
    assert json.loads(run("a.frag", "--format", "json").stdout) == {"a.frag": run("a.frag").stdout}


@pytest.mark.parametrize(
    ("language", "file", "program", "command"),
    [
        (
            "c",
            "a.c",
            "#include <stdio.h>\nint main(void) { fputs(A_FRAG, stdout); }",
            "cc -std=c99 -o a a.c && ./a",
        ),
        ("js", "a.mjs", "process.stdout.write(A_FRAG);", "node a.mjs"),
        ("rust", "a.rs", 'fn main() { print!("{}", A_FRAG); }', "rustc a.rs && ./a"),
    ],
)
def test_embedded_text_reads_back_in_its_language(tmp_path, language, file, program, command):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command.split()[0]} is not installed")
    (tmp_path / file).write_text(embed({"a.frag": AWKWARD}, language) + program, encoding="ascii")
    assert subprocess.check_output(command, shell=True, cwd=tmp_path).decode() == AWKWARD


def test_a_script_element_cannot_be_closed_from_inside():
    assert "</" not in embed({"a.frag": AWKWARD}, "js")


@pytest.mark.parametrize(
    ("path", "name"),
    [("3d.frag", "SHADER_3D_FRAG"), ("null", "SHADER_NULL"), ("\u6ce8", "SHADER"), ("_a-b", "A_B")],
)
def test_any_file_name_gives_an_identifier(path, name):
    assert identifier(path) == name
