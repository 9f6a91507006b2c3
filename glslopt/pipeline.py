"""The passes, their order, and the fixpoint."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glslopt.analysis.calls import CallGraph, with_current_summaries
from glslopt.finish.naming import choose_names
from glslopt.finish.steps import finish
from glslopt.options import Options
from glslopt.passes.aggregate_splitter import AggregateSplitter
from glslopt.passes.algebraic_simplifier import AlgebraicSimplifier
from glslopt.passes.base import Context, Pass, did_not_settle
from glslopt.passes.branch_simplifier import BranchSimplifier
from glslopt.passes.branch_value_hoister import BranchValueHoister
from glslopt.passes.common_subexpression_eliminator import CommonSubexpressionEliminator
from glslopt.passes.constant_condition_eliminator import ConstantConditionEliminator
from glslopt.passes.constant_folder import ConstantFolder
from glslopt.passes.dead_code_eliminator import DeadCodeEliminator
from glslopt.passes.expression_inliner import ExpressionInliner
from glslopt.passes.function_inliner import FunctionInliner
from glslopt.passes.global_constants import fold_initializers, promote_unwritten_globals
from glslopt.passes.global_localizer import GlobalLocalizer, localize_scratch_globals
from glslopt.passes.lane_joiner import LaneJoiner
from glslopt.passes.limit_remover import LimitRemover
from glslopt.passes.loop_invariant_hoister import LoopInvariantHoister
from glslopt.passes.loop_unroller import LoopUnroller
from glslopt.passes.normalize_remover import NormalizeRemover
from glslopt.passes.parameter_simplifier import ParameterSimplifier
from glslopt.passes.splat_narrower import SplatNarrower
from glslopt.passes.store_merger import StoreMerger
from glslopt.passes.unread_field_remover import UnreadFieldRemover
from glslopt.passes.value_propagator import ValuePropagator
from glslopt.passes.value_repeater import ValueRepeater
from glslopt.passes.vector_splitter import VectorSplitter
from glslopt.syntax.printed import Printed
from glslopt.syntax.printer import print_shader
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Block
from glslopt.tree.symbols import Function

# These repeat on one function until its body stays the same object.
PASSES: Final[list[Callable[[Context, int], Pass]]] = [
    FunctionInliner, GlobalLocalizer, AggregateSplitter, ConstantFolder, ValuePropagator,
    ConstantConditionEliminator, AlgebraicSimplifier, DeadCodeEliminator, BranchSimplifier,
    ExpressionInliner, StoreMerger, VectorSplitter, SplatNarrower, LoopUnroller,
]  # fmt: skip
# These would undo or hinder the others, so they wait until those have nothing left to do.
LATE_PASSES: Final[list[Callable[[Context, int], Pass]]] = [
    LimitRemover, NormalizeRemover, LoopInvariantHoister, CommonSubexpressionEliminator,
    BranchValueHoister, LaneJoiner,
]  # fmt: skip
PASS_NAMES: Final = [each.__name__ for each in PASSES + LATE_PASSES] + [
    "ParameterSimplifier",
    "UnreadFieldRemover",
    "ValueRepeater",
    "VariableMerger",
]

# Each carries a constant one call deeper, and looks at the whole shader.
MAX_SHADER_ROUNDS: Final = 16


class Fixpoint:
    def __init__(self, context: Context, pass_names: list[str]) -> None:
        self.context = context
        self.names = pass_names
        passes = [each(context, 1 << bit) for bit, each in enumerate(PASSES + LATE_PASSES)]
        self.passes = [each for each in passes[: len(PASSES)] if type(each).__name__ in pass_names]
        self.late = [each for each in passes[len(PASSES) :] if type(each).__name__ in pass_names]
        self.settled: dict[Function, Block] = {}
        # Far more than any shader needs. Passes that undo each other are a fault, and a build
        # must hear of it rather than hang.
        self.rounds_left = 1000 + 100 * len(context.graph.order) + context.growth_budget // 4

    def run(self) -> None:
        if "ConstantFolder" in self.names:
            fold_initializers(self.context)
        self._run_all_passes()
        # It undoes the sharing of subexpressions, so only the early passes may follow it.
        if "ValueRepeater" in self.names:
            repeater: list[Pass] = [ValueRepeater(self.context, 0)]
            changed = [self._apply(repeater, each) for each in self.context.graph.order]
            while any(changed) and self._sweep():
                pass

    def _run_all_passes(self) -> None:
        for _ in range(MAX_SHADER_ROUNDS):
            while self._sweep():
                pass
            if not self._change_globals_and_signatures() and not self._apply_late_passes():
                return
        self._sweep()

    def _apply_late_passes(self) -> bool:
        changed = False
        for function in self.context.graph.order:
            while any(self._apply([each], function) for each in self.late):
                self._settle(function)
                changed = True
        return changed and len(self.context.graph.order) > 1

    def _sweep(self) -> bool:
        """Settle each function, callees first. Returns whether anything changed."""
        context, changed = self.context, False
        # A function with one call is about to become part of its caller, and is optimized there.
        waits = not context.optimized and "FunctionInliner" in self.names
        for function in context.graph.order:
            if waits and context.call_counts[function] == 1 and function not in context.is_root:
                changed = True
            elif function.body is not None:
                changed = self._settle(function) or changed
        return context.refresh(CallGraph(context.roots), self.settled) or changed

    def _change_globals_and_signatures(self) -> bool:
        if "ConstantFolder" in self.names and promote_unwritten_globals(self.context):
            return True
        if "GlobalLocalizer" in self.names and localize_scratch_globals(self.context):
            return True
        if "ParameterSimplifier" in self.names and ParameterSimplifier(self.context).run():
            return True
        return "UnreadFieldRemover" in self.names and UnreadFieldRemover(self.context).run()

    def _settle(self, function: Function) -> bool:
        before = function.body
        assert before is not None
        function.body = body = with_current_summaries(before)
        if self.settled.get(function) is not body:
            for each in self.passes:
                each.last_idle_on = None
            while self._apply(self.passes, function):
                pass
            self.settled[function] = function.body
        self.context.optimized.add(function)
        return self.context.tracker.summarize(function) or function.body is not before

    def _apply(self, passes: list[Pass], function: Function) -> bool:
        start = body = function.body
        if body is None:
            return False
        self.rounds_left -= 1
        if self.rounds_left < 0:
            raise did_not_settle(function.position)
        for each in passes:
            if each.last_idle_on is not body:
                result = each.run(function, body)
                each.last_idle_on = body if result is body else None
                function.body = body = result
                if self.context.options.check_invariants:
                    from glslopt.analysis.invariants import check_function

                    check_function(function, type(each).__name__)
        return body is not start


def optimize_shader(shader: Shader, options: Options) -> list[tuple[int, str]]:
    """Optimize in place. Returns what `--explain` says, each line with its position."""
    wanted = PASS_NAMES if options.passes is None else options.passes
    names = [each for each in wanted if each not in options.disabled_passes]
    context = Context(shader, options)
    if context.roots:
        Fixpoint(context, names).run()
    finish(context, names)
    return sorted(set(context.remarks))


def render(shader: Shader, options: Options, name_hints: dict[str, str] | None = None) -> Printed:
    """Name and print an optimized shader. Shaders that share `name_hints` favour the same names."""
    choose_names(shader, options, name_hints)
    return print_shader(shader, options)
