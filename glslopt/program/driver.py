"""Compiles the stages of a program together, or one shader whose interface changes."""

from __future__ import annotations

from functools import partial

from glslopt.compiler import add_totals, compile_source, size_of, too_deep
from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.program.linker import check_kept_outputs, link_stages
from glslopt.program.names import expect_short_interface, rename_interface, shorten_shared_names
from glslopt.program.sections import joined_pieces, split_sections
from glslopt.program.stage import NoTree, Stage
from glslopt.request import Request
from glslopt.result import LinkResult, Result
from glslopt.runtime import collector_pause, with_enough_stack
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.tree.dialect import STAGES

Inputs = list[tuple[str, Request]]


def compile_file(source: str, request: Request) -> Result:
    """One shader, or a multi-stage file, of which a stated stage picks one section."""
    sections = split_sections(Unit(source, request.filename, request.environment).main)
    if not sections:
        if not request.changes_interface:
            return compile_source(source, request)
        return _Program([(source, request)], False).compile().stages[request.stage]
    if request.stage and request.stage not in sections:
        message = f"this multi-stage file has no {request.stage} stage"
        raise CompileError([Diagnostic(request.filename, 1, 1, message)])
    inputs = [(text, request.for_stage(x, request.filename)) for x, text in sections.items()]
    linked = _Program(inputs, True).compile()
    return linked.stages[request.stage] if request.stage else _joined(linked, source)


def compile_program(inputs: Inputs) -> LinkResult:
    return _Program(sorted(inputs, key=lambda each: STAGES.index(each[1].stage)), False).compile()


def _joined(linked: LinkResult, source: str) -> Result:
    pieces = joined_pieces({stage: each.pieces for stage, each in linked.stages.items()})
    result = Result(pieces, linked.diagnostics)
    result.stages, result.remarks, result.included = linked.stages, linked.remarks, linked.included
    result.interface_names, result.stats = linked.interface_names, linked.stats
    if result.stats:
        result.stats["bytes"] = (size_of(source), size_of(result.code))
    result.reflect = lambda: linked.reflection
    return result


class _Program:
    def __init__(self, inputs: Inputs, is_one_file: bool) -> None:
        self.inputs = inputs
        self.is_one_file = is_one_file
        self.request = inputs[0][1]
        self.unlinked: dict[str, Diagnostic] = {}  # the stages that have no tree, and why

    def compile(self) -> LinkResult:
        if self.request.only_preprocesses:
            return self._apart()
        with collector_pause:
            while True:
                try:
                    return self._no_larger_than_input(self._attempt())
                except NoTree as error:
                    self._leave_out(error)
                except RecursionError:
                    raise too_deep(self.request) from None

    def _leave_out(self, error: NoTree) -> None:
        """Its neighbours are done again, since they may have counted on edits to it."""
        request, why = self.request, error.why
        if self.is_one_file or request.changes_interface:
            task = "bake constants" if request.interface_names is None else "rename the interface"
            task = task if request.changes_interface else "link these stages"
            message = f"cannot {task}: {why.message}"
            raise CompileError([why._replace(message=message, severity="error")]) from None
        message = f"this stage is not linked: {why.message}"
        self.unlinked[error.stage] = why._replace(message=message, severity="warning")

    def _apart(self) -> LinkResult:
        return LinkResult({x.stage: compile_source(source, x) for source, x in self.inputs}, {})

    def _no_larger_than_input(self, result: LinkResult) -> LinkResult:
        """Only the whole program may go back to its text, and only if that loses nothing."""
        request = self.request
        if not request.options.minify or self.is_one_file or request.changes_interface:
            return result
        size = sum(map(size_of, result.code.values()))
        if size <= sum(size_of(source) for source, _ in self.inputs):
            return result
        apart = self._apart()
        return apart if sum(map(size_of, apart.code.values())) < size else result

    def _parse(self) -> list[Stage]:
        return [Stage(source, x) for source, x in self.inputs if x.stage not in self.unlinked]

    def _attempt(self) -> LinkResult:
        stages = self._parse()
        depth = max([each.job.depth() for each in stages], default=0)
        tokens = max([each.job.token_count() for each in stages], default=0)
        return with_enough_stack(partial(self._finish, [stages]), depth, tokens)

    def _finish(self, parsed: list[list[Stage]]) -> LinkResult:
        # The steps edit the stages, so a second start, on a larger stack, needs new ones.
        stages = parsed.pop() if parsed else self._parse()
        request = self.request
        self._resolve(stages)
        before = [stage.job.count_work() for stage in stages]
        if request.constants or request.freezes_defaults:
            from glslopt.program.baking import bake

            bake(stages)
        is_closed = not self.unlinked and len(stages) > 1
        if is_closed:
            check_kept_outputs(stages)
        if request.interface_names is not None:
            for stage in stages:
                stage.add_edit(partial(expect_short_interface, stage))
        boundaries = link_stages(stages, [each.stage for _, each in self.inputs])
        names = dict(request.interface_names or {})
        if request.interface_names is not None:
            rename_interface(stages, names)
        elif request.options.minify and boundaries:
            ends = (stages[0].name, stages[-1].name)
            is_closed &= ends == ("vert", "frag") and len(boundaries) == len(stages) - 1
            shorten_shared_names(stages, boundaries, is_closed)
        results: dict[str, Result] = {}
        for stage, counts in zip(stages, before, strict=True):
            results[stage.name] = result = stage.job.render(counts)
            stage.check_trees()
            add_totals(result, stage.source, stage.job.unit, stage.request)
            result.interface_names = names
        for source, each in self.inputs:
            if each.stage in self.unlinked:
                results[each.stage] = compile_source(source, each)
                results[each.stage].diagnostics.append(self.unlinked[each.stage])
        return LinkResult({each.stage: results[each.stage] for _, each in self.inputs}, names)

    def _resolve(self, stages: list[Stage]) -> None:
        if self.is_one_file:
            from glslopt.program.forwarding import resolve_sections

            resolve_sections(stages)
        else:
            for stage in stages:
                stage.resolve()
        # Where one stage does not compile, the others' code cannot run either.
        if any(stage.job.why_only_es for stage in stages):
            for stage in stages:
                stage.job.drop_desktop()
