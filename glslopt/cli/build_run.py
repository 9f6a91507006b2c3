"""Builds programs as the flags say, writes the files and tells the user."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import signal
import sys
from collections.abc import Iterator

from glslopt.build.builder import Builder
from glslopt.build.cache import default_cache_dir
from glslopt.build.depfile import depfile_text
from glslopt.build.jobs import Extras
from glslopt.build.layout import MANIFEST_FORMAT, Plan, check_paths, inputs_of
from glslopt.build.programs import Built, Program, total_stats
from glslopt.build.workers import Workers, usable_cores
from glslopt.cli.files import write_output
from glslopt.cli.formats import SUFFIXES, by_path, embed
from glslopt.cli.messages import report, report_failure
from glslopt.cli.name_maps import name_map_text, read_name_map
from glslopt.cli.pipeline_flags import names_folder
from glslopt.cli.progress import ProgressBar, summary
from glslopt.program.sections import join_sections
from glslopt.request import ArgumentError


class BuildRun:
    """`project` is the file that described the programs, if one did."""

    def __init__(
        self, flags: argparse.Namespace, programs: list[Program], is_many: bool, project: str = ""
    ) -> None:
        self._flags = flags
        self._programs = programs
        self._is_many = is_many
        self._project = [project] if project else []
        self._output: str = flags.output or "-"
        self._printed: list[str] = []  # what goes to standard output
        self.results: list[Built] = []

    def run(self) -> int:
        """Returns the exit status. Raises ArgumentError, before anything is written."""
        flags = self._flags
        self._check_early()
        builder = self._builder()
        with _ending_tidily():
            with ProgressBar(self._is_many and flags.diagnostics == "text") as builder.progress:
                self.results = builder.build(self._programs)
            status = self._verify() if flags.verify else 0
            plan = self._plan(builder.interface_names)
            inputs = inputs_of(self.results) + self._project
            plan.check(inputs)
            self._report_messages()
            try:
                for text in self._printed:
                    write_output("-", text)
                plan.write(inputs)
            except BrokenPipeError:
                raise
            except OSError as error:
                report_failure(f"cannot write {error.filename or 'the output'}: {error.strerror}")
                return 1
        if self._is_many and flags.diagnostics == "text":
            print(summary(self.results, builder.cached), file=sys.stderr)
        return 1 if any(built.failed for built in self.results) else status

    def _check_early(self) -> None:
        """Most clashes are plain before any work is done. The plan finds the rest."""
        flags = self._flags
        if flags.jobs is not None and flags.jobs < 1:
            raise ArgumentError("-j must be at least 1")
        if os.path.exists(self._output) and not os.path.isdir(self._output):
            if self._is_many:
                raise ArgumentError(f"the output {self._output} must be a folder")
            if flags.source_map and not os.path.isfile(self._output):
                raise ArgumentError(
                    f"a source map cannot go beside {self._output}, which is no file"
                )
        if self._is_many and flags.format == "glsl":
            outputs = [
                (os.path.join(self._output, path), f"the output for {file.name}")
                for program in self._programs
                for file, path in zip(program.files, program.paths, strict=True)
                if not program.variation.names()
            ]
            check_paths(outputs, [file.name for each in self._programs for file in each.files])

    def _builder(self) -> Builder:
        flags = self._flags
        builder = Builder(
            Workers(count=flags.jobs or usable_cores()),
            None if flags.no_cache else flags.cache_dir or default_cache_dir(),
            Extras(flags.source_map, flags.line_directives, bool(flags.reflect)),
        )
        wanted = {"stats": flags.stats or flags.report, "explain": flags.explain or flags.report}
        builder.options = {name: True for name in wanted if wanted[name]}
        if flags.rename_interface:
            builder.interface_names = read_name_map(flags.rename_interface)
        return builder

    def _verify(self) -> int:
        from glslopt.cli.verify_batch import verified

        self.results, status = verified(self.results, self._flags)
        return status

    def _plan(self, interface_names: dict[str, str] | None) -> Plan:
        flags, results = self._flags, self.results
        is_program = results[0].variants[0].outcome.is_program
        is_one_file = not (self._is_many or is_program or names_folder(flags.output))
        plan = Plan(self._output, is_one_file, self._embedded)
        if interface_names is not None:
            plan.add(flags.rename_interface, name_map_text(interface_names), "the map of names")
        if self._output != "-":
            plan.add_programs(results, wants_manifest=bool(self._project))
        elif not results[0].failed:
            code = results[0].code
            if flags.format != "glsl":
                self._printed.append(embed(by_path(code, results[0].program.name), flags.format))
            else:
                self._printed.append(code if isinstance(code, str) else join_sections(code))
        if flags.reflect and (self._is_many or not results[0].failed):
            self._add(plan, flags.reflect, self._reflection(), "the reflection")
        if flags.report:
            from glslopt.build.report import report_page

            self._add(plan, flags.report, report_page(results), "the report")
        if flags.depfile and plan.targets:
            sources = [file.name for built in results for file in built.program.files]
            sources = self._project + [name for name in sources if name != "<stdin>"]
            includes = list(dict.fromkeys(name for built in results for name in built.included()))
            text = depfile_text(plan.targets, sources, includes)
            self._add(plan, flags.depfile, text, "the depfile")
        return plan

    def _add(self, plan: Plan, path: str, text: str, what: str) -> None:
        if path == "-":
            self._printed.append(text)
        else:
            plan.add(path, text, what)

    def _embedded(self, code: str, name: str) -> tuple[str, str]:
        language = self._flags.format
        return (
            (code, "")
            if language == "glsl"
            else (embed({name: code}, language), SUFFIXES[language])
        )

    def _reflection(self) -> str:
        document = self.results[0].variants[0].outcome.reflection
        if self._is_many:
            programs = {
                built.program.name: {
                    "variants": [
                        {"setting": variant.setting, "reflection": variant.outcome.reflection}
                        for variant in built.variants
                    ]
                }
                for built in self.results
            }
            document = {"format": MANIFEST_FORMAT, "programs": programs}
        return json.dumps(document, indent=1) + "\n"

    def _report_messages(self) -> None:
        flags = self._flags
        messages = [each for built in self.results for each in built.diagnostics]
        if flags.explain:
            variants = [variant for built in self.results for variant in built.variants]
            messages += [each for variant in variants for each in variant.outcome.remarks]
        stats = total_stats(self.results) if flags.stats else {}
        report(list(dict.fromkeys(messages)), stats, flags.diagnostics)


@contextlib.contextmanager
def _ending_tidily() -> Iterator[None]:
    """A build system stops its children with SIGTERM, which should clean up as Ctrl-C does."""
    try:
        usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    except ValueError:  # not the main thread
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
