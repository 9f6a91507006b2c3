"""What the library gives back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from glslopt.diagnostics import Diagnostic
from glslopt.syntax.pieces import Piece, text_of


class Result:
    """An optimized shader."""

    def __init__(self, pieces: list[Piece], diagnostics: list[Diagnostic]) -> None:
        self.code = text_of(pieces)
        self.pieces = pieces  # `code` again, in stretches that know their place in the source
        self.diagnostics = diagnostics  # warnings
        self.remarks: list[Diagnostic] = []  # with `explain`: what each pass did, by source line
        self.stats: dict[str, tuple[int, int]] = {}  # with `stats`: each count before and after
        self.included: list[str] = []  # every file that #include read
        self.stages: dict[str, Result] = {}  # of a multi-stage file, whose `code` joins them
        self.interface_names: dict[str, str] = {}  # `rename_interface`, extended
        self.reflect: Callable[[], dict[str, Any] | None] | None = None
        self._reflection: dict[str, Any] | None = None

    @property
    def reflection(self) -> dict[str, Any] | None:
        """See docs/reflection.md. It is worked out on first use, and None if it cannot be."""
        reflect = self.reflect
        if reflect is not None:
            self._reflection, self.reflect = reflect(), None
        return self._reflection

    def __repr__(self) -> str:
        return f"Result(code={self.code!r}, diagnostics={self.diagnostics!r})"


class LinkResult:
    """An optimized program. `code` and `stages` are by stage, in the pipeline's order."""

    def __init__(self, stages: dict[str, Result], interface_names: dict[str, str]) -> None:
        self.stages = stages
        self.code = {stage: result.code for stage, result in stages.items()}
        results = stages.values()
        self.diagnostics = list(dict.fromkeys(x for each in results for x in each.diagnostics))
        self.remarks = list(dict.fromkeys(x for each in results for x in each.remarks))
        self.included = list(dict.fromkeys(x for each in results for x in each.included))
        self.stats: dict[str, tuple[int, int]] = {}  # summed over the stages
        for result in results:
            for name, (before, after) in result.stats.items():
                sums = self.stats.get(name, (0, 0))
                self.stats[name] = (sums[0] + before, sums[1] + after)
        self.interface_names = interface_names

    @property
    def reflection(self) -> dict[str, Any] | None:
        """As for one shader, with an entry in "stages" for each."""
        stages: dict[str, Any] = {}
        document: dict[str, Any] | None = {}
        for result in self.stages.values():
            document = result.reflection
            if document is None:
                return None
            stages |= document["stages"]
        return {**(document or {}), "stages": stages}

    def __repr__(self) -> str:
        return f"LinkResult(code={self.code!r}, diagnostics={self.diagnostics!r})"
