"""Every golden case that a driver can run computes the same before and after."""

import pytest
from golden_cases import CASES, case_name

from glslopt.verify.baseline import Baseline, Settings

RUNNABLE = [case for case in CASES if not case.comments("cannot run")]
# Without the inliner, functions and their signatures reach the other passes and the printer.
VARIATIONS = [{}, {"minify": True}, {"unroll": 8}, {"disable": ["FunctionInliner"]}]


@pytest.mark.parametrize("case", RUNNABLE, ids=case_name)
def test_results_are_the_same(case):
    baseline = Baseline({case.stage: case.source}, Settings(size=16))
    for code in {case.optimized(**options) for options in VARIATIONS}:
        verdict = baseline.judge({case.stage: code})
        assert verdict, f"{verdict}\n{code}"
