"""The files that a job may include, read beforehand so that the job can run anywhere."""

from __future__ import annotations

import contextlib
import re
from typing import NamedTuple

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.program.sections import split_sections
from glslopt.syntax.preprocessor.configurations import read_configurations
from glslopt.syntax.preprocessor.limits import Inseparable, Refusal
from glslopt.syntax.preprocessor.residual import ResidualReader
from glslopt.syntax.preprocessor.unit import Environment, Unit
from glslopt.syntax.source import Source


class Answer(NamedTuple):
    """What one `#include` finds: a file's full name and text, or the reason that it fails."""

    name: str = ""
    text: str = ""
    refusal: tuple[str, tuple[str, ...]] | None = None
    errors: tuple[Diagnostic, ...] = ()


class Includes:
    """An include callback that holds all its answers, by name, includer and kind of quotes."""

    def __init__(self) -> None:
        self.answers: dict[tuple[str, str, bool], Answer] = {}

    def __call__(self, name: str, includer: str) -> tuple[str, str] | None:
        keys = [(name, includer, is_quoted) for is_quoted in (True, False)]
        answers = {self.answers[key] for key in keys if key in self.answers}
        if len(answers) != 1:
            return None  # a callback cannot tell "a" from <a>, so the folders must
        answer = answers.pop()
        if answer.refusal is not None:
            raise Refusal(*answer.refusal)
        if answer.errors:
            raise CompileError(list(answer.errors))
        return answer.name, answer.text

    def needs_folders(self) -> bool:
        return any(
            self.answers.get((name, includer, not is_quoted), answer) != answer
            for (name, includer, is_quoted), answer in self.answers.items()
        )

    def texts(self) -> dict[str, str]:
        return {answer.name: answer.text for answer in self.answers.values() if answer.name}

    def gather(self, filename: str, text: str, environment: Environment) -> bool:
        """Read every file named, even in an arm that is skipped.

        Returns whether a macro names one, so that other macros might find other files.
        """
        try:
            unit = Unit(text, filename, environment)
            sections = split_sections(unit.main) if "MSP" in text else {}
        except CompileError:
            return False  # the job will say so
        if sections:
            return any([self.gather(filename, each, environment) for each in sections.values()])
        if not self._scan(unit):
            return False
        with contextlib.suppress(CompileError, Inseparable):
            try:
                read_configurations(unit)
            except Inseparable:
                ResidualReader(unit).run()
        for key in list(unit.lookups):
            self._look_up(unit, *key)
        self._scan(unit)
        return True

    def _scan(self, unit: Unit) -> bool:
        has_computed_name = False
        sources = [unit.main, *unit.included.values()]
        for source in sources:
            for directive, rest in zip(source.parts[1::3], source.parts[2::3], strict=True):
                if directive != "include":
                    continue
                spelling = rest.strip()
                if spelling[:1] + spelling[-1:] not in ('""', "<>"):
                    has_computed_name = True
                    continue
                found = self._look_up(unit, spelling[1:-1], source.name, spelling[0] == '"')
                if found is not None and found not in sources:
                    sources.append(found)
        return has_computed_name

    def _look_up(self, unit: Unit, name: str, includer: str, is_quoted: bool) -> Source | None:
        source = None
        try:
            source = unit.find_include(name, includer, is_quoted)
            answer = Answer(source.name, source.raw[1:-2])
        except Refusal as refusal:
            answer = Answer(refusal=(refusal.message, refusal.notes))
        except CompileError as error:
            answer = Answer(errors=tuple(error.diagnostics))
        self.answers[name, includer, is_quoted] = answer
        return source


def may_include(text: str) -> bool:
    """A quick test, which spares most shaders `gather`. A backslash can split the word."""
    return "include" in (re.sub(r"\\(?:\r\n?|\n)", "", text) if "\\" in text else text)
