"""Draws uber.frag as written, optimized, and with its feature uniforms baked.

Usage: python benchmarks/baked.py
It reports processor time, which suits a software driver such as llvmpipe and not a GPU.
"""

import time
from pathlib import Path

import numpy as np

import glslopt
from glslopt.verify.gl import GL

SIDE, FRAMES, ROUNDS = 512, 4, 15
VERTEX = """#version 330
out vec3 position, normal;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    position = vec3(uv * 2.0 - 1.0, 0.2 * uv.x);
    normal = vec3(position.xy * 0.5, 1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
"""
PLAIN = {
    "lightCount": 1, "lights[0].kind": 0, "shadowTaps": 0, "parallaxSteps": 0, "toneMapping": 0,
    "hasAlbedoMap": True, "hasNormalMap": False, "hasClearCoat": False, "hasFog": False,
}  # fmt: skip
RICH = {
    "lightCount": 3, "lights[0].kind": 0, "lights[1].kind": 1, "lights[2].kind": 2,
    "shadowTaps": 4, "parallaxSteps": 4, "toneMapping": 2,
    "hasAlbedoMap": True, "hasNormalMap": True, "hasClearCoat": True, "hasFog": True,
}  # fmt: skip
SCENE = {
    "baseColor": (0.8, 0.6, 0.4), "fogColor": (0.5, 0.6, 0.7), "eye": (0.0, 0.0, 3.0),
    "roughness": 0.6, "fogDensity": 0.1,
}  # fmt: skip
LIGHT = {
    "position": (0.5, 0.5, 2.0), "direction": (0.0, -0.6, -0.8), "color": (1.0, 0.9, 0.8),
    "reach": 6.0, "cone": 0.3,
}  # fmt: skip


def drawable(context, fragment, features):
    program = context.program(vertex_shader=VERTEX, fragment_shader=fragment)
    lights = {f"lights[{n}].{field}": value for n in range(3) for field, value in LIGHT.items()}
    for name, value in (SCENE | lights | features).items():
        if program.get(name, None) is not None:
            program[name].value = value
    return context.vertex_array(program, [])


def milliseconds_a_frame(context, triangle):
    start = time.process_time()
    for _ in range(FRAMES):
        triangle.render(vertices=3)
        context.finish()
    return (time.process_time() - start) * 1000 / FRAMES


def main():
    gl = GL()
    context, source = gl.context, Path(__file__).with_name("uber.frag").read_text()
    texels = np.random.default_rng(0).integers(0, 256, 64 * 64 * 4, dtype=np.uint8)
    texture, target = context.texture((64, 64), 4, texels), context.simple_framebuffer((SIDE, SIDE))
    texture.use()
    target.use()
    print(context.info["GL_RENDERER"], context.info["GL_VERSION"])
    for title, features in (("plain", PLAIN), ("rich", RICH)):
        forms = {
            "original": source,
            "optimized": glslopt.optimize(source, stage="frag").code,
            "baked": glslopt.optimize(source, stage="frag", constants=features).code,
        }
        triangles = {name: drawable(context, code, features) for name, code in forms.items()}
        pictures = []
        for triangle in triangles.values():
            triangle.render(vertices=3)
            pictures.append(np.frombuffer(target.read(), np.uint8).astype(int))
        if np.ptp(pictures, axis=0).max() > 1 or np.ptp(pictures[0]) == 0:
            raise SystemExit(f"{title}: the pictures differ, or are blank")
        # Taking turns spreads the machine's noise evenly over the three.
        rounds = [
            [milliseconds_a_frame(context, x) for x in triangles.values()] for _ in range(ROUNDS)
        ]
        times = np.median(rounds, axis=0)
        listed = ", ".join(f"{name} {each:.1f} ms" for name, each in zip(forms, times, strict=True))
        print(f"{title}: {listed}; baked is {times[0] / times[2]:.2f}x as fast")


if __name__ == "__main__":
    main()
