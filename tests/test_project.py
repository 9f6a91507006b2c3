"""`glslopt build`, and the examples."""

import json
import os
import re
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
SHADER = "#include <k.inc>\nvoid main() { gl_FragColor = vec4(K, A, B, 0); }\n"
PROJECT = """
include_dirs = ["../lib"]
[options]
minify = true
defines = { A = 1, B = 2 }
[programs.sky]
files = ["src/*.frag"]
options = { defines = { B = 3 } }
"""


@pytest.fixture
def project(write):
    write("game/src/a.frag", SHADER)
    write("lib/k.inc", "#define K 1.5")
    return write("game/glslopt.toml", PROJECT)


def test_paths_are_relative_to_the_file_and_options_nest(project, command):
    assert command("build", "game").status == 0
    assert "vec4(1.5,1,3,0)" in Path("game/out/sky/a.frag").read_text()
    [entry] = json.loads(Path("game/out/manifest.json").read_text())["programs"]["sky/a.frag"][
        "variants"
    ]
    assert entry == {"setting": {}, "files": {"frag": "sky/a.frag"}}
    assert command("build", project, "-o", "elsewhere", "--depfile=a.d").status == 0
    assert Path("a.d").read_text().startswith("elsewhere/manifest.json elsewhere/sky/a.frag:")
    assert "game/glslopt.toml" in Path("a.d").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("include_dirs", "includedirs", "in the project; did you mean 'include_dirs'?"),
        ("minify", "minfy", "in [options]; did you mean 'minify'?"),
        ("files", "file", "in [programs.sky]; did you mean 'files'?"),
        ("{ defines", "{ define", "in [programs.sky.options]; did you mean 'defines'?"),
        ("true", '"no"', "minify in [options] must be true or false"),
        ("minify = true", 'unroll = "4"', "unroll must be an integer"),
        ("true", "", "line 4"),
        ("programs.sky", 'programs."../sky"', "named like a folder"),
        ("*.frag", "*.vert", "no file matches"),
        ("*.frag", "b.frag", "cannot read game/src/b.frag"),
        ("include_dirs", "version = 2\ninclude_dirs", "only version 1"),
        ("include_dirs", 'format = "go"\ninclude_dirs', "format must be one of"),
        ("include_dirs", 'report = "glslopt.toml"\ninclude_dirs', "would overwrite the input"),
        ("files", "variants = { X = [1] }\nexclude = [{ X = 2 }]\nfiles", "no value of X"),
        ("files", "variants = { X = 1 }\nfiles", "the values of X must be a list"),
    ],
)
def test_mistakes_in_the_project_are_explained(project, command, old, new, message):
    project.write_text(PROJECT.replace(old, new))
    done = command("build", "game")
    assert (done.status, Path("game/out").exists()) == (2, False)
    assert message in done.err


def test_watching_rebuilds_what_changed_and_survives_mistakes(project, process, write):
    def read_until(text):
        assert any(text in line for line in watcher.stderr)

    write("game/src/b.frag", "void main() {}")
    with subprocess.Popen(
        [*process, "build", "game", "--watch", "-j1"], stderr=subprocess.PIPE, text=True
    ) as watcher:
        watchdog = threading.Timer(120, watcher.kill)
        watchdog.start()
        try:
            read_until("watching")
            write("lib/k.inc", "#define K oops")
            read_until("oops")
            write("lib/k.inc", "#define K 2.5")
            read_until("1 from the cache\n")
            assert "2.5" in Path("game/out/sky/a.frag").read_text()
            project.write_text(PROJECT.replace("minify", "minfy"))
            read_until("did you mean")
            project.write_text(PROJECT)
            write("game/src/c.frag", "void main() {}")
            read_until("3 files")
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait() == 130
        finally:
            watchdog.cancel()
            watcher.kill()


@pytest.fixture
def examples(write):
    return shutil.copytree(EXAMPLES, Path("my examples"), ignore=shutil.ignore_patterns("out"))


@pytest.mark.parametrize("page", ["pipeline.md", "source-maps.md"])
def test_the_python_in_the_docs_runs(page):
    text = (EXAMPLES.parent / "docs" / page).read_text()
    [example] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert "assert " in example
    exec(example, {})


def test_the_example_project(examples, command):
    done = command("build", examples / "project")
    assert (done.status, "4 settings in 6 files" in done.err) == (0, True)


def test_the_example_pipeline_draws_what_its_sources_do(examples):
    script = examples / "asset_pipeline.py"
    subprocess.run([sys.executable, script, "assets"], check=True, timeout=120)
    shaders = examples / "project/shaders"
    fog = "#define FOG\n#define QUALITY 2\n" + (shaders / "lib/fog.glsl").read_text()
    sources = {stage: (shaders / f"terrain.{stage}").read_text() for stage in ("vert", "frag")}
    sources["frag"] = sources["frag"].replace('#include "fog.glsl"', fog)
    expected = b"".join(reversed(runpy.run_path(str(script))["draw"](sources)))
    drawn = Path("assets/terrain.ppm").read_bytes().partition(b"\n")[2]
    assert len(set(drawn)) > 50
    assert max(abs(a - b) for a, b in zip(drawn, expected, strict=True)) <= 1


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_the_cmake_example_rebuilds_when_an_include_changes(examples, process, write, generator):
    def build():
        subprocess.run(["cmake", "--build", "my build"], check=True, timeout=120)
        return Path("runs").read_text().count("run")

    log = shlex.quote(os.path.abspath("runs"))
    script = write("glslopt.sh", f'#!/bin/sh\necho run >> {log}\n{shlex.join(process)} "$@"\n')
    script.chmod(0o755)
    configure = ["cmake", "-S", examples / "cmake", "-B", "my build", "-G", generator]
    subprocess.run([*configure, f"-DGLSLOPT={script.resolve()}"], check=True, timeout=120)
    assert [build(), build()] == [1, 1]
    fog = examples / "project/shaders/lib/fog.glsl"
    fog.write_text(fog.read_text().replace("0.8125", "0.4375"))
    assert build() == 2
    assert ".4375" in Path("my build/terrain.frag").read_text()


def test_a_project_may_start_with_a_byte_order_mark(command, write, files_in):
    write("a.frag", "void main() { gl_FragColor = vec4(1.0); }")
    write("glslopt.toml", '\ufeffoutput = "out"\r\n[programs.a]\r\nfiles = ["a.frag"]\r\n')
    assert command("build").status == 0 and files_in("out")
