"""Measures glslopt beside spglsl and the SPIR-V round trip, in one run."""

import argparse
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

from chart import bar_chart
from inputs import add_folders_argument, read_shaders
from tools import Bench, Unavailable

COLUMNS = {
    "Time a shader": "{:.1f} ms",
    "Peak memory": "{:.0f} MB",
    "Bytes left": "{:.1%}",
    "Operations left": "{:.1%}",
}
CHARTED = ["Time a shader", "Bytes left", "Operations left"]
OUTCOMES = ["equal", "different", "inconclusive", "refused"]


def parse_flags():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folders_argument(parser)
    parser.add_argument("--repeat", type=int, default=5, help="each time is the best of these")
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    parser.add_argument("--no-verify", action="store_true", help="do not run the outputs")
    flags = parser.parse_args()
    if flags.repeat < 1:
        parser.error("--repeat must be at least 1")
    return flags


def measure(shaders, repeat):
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, tool in Bench(shaders, repeat, Path(scratch)).tools().items():
            try:
                measured = tool()
                if not any(measured.outputs):
                    raise Unavailable("it refused every shader")
                results[name] = measured
            except Unavailable as reason:
                print(f"skipped {name}: {reason}", file=sys.stderr)
    return results


@cache
def operations(code, stage):
    """By glslopt's count, or None if it cannot read the code."""
    import glslopt  # not before measuring: a child's peak memory starts at its parent's

    try:
        stats = glslopt.optimize(code, stage=stage, passes=[], stats=True).stats
    except glslopt.CompileError:
        return None
    return stats["operations"][0] + stats["texture reads"][0] if "operations" in stats else None


@cache
def outcome(source, code, stage):
    import glslopt

    if code is None:
        return "refused"
    try:
        return glslopt.verify(source, code, stage=stage, blame=False).outcome
    except glslopt.CompileError:
        return "inconclusive"


def common_shaders(shaders, results):
    """The indices of those that every tool took, and whose operations can be counted."""
    return [
        index
        for index, shader in enumerate(shaders)
        if all(
            code is not None and operations(code, shader["stage"]) is not None
            for code in [shader["source"], *(each.outputs[index] for each in results.values())]
        )
    ]


def figures(shaders, measured, common):
    def left(count):
        before = sum(count(shaders[n]["source"], shaders[n]["stage"]) for n in common)
        return sum(count(measured.outputs[n], shaders[n]["stage"]) for n in common) / (before or 1)

    return {
        "Time a shader": 1000 * sum(measured.seconds[n] for n in common) / len(common),
        "Peak memory": measured.peak_bytes / 1e6,
        "Bytes left": left(lambda code, stage: len(code.encode())),
        "Operations left": left(operations),
    }


def outcome_counts(shaders, measured):
    pairs = zip(shaders, measured.outputs, strict=True)
    counts = Counter(outcome(each["source"], code, each["stage"]) for each, code in pairs)
    return [str(counts[each]) for each in OUTCOMES]


def main():
    flags = parse_flags()
    shaders = read_shaders(flags.folders)
    results = measure(shaders, flags.repeat)
    common = common_shaders(shaders, results)
    if not results or not common:
        sys.exit("no shader was taken by every tool")
    rows = {name: figures(shaders, measured, common) for name, measured in results.items()}
    from glslopt import pipeline

    build = "uncompiled" if pipeline.__file__.endswith(".py") else "compiled"
    print(f"{len(shaders)} shaders; every tool took {len(common)}. glslopt is {build}.\n")
    headings = [*COLUMNS, *([] if flags.no_verify else map(str.title, OUTCOMES))]
    print(f"| Tool | {' | '.join(headings)} |\n|---|{'--:|' * len(headings)}")
    for name, row in rows.items():
        cells = [spelling.format(row[title]) for title, spelling in COLUMNS.items()]
        cells += [] if flags.no_verify else outcome_counts(shaders, results[name])
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    if flags.chart:
        panels = {each: ([row[each] for row in rows.values()], COLUMNS[each]) for each in CHARTED}
        flags.chart.write_text(bar_chart(list(rows), panels))


if __name__ == "__main__":
    main()
