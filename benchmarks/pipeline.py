"""Times variants, a cached rebuild and parallel batches, through the installed command.

python benchmarks/pipeline.py variants [SHADER --variant NAME ...]
python benchmarks/pipeline.py cache [FOLDER ...]
python benchmarks/pipeline.py jobs [FOLDER ...] [--count 2000]

With no shaders named, it uses the example project's. Each figure is the best of --repeat runs.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "project" / "shaders"
EXAMPLE_VARIANTS = ["FOG", "QUALITY=0,1,2,3", "SHADOWS", "SKINNING", "DITHER"]


def timed(*arguments):
    # -P keeps a checkout in the current folder from hiding the installed, compiled package.
    command = [sys.executable, "-P", "-m", "glslopt", "-I", EXAMPLE / "lib", *arguments]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return seconds


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def variants(flags, scratch):
    shader = flags.paths[0] if flags.paths else EXAMPLE / "terrain.frag"
    axes = [f"--variant={each}" for each in flags.variant or EXAMPLE_VARIANTS]
    out, single = scratch / "out", scratch / "single"
    together = {
        jobs: min(
            timed(shader, *axes, "--no-cache", f"-j{jobs}", "-o", fresh(out))
            for _ in range(flags.repeat)
        )
        for jobs in (1, 2)
    }
    [program] = json.loads((out / "manifest.json").read_text())["programs"].values()
    apart, names = 0.0, set()
    for entry in program["variants"]:
        defines = [
            f"-D{name}={1 if value is True else value}"
            for name, value in entry["setting"].items()
            if value is not False
        ]
        apart += min(timed(shader, *defines, "-o", single) for _ in range(flags.repeat))
        [name] = entry["files"].values()
        names.add(name)
        if single.read_bytes() != (out / name).read_bytes():
            sys.exit(f"{entry['setting']} differs from the separate command's output")
    print(f"{len(program['variants'])} settings in {len(names)} files, equal byte for byte")
    print(f"separate commands: {apart:.2f} s")
    for jobs, seconds in together.items():
        print(f"one command, -j {jobs}: {seconds:.2f} s, {seconds / apart:.3f} of that")


def cache(flags, scratch):
    folders = flags.paths or [copies([EXAMPLE], flags.count, scratch / "in")]
    out, store = scratch / "out", scratch / "cache"
    first, again = [], []
    for _ in range(flags.repeat):
        first.append(timed(*folders, "-o", fresh(out), "--cache-dir", fresh(store)))
        again.append(timed(*folders, "-o", out, "--cache-dir", store))
    print(f"first build: {min(first):.2f} s")
    print(f"cached rebuild: {min(again):.2f} s, {min(again) / min(first):.3f} of that")


def jobs(flags, scratch):
    folder = copies(flags.paths or [EXAMPLE], flags.count, scratch / "in")
    runs = [
        [timed(folder, "--no-cache", f"-j{n}", "-o", fresh(scratch / "out")) for n in (1, 2)]
        for _ in range(flags.repeat)
    ]
    one, two = map(min, zip(*runs, strict=True))
    print(f"{flags.count} files, -j 1: {one:.2f} s")
    print(f"{flags.count} files, -j 2: {two:.2f} s, {one / two:.2f} times as fast")


def copies(folders, count, target):
    """Files of different names share no work, so copies cost as much as new shaders."""
    shaders = sorted(p for f in folders for p in f.rglob("*") if p.suffix in (".vert", ".frag"))
    target.mkdir()
    for number in range(count):
        shader = shaders[number % len(shaders)]
        shutil.copyfile(shader, target / f"{number}-{shader.name}")
    return target


def main():
    benchmarks = {each.__name__: each for each in (variants, cache, jobs)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--variant", action="append")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--repeat", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks[flags.benchmark](flags, Path(scratch))


if __name__ == "__main__":
    main()
