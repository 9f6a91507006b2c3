"""A batch's progress bar and its closing summary."""

from __future__ import annotations

import os
import sys

from glslopt.build.programs import Built, total_stats
from glslopt.build.runner import Progress

_WIDTH = 30


class ProgressBar:
    """Shows only on a terminal, and leaves no trace."""

    def __init__(self, is_wanted: bool) -> None:
        self._is_shown = is_wanted and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._percent = -1

    def __enter__(self) -> Progress | None:
        return self._draw if self._is_shown else None

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._percent >= 0:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _draw(self, done: int, total: int) -> None:
        if done * 100 // total != self._percent:
            self._percent = done * 100 // total
            bar = "#" * (done * _WIDTH // total)
            print(f"\r[{bar:-<{_WIDTH}}] {done}/{total}", end="", file=sys.stderr, flush=True)


def summary(results: list[Built], cached: int) -> str:
    before, after = total_stats(results).get("bytes", (0, 0))
    file_count = sum(
        len({(s, x.code) for each in built.variants for s, x in each.outcome.outputs.items()})
        for built in results
    )
    variants = [variant for built in results for variant in built.variants]
    failed = sum(variant.failed for variant in variants)
    text = _counted(file_count, "file")
    if any(variant.setting for variant in variants):
        text = f"{_counted(len(variants) - failed, 'setting')} in {text}"
    if before:
        change = f"{abs(before - after) / before:.0%} {'saved' if after <= before else 'more'}"
        text += f", {before:,} -> {after:,} bytes ({change})"
    text += f", {cached:,} from the cache" * bool(cached) + f", {failed:,} failed" * bool(failed)
    return f"glslopt: {text}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
