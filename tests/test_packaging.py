"""What an install gives, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import glslopt
from glslopt.syntax import parser

ROOT = Path(__file__).parent.parent
SHADER = "#version 330\nout vec4 o;\nvoid main() { o = vec4(1.0 + 2.0); }\n"
EXPECTS_COMPILED = os.environ.get("GLSLOPT_COMPILE") == "1"


@pytest.mark.skipif(not EXPECTS_COMPILED, reason="this run tests the plain source")
def test_the_compiled_run_tests_compiled_code():
    assert not parser.__file__.endswith(".py")


@pytest.mark.skipif(EXPECTS_COMPILED, reason="the run on plain source covers it")
def test_without_a_c_compiler_the_wheel_holds_plain_source_that_runs(tmp_path):
    project = tmp_path / "project"
    for folder in "glslopt", "grammar":
        shutil.copytree(ROOT / folder, project / folder)
    for file in "pyproject.toml", "setup.py", "MANIFEST.in", "README.md":
        shutil.copy(ROOT / file, project)
    build = "import setuptools.build_meta as backend; backend.build_wheel('..')"
    environment = {**os.environ, "CC": "no-such-compiler", "GLSLOPT_COMPILE": ""}
    subprocess.run([sys.executable, "-c", build], cwd=project, env=environment, check=True)

    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert {"glslopt/grammar/glsl.lark", "glslopt/py.typed"} <= set(archive.namelist())
    # With -S there is no Lark, and the cache is empty, so the tables must be the wheel's.
    output = subprocess.check_output(
        [sys.executable, "-S", "-m", "glslopt", "-"],
        input=SHADER,
        text=True,
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": "site", "XDG_CACHE_HOME": str(tmp_path / "cache")},
    )
    assert output == glslopt.optimize(SHADER).code
