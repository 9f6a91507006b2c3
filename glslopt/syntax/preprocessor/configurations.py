"""Every way in which a shader's tests on open macros can come out."""

from __future__ import annotations

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.syntax.preprocessor.assumptions import Assumptions
from glslopt.syntax.preprocessor.expanding import ExpandingReader
from glslopt.syntax.preprocessor.limits import MAX_CONFIGURATIONS, MAX_EXPANSION, Inseparable
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.syntax.tokens import TokenStream


class Configuration:
    """A leaf of the decision tree. With `errors`, the stream holds only what was read before."""

    __slots__ = ("answers", "errors", "stream", "tests")

    def __init__(
        self, assumptions: Assumptions, stream: TokenStream, errors: list[Diagnostic]
    ) -> None:
        self.tests = assumptions.tests
        self.answers = assumptions.answers
        self.stream = stream
        self.errors = errors

    def answer_to(self, test: str) -> bool | None:
        return self.answers[self.tests.index(test)] if test in self.tests else None

    def forget(self, test: str) -> None:
        """For when the configurations with the other answer have been dropped."""
        if test in self.tests:
            del self.answers[self.tests.index(test)]
            self.tests.remove(test)

    def describe(self) -> str:
        pairs = zip(self.tests, self.answers, strict=True)
        return " && ".join([test if answer else negate(test) for test, answer in pairs])


def negate(test: str) -> str:
    return "!" + test if test.startswith("defined ") else f"!({test})"


def read_configurations(unit: Unit) -> list[Configuration]:
    """The leaves in order, false before true. Raises Inseparable if there are too many."""
    configurations: list[Configuration] = []
    choices: list[bool] = []
    effort = 0
    while True:
        assumptions = Assumptions(choices)
        reader = ExpandingReader(unit, assumptions)
        errors: list[Diagnostic] = []
        try:
            reader.run()
        except CompileError as error:
            errors = error.diagnostics
        configurations.append(Configuration(assumptions, reader.stream, errors))
        choices = list(assumptions.answers)
        while choices and choices[-1]:
            choices.pop()
        if not choices:
            return configurations
        choices[-1] = True
        # Each false decision on the way has a true side with at least one leaf.
        if len(configurations) + choices.count(False) >= MAX_CONFIGURATIONS:
            raise Inseparable(f"its open macros give more than {MAX_CONFIGURATIONS} configurations")
        effort += reader.effort()
        if effort > MAX_EXPANSION:
            if errors:
                raise CompileError(errors)
            raise Inseparable("its configurations are too large, taken together")
