"""The long run: `python -m tests.generator --count 20000 --output findings`."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from glslopt.verify.driver import Driver
from glslopt.verify.verdict import CannotRun

from .check import VARIATIONS, WHOLE_PIPELINE, Checker
from .model import source_text
from .programs import generate

# Nearly all of llvmpipe's time goes to compiling. Mesa's interpreter screens the programs instead.
SCREENING = {"LIBGL_ALWAYS_SOFTWARE": "true", "GALLIUM_DRIVER": "softpipe"}
CHECKED_EVERY = 7  # the tree checker takes longer than everything else together


def parse_flags():
    parser = argparse.ArgumentParser(prog="python -m tests.generator", description=__doc__)
    parser.add_argument("--count", type=int, default=20000, help="how many programs")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--output", type=Path, default=Path("findings"), help="for failures")
    parser.add_argument(
        "--ways",
        type=int,
        default=1,
        help="how many ways to optimize each program; the seeds take turns at the rest",
    )
    parser.add_argument("--no-screening", action="store_true", help="use the default driver only")
    parser.add_argument("--reduce", type=int, default=5, help="the failures to keep, of each kind")
    parser.add_argument("--patience", type=float, default=2, help="CPU seconds to optimize one")
    return parser.parse_args()


def configurations(seed, ways):
    """A third each: the whole pipeline, minified, and one of the variations."""
    turns = range(seed * ways, (seed + 1) * ways)
    return [[*WHOLE_PIPELINE, VARIATIONS[turn // 3 % len(VARIATIONS)]][turn % 3] for turn in turns]


def main():
    flags = parse_flags()
    screen = None if flags.no_screening else Driver(SCREENING)
    failures, skipped, started = Counter(), 0, time.monotonic()
    for done, seed in enumerate(range(flags.start, flags.start + flags.count), 1):
        if done % 1000 == 0:
            print(f"{done} programs in {time.monotonic() - started:.0f} s", flush=True)
        program, stage = generate(seed)
        source, chosen = source_text(program), configurations(seed, flags.ways)
        quick = Checker(stage, screen, flags.patience, checks_trees=seed % CHECKED_EVERY == 0)
        if screen is not None and passes(quick, source, chosen):
            continue
        checker = Checker(stage, patience=flags.patience)
        try:
            fault = checker.fault(source, chosen)
        except CannotRun as error:
            print(f"seed {seed}: the driver cannot run the original: {error}", flush=True)
            skipped += 1
            continue
        if fault is not None:
            failures[fault.kind] += 1
            print(f"seed {seed}: {fault.kind} with {fault.options}", flush=True)
            if failures[fault.kind] <= flags.reduce:
                flags.output.mkdir(parents=True, exist_ok=True)
                (flags.output / f"seed_{seed}.glsl").write_text(checker.report(program, fault))
    seconds = time.monotonic() - started
    print(
        f"{flags.count} programs in {seconds:.0f} s: {failures.total()} failed, {skipped} not run"
    )
    return 1 if failures or skipped else 0


def passes(checker, source, chosen):
    try:
        return checker.fault(source, chosen) is None
    except CannotRun:
        return False


if __name__ == "__main__":
    sys.exit(main())
