"""Random programs whose varyings are constant, unread or alike, linked and then drawn."""

import random

import pytest

import glslopt

MIDDLES = [[], [], [], ["geom"], ["tesc", "tese"], ["tesc", "tese", "geom"]]
LAYOUTS = {
    "tesc": "layout(vertices = 3) out;",
    "tese": "layout(triangles) in;",
    "geom": "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;",
}
LEVELS = "gl_TessLevelInner[0] = 1.0; " + " ".join(
    f"gl_TessLevelOuter[{n}] = 2.0;" for n in range(3)
)


def lanes(rng, count):
    return "".join(rng.choices("xyzw", k=count))


def value(rng, names):
    constant = f"vec4({', '.join(str(rng.randrange(4)) for _ in range(4))})"
    name = rng.choice(names)
    shuffled = f"{name}.{lanes(rng, 4)}"
    scaled = [f"{name} * 2.0", f"{shuffled} * 2.0", f"{shuffled} * {constant} - {names[0]}.xxyy"]
    return rng.choice([constant, name, shuffled, f"-{shuffled}", f"vec4({name}.xy, 1, 2)", *scaled])


def stores(rng, given, outputs, reads_outputs):
    lines = [f"vec4 t = {given[-1]};"]
    for index, output in enumerate(outputs):
        known = outputs[:index] if reads_outputs else []
        lines.append(f"{output} = {value(rng, [*given, 't', *known])};")
        change = f"{rng.choice(['t', 't', *known])}.{rng.choice(['x', 'zw'])} += 1.0;"
        lines.append(rng.choice(["", "", "", change, f"if ({given[0]}.y > 0.5) {change}"]))
    return " ".join(lines)


def random_program(seed):
    rng = random.Random(seed)
    middle = MIDDLES[seed % len(MIDDLES)]
    version = "450" if middle else rng.choice(["330", "300 es"])
    sources, inputs, given = {}, "in vec4 p, q;", ["q", "p"]
    for stage, following in zip(["vert", *middle], [*middle, "frag"], strict=True):
        names = [f"{stage}{n}" for n in range(5)]
        declared = [name + "[]" * (stage == "tesc") for name in names]
        taken = [name + "[]" * (following != "frag") for name in names]
        if following == "frag" and rng.random() < 0.4:
            names, declared = [f"{stage}[{n}]" for n in range(5)], [f"{stage}[5]"]
            taken = declared
        own = [name + "[gl_InvocationID]" * (stage == "tesc") for name in names]
        body = stores(rng, given, own, stage != "tesc" or rng.random() < 0.3)
        body += f" {LEVELS}" if stage == "tesc" else f" gl_Position = {given[-1]};"
        if stage == "geom":
            body = f"for (int i = 0; i < 3; i++) {{ {body} EmitVertex(); }}"
        interface = f"{LAYOUTS.get(stage, '')} {inputs} out vec4 {', '.join(declared)};"
        sources[stage] = f"#version {version}\n{interface}\nvoid main() {{ {body} }}\n"
        vertex = {"tesc": "[gl_InvocationID]", "tese": "[1]", "geom": "[i]", "frag": ""}[following]
        inputs, given = f"in vec4 {', '.join(taken)};", [name + vertex for name in names]
    terms = [
        f"{n + 1}.0 * {name}.{rng.choice(['xyzw', lanes(rng, 2) * 2])}"
        for n, name in enumerate(given)
    ]
    color = " + ".join(["gl_FragCoord * 0.01", *rng.sample(terms, 4)])
    head = f"#version {version}\nprecision highp float; {inputs} out vec4 o;"
    return {**sources, "frag": f"{head}\nvoid main() {{ o = {color}; }}\n"}


@pytest.mark.parametrize("seed", range(36))
def test_a_linked_program_draws_the_same(seed):
    sources = random_program(seed)
    result = glslopt.link(sources, minify=seed // 6 % 2, check_invariants=True)
    verdict = glslopt.verify(sources, result.code, rounds=2)
    assert not result.diagnostics
    assert verdict, "\n".join([str(verdict), *sources.values(), *result.code.values()])
