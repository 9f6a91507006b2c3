"""Every golden case that the driver can run computes the same before and after."""

from pathlib import Path

import pytest

import glslopt

CASES = sorted(
    path for path in Path(__file__).with_name("glsl").glob("*.glsl") if "." not in path.stem
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_results_are_the_same(case):
    source, outcomes = case.read_text(), set()
    for options in ({}, {"minify": True}, {"unroll": 8}):
        code = glslopt.optimize(source, check_invariants=True, **options).code
        verdict = glslopt.verify(source, code, optimize_options=options)
        assert verdict.outcome != "different", f"{options}: {verdict}\n{code}"
        outcomes.add(verdict.outcome)
    if outcomes == {"inconclusive"} and "cannot run" in verdict.message:
        pytest.skip(verdict.message)
