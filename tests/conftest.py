"""Fixtures for the tests of batches, variants and projects."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import glslopt
from glslopt import cli


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in an empty current folder, which has a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GLSLOPT_CACHE_DIR", str(tmp_path / ".cache"))
    monkeypatch.setenv("PYTHONPATH", os.path.dirname(glslopt.__path__[0]))

    def write_file(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="surrogateescape")
        return path

    return write_file


@pytest.fixture
def command(write, capfd, monkeypatch):
    """Runs the command in this process, and on one core, which is quick."""
    monkeypatch.setattr("glslopt.cli.build_run.usable_cores", lambda: 1)

    def run(*arguments):
        status = cli.main(list(map(str, arguments)))
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def process(write):
    """The start of a command line that runs glslopt in a process of its own."""
    return [sys.executable, "-m", "glslopt"]


@pytest.fixture
def files_in():
    def list_files(folder):
        paths = [path for path in Path(folder).rglob("*") if path.is_file()]
        return sorted(path.relative_to(folder).as_posix() for path in paths)

    return list_files


@pytest.fixture
def optimized(monkeypatch):
    """The jobs that were really run, in this process."""
    from glslopt.build import runner

    jobs, run_job = [], runner.run_job
    monkeypatch.setattr(runner, "run_job", lambda job: jobs.append(job) or run_job(job))
    return jobs
