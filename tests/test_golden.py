"""Each tests/glsl/NAME.glsl gives NAME.expected.glsl, which `--snapshot-update` rewrites."""

import os
import re
import subprocess
import sys

import pytest
from golden_cases import CASES, FOLDER, case_name
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from glslopt.pipeline import PASS_NAMES

each_case = pytest.mark.parametrize("case", CASES, ids=case_name)


class ExpectedSource(SingleFileSnapshotExtension):
    file_extension = "expected.glsl"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        return str(FOLDER)

    @classmethod
    def get_snapshot_name(cls, *, test_location, index=0):
        return test_location.testname.partition("[")[2].removesuffix("]")


@each_case
@pytest.mark.filterwarnings(r"ignore:\s*Can not relate snapshot")  # they are named for the case
def test_output(case, snapshot):
    assert case.optimized() == snapshot(extension_class=ExpectedSource)


@each_case
def test_output_has_what_the_case_is_about(case):
    """These hold whatever `--snapshot-update` has let through."""
    code = case.optimized()
    assert [text for text in case.comments("expect") if text not in code] == [], code
    assert [text for text in case.comments("forbid") if text in code] == [], code
    assert [text for text in case.comments("match") if not re.search(text, code)] == [], code


@each_case
def test_glslang_accepts_input_and_output(case):
    for code in {case.source, case.optimized(), case.optimized(minify=True)}:
        assert case.glslang_errors(code) == "", code


@each_case
def test_second_run_changes_nothing(case):
    code = case.optimized()
    assert case.optimized(code) == code


@pytest.mark.parametrize("name", PASS_NAMES)
def test_some_case_needs_the_pass(name):
    def needs_it(case):
        return case.optimized(disable=[name, *case.options.get("disable", [])]) != case.optimized()

    assert any(map(needs_it, CASES))


def test_output_does_not_depend_on_hashing():
    script = (
        "from golden_cases import CASES\n"
        "for case in CASES: print(case.optimized(), case.optimized(minify=True))"
    )

    def outputs(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-c", script]
        return subprocess.check_output(command, env=environment, text=True, timeout=300)

    assert outputs("1") == outputs("2") == outputs("3") != ""
