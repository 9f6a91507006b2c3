"""What the caller asked of the optimizer."""

from __future__ import annotations


class Options:
    """The settings that the passes, the finishing steps and the printer read."""

    def __init__(self) -> None:
        self.minify = False
        self.fast_math = False
        self.unroll = 0  # unroll every loop of at most this many trips, whatever it costs
        self.passes: list[str] | None = None  # None is all of them
        self.disabled_passes: list[str] = []
        self.entries: list[str] = []  # the roots, where that is not `main`
        self.kept_names: list[str] = []
        self.keeps_licences = True
        self.joins_statements = True  # with commas, when minifying
        self.explain = False
        self.check_invariants = False
