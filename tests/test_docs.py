"""The manual's examples run, and its links and lists are current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import glslopt
from glslopt.pipeline import PASS_NAMES

ROOT = Path(__file__).resolve().parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
BLOCK = r"((?:(?!```).*\n)*)```\n"
# A shader, the line "`glslopt FLAGS` gives:" and the output.
BEFORE_AND_AFTER = rf"```glsl\n{BLOCK}\n`glslopt ([^`]*)` gives:\n\n```glsl\n{BLOCK}"
# Code that does not import glslopt is a fragment, and a block marked `py` needs other packages.
PROGRAM = rf"```python\n(?=(?:(?!```).*\n)*import glslopt\n){BLOCK}"
FLOAT_ROW = r"(?m)^\| `(.*)` \| `(.*)` \| `(.*)` \|$"


def examples(pattern):
    return [
        pytest.param(*match.groups(), id=f"{path.name}-{number}")
        for path, text in sorted(PAGES.items())
        for number, match in enumerate(re.finditer(pattern, text), 1)
    ]


def python(*arguments, folder, input=""):
    environment = os.environ | {"PYTHONPATH": str(Path(glslopt.__file__).parent.parent)}
    run = subprocess.run(
        [sys.executable, *arguments],
        input=input, cwd=folder, env=environment, text=True, capture_output=True, timeout=120,
    )  # fmt: skip
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("program", examples(PROGRAM))
def test_python_example(program, tmp_path):
    if "(ExpressionPass)" in program and os.environ.get("GLSLOPT_COMPILE") == "1":
        pytest.skip("a compiled pass cannot be subclassed")
    (tmp_path / "example.py").write_text(program, "utf-8")
    python("example.py", folder=tmp_path)


@pytest.mark.parametrize(("source", "flags", "expected"), examples(BEFORE_AND_AFTER))
def test_before_and_after(source, flags, expected, tmp_path):
    output = python("-m", "glslopt", "-", *flags.split(), folder=tmp_path, input=source)
    assert output.strip() == expected.strip()


@pytest.mark.parametrize(
    ("expression", "default", "fast"), re.findall(FLOAT_ROW, PAGES[ROOT / "docs/floats.md"])
)
def test_table_of_float_rewrites(expression, default, fast):
    source = f"uniform float x, y, z; void main() {{ gl_FragDepth = {expression}; }}"
    assert f" = {default};" in glslopt.optimize(source).code
    assert f" = {fast};" in glslopt.optimize(source, fast_math=True).code


def test_every_pass_is_described():
    described = re.findall(r"(?m)^\| `(\w+)` \|", PAGES[ROOT / "docs/passes.md"])
    assert sorted(described) == sorted(PASS_NAMES)


def test_links_lead_to_files():
    broken = [
        (path.name, target)
        for path, text in PAGES.items()
        for target in re.findall(r"\]\((?!\w+:)([\w./-]+)[#)]", text)
        if not (path.parent / target).exists()
    ]
    assert broken == []
