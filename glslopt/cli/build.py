"""`glslopt build`: the programs of a `glslopt.toml`, once or whenever they change."""

from __future__ import annotations

import argparse
import copy
import os
import sys

from glslopt.build.cache import default_cache_dir
from glslopt.build.project import Project, is_within
from glslopt.cli.arguments import FORMATS, make_parser
from glslopt.cli.build_run import BuildRun
from glslopt.cli.messages import report_failure
from glslopt.cli.pipeline_flags import add_pipeline_flags
from glslopt.request import ArgumentError, stage_of

_POLL_MILLISECONDS = 200


def main(argv: list[str]) -> int:
    parser = make_parser(
        "glslopt build",
        "Build the programs that a glslopt.toml lists. Flags override the file.",
        "Exit status: 0 on success, 1 for a bad shader or a failed write, 2 for a bad project.",
    )
    parser.add_argument(
        "project", metavar="PROJECT", nargs="?", default=".", help="the file, or its folder (.)"
    )
    parser.add_argument("-o", "--output", metavar="DIR", help="write here")
    parser.add_argument("--watch", action="store_true", help="build again after each change")
    parser.add_argument("--stats", action="store_true", help="count the work before and after")
    parser.add_argument(
        "--diagnostics", choices=("text", "json"), default="text", help="the form of messages"
    )
    add_pipeline_flags(parser)
    parser.set_defaults(explain=False, verify=False, reflect=None, rename_interface=None)
    builds = _Builds(parser.parse_args(argv))
    return _watch(builds) if builds.flags.watch else builds.run()


class _Builds:
    """Builds a project, and remembers what it reads and where it writes."""

    def __init__(self, flags: argparse.Namespace) -> None:
        self.flags = flags
        path: str = flags.project
        self.path = os.path.normpath(
            os.path.join(path, "glslopt.toml") if os.path.isdir(path) else path
        )
        self._read = {self.path}  # also what was looked for in vain
        self._include_dirs: set[str] = set()
        self._written_folders: list[str] = []

    def run(self) -> int:
        try:
            project = Project(self.path)
            flags = copy.copy(self.flags)
            for name, value in ({"format": "glsl"} | project.flags).items():
                setattr(flags, name, getattr(flags, name, None) or value)
            if flags.format not in FORMATS:
                raise ArgumentError(f"{self.path}: format must be one of {', '.join(FORMATS)}")
            self._written_folders = [flags.output, flags.cache_dir or default_cache_dir()]
            programs = project.read_programs(flags.output)
            for program in programs:
                self._read.update(file.name for file in program.files)
                self._include_dirs.update(program.options["include_dirs"])
            run = BuildRun(flags, programs, True, self.path)
            status = run.run()
        except ArgumentError as error:
            report_failure(str(error))
            return 2
        except BrokenPipeError:
            raise
        except OSError as error:
            self._read.add(error.filename or self.path)
            report_failure(f"cannot read {error.filename}: {error.strerror}")
            return 2
        for built in run.results:
            for (name, includer, _), answer in built.variants[0].job.includes.answers.items():
                self._read.add(answer.name or os.path.join(os.path.dirname(includer), name))
        return status

    def folders(self) -> list[str]:
        """The fewest that hold all that was read."""
        found = {os.path.dirname(os.path.realpath(path)) for path in self._read}
        found.update(map(os.path.realpath, self._include_dirs))
        roots: list[str] = []
        for folder in sorted(filter(os.path.isdir, found)):
            if not any(is_within(folder, root) for root in roots):
                roots.append(folder)
        return roots

    def is_affected_by(self, paths: set[str]) -> bool:
        """By name, since a new file can hide an include that was found in a later folder."""
        names = {os.path.basename(p) for path in self._read for p in (path, os.path.realpath(path))}
        if paths & set(map(os.path.realpath, self._read)):
            return True
        return any(
            os.path.basename(path) in names or stage_of(path) or path.endswith(".glsl")
            for path in paths
            if not any(is_within(path, folder) for folder in self._written_folders)
        )


def _watch(builds: _Builds) -> int:
    try:
        from watchfiles import watch
    except ImportError:
        report_failure("--watch needs the watchfiles package: pip install 'glslopt[watch]'")
        return 2
    if not os.path.isfile(builds.path):
        return builds.run()
    while True:
        folders = builds.folders()
        batches = watch(
            *folders,
            watch_filter=None,
            rust_timeout=_POLL_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        # Each watch starts before its first build, so that no change falls between the two.
        for number, changes in enumerate(batches):
            paths = {path for _, path in changes}
            if number == 0 or (paths and builds.is_affected_by(paths)):
                builds.run()
                if builds.folders() != folders:
                    break
                if builds.flags.diagnostics == "text":
                    print("glslopt: watching for changes", file=sys.stderr, flush=True)
