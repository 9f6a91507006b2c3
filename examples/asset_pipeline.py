"""Builds a program's variants, then draws with one as an engine would, through the manifest.

Usage: python examples/asset_pipeline.py OUTPUT_FOLDER. It needs moderngl.
"""

import json
import struct
import sys
from pathlib import Path

import moderngl

import glslopt

SHADERS = Path(__file__).parent / "project" / "shaders"
SIZE = 128


def build(folder):
    sources = {stage: (SHADERS / f"terrain.{stage}").read_text() for stage in ("vert", "frag")}
    built = glslopt.optimize_variants(
        sources,
        {"FOG": [False, True], "QUALITY": [0, 1, 2]},
        filename="terrain",
        include_dirs=[SHADERS / "lib"],
        minify=True,
        cache_dir=folder / "cache",
    )
    built.write(folder)
    print(f"{len(built.variants)} settings give {len(built.distinct())} programs")


def load(folder, name, **setting):
    """An engine needs only this much, and not glslopt."""
    manifest = json.loads((folder / "manifest.json").read_text())
    [entry] = [e for e in manifest["programs"][name]["variants"] if e["setting"] == setting]
    return {stage: (folder / path).read_text() for stage, path in entry["files"].items()}


def draw(shaders):
    """Returns rows of RGB bytes, from the bottom."""
    settings = {"backend": "egl"} if sys.platform == "linux" else {}
    context = moderngl.create_context(standalone=True, require=330, **settings)
    program = context.program(vertex_shader=shaders["vert"], fragment_shader=shaders["frag"])
    program["sunDirection"] = (0.6, 0.0, 0.8)
    triangle = context.buffer(struct.pack("6f", -1, -1, 3, -1, -1, 3))
    target = context.simple_framebuffer((SIZE, SIZE))
    target.use()
    context.vertex_array(program, triangle, "position").render()
    pixels = target.read()
    context.release()
    return [pixels[start : start + 3 * SIZE] for start in range(0, len(pixels), 3 * SIZE)]


def main(folder):
    build(folder)
    rows = draw(load(folder, "terrain", FOG=True, QUALITY=2))
    picture = folder / "terrain.ppm"
    picture.write_bytes(f"P6 {SIZE} {SIZE} 255\n".encode() + b"".join(reversed(rows)))
    print(f"drew {picture}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
