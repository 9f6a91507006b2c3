"""The cache, timestamps and depfiles."""

import os
import pickle
import subprocess
from pathlib import Path

import pytest

import glslopt
from glslopt.build import cache

SHADER = '#version 330\n#include "k.inc"\nout vec4 o;\nvoid main() { o = vec4(K); }\n'
BUILD = ["src", "-Ilib", "-o", "out"]


@pytest.fixture
def entry(command, write, optimized):
    """The cache's only entry, after a first build."""
    write("src/a.frag", SHADER)
    write("lib/k.inc", "#define K 1.5")
    command(*BUILD)
    optimized.clear()
    [path] = Path(".cache").glob("*/*")
    return path


def test_a_rebuild_optimizes_nothing_and_keeps_timestamps(entry, command, optimized):
    os.utime("out/a.frag", (1, 1))
    assert "1 from the cache" in command(*BUILD).err
    assert (optimized, os.stat("out/a.frag").st_mtime) == ([], 1)
    command(*BUILD, "--no-cache")
    assert (len(optimized), os.stat("out/a.frag").st_mtime) == (1, 1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("src/a.frag", SHADER.replace("(K)", "(2.5)")),
        ("lib/k.inc", "#define K 2.5"),
        ("src/k.inc", "#define K 2.5"),  # a new file that hides the one in lib
    ],
)
def test_a_changed_source_is_a_miss(entry, command, write, path, text):
    write(path, text)
    command(*BUILD)
    assert "2.5" in Path("out/a.frag").read_text()


@pytest.mark.parametrize("flag", ["--minify", "-DX", "--source-map", "--line-directives"])
def test_a_changed_option_is_a_miss(entry, command, optimized, flag):
    command(*BUILD, flag)
    assert len(optimized) == 1


def test_another_build_of_glslopt_is_a_miss(entry, command, optimized, monkeypatch):
    monkeypatch.setattr(cache, "build_id", lambda: "another")
    command(*BUILD)
    assert len(optimized) == 1


class Trap:
    def __reduce__(self):
        return os.mkdir, ("sprung",)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, key: b"",
        lambda data, key: data[:-9],
        lambda data, key: data.replace(b"1.5", b"9.5"),
        lambda data, key: data.replace(b"glslopt-cache 1", b"glslopt-cache 2"),
        lambda data, key: cache._header(key, b"[1]") + b"[1]",
        lambda data, key: cache._header(key, pickle.dumps(Trap())) + pickle.dumps(Trap()),
    ],
)
def test_a_damaged_entry_is_a_miss_runs_no_code_and_is_mended(entry, command, optimized, damage):
    whole = entry.read_bytes()
    entry.write_bytes(damage(whole, entry.name))
    assert command(*BUILD).status == 0
    assert (len(optimized), entry.read_bytes(), Path("sprung").exists()) == (1, whole, False)


def test_a_cache_that_cannot_be_written_is_only_slow(entry, command):
    assert command(*BUILD, "--cache-dir=src/a.frag").status == 0


def test_the_cache_gives_back_messages_and_maps(write):
    source = "#ifdef GL_X\nnonsense\n#endif\nvoid main() { gl_FragDepth = 1. + 2.; }"
    options = {"cache_dir": "c", "explain": True, "stats": True, "source_map": True}
    first, again = [glslopt.optimize_variants(source, **options).select() for _ in range(2)]
    assert first.diagnostics
    assert again.outcome == first.outcome


def test_old_entries_make_way(write, files_in, monkeypatch):
    outcome = glslopt.optimize_variants("void main() {}").select().outcome
    store, keys = cache.Cache("c"), [f"{n:064x}" for n in (1, 2, 16)]
    for age, key in enumerate(keys[:2]):
        store.store(key, outcome)
        os.utime(f"c/00/{key}", (age, age))
    monkeypatch.setattr(cache, "MAX_BYTES", 2 * 256 * os.path.getsize(f"c/00/{keys[0]}"))
    store.store(keys[2], outcome)
    assert files_in("c/00") == keys[1:]


def test_runs_can_share_a_cache_and_an_output_folder(process, command, write, files_in, optimized):
    write("lib/k.inc", "")
    for number in range(30):
        write(f"src/{number}.frag", SHADER.replace("(K)", f"({number}.5)"))
    runs = [subprocess.Popen([*process, *BUILD, "-j1"]) for _ in range(3)]
    assert [run.wait(120) for run in runs] == [0, 0, 0]
    assert len(files_in("out")) == len(files_in(".cache")) == 30
    assert all(f"({n}.5)" in Path(f"out/{n}.frag").read_text() for n in range(30))
    command(*BUILD)
    assert optimized == []


RULES = {
    "make": ("Makefile", "a\\ b.frag:\n\t{run} && touch ran\n-include a.d\n"),
    "ninja": (
        "build.ninja",
        "rule r\n  command = {run} && touch ran\n  depfile = a.d\nbuild a$ b.frag: r\n",
    ),
}


@pytest.mark.parametrize("tool", RULES)
def test_a_build_tool_follows_includes_with_awkward_names(process, write, tool):
    def rebuilds():
        Path("ran").unlink(missing_ok=True)
        subprocess.run([tool], check=True, timeout=120)
        return Path("ran").exists()

    source = write("my src/a.frag", SHADER.replace("k.inc", "$k #1: (x).inc"))
    include = write("my src/$k #1: (x).inc", "#define K 1.5")
    name, rule = RULES[tool]
    run = f"'{process[0]}' -m glslopt 'my src/a.frag' -o 'a b.frag' --depfile a.d"
    write(name, rule.format(run=run))
    assert [rebuilds(), rebuilds()] == [True, False]
    include.write_text("#define K 2.5")
    os.utime("a b.frag", (1, 1))
    os.utime(source, (0, 0))
    assert (rebuilds(), "2.5" in Path("a b.frag").read_text()) == (True, True)
    include.unlink()
    source.write_text("void main() {}")
    assert rebuilds()


def test_the_depfile_of_variants_names_the_manifest_and_every_include(command, write):
    write("a.frag", '#ifdef A\n#include "k.inc"\n#endif\nvoid main() {}')
    write("k.inc", "")
    done = command("a.frag", "--variant=A", "-o", "out", "--depfile=-")
    assert done.out == "out/manifest.json: \\\n  a.frag \\\n  k.inc\nk.inc:\n"


@pytest.mark.parametrize("name", ["a;touch x", "a\n\ttouch x", "X=1"])
def test_a_name_that_make_would_obey_is_refused(command, write, name):
    done = command(write(f"{name}.frag", "void main() {}"), "-o", "o.frag", "--depfile=a.d")
    assert (done.status, "a depfile cannot name" in done.err) == (2, True)
    assert not Path("o.frag").exists()
