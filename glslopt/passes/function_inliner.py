"""Replaces a call by the body of its function."""

from __future__ import annotations

from glslopt.analysis.calls import calls_in
from glslopt.analysis.precision import can_be_declared
from glslopt.analysis.tracking import MAX_SHARED_BITS
from glslopt.analysis.usage import locals_in
from glslopt.passes.base import Context, Pass
from glslopt.passes.jump_elimination import MAX_NESTING, without_jumps
from glslopt.passes.trial import folded_body
from glslopt.tree.building import boolean, is_fixed_path, negated
from glslopt.tree.effects import CALLS, DERIVATIVE, DISCARDS, MEMORY, MUST_RUN, RETURNS, UNTYPED
from glslopt.tree.expressions import (
    Assign,
    Binary,
    Call,
    Expr,
    Reference,
    Ternary,
    address_reads,
    is_conditional_operand,
    is_written_operand,
    stored_mask,
)
from glslopt.tree.statements import Block, Declare, Evaluate, If, Loop, Stmt, store, stored_variable
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import IN, LOCAL, OUT, Function, Variable
from glslopt.tree.types import VOID
from glslopt.tree.visitors import with_parts


class FunctionInliner(Pass):
    """Inline a function that has one call, or where the cost model says that it pays.

    >>> rewrite("result = twice(x);", FunctionInliner, "float twice(float v) { return v + v; }")
    float twice = x + x;
    result = twice;
    """

    def __init__(self, context: Context, bit: int) -> None:
        super().__init__(context, bit)
        self.hoisted: list[Stmt] = []
        self.depth = 0
        self.site: Stmt | None = None
        self.trials: dict[tuple[Call, Block], Block] = {}
        # What the statement has evaluated so far, which a hoisted call would overtake.
        self.passed_reads = 0
        self.passed_writes = 0
        self.passed_effects = 0

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        if not node.effects & CALLS:
            output.append(node)
            return
        expressions = node.expressions
        if isinstance(node, Evaluate) or not (
            isinstance(node, Loop) or expressions[0].type is VOID
        ):
            hoisted: list[Stmt] = []
            self.hoisted, self.site = hoisted, node
            self.passed_reads = self.passed_writes = self.passed_effects = 0
            expressions = self.each_expression(expressions)
            for statement in hoisted:
                self.statement(statement, output)
            if isinstance(node, Evaluate) and expressions[0].is_pure and hoisted:
                return
        self.depth += 1
        # A loop's step can only hold expressions.
        blocks = [
            each if isinstance(node, Loop) and index else self.block(each)
            for index, each in enumerate(node.blocks)
        ]
        self.depth -= 1
        output.append(with_parts(node, expressions, blocks))

    def expression(self, node: Expr) -> Expr:
        if not node.effects & CALLS:
            return self._passed(node)
        is_free = self._can_overtake(node)
        if is_free and isinstance(node, Call) and self._should_inline(node):
            return self._inline(node)
        if is_free and self._hides_inlinable_call(node):
            return self._as_branch(node)
        operands = node.operands[:]
        for index, operand in enumerate(operands):
            if is_conditional_operand(node, index):
                self._passed(operand)
            elif not is_written_operand(node, index):
                operands[index] = self.expression(operand)
            elif isinstance(node, Assign) and not node.op and operand.is_pure:
                self.passed_reads |= address_reads(operand)
            else:
                self._passed(operand)
        changed = any(new is not node.operands[index] for index, new in enumerate(operands))
        return self._passed(node.rebuilt(operands) if changed else node)

    def _passed(self, node: Expr) -> Expr:
        self.passed_reads |= node.reads
        self.passed_writes |= node.writes
        self.passed_effects |= node.effects
        return node

    def _can_overtake(self, node: Expr) -> bool:
        # In `g + next()`, next() may not run before g is read.
        if node.writes & self.passed_reads or self.passed_writes & (node.reads | node.writes):
            return False
        if node.effects & MUST_RUN and self.passed_effects & (MUST_RUN | DERIVATIVE):
            return False
        return not (self.passed_effects & DISCARDS and (node.writes or node.effects & DERIVATIVE))

    def _hides_inlinable_call(self, node: Expr) -> bool:
        if len(node.operands) < 2 or not is_conditional_operand(node, 1):
            return False
        if not node.type.is_numeric or not node.type.is_plain_data or node.effects & UNTYPED:
            return False
        if not can_be_declared(self.context.shader, node.type, node.precision):
            return False
        arms = Block([Evaluate(each) for each in node.operands[1:]])
        return any(self._should_inline(call) for call in calls_in(arms))

    def _as_branch(self, node: Expr) -> Expr:
        """Spell `?:`, `&&` or `||` as an `if`, whose arms can take statements."""
        position, condition = node.position, node.operands[0]
        result = self.new_local(
            self._result_name(node, "chosen"), node.type, node.precision, position
        )
        if isinstance(node, Ternary):
            then, otherwise = node.operands[1], node.operands[2]
        else:
            is_or = isinstance(node, Binary) and node.op == "||"
            condition = negated(condition) if is_or else condition
            then, otherwise = node.operands[1], boolean(is_or)
        arms = [Block([store(result, each, position)]) for each in (then, otherwise)]
        self.hoisted.append(If(condition, arms[0], arms[1], position))
        return Reference(result, position)

    def _result_name(self, value: Expr, otherwise: str) -> str:
        """In `x = f()`, the result will stand in for x once the copy is propagated."""
        site = self.site
        variable = None if site is None else stored_variable(site)
        if site is None or variable is None or variable.storage != LOCAL:
            return otherwise
        return variable.name if site.expressions[0].operands[1] is value else otherwise

    def _should_inline(self, call: Call) -> bool:
        reason = self._obstacle(call)
        if reason:
            self.remark(call.position, f"kept {call.function.name}: {reason}")
        return not reason

    def _obstacle(self, call: Call) -> str:
        context, callee = self.context, call.function
        body = callee.body
        if body is None or callee.is_pinned or callee.qualifiers is not None:
            return "its body is elsewhere, or its result is qualified"
        if callee.return_type is not VOID and not self._can_hold(call):
            return "a variable cannot hold its result"
        for index, parameter in enumerate(callee.parameters):
            if not self._can_pass(call, index, parameter):
                return f"argument {index + 1} cannot be copied"
        if body.depth and self.depth + body.depth > MAX_NESTING:
            return "its blocks would be nested too deeply"
        if body.effects & RETURNS and without_jumps(body.statements, RETURNS) is None:
            return "it returns from a loop, a switch or a nested branch"
        if self._is_last_call(callee) and context.tracker.frames[callee] is self.frame:
            return ""
        if self.frame.next_bit > MAX_SHARED_BITS:
            return "the caller has too many variables"
        if self._is_last_call(callee):
            return ""
        if callee not in context.optimized or body.effects & UNTYPED:
            return "its size is not known"
        count = context.call_counts[callee] + (callee in context.is_root)
        calls = context.graph.calls.get(callee, [])
        if not context.cost.inlining_pays(call, calls, count, context.growth_budget, self._folded):
            return f"inlining adds {body.size} nodes at each of {count} calls"
        return ""

    def _folded(self, call: Call) -> Block:
        body = call.function.body
        assert body is not None
        if (call, body) not in self.trials:
            self.trials[call, body] = folded_body(self.context, call, body)
        return self.trials[call, body]

    def _is_last_call(self, callee: Function) -> bool:
        return self.context.call_counts[callee] == 1 and callee not in self.context.is_root

    def _can_hold(self, value: Expr) -> bool:
        type = value.type
        return type.is_plain_data and (
            self.context.dialect.has_array_values or not type.holds_array
        )

    def _can_pass(self, call: Call, index: int, parameter: Variable) -> bool:
        argument = call.operands[index]
        if argument.type is not parameter.type or not parameter.is_tracked:
            return False
        body = call.function.body
        # What comes back from an `out` parameter that is never written is up to the driver.
        if parameter.direction == OUT and body is not None and not body.writes & parameter.mask:
            return False
        if self._can_alias(call, index):
            return True
        if not self._can_hold(argument):
            return False
        if parameter.direction & OUT:
            # `f(a[i], i)`: the place is chosen before the call, but we would store after it.
            return argument.is_pure and not address_reads(argument) & call.writes
        return True

    def _can_alias(self, call: Call, index: int) -> bool:
        """Can the body use the argument itself instead of a copy?"""
        callee, argument = call.function, call.operands[index]
        parameter = callee.parameters[index]
        if callee.body is None or argument.precision != parameter.precision:
            # A sampler's precision is that of its texels, whatever the parameter says.
            if parameter.type.is_plain_data or callee.body is None:
                return False
            if argument.precision < parameter.precision:
                return False
        if not parameter.direction & OUT:
            if callee.body.writes & parameter.mask or argument.reads & call.writes:
                return False
            if parameter.type.is_plain_data:
                return is_fixed_path(argument)
            return argument.is_pure and not argument.reads & MEMORY and argument.size <= 8
        if parameter.direction == OUT or not isinstance(argument, Reference):
            return False
        if not argument.variable.is_tracked or callee.effects & DISCARDS:
            return False
        seen_elsewhere = callee.reads | callee.writes
        for other_index, other in enumerate(call.operands):
            if other_index != index:
                seen_elsewhere |= other.writes
                if is_written_operand(call, other_index):
                    seen_elsewhere |= other.reads
        return not stored_mask(argument) & seen_elsewhere

    def _inline(self, call: Call) -> Expr:
        context, callee, position = self.context, call.function, call.position
        body = callee.body
        assert body is not None
        self.remark(position, f"inlined {callee.name}")
        substitution = Substitution()
        own_frame = context.tracker.frames[callee]
        is_last_call = self._is_last_call(callee)
        is_moved = is_last_call and own_frame is self.frame
        if not is_moved:
            for variable in locals_in(body):
                if variable not in callee.parameters:
                    substitution.add(variable, Reference(self.copy_local(variable)))
        context.call_counts[callee] -= 1
        if not is_last_call:
            context.growth_budget -= max(0, body.size - call.size)
            for inner in calls_in(body):
                context.call_counts[inner.function] += 1
        copies_out = self._bind_parameters(call, substitution, is_moved)
        result = None
        if callee.return_type is not VOID:
            result = self.new_local(
                self._result_name(call, callee.name), call.type, callee.precision, callee.position
            )
            if body.falls_through:
                self.hoisted.append(Declare(result, None, position))
        statements = without_jumps(body.statements, RETURNS, result)
        assert statements is not None, "this very body was checked"
        self.hoisted.extend(substitution.block(Block(statements)).statements)
        self.hoisted.extend(copies_out)
        return boolean(True) if result is None else Reference(result, position)

    def _bind_parameters(
        self, call: Call, substitution: Substitution, is_moved: bool
    ) -> list[Stmt]:
        """Pass the arguments in. Returns the statements that pass results back."""
        position = call.position
        copies_out: list[Stmt] = []
        for index, parameter in enumerate(call.function.parameters):
            argument = call.operands[index]
            if self._can_alias(call, index):
                substitution.add(parameter, argument)
                continue
            local = parameter
            if not is_moved:
                local = self.copy_local(parameter)
                substitution.add(parameter, Reference(local))
            if parameter.direction & IN:
                self.hoisted.append(store(local, argument, position))
            else:
                self.hoisted.append(Declare(local, None, position))
            if parameter.direction & OUT:
                copies_out.append(Evaluate(Assign(argument, Reference(local), "", position)))
        return copies_out
