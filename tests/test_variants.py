"""Variants, from the command and the library."""

import json
from pathlib import Path

import pytest

import glslopt

UBER = """#version 330
out vec4 color;
void main() {
    color = gl_FragCoord;
#ifdef FOG
    color.x = float(QUALITY);
#endif
}
"""
AXES = ["--variant", "FOG", "--variant", "QUALITY=0,1,2", "--variant", "UNUSED"]
LIGHTS = """#version 330
uniform int lightCount;
uniform vec4 lights[N];
out vec4 color;
void main() {
    color = vec4(0);
    for (int i = 0; i < lightCount; i++) color += lights[i];
}
"""


def entries(name):
    manifest = json.loads(Path("out/manifest.json").read_text())
    assert manifest["format"] == 1
    return manifest["programs"][name]["variants"]


def text_of(entry, stage="frag"):
    return Path("out", entry["files"][stage]).read_text()


@pytest.mark.parametrize("flags", [[], ["--minify"]])
def test_twelve_settings_are_four_files_equal_to_separate_commands(
    command, write, files_in, optimized, flags
):
    write("uber.frag", UBER)
    done = command("uber.frag", *AXES, *flags, "-o", "out")
    assert (done.status, "12 settings in 4 files" in done.err) == (0, True)
    assert [Path(name).suffix for name in files_in("out")] == [".json"] + [".frag"] * 4
    assert (len(entries("uber.frag")), len(optimized)) == (12, 4)
    for entry in entries("uber.frag"):
        defines = [f"-D{n}={int(v)}" for n, v in entry["setting"].items() if v is not False]
        assert text_of(entry) == command("uber.frag", *defines, *flags).out


def test_different_tokens_with_equal_output_are_stored_once():
    built = glslopt.optimize_variants(UBER, {"QUALITY": ["1+1", 2, 3]}, defines={"FOG": None})
    assert [len(group) for group in built.distinct()] == [2, 1]


def test_undefined_is_not_zero_and_overrides_a_definition():
    built = glslopt.optimize_variants(UBER, {"FOG": [False, 0]}, defines={"FOG": 1, "QUALITY": 7})
    assert "7" not in built.select(FOG=False).code
    assert "7" in built.select(FOG=0).code
    with pytest.raises(KeyError):
        built.select(FOG=True)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("void main(){gl_FragDepth=sin(1.);}", {"minify": True}),
        ("#if A\n#pragma debug(on)\n#endif\nvoid main(){}", {}),
        ("#if A && defined(GL_X)\nuniform float u;\n#endif\nvoid main(){}", {"passes": []}),
        ("#if A\n#include <licence>\n#endif\nvoid main(){}", {"include": lambda *_: "/*! MIT */"}),
        (
            "#if A\n#define B A\n#else\n#define B 1\n#endif\nK x = K(B); void main(){x++;}",
            {"keep_defines": ["K"]},
        ),
    ],
)
def test_sharing_never_changes_an_output(source, options):
    for variant in glslopt.optimize_variants(source, ["A"], **options).variants:
        defines = {"A": 1} if variant.setting["A"] else {}
        assert variant.code == glslopt.optimize(source, defines=defines, **options).code


def test_a_warning_does_not_stop_sharing(optimized):
    built = glslopt.optimize_variants("#ifdef GL_X\nnonsense\n#endif\nvoid main() {}", ["A"])
    assert (len(built.diagnostics), len(optimized)) == (1, 1)


def test_a_uniform_varies_as_a_baked_constant_and_its_array_size_as_a_macro(command, write):
    write("a.frag", LIGHTS)
    assert command("a.frag", "--variant=lightCount=0,2", "--variant=N=4", "-o", "out").status == 0
    for entry in entries("a.frag"):
        constant = f"--constant=lightCount={entry['setting']['lightCount']}"
        assert text_of(entry) == command("a.frag", "-DN=4", constant).out
        assert "lightCount" not in text_of(entry)


def test_a_constant_declared_by_a_macro_can_be_named_as_one():
    source = "#define U(x) uniform float x;\nU(depth)\nvoid main() { gl_FragDepth = depth; }"
    built = glslopt.optimize_variants(source, constant_variants={"depth": [0.25]}, minify=True)
    assert built.code == "void main(){gl_FragDepth=.25;}"


def test_a_linked_program_varies_as_a_whole(command, write):
    write("p.vert", "varying float fog; void main() { fog = gl_Vertex.z; gl_Position = vec4(1); }")
    write("p.frag", "varying float fog; void main() { gl_FragColor = vec4(FOG ? fog : 1.0); }")
    assert (
        command("--link", "p.vert", "p.frag", "--variant=FOG=false,true", "-o", "out").status == 0
    )
    assert ["fog" in text_of(entry, "vert") for entry in entries("p")] == [False, True]


def test_a_bad_setting_is_named_and_the_others_are_built(command, write):
    write("uber.frag", UBER)
    done = command("uber.frag", "--variant=FOG", "--variant=QUALITY=1,oops", "-o", "out")
    assert done.status == 1
    assert "in the variant FOG QUALITY=oops" in done.err
    assert ["error" in entry for entry in entries("uber.frag")] == [False, False, False, True]
    with pytest.raises(glslopt.CompileError, match="oops"):
        glslopt.optimize_variants(UBER, ["FOG", "QUALITY=oops"])


def test_a_later_run_removes_only_its_own_superseded_variants(command, write, files_in):
    write("uber.frag", UBER)
    others = ["other.0123456789ab.frag", "uber.frag", "uber.notes.frag"]
    for name in others:
        write(f"out/{name}", "mine")
    for quality in 1, 2:
        command("uber.frag", "-DFOG", f"--variant=QUALITY={quality}", "--source-map", "-o", "out")
    name = entries("uber.frag")[0]["files"]["frag"]
    assert files_in("out") == sorted([*others, "manifest.json", name, name + ".map"])


def test_the_library_writes_what_the_command_does(command, write, files_in):
    command(write("src/uber.frag", UBER), *AXES, "-o", "out")
    glslopt.optimize_variants(UBER, AXES[1::2], filename="src/uber.frag").write("library")
    assert files_in("library") == files_in("out")
    assert Path("library/manifest.json").read_text() == Path("out/manifest.json").read_text()


def test_exclusions():
    built = glslopt.optimize_variants(
        UBER, ["FOG", "QUALITY=0,1,2"], exclude=[{"FOG": False, "QUALITY": [1, 2]}]
    )
    assert len(built.variants) == 4
    with pytest.raises(ValueError, match="did you mean 'FOG'"):
        glslopt.optimize_variants(UBER, ["FOG"], exclude=[{"FOGG": True}])


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        (["A", "A=1"], "twice"),
        (["A=1,1"], "once"),
        (["A=1,,2"], "empty"),
        (["../A"], "not a macro"),
        (["A=/* x"], "comment"),
        ([f"M{n}" for n in range(40)], "limit"),
    ],
)
def test_bad_variants_are_refused(command, write, variants, message):
    done = command(write("a.frag", UBER), *[f"--variant={each}" for each in variants], "-o", "out")
    assert (done.status, message in done.err, Path("out").exists()) == (2, True, False)


def test_verify_checks_each_setting(command, write):
    write("a.frag", UBER)
    done = command("a.frag", "--variant=FOG", "-DQUALITY=3", "--verify", "--rounds=1", "-o", "out")
    assert (done.status, "verify: equal" in done.err) == (0, True)


def test_a_baked_flag_can_be_verified(command, write):
    write("a.frag", "uniform bool fog; void main() { gl_FragColor = gl_FragCoord + float(fog); }")
    assert command("a.frag", "--variant", "fog", "--verify", "-o", "out").status == 0


def test_the_manifest_of_a_failed_build_is_never_up_to_date(command, write):
    source = write("a.frag", "#ifdef FOG\n#error no fog\n#endif\nvoid main() {}")
    manifest = Path("out/manifest.json")
    assert command("a.frag", "--variant", "FOG", "-o", "out").status == 1
    assert manifest.stat().st_mtime < source.stat().st_mtime
    write("a.frag", "void main() {}")
    assert command("a.frag", "--variant", "FOG", "-o", "out").status == 0
    assert manifest.stat().st_mtime >= source.stat().st_mtime
