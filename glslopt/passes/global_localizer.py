"""Makes locals of the globals that only one function uses."""

from __future__ import annotations

from glslopt.analysis.calls import calls_in
from glslopt.analysis.liveness import block_exposed
from glslopt.analysis.usage import Usage
from glslopt.passes.base import Context, Pass
from glslopt.tree.expressions import Reference
from glslopt.tree.statements import Block, Declare, Stmt, store
from glslopt.tree.substitution import Substitution
from glslopt.tree.symbols import LOCAL, PRIVATE, Function, Variable


class GlobalLocalizer(Pass):
    """`main` runs once, so a global that nothing else names is its local.

    >>> rewrite("scale *= x; result = scale;", GlobalLocalizer, "float scale = 2.0;")
    float scale = 2.0;
    scale *= x;
    result = scale;
    """

    def rewrite_body(self, function: Function, body: Block) -> Block:
        context = self.context
        if function is not context.main or len(context.roots) > 1:
            return body
        own = (body.reads | body.writes) & ~context.tracker.outputs
        for call in calls_in(body):
            own &= ~(call.function.reads | call.function.writes)
        starts: list[Stmt] = []
        for variable in context.tracker.globals.variables(own):
            if variable.storage != PRIVATE or variable.mask & ~own & (body.reads | body.writes):
                continue
            initializer = variable.initializer
            if initializer is not None:
                if variable.type.holds_array and not context.dialect.has_array_values:
                    continue
                starts.append(store(variable, initializer, variable.position))
            elif body.writes & variable.mask or context.dialect.is_es:
                starts.append(Declare(variable, None, variable.position))
            else:
                # On the desktop, another file of the same stage may give it an initializer.
                continue
            variable.storage, variable.initializer, variable.qualifiers = LOCAL, None, None
        return Block(starts + body.statements) if starts else body


def localize_scratch_globals(context: Context) -> bool:
    """The same for another function, if it sets the global before it reads it, at every call."""
    if context.shader.is_open or not any(
        each is not context.main and each.writes & ~context.tracker.outputs
        for each in context.graph.order
    ):
        return False
    users: dict[Variable, list[Function]] = {}
    for function in context.graph.order:
        usage = Usage()
        usage.block(function.body or Block([]))
        for variable in usage.counts:
            if variable.storage == PRIVATE and variable.is_tracked:
                users.setdefault(variable, []).append(function)
    changed = False
    for variable, (function, *others) in users.items():
        body = function.body
        if others or body is None or function is context.main or variable.qualifiers is not None:
            continue
        if not block_exposed(body) & variable.mask:
            local = Variable(
                variable.name, variable.type, LOCAL, variable.precision, variable.position
            )
            context.tracker.frames[function].add(local)
            substitution = Substitution()
            substitution.add(variable, Reference(local))
            function.body = Block(
                [Declare(local, None, local.position), *substitution.block(body).statements]
            )
            changed = True
    return changed
