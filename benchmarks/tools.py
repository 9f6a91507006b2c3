"""Runs each optimizer in processes of its own, for its outputs, times and peak memory."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SPGLSL = "spglsl@0.3.1"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "glslopt" / "benchmark"
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Unavailable(Exception):
    """A tool is missing, or does not start."""


@dataclass
class Measured:
    seconds: list  # for each shader, the best of the repeats
    outputs: list  # None where the tool refused the shader
    peak_bytes: int  # of the largest process


class Bench:
    def __init__(self, shaders, repeat, scratch):
        self.shaders, self.repeat, self.scratch = shaders, repeat, scratch

    def tools(self):
        return {
            "glslopt library": self.library,
            "glslopt library, minify": lambda: self.library(minify=True),
            "spglsl library": self.spglsl,
            "glslopt command": lambda: self._per_file(self._command),
            "glslang, spirv-opt, spirv-cross": self.round_trip,
        }

    def library(self, **options):
        return self._worker([sys.executable, HERE / "library_worker.py"], options)

    def spglsl(self):
        _require("node")
        paths = [*os.environ.get("NODE_PATH", "").split(os.pathsep), str(CACHE / "node_modules")]
        if not any(path and Path(path, "spglsl").is_dir() for path in paths):
            _require("npm")
            print(f"installing {SPGLSL} into {CACHE}", file=sys.stderr)
            install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", CACHE, SPGLSL]
            if subprocess.run(install).returncode:
                raise Unavailable(f"npm could not install {SPGLSL}")
        environment = os.environ | {"NODE_PATH": os.pathsep.join(paths)}
        return self._worker(["node", HERE / "spglsl_worker.cjs"], {}, environment)

    def round_trip(self):
        _require("glslangValidator", "spirv-opt", "spirv-cross")
        return self._per_file(self._through_spirv)

    def _worker(self, command, options, environment=None):
        job, results = self.scratch / "job.json", self.scratch / "results.json"
        job.write_text(
            json.dumps({"shaders": self.shaders, "repeat": self.repeat, "options": options})
        )
        succeeded, peak = _run([*command, job, results], environment)
        if not succeeded:
            raise Unavailable(f"{command[1].name} failed")
        seconds, outputs = zip(*json.loads(results.read_text()), strict=True)
        return Measured(list(seconds), list(outputs), peak)

    def _per_file(self, commands_for):
        measured = Measured([], [], 0)
        for shader in self.shaders:
            source, output = self.scratch / f"in.{shader['stage']}", self.scratch / "out.glsl"
            commands, times = commands_for(shader["source"], source, output), []
            for _ in range(self.repeat):
                output.unlink(missing_ok=True)
                start = time.perf_counter()
                for command in commands:
                    succeeded, peak = _run(command)
                    measured.peak_bytes = max(measured.peak_bytes, peak)
                    if not succeeded:
                        break
                times.append(time.perf_counter() - start)
            measured.seconds.append(min(times))
            measured.outputs.append(output.read_text("utf-8") if succeeded else None)
        return measured

    def _command(self, text, source, output):
        source.write_text(text, "utf-8")
        # -P keeps a checkout in the current folder from hiding the installed, compiled package.
        return [[sys.executable, "-P", "-m", "glslopt", source, "-o", output]]

    def _through_spirv(self, text, source, output):
        # glslang makes SPIR-V only of ES 3.10 and later, so WebGL 2 goes up a version and back.
        text, is_webgl = re.subn(r"#version\s+300\s+es", "#version 310 es", text, count=1)
        source.write_text(text, "utf-8")
        plain, optimized = self.scratch / "plain.spv", self.scratch / "optimized.spv"
        version = ["--es", "--version", "300"] if is_webgl else []
        return [
            ["glslangValidator", "-G", "--aml", "--amb", source, "-o", plain],
            ["spirv-opt", "-O", plain, "-o", optimized],
            ["spirv-cross", optimized, *version, "--output", output],
        ]


def _require(*programs):
    if missing := [each for each in programs if shutil.which(each) is None]:
        raise Unavailable(f"{', '.join(missing)} not found on PATH")


def _run(command, environment=None):
    """Whether it succeeded, and its peak memory."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode == 0, usage.ru_maxrss * MAXRSS_BYTES
