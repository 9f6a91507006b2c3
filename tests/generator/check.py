"""Optimizes a generated program in several ways, and runs each result."""

import signal
import traceback
from contextlib import contextmanager
from dataclasses import dataclass

import glslopt
from glslopt.pipeline import PASS_NAMES
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.verify.api import first_bad_pass
from glslopt.verify.baseline import Baseline, Settings
from glslopt.verify.driver import SHARED_DRIVER
from glslopt.verify.verdict import CannotRun

from .reducer import reduce

WHOLE_PIPELINE = [{}, {"minify": True}]
VARIATIONS = [
    *({"passes": [name]} for name in PASS_NAMES),
    {"fast_math": True},
    {"fast_math": True, "minify": True},
    {"unroll": 4},
    {"disable": ["FunctionInliner"]},
    {"disable": ["FunctionInliner"], "minify": True},
    {"passes": [], "minify": True},
]


@dataclass
class Fault:
    kind: str  # the reducer keeps this the same
    detail: str
    options: dict


@contextmanager
def cpu_limit(seconds):
    """Turns passes that undo each other for ever into a failure."""

    def endless(number, frame):
        raise TimeoutError("the optimizer does not finish")

    usual = signal.signal(signal.SIGVTALRM, endless)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


class Checker:
    def __init__(self, stage, driver=SHARED_DRIVER, patience=10, checks_trees=True):
        self.stage = stage
        self.patience = patience
        self.checks_trees = checks_trees
        self.driver = driver

    def baseline(self, source):
        # gl_FragColor is mediump in ES 1.00, so a driver may round it to 11 bits.
        tolerance = 1e-3 if self.stage == "frag" and "#version 100" in source else 1e-4
        settings = Settings(tolerance=tolerance, rounds=3, timeout=30, size=8, driver=self.driver)
        return Baseline({self.stage: source}, settings)

    def optimized(self, source, **options):
        with cpu_limit(self.patience):
            options |= {"stage": self.stage, "check_invariants": self.checks_trees}
            return glslopt.optimize(source, **options).code

    def fault(self, source, configurations):
        """The first thing that goes wrong, if any. Raises CannotRun if the driver fails."""
        baseline = self.baseline(source)
        seen = set()
        for options in configurations:
            try:
                code = self.optimized(source, **options)
                if code in seen:
                    continue
                seen.add(code)
                stream = preprocess(code)
                resolve(parse(stream), stream, self.stage)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                return Fault(f"{type(error).__name__} in {frame.name}", str(error), options)
            verdict = baseline.judge({self.stage: code})
            if verdict.outcome == "different":
                kind = "different" if verdict.difference else "refused by the driver"
                return Fault(kind, verdict.message, options)
        return None

    def report(self, program, fault):
        """The reduced program, under a comment that says what is wrong."""

        def still_fails(source):
            try:
                found = self.fault(source, [fault.options])
            except (CannotRun, glslopt.CompileError):
                return False
            return found is not None and found.kind == fault.kind

        source = reduce(program, still_fails)
        fault = self.fault(source, [fault.options]) or fault
        blamed = ""
        if fault.kind in ("different", "refused by the driver"):

            def optimize(passes):
                return {self.stage: self.optimized(source, **fault.options | {"passes": passes})}

            blamed = first_bad_pass(self.baseline(source), optimize, fault.options.get("passes"))
        detail = " ".join(fault.detail.split())
        comment = f"// {self.stage} {fault.options}; {fault.kind}; blamed: {blamed}; {detail}"
        return f"{comment}\n{source}"
