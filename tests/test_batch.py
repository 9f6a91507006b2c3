"""Many files at once, and the ways in which that can go wrong."""

import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import glslopt
from glslopt.build import runner
from glslopt.build.workers import Lost, Workers


def shader(value="1.0 + 2.0", head=""):
    return f"#version 330\n{head}\nout vec4 o;\nvoid main() {{ o = vec4({value}); }}\n"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_folders_keep_their_structure_and_headers_are_left_out(command, write, files_in):
    write("src/a.frag", shader("K", '#include "lib/k.glsl"'))
    write("src/lib/k.glsl", "#define K 2.0")
    write("src/deep/b.frag.glsl", shader())
    write("src/plain.glsl", shader())
    write("src/notes.txt", "")
    for _ in range(2):  # the second run must not take in the first one's output
        done = command("src", "-o", "src/out")
        assert files_in("src/out") == ["a.frag", "deep/b.frag.glsl", "plain.glsl"]
    assert Path("src/out/a.frag").read_text() == command("src/a.frag").out
    [summary] = done.err.splitlines()
    assert summary.startswith("glslopt: 3 files, ")
    assert " bytes (" in summary


def test_files_of_one_name_keep_their_folders(command, write, files_in):
    command(write("x/a.frag", shader()), write("y/a.frag", shader()), "-o", "out", "--format=c")
    assert files_in("out") == ["x/a.frag.h", "y/a.frag.h"]


def test_one_file_can_go_to_a_folder(command, write, files_in):
    assert command(write("x/a.frag", shader()), "-o", "out/").status == 0
    assert files_in("out") == ["a.frag"]


def test_linking_pairs_a_folders_files_by_name(command, write, files_in):
    for name in "ab":
        write(f"src/{name}.vert", "varying float v; void main() { v = 1.; gl_Position = vec4(0); }")
        write(f"src/{name}.frag", "void main() { gl_FragColor = vec4(1); }")
    assert command("src", "--link", "-o", "out").status == 0
    assert files_in("out") == ["a.frag", "a.vert", "b.frag", "b.vert"]
    assert "varying" not in Path("out/b.vert").read_text()


def test_a_multi_stage_file_gives_a_file_for_each_stage(command, write, files_in):
    stages = ["vertex)\nvoid main(){gl_Position=vec4(1);}", "fragment)\nvoid main(){discard;}"]
    write("src/m.glsl", "".join(f"#pragma MSP stage({each}\n" for each in stages))
    assert command("src", "-o", "out").status == 0
    assert files_in("out") == ["m.frag", "m.vert"]


def test_interface_names_agree_over_the_whole_batch(command, write):
    uniforms = {"a": ["first", "both"], "b": ["second", "both"], "c": ["third", "second"]}
    for name, used in uniforms.items():
        write(f"src/{name}.frag", shader(" / ".join(used), f"uniform float {', '.join(used)};"))
    assert command("src", "--rename-interface=map.json", "--minify", "-o", "out").status == 0
    saved = Path("map.json").read_text()
    for name in uniforms:
        alone = command(f"src/{name}.frag", "--rename-interface=map.json", "--minify")
        assert Path(f"out/{name}.frag").read_text() == alone.out
        assert "second" not in alone.out
    assert Path("map.json").read_text() == saved


def test_a_bad_shader_does_not_stop_the_others(process, write, files_in):
    for name, value in ("a", "1"), ("b", "nobody"), ("c", "2"):
        write(f"src/{name}.frag", shader(value))
    arguments = [*process, "src", "-o", "out", "-j2", "--diagnostics=json"]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert (done.returncode, files_in("out")) == (1, ["a.frag", "c.frag"])
    assert [each["file"] for each in json.loads(done.stderr)["diagnostics"]] == ["src/b.frag"]


def test_a_fault_of_ours_fails_only_its_shader(monkeypatch):
    run_job = runner.run_job
    monkeypatch.setattr(runner, "run_job", lambda job: run_job(job) if job.files[0].text else 1 / 0)
    batch = glslopt.optimize_batch({"a.frag": "", "b.frag": shader()})
    assert batch.failed == ["a.frag"]
    with pytest.raises(glslopt.CompileError, match="ZeroDivisionError"):
        assert batch["a.frag"].code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["src", "-o", "src"], "would overwrite the input src/a.frag"),
        (["src", "-o", "alias"], "would overwrite the input src/a.frag"),
        (["src", "-o", "out", "--report", "src/k.inc"], "would overwrite the input src/k.inc"),
        (["src", "-o", "out", "--depfile", "out/b.frag"], "would both be written"),
        (["src", "-o", "joined"], "src/a.frag and the output for src/b.frag would both"),
        (["src", "-o", "src/a.frag"], "must be a folder"),
        (["src/a.frag", "src/b.frag"], "need -o DIR"),
        (["src/a.frag", "missing.frag", "-o", "out"], "cannot read missing.frag"),
        (["joined", "-o", "out"], "no shaders"),
        (["src", "-o", "out", "-j0"], "at least 1"),
        (["src", "-o", "out", "--passes=Nope"], "no pass"),
    ],
)
def test_clashes_are_refused_before_anything_is_written(
    command, write, files_in, arguments, message
):
    write("src/a.frag", shader("1", '#include "k.inc"'))
    write("src/b.frag", shader())
    write("src/k.inc", "")
    os.symlink("src", "alias")
    os.mkdir("joined")
    os.symlink("b.frag", "joined/a.frag")
    before = {name: Path(name).read_text() for name in files_in(".")}
    done = command(*arguments, "--no-cache")
    assert (done.status, message in done.err) == (2, True)
    assert {name: Path(name).read_text() for name in files_in(".")} == before


def test_the_library_writes_only_inside_the_folder(write):
    with pytest.raises(ValueError, match="outside"):
        glslopt.optimize_batch({"../a.frag": shader()}).write("out")


def test_a_full_disk_leaves_no_partial_file(process, write, files_in):
    write("src/a.frag", shader())
    write("src/b.frag", shader(head=f"/*! {'licence ' * 2000}*/"))
    write("out/b.frag", "earlier")
    done = subprocess.run(
        [*process, "src", "-o", "out", "-j1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, "cannot write out/b.frag" in done.stderr) == (1, True)
    assert Path("out/b.frag").read_text() == "earlier"
    assert not [name for name in files_in(".") if name.endswith(".tmp")]


def test_an_interrupt_in_the_middle_of_a_write_leaves_nothing(
    command, write, files_in, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    write("src/a.frag", shader())
    monkeypatch.setattr(os, "replace", interrupt)
    assert command("src", "-o", "out", "--no-cache").status == 130
    assert files_in("out") == []


@pytest.fixture
def running_batch(process, write):
    """A batch on two workers that has finished a shader, with many to come."""
    for number in range(200):
        write(f"src/{number}.frag", shader(" + ".join([f"gl_FragCoord.x * {number}.0"] * 30)))
    arguments = [*process, "src", "-o", "out", "-j2"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, process_group=0) as batch:
        wait_until(Path(".cache").exists)
        yield batch
        batch.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_batch_ends_quietly(running_batch, files_in, number):
    os.killpg(running_batch.pid, number)
    assert running_batch.communicate(timeout=120)[1] == ""
    assert running_batch.returncode == 128 + number
    assert not [name for name in files_in(".") if name.endswith(".tmp")]


def test_workers_do_not_outlive_a_killed_batch(running_batch):
    running_batch.kill()
    # The pipe closes only when the workers, which share it, have gone.
    assert "Traceback" not in running_batch.communicate(timeout=120)[1]


def die_on_three_and_once_on_five(job):
    number, marker = job
    if number == 3 or (number == 5 and not marker.exists()):
        if number == 5:
            marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def test_a_killed_worker_costs_only_the_job_that_kills_it(tmp_path):
    workers = Workers(count=2)
    jobs = {number: (number, tmp_path / "died") for number in range(40)}
    jobs[5], jobs[35] = jobs[35], jobs[5]
    results = dict(workers.run(die_on_three_and_once_on_five, jobs))
    workers.close()
    assert isinstance(results.pop(3), Lost)
    assert results == {key: number for key, (number, _) in jobs.items() if key != 3}


def test_a_terminal_gets_a_progress_bar(process, write):
    write("src/a.frag", shader())
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run([*process, "src", "-o", "out"], stderr=terminal, env=environment, timeout=120)
    assert b"#] 1/1\r\x1b[Kglslopt: 1 file" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


class Elsewhere(ThreadPoolExecutor):
    """Like a machine that lacks our files."""

    def submit(self, *arguments):
        shutil.rmtree("lib", ignore_errors=True)
        return super().submit(*arguments)


def test_jobs_carry_their_includes_even_those_named_by_a_macro(write):
    write("lib/one.glsl", '#include "deep/k.glsl"')
    write("lib/deep/k.glsl", "#define K 1.5")
    write("lib/two.glsl", "#define K 2.5")
    sources = {"a.frag": shader("K", "#include CHUNK"), "b.frag": shader("1", "#include <none>")}
    variants = {"CHUNK": ["<one.glsl>", "<two.glsl>"]}
    with Elsewhere() as executor:
        batch = glslopt.optimize_batch(
            sources, variants=variants, include_dirs=["lib"], executor=executor
        )
    assert ["1.5" in each.code for each in batch["a.frag"].variants] == [True, False]
    assert batch["b.frag"].diagnostics[0].notes == ("looked in: lib",)


def test_quotes_and_brackets_can_find_different_files(command, write):
    write("src/a.frag", shader("A, B, 0, 0", '#include "k.inc"\n#include <k.inc>'))
    write("src/k.inc", "#define A 1.5")
    write("lib/k.inc", "#define B 2.5")
    assert command("src", "-Ilib", "-o", "out").status == 0
    assert Path("out/a.frag").read_text() == command("src/a.frag", "-Ilib").out


def test_a_dask_cluster_builds_what_this_process_does(write):
    from dask.distributed import Client, LocalCluster

    sources = {f"{n}.frag": shader(f"K * {n}.0 * N", "#include <k>") for n in range(6)}
    options = {"variants": ["N=1,2", "UNUSED"], "include": lambda *_: "#define K 0.5"}
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    settings["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    settings["worker_dashboard_address"] = "127.0.0.1:0"
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        remote = glslopt.optimize_batch(sources, executor=client.get_executor(), **options)
    for name, built in glslopt.optimize_batch(sources, **options).items():
        assert [each.code for each in remote[name].variants] == [v.code for v in built.variants]
