"""Makes locals of the globals that only `main` uses."""

from __future__ import annotations

from glslopt.analysis.calls import calls_in
from glslopt.passes.base import Pass
from glslopt.tree.statements import Block, Declare, Stmt, store
from glslopt.tree.symbols import LOCAL, PRIVATE, Function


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
            elif body.writes & variable.mask:
                starts.append(Declare(variable, None, variable.position))
            else:
                # Another file of the same stage may give it an initializer.
                continue
            variable.storage, variable.initializer, variable.qualifiers = LOCAL, None, None
        return Block(starts + body.statements) if starts else body
