"""What a comparison found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, Literal

DEFAULT_TOLERANCE: Final = 1e-3
DEFAULT_TIMEOUT: Final = 60.0
_EXIT_STATUSES: Final = {"equal": 0, "different": 1, "inconclusive": 3}


class CannotRun(Exception):
    """The driver gave no results for a shader."""


class Rejected(CannotRun):
    """A shader does not compile or link."""


class NoDriver(CannotRun):
    """There is no OpenGL context to be had."""


@dataclass(frozen=True)
class Difference:
    """The largest difference in the first output that has one."""

    output: str
    where: str  # "pixel (3, 4)", "vertex 7" or "element 2"
    round: int
    original: tuple[float, ...]
    optimized: tuple[float, ...]
    count: int  # the pixels, vertices or elements that differ, over all rounds
    total: int

    def __str__(self) -> str:
        return (
            f"{self.output} at {self.where} in round {self.round}: "
            f"original {_listed(self.original)}, optimized {_listed(self.optimized)}; "
            f"{self.count} of {self.total} differ"
        )


@dataclass(frozen=True)
class Verdict:
    """It is true only when the outcome is "equal"."""

    outcome: Literal["equal", "different", "inconclusive"]
    message: str
    seed: int
    difference: Difference | None = None
    blamed_pass: str | None = None  # the first pass after which glslopt's own output differs
    # A PNG of the original, the optimized and their difference, side by side.
    image: bytes | None = field(default=None, repr=False)

    @property
    def exit_status(self) -> int:
        return _EXIT_STATUSES[self.outcome]

    def __bool__(self) -> bool:
        return self.outcome == "equal"

    def __str__(self) -> str:
        text = f"{self.outcome} (seed {self.seed}): {self.message}"
        if self.blamed_pass is not None:
            text += f"\nresults first differ after: {self.blamed_pass}"
        return text


def _listed(values: tuple[float, ...]) -> str:
    text = ", ".join(str(each) if isinstance(each, int) else f"{each:.7g}" for each in values)
    return text if len(values) == 1 else f"({text})"
