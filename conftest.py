"""Gives the passes' doctests their `rewrite` function."""

import os
import sys
import textwrap
from pathlib import Path

import pytest

if os.environ.get("GLSLOPT_COMPILE") == "1":
    # pytest puts this folder on the path, where the source would hide the compiled build.
    root = Path(__file__).resolve().parent
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != root]
    collect_ignore_glob = ["glslopt/*"]

HEADER = "#version 330\nuniform float x, y;\nout float result;\nout vec4 color;\n"


def rewrite(body, pass_class, prelude=""):
    """Print the body of `main` after one pass alone. `prelude` goes before `main`."""
    import glslopt

    source = f"{HEADER}{prelude}\nvoid main() {{ {body} }}"
    options = {"stage": "frag", "passes": [pass_class.__name__], "check_invariants": True}
    code = glslopt.optimize(source, **options).code
    print(textwrap.dedent(code.partition("void main() {\n")[2].removesuffix("}\n")), end="")


@pytest.fixture(autouse=True, scope="session")
def offer_rewrite(doctest_namespace):
    doctest_namespace["rewrite"] = rewrite
