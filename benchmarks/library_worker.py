"""Times warm calls of glslopt. It reads a job from one JSON file, and writes results to another."""

import json
import sys
import time
from pathlib import Path

import glslopt


def timed(shader, options):
    start = time.perf_counter()
    try:
        code = glslopt.optimize(shader["source"], stage=shader["stage"], **options).code
    except glslopt.CompileError:
        code = None
    return time.perf_counter() - start, code


def main():
    job = json.loads(Path(sys.argv[1]).read_text())
    rounds = [
        [timed(each, job["options"]) for each in job["shaders"]] for _ in range(job["repeat"])
    ]
    best = [min(runs, key=lambda run: run[0]) for runs in zip(*rounds, strict=True)]
    Path(sys.argv[2]).write_text(json.dumps(best))


if __name__ == "__main__":
    main()
