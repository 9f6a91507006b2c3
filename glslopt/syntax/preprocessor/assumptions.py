"""What one configuration takes to be true of the open macros."""

from __future__ import annotations

from typing import Final

ES_VERSIONS: Final = (100, 300, 310, 320)
DESKTOP_VERSIONS: Final = (110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460)


def compare(operator: str, left: int, right: int) -> bool:
    """One of `<`, `>`, `<=`, `>=`, `==` and `!=`."""
    if operator == "!=":
        return left != right
    return ("<" if left < right else ">" if left > right else "=") in operator


def defined_test(name: str) -> str:
    return "defined " + name


class Assumptions:
    """Answers tests on open macros: from earlier answers if they tell, else by a new decision.

    The first decisions repeat `choices` and the later ones are false, so a caller reaches every
    configuration by running again with a last false decision turned true.
    """

    def __init__(self, choices: list[bool]) -> None:
        self._choices = choices
        self.tests: list[str] = []  # the `#if` expressions decided, in order
        self.answers: list[bool] = []
        self._known: dict[str, bool] = {}
        self._bounds: dict[str, list[tuple[str, int, bool]]] = {}

    def decide(self, test: str) -> bool:
        answer = self._known.get(test)
        if answer is None:
            count = len(self.answers)
            answer = self._known[test] = count < len(self._choices) and self._choices[count]
            self.tests.append(test)
            self.answers.append(answer)
        return answer

    def known_defined(self, name: str) -> bool | None:
        if name == "__VERSION__":
            return True
        if name in self._bounds and not self._allows(name, 0):
            return True
        if name == "GL_ES" and "__VERSION__" in self._bounds:
            is_es = {version in ES_VERSIONS for version in self._values("__VERSION__", 0)}
            if len(is_es) == 1:
                return True in is_es
        return self._known.get(defined_test(name))

    def is_defined(self, name: str) -> bool:
        known = self.known_defined(name)
        return self.decide(defined_test(name)) if known is None else known

    def holds(self, name: str, operator: str, constant: int, test: str) -> bool:
        """Decide `name operator constant`, which `test` spells."""
        outcomes = {compare(operator, value, constant) for value in self._values(name, constant)}
        if len(outcomes) == 1:
            return True in outcomes
        answer = self.decide(test)
        self._bounds.setdefault(name, []).append((operator, constant, answer))
        return answer

    def _values(self, name: str, constant: int) -> list[int]:
        """A value from each range that the macro may lie in, when cut at `constant` too."""
        candidates: list[int] = []
        if name == "__VERSION__":
            is_es = self._known.get(defined_test("GL_ES"))
            if is_es is not False:
                candidates += ES_VERSIONS
            if is_es is not True:
                candidates += DESKTOP_VERSIONS
        else:
            for edge in [constant, *[bound[1] for bound in self._bounds.get(name, [])]]:
                candidates += [edge - 1, edge, edge + 1]
        return [value for value in candidates if self._allows(name, value)]

    def _allows(self, name: str, value: int) -> bool:
        for operator, constant, answer in self._bounds.get(name, []):
            if compare(operator, value, constant) != answer:
                return False
        return True
