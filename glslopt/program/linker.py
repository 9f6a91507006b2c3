"""Optimizes neighbouring stages against each other until nothing changes."""

from __future__ import annotations

from itertools import pairwise

from glslopt.program.boundary import Boundary
from glslopt.program.names import expect_short_varyings
from glslopt.program.ports import ports_of
from glslopt.program.stage import Stage
from glslopt.program.uniforms import check_uniform_types, drop_repeated_blocks
from glslopt.semantics.context import suggestion
from glslopt.tree.symbols import OUTPUT


def link_stages(stages: list[Stage], order: list[str]) -> list[Boundary]:
    """Optimize resolved stages. `order` also names the stages that are only passing through."""
    whole = {each.name: each for each in stages if each.name != "comp" and each.is_whole()}
    pairs = [(whole[a], whole[b]) for a, b in pairwise(order) if a in whole and b in whole]
    edits = [each.edits[:] for each in stages]
    boundaries = [Boundary(*pair) for pair in pairs]
    taken = {word for stage in stages for word in stage.words() | stage.kept_names()}
    for boundary in boundaries:
        boundary.split_arrays(taken)
    _settle(stages, boundaries)
    if any(each.has_split_what_must_stay() for each in boundaries):
        for stage, own in zip(stages, edits, strict=True):
            stage.edits = own
            stage.resolve()
        boundaries = [Boundary(*pair) for pair in pairs]
        _settle(stages, boundaries)
    for boundary in boundaries:
        boundary.trim_inputs()
    if len(whole) > 1:
        check_uniform_types(list(whole.values()))
        drop_repeated_blocks(list(whole.values()))
    return boundaries


def _settle(stages: list[Stage], boundaries: list[Boundary]) -> None:
    entering = {each.consumer: each for each in boundaries}
    leaving = {each.producer: each for each in boundaries}
    # A varying becomes known at most once, so the rounds end. Most programs need one.
    while True:
        for stage in reversed(stages):
            _optimize(stage, entering.get(stage), leaving.get(stage))
        for boundary in boundaries:
            boundary.learn()
        if not any(each.has_news for each in boundaries):
            return


def _optimize(stage: Stage, entering: Boundary | None, leaving: Boundary | None) -> None:
    has_new_demand = leaving is not None and leaving.update_demand()
    if stage.is_optimized:
        if not has_new_demand and not (entering and entering.has_news):
            return
        stage.resolve()
    if entering is not None:
        entering.use_known_inputs()
    if leaving is not None:
        leaving.trim_outputs()
    if stage.request.options.minify:
        for boundary in (entering, leaving):
            if boundary is not None:
                expect_short_varyings(stage, boundary)
    stage.optimize()


def check_kept_outputs(stages: list[Stage]) -> None:
    """A misspelt name would cost the host the output that it meant."""
    names = [
        name
        for stage in stages
        for shader in stage.shaders
        for port in ports_of(shader, OUTPUT).values()
        for name in (port.variable.name, *port.name.split("."))
    ]
    for name in stages[0].request.kept_outputs:
        if name not in names and not name.startswith("gl_"):
            raise stages[0].error(f"there is no output '{name}' to keep", suggestion(name, names))
