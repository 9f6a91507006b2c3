"""What the tests of whole programs share."""

import subprocess
import tempfile
from pathlib import Path

import glslopt


def assert_glslang_links(code, *flags):
    with tempfile.TemporaryDirectory() as folder:
        for stage, text in code.items():
            Path(folder, f"a.{stage}").write_text(text)
        command = ["glslangValidator", "-l", *flags, *[f"a.{stage}" for stage in code]]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + "\n".join(code.values())


def linked(sources, **options):
    """The readable output, after checking it and the minified one against the sources."""
    assert_glslang_links(sources)
    for minify in (True, False):
        code = glslopt.link(sources, minify=minify, check_invariants=True, **options).code
        assert_glslang_links(code)
        verdict = glslopt.verify(sources, code, constants=options.get("constants"), rounds=3)
        assert verdict, f"{verdict}\n" + "\n".join(code.values())
    return code


def pair(outputs, stores, color, version="330", inputs=None, shared=""):
    """A vertex shader with the attributes `p` and `q`, and a fragment shader that reads it."""
    head = f"#version {version}\n{'precision highp float;' * ('es' in version)}{shared}\n"
    inputs = outputs.replace("out ", "in ") if inputs is None else inputs
    return {
        "vert": f"{head}in vec4 p, q; {outputs}\nvoid main() {{ gl_Position = p; {stores} }}\n",
        "frag": f"{head}{inputs}\nout vec4 o; void main() {{ o = {color}; }}\n",
    }
