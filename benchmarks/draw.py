"""Times drawing with each fragment shader, before and after optimization."""

import argparse
import os
import statistics
import sys
import time

from inputs import add_folders_argument, read_shaders

import glslopt
from glslopt.verify.baseline import Baseline, Settings
from glslopt.verify.driver import MESA_SETTINGS
from glslopt.verify.gl import GL
from glslopt.verify.job import Job, Trial
from glslopt.verify.runner import run_job
from glslopt.verify.verdict import CannotRun

ROUNDS = 2  # of inputs, since those decide which branches run
TURNS = 2  # original and optimized take turns, so that a busy moment hurts both


class Stopwatch:
    """Runs a job as `glslopt verify` does, but repeats and times its draw calls."""

    def __init__(self, size, repeat):
        self.size, self.repeat = size, repeat
        # Without WebGL's zeroing, Mesa deletes the work that depends on an unset variable.
        os.environ.update({**MESA_SETTINGS, **os.environ})
        self.gl = GL()
        self.draw, self.gl.DrawArrays = self.gl.DrawArrays, self._timed_draw
        self.seconds = 0.0

    def _timed_draw(self, *arguments):
        times = []
        for _ in range(self.repeat + 1):  # the first one compiles
            start = time.perf_counter()
            self.draw(*arguments)
            self.gl.context.finish()
            times.append(time.perf_counter() - start)
        self.seconds += min(times)

    def time(self, programs, interface):
        self.seconds = 0.0
        trials = [Trial(round) for round in range(ROUNDS)]
        run_job(self.gl, Job(programs, interface, trials, 0, {}, self.size))
        return self.seconds / ROUNDS


def draw_times(stopwatch, source, code):
    baseline = Baseline({"frag": source}, Settings(rounds=1, size=4))
    both = baseline.original, baseline.program.runnable({"frag": code}, is_original=False)
    interface = baseline.program.interface
    turns = [[stopwatch.time(each, interface) for each in both] for _ in range(TURNS)]
    return map(min, zip(*turns, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folders_argument(parser)
    parser.add_argument("--size", type=int, default=256, help="the side of the picture, in pixels")
    parser.add_argument("--repeat", type=int, default=5, help="each time is the best of these")
    parser.add_argument("--minify", action="store_true")
    parser.add_argument("--fast-math", action="store_true")
    flags = parser.parse_args()
    shaders = read_shaders(flags.folders, ["frag"])
    try:
        stopwatch = Stopwatch(flags.size, flags.repeat)
    except CannotRun as error:
        sys.exit(str(error))
    print(f"{stopwatch.gl.context.info['GL_RENDERER']}, {flags.size} pixels square.\n")
    print("| Shader | Original | Optimized | Ratio |\n|---|--:|--:|--:|")
    options, ratios = {"minify": flags.minify, "fast_math": flags.fast_math}, []
    for shader in shaders:
        try:
            code = glslopt.optimize(shader["source"], stage="frag", **options).code
            before, after = draw_times(stopwatch, shader["source"], code)
        except (CannotRun, glslopt.CompileError) as error:
            print(f"skipped {shader['name']}: {error}", file=sys.stderr)
            continue
        ratios.append(after / before)
        cells = f"{1000 * before:.2f} ms | {1000 * after:.2f} ms | {ratios[-1]:.2f}"
        print(f"| {shader['name']} | {cells} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nOptimized over original: geometric mean {mean:.2f}, worst {max(ratios):.2f}.")


if __name__ == "__main__":
    main()
