"""Reads the cases in tests/glsl. docs/architecture.md describes their opening comments."""

import json
import re
import subprocess
from pathlib import Path

import glslopt

FOLDER = Path(__file__).with_name("glsl")


class Case:
    def __init__(self, path):
        self.name = path.stem
        self.source = path.read_text(encoding="utf-8")
        self.options = {"stage": "frag"}
        for text in self.comments("options"):
            self.options |= json.loads(text)
        self.stage = self.options["stage"]

    def comments(self, key):
        return re.findall(rf"^// {key}: (.*)$", self.source, re.MULTILINE)

    def optimized(self, source=None, **options):
        options = self.options | options | {"check_invariants": True}
        result = glslopt.optimize(source or self.source, **options)
        assert result.diagnostics == []
        return result.code

    def glslang_errors(self, code):
        # ES wants `#version` before any comment.
        code = re.sub(r"\A(//.*\n)+", "", code)
        command = ["glslangValidator", "--stdin", "-S", self.stage]
        command += [flag for text in self.comments("glslang") for flag in text.split()]
        run = subprocess.run(command, input=code, text=True, capture_output=True, timeout=60)
        return run.stdout if run.returncode else ""


CASES = [Case(path) for path in sorted(FOLDER.glob("*.glsl")) if "." not in path.stem]


def case_name(case):
    return case.name
