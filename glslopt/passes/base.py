"""What all passes share: the shader under optimization, and the common kinds of walk."""

from __future__ import annotations

from typing import Final

from glslopt.analysis.calls import CallGraph, functions_called_by_initializers
from glslopt.analysis.cost import CostModel, SizeCost, WorkCost
from glslopt.analysis.liveness import Liveness
from glslopt.analysis.precision import changes_precision, is_arithmetic
from glslopt.analysis.tracking import Frame, Tracker
from glslopt.options import Options
from glslopt.passes.algebra.functions import Builtins
from glslopt.tree.effects import MEMORY
from glslopt.tree.expressions import Constant, Expr
from glslopt.tree.shader import Shader
from glslopt.tree.statements import Block, Stmt
from glslopt.tree.symbols import LOCAL, OUT, Function, Variable
from glslopt.tree.types import Type
from glslopt.tree.unsupported import Unsupported
from glslopt.tree.visitors import Rewriter, with_parts, with_statements

MAX_NESTED_REWRITES: Final = 150


def did_not_settle(position: int) -> Unsupported:
    return Unsupported(position, "glslopt's passes did not settle; please report it")


class Context:
    """One shader under optimization."""

    def __init__(self, shader: Shader, options: Options) -> None:
        self.shader = shader
        self.dialect = shader.dialect
        self.options = options
        self.cost: CostModel = SizeCost() if options.minify else WorkCost()
        self.remarks: list[tuple[int, str]] = []
        entries = options.entries or ["main"]
        self.roots = [
            each for each in shader.functions if each.name in entries and each.body is not None
        ]
        self.main = None if options.entries or not self.roots else self.roots[0]
        self.roots += [each for each in shader.functions if each.is_pinned]
        self.roots += functions_called_by_initializers(shader)
        self.graph = CallGraph(self.roots)
        shader.is_library = self.main is None and not options.entries
        shader.is_open = shader.is_library or any(each.body is None for each in self.graph.order)
        if shader.is_open:
            self.roots = [each for each in shader.functions if each.body is not None]
            self.main = None
            self.graph = CallGraph(self.roots)
        # Spent by inlining and unrolling and never refilled, so the fixpoint must end.
        # The output may be a third larger than the input, so unreachable code makes room.
        self.growth_budget = _size_of(shader.functions) * 4 // 3 - _size_of(self.graph.order) + 100
        self.tracker = Tracker(shader, self.graph, self.roots)
        main = self.main
        self.named_outputs = (main.reads | main.writes) & self.tracker.outputs if main else 0
        self.call_counts: dict[Function, int] = {}
        self.read_globals = self.tracker.global_mask
        self.optimized: set[Function] = set()
        self.is_root = set(self.roots)
        taken = {each.name for each in shader.functions if shader.is_open or each.is_pinned}
        taken.update([each.name for each in shader.global_variables()])
        self.builtins = Builtins(taken, shader.dialect)
        self.function_names = {each.name for each in shader.functions}
        self.refresh(self.graph, {})

    def refresh(self, graph: CallGraph, settled: dict[Function, Block]) -> bool:
        """Take in a new call graph. Returns whether that unsettled any function."""
        counts = {each: len(calls) for each, calls in graph.calls.items()}
        read_globals = self.tracker.global_mask if self.shader.is_open else MEMORY
        for root in self.roots:
            read_globals |= root.reads
        settled_before = len(settled)
        for function in graph.order:
            if function is not self.main and function.writes & self.read_globals & ~read_globals:
                settled.pop(function, None)
            if counts[function] != self.call_counts.get(function) and function in graph.last_caller:
                settled.pop(graph.last_caller[function], None)
        self.graph, self.call_counts, self.read_globals = graph, counts, read_globals
        return len(settled) != settled_before

    def live_at_return(self, function: Function) -> int:
        live = self.tracker.outputs
        if function is not self.main:
            live |= self.read_globals
        for parameter in function.parameters:
            if parameter.direction & OUT:
                live |= parameter.mask
        return live


def _size_of(functions: list[Function]) -> int:
    return sum([each.body.size for each in functions if each.body is not None])


class Pass(Rewriter):
    """Rewrites one function at a time. `bit` marks the nodes that it has nothing to do in."""

    def __init__(self, context: Context, bit: int) -> None:
        self.context = context
        self.bit = bit
        self.frame: Frame = context.tracker.globals
        self.last_idle_on: Block | None = None

    def run(self, function: Function, body: Block) -> Block:
        self.frame = self.context.tracker.frames[function]
        return self.rewrite_body(function, body)

    def rewrite_body(self, function: Function, body: Block) -> Block:
        return self.block(body)

    def new_local(self, name: str, type: Type, precision: int, position: int) -> Variable:
        variable = Variable(name, type, LOCAL, precision, position)
        self.frame.add(variable)
        return variable

    def copy_local(self, original: Variable) -> Variable:
        copy = Variable(original.name, original.type, LOCAL, original.precision, original.position)
        copy.qualifiers = original.qualifiers
        copy.is_pinned = original.is_pinned
        copy.is_volatile = original.is_volatile
        copy.is_loop_index = original.is_loop_index
        self.frame.add(copy)
        return copy

    def remark(self, position: int, text: str) -> None:
        if self.context.options.explain:
            self.context.remarks.append((position, f"{type(self).__name__}: {text}"))


class LocalPass(Pass):
    """A pass whose rewrites depend on nothing outside the node, so it never looks twice."""

    def block(self, node: Block) -> Block:
        if node.settled & self.bit:
            return node
        result = super().block(node)
        if result is node:
            node.settled |= self.bit
        return result


class ExpressionPass(LocalPass):
    """Applies `simplify` to every expression, operands first.

    A result may differ in precision from what it replaces, unless some operation further up
    would notice; then the statement is done again without such results.
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.is_strict = False
        self.has_drifted = False
        self.nested_rewrites = 0

    def simplify(self, node: Expr) -> Expr:
        return node

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.settled & self.bit:
            self.has_drifted = False
            expressions = self.each_expression(node.expressions)
            if self.has_drifted:
                self.is_strict = True
                expressions = self.each_expression(node.expressions)
                self.is_strict = False
            if expressions is not node.expressions:
                self.remark(node.position, "simplified an expression")
            if node.blocks:
                node = with_parts(node, expressions, [self.block(each) for each in node.blocks])
            elif expressions is not node.expressions:
                node = node.rebuilt(expressions, node.blocks)
            node.settled |= self.bit
        output.append(node)

    def expression(self, node: Expr) -> Expr:
        if node.settled & self.bit:
            return node
        rebuilt = self.operands(node)
        if rebuilt is not node and changes_precision(node, rebuilt):
            self.has_drifted = True
        result = self.simplify(rebuilt)
        if result is not rebuilt:
            if isinstance(result, Constant):
                result = result.at_precision(rebuilt.precision)
            elif result.precision != rebuilt.precision and (
                self.is_strict or (is_arithmetic(rebuilt) and _computes_anew(result, rebuilt))
            ):
                result = rebuilt
            else:
                return self._again(result)
        result.settled |= self.bit
        return result

    def _again(self, node: Expr) -> Expr:
        # Rules that undo each other would overflow the compiled stack without a word.
        if self.nested_rewrites > MAX_NESTED_REWRITES:
            raise did_not_settle(node.position)
        self.nested_rewrites += 1
        result = self.expression(node)
        self.nested_rewrites -= 1
        return result


def _computes_anew(result: Expr, old: Expr) -> bool:
    """`pow(x, k)` as `x * x` does; `x * 1.0` as `x` or `vec3(x)` does not."""
    if result in old.operands:
        return False
    return is_arithmetic(result) or any(_computes_anew(each, old) for each in result.operands)


class LivenessPass(Pass):
    """Rewrites each list of statements, outermost first, knowing what is live after each one."""

    def rewrite_body(self, function: Function, body: Block) -> Block:
        live = self.context.live_at_return(function)
        return self.live_block(body, live, Liveness(live))

    def rewrite_list(self, statements: list[Stmt], lives: list[int], liveness: Liveness) -> None:
        """Change both lists in place, keeping them in step."""

    def live_block(self, node: Block, after: int, liveness: Liveness) -> Block:
        if not node.writes:
            return node
        statements = node.statements[:]
        lives = liveness.after_each(statements, after)
        self.rewrite_list(statements, lives, liveness)
        for index, statement in enumerate(statements):
            if statement.blocks:
                live = liveness.after_blocks(statement, lives[index])
                inner = liveness.inside(statement, lives[index])
                blocks = [self.live_block(each, live, inner) for each in statement.blocks]
                statements[index] = with_parts(statement, statement.expressions, blocks)
        return with_statements(node, statements)
