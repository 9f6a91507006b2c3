"""What `Result.reflection` tells an engine."""

import json
import random
import subprocess
import sys

import pytest
from linked_programs import pair

import glslopt


def reflect(source, stage="frag", **options):
    return glslopt.optimize(source, stage=stage, **options).reflection["stages"][stage]


def test_the_interface():
    found = reflect("""#version 450
        layout(location = 1) flat in ivec2 cell; in vec4 idle;
        layout(location = 0) out vec4 color;
        struct Light { vec3 tint; float reach[2]; };
        uniform Light lights[3];
        layout(location = 40) uniform float gain = 2.0;
        uniform float spare;
        layout(binding = 2) uniform sampler2D image;
        layout(constant_id = 7) const int STEPS = 3;
        layout(binding = 1) uniform Loose { vec4 bias; };
        void main() { color = vec4(lights[cell.x].tint, cell.y + STEPS) * gain + bias; }""")
    assert found["inputs"] == [
        {"name": "cell", "type": "ivec2", "location": 1, "interpolation": ["flat"]}
    ]
    assert found["outputs"] == [{"name": "color", "type": "vec4", "location": 0}]
    members = [{"name": "tint", "type": "vec3"}, {"name": "reach", "type": "float", "array": [2]}]
    assert found["uniforms"] == [
        {"name": "lights", "type": "Light", "array": [3], "members": members},
        {"name": "gain", "type": "float", "location": 40, "default": 2.0},
        {"name": "image", "type": "sampler2D", "binding": 2},
    ]
    [block] = found["blocks"]
    assert (block["binding"], block["layout"], block["members"]) == (
        1,
        None,
        [{"name": "bias", "type": "vec4"}],
    )
    assert found["specialization_constants"] == [
        {"name": "STEPS", "type": "int", "default": 3, "id": 7}
    ]
    assert (found["removed"]["inputs"], found["removed"]["uniforms"]) == (["idle"], ["spare"])


FLAGS = ("reads_frag_coord", "discards", "writes_depth", "takes_derivatives")


@pytest.mark.parametrize(
    ("statement", "flag"),
    [
        ("o += gl_FragCoord;", "reads_frag_coord"),
        ("if (v.x > 0.0) discard;", "discards"),
        ("gl_FragDepth = v.x;", "writes_depth"),
        ("o += fwidth(v);", "takes_derivatives"),
        ("o += texture(s, v.xy);", "takes_derivatives"),
        ("o += textureLod(s, v.xy, 0.0);", None),
        ("if (false) { o = dFdx(gl_FragCoord); gl_FragDepth = 0.0; discard; }", None),
    ],
)
def test_flags_describe_the_output(statement, flag):
    source = f"""#version 330
        uniform sampler2D s; in vec4 v; out vec4 o;
        void f() {{ {statement} }} void main() {{ o = v; f(); }}"""
    for options in ({}, {"disable": ["FunctionInliner"]}):
        found = reflect(source, **options)
        assert [each for each in FLAGS if found[each]] == ([flag] if flag else [])


@pytest.mark.parametrize("minify", [False, True])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", ["unused"]),
        ("o = texture(s, uv) + textureLod(s, uv, k);", ["pass_through", "uv"]),
        ("o = texture(s, (m * vec3(uv, 1)).xy);", ["uniform_matrix", "uv", "m"]),
        ("vec2 t = (m * vec3(uv, 1)).xy; o = texture(s, t) * t.x;", ["uniform_matrix", "uv", "m"]),
        (
            "o = texture(s, mat2(1.5, 2.5, 3.5, 4.5) * uv);",
            ["uniform_matrix", "uv", "mat2(1.5, 2.5, 3.5, 4.5)"],
        ),
        ("o = texture(s, (turn * vec3(uv, 1)).xy);", ["varying_matrix", "uv"]),
        ("o = texture(s, uv) + texture(s, (m * vec3(uv, 1)).xy);", ["varying_matrix", "uv"]),
        ("o = texture(s, uv) + texture(s, other);", ["computed"]),
        ("o = texture(s, uv.yx);", ["computed"]),
        ("o = textureOffset(s, uv, ivec2(1));", ["computed"]),
        ("o = texture(s, (m * vec3(uv, k)).xy);", ["computed"]),
        ("vec2 t = uv; if (k > 0.0) t.x = k; o = texture(s, t);", ["computed"]),
        ("vec2 t = uv; while (o.x < k) { o += texture(s, t); t *= k; }", ["computed"]),
        ("o = texture(s, uv) * float(textureSize(s, 0).x);", ["computed"]),
    ],
)
def test_sampler_usage(body, expected, minify):
    source = f"""#version 330
        uniform sampler2D s; uniform mat3 m; uniform float k; in vec2 uv, other; in mat3 turn;
        out vec4 o; void main() {{ o = vec4(k); {body} }}"""
    assert list(reflect(source, minify=minify)["samplers"]["s"].values()) == expected


def test_vulkan_has_default_layouts_and_separate_textures():
    stage = reflect("""#version 450
        layout(set = 0, binding = 0) uniform Look { float gain; vec3 tint; };
        layout(set = 0, binding = 1) buffer Weights { float first[2], last; };
        layout(set = 0, binding = 2) uniform texture2D image, spare;
        layout(set = 0, binding = 4) uniform sampler smoothly;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 o;
        void main() { o = texture(sampler2D(image, smoothly), uv) * vec4(tint, gain * last); }""")
    found = [(each["layout"], each["members"][1]["offset"]) for each in stage["blocks"]]
    assert found == [("std140", 16), ("std430", 8)]
    read = {"usage": "pass_through", "coordinates": "uv"}
    assert stage["samplers"] == {"image": read, "spare": {"usage": "unused"}, "smoothly": read}


def test_linking_baking_and_renaming_show():
    shared = "uniform bool fog; uniform sampler2D image;"
    sources = pair(
        "out vec4 near, far;",
        "near = q; far = p;",
        "texture(image, fog ? far.xy : near.xy)",
        shared=shared,
    )
    result = glslopt.link(
        sources, constants={"fog": 0}, rename_interface={"near": "N", "image": "I"}
    )
    vertex, fragment = result.reflection["stages"].values()
    assert (
        vertex["outputs"]
        == fragment["inputs"]
        == [{"name": "N", "type": "vec2", "source_name": "near"}]
    )
    assert vertex["removed"]["outputs"] == fragment["removed"]["inputs"] == ["far"]
    assert fragment["baked"] == fragment["removed"]["uniforms"] == ["fog"]
    assert fragment["samplers"] == {"I": {"usage": "pass_through", "coordinates": "N"}}


def test_open_conditionals_are_united():
    body = "\n#ifdef A\ngl_FragColor = a;\n#else\nif (b.x > 0.0) discard;\n#endif\n"
    found = reflect(f"uniform vec4 a, b; void main() {{{body}}}", keep_defines=["A"])
    assert {each["name"] for each in found["uniforms"]} == {"a", "b"} and found["discards"]


def test_a_reference_type_with_an_instance():
    source = """#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference, std430) buffer Node { int value; Node next; } head;
        void main() { head.value = head.next.value; }"""
    [block] = reflect(source, "comp")["blocks"]
    assert [(each["type"], each["offset"]) for each in block["members"]] == [
        ("int", 0),
        ("Node", 8),
    ]


def test_the_command_writes_it_or_says_why_not(command, write):
    write("a.comp", "#version 430\nlayout(local_size_x = 2 * 4) in; WORD void main() {}")
    path = write("a.json", "")
    assert command("a.comp", "--keep-define", "WORD", "--reflect", path).err.count("warning") == 1
    assert json.loads(path.read_text()) is None
    assert command("a.comp", "-DWORD=", "--reflect", path).status == 0
    document = json.loads(path.read_text())
    assert document["format"] == 1 and document["stages"]["comp"]["work_group_size"] == [8, 1, 1]


# Prints each member's offset, array stride and matrix stride, in a process of its own.
ASK_DRIVER = """
import ctypes, json, sys
from glslopt.verify.gl import GL
gl, answers = GL(), []
for source, names in json.load(sys.stdin):
    program = gl.CreateProgram()
    gl.AttachShader(program, gl.compiled("comp", source))
    gl.LinkProgram(program)
    gl.check("Program", program)
    kind = 0x92E5 if " buffer " in source else 0x92E1
    answers.append({})
    for name in names:
        index = gl.GetProgramResourceIndex(program, kind, name.encode())
        keys, values = (ctypes.c_int * 3)(0x92FC, 0x92FE, 0x92FF), (ctypes.c_int * 3)()
        gl.GetProgramResourceiv(program, kind, index, 3, keys, 3, None, values)
        answers[-1][name] = list(values)
print(json.dumps(answers))
"""
TYPES = [
    "float", "int", "bool", "vec2", "uvec3", "vec4", "double", "dvec2", "dvec3", "mat2", "mat3",
    "mat2x4", "mat4x3", "dmat3x2",
]  # fmt: skip
ARRAYS = ["", "", "[2]", "[2][3]"]


def random_block(seed):
    rng = random.Random(seed)

    def members(types, qualifiers):
        return " ".join(
            f"{rng.choice(qualifiers)} {rng.choice(types)} m{n}{rng.choice(ARRAYS)};"
            for n in range(4)
        )

    structs = (
        f"struct S {{ {members(TYPES, [''])} }}; struct T {{ {members([*TYPES, 'S'], [''])} }};"
    )
    kind = ["layout(std140) uniform", "layout(std140) buffer", "layout(std430) buffer"][seed % 3]
    orders = ["", "", "layout(row_major)", "layout(column_major)"]
    # Beside `align`, Mesa 22.3 sizes a matrix without regard to its member's stated order.
    orders, own = ([""], ["", "layout(align = 64)"]) if seed % 4 == 0 else (orders, orders)
    body = members([*TYPES, "S", "S", "T"], own)
    return f"""#version 450
        layout(local_size_x = 1) in; {structs} {rng.choice(orders)} {kind} B {{
            layout(offset = {4 * rng.randrange(5)}) float first;
            {body} vec3 last[{"" if seed % 3 else 2}]; }};
        layout(r32f) uniform image1D sink;
        void main() {{ imageStore(sink, 0, vec4(first)); }}"""


def leaves(members, prefix="", start=0):
    """The first element of each, named as OpenGL names it."""
    for member in members:
        name = prefix + member["name"] + "[0]" * len(member.get("array", []))
        offset = start + member["offset"]
        if "members" in member:
            yield from leaves(member["members"], name + ".", offset)
        else:
            yield (
                name,
                [offset, member.get("array_strides", [0])[-1], member.get("matrix_stride", 0)],
            )


def test_offsets_are_the_driver_s():
    sources = [random_block(seed) for seed in range(60)]
    ours = [dict(leaves(reflect(source, "comp")["blocks"][0]["members"])) for source in sources]
    questions = json.dumps(
        [(source, list(each)) for source, each in zip(sources, ours, strict=True)]
    )
    answer = subprocess.check_output(
        [sys.executable, "-c", ASK_DRIVER], input=questions, text=True, timeout=120
    )
    for source, expected, found in zip(sources, json.loads(answer), ours, strict=True):
        assert found == expected, source
