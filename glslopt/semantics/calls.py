"""Chooses the overload for each call."""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins.table import (
    Heading,
    Overload,
    builtin_function_names,
    is_builtin_function,
    overloads_for,
    united_effects,
)
from glslopt.semantics.context import Context, is_unknown, suggestion
from glslopt.semantics.conversions import IMPOSSIBLE, conversion_cost, converted
from glslopt.semantics.places import check_writable, why_not_writable
from glslopt.semantics.versions import builtin_precision, is_desktop
from glslopt.tree.effects import DERIVATIVE, DISCARDS, OBSERVABLE, TEXTURE
from glslopt.tree.expressions import BuiltinCall, Call, Expr, root_variable
from glslopt.tree.symbols import FROM_ALL_ARGUMENTS, IN, INOUT, OUT, Builtin, Function
from glslopt.tree.types import ARRAY, NO_PRECISION, UNKNOWN, Type
from glslopt.tree.unsupported import Unsupported

_EVERY_EFFECT: Final = OBSERVABLE | DISCARDS | DERIVATIVE
_MAX_CANDIDATES_SHOWN: Final = 8
_RENAMED_IN_ES_300: Final = {
    "texture2D": "texture", "textureCube": "texture", "texture2DProj": "textureProj",
    "texture2DLod": "textureLod", "textureCubeLod": "textureLod",
}  # fmt: skip
_ONLY_IN_STAGES: Final[dict[str, tuple[str, ...]]] = {
    "EmitVertex": ("geom",), "EndPrimitive": ("geom",), "barrier": ("tesc", "comp"),
}  # fmt: skip


class _Candidate:
    """A user function or a built-in, with what each argument would cost to convert."""

    __slots__ = ("costs", "directions", "parameters", "target")

    def __init__(
        self, target: Function | Builtin, parameters: list[Type], directions: list[int]
    ) -> None:
        self.target = target
        self.parameters = parameters
        self.directions = directions
        self.costs: list[int] = []

    def accepts(self, types: list[Type], conversions: int) -> bool:
        if len(types) != len(self.parameters):
            return False
        self.costs = []
        for index, given in enumerate(types):
            wanted = self.parameters[index]
            direction = self.directions[index] if self.directions else IN
            cost = conversion_cost(given, wanted, conversions) if direction & IN else 0
            if direction & OUT and cost != IMPOSSIBLE:
                cost = conversion_cost(wanted, given, conversions)
            if cost == IMPOSSIBLE:
                return False
            self.costs.append(cost)
        return True

    def is_no_worse_than(self, other: _Candidate) -> bool:
        return all(cost <= other.costs[index] for index, cost in enumerate(self.costs))


class CallResolver:
    __slots__ = ("adapted", "context", "exact_matches")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.exact_matches: dict[str, list[Overload]] = {}  # this shader's built-ins so far
        self.adapted: dict[Builtin, Builtin] = {}

    def call(self, name: str, arguments: list[Expr], position: int) -> Expr:
        functions = self.context.functions.get(name)
        if functions is not None:
            for function in functions:
                if _takes_exactly(function, arguments):
                    return self._user_call(function, arguments, position)
        elif name in self.exact_matches:
            for overload in self.exact_matches[name]:
                if _are_of_types(arguments, overload.parameters):
                    return self._builtin_call(overload.builtin, arguments, position)
        return self._choose(name, functions or [], arguments, position)

    def _choose(
        self, name: str, functions: list[Function], arguments: list[Expr], position: int
    ) -> Expr:
        context = self.context
        types = [argument.type for argument in arguments]
        if not functions and not is_builtin_function(name):
            return self._undeclared(name, arguments, position)
        if any(is_unknown(type) for type in types):
            return self._with_unknown_arguments(name, functions, arguments, position)
        overloads = overloads_for(name, types)
        if functions and is_desktop(context.dialect) and context.dialect.version < 130:
            overloads = []  # there, a function hides every built-in of its name
        if not functions and name in _RENAMED_IN_ES_300 and context.dialect.at_least(0, 300):
            note = f"use {_RENAMED_IN_ES_300[name]}()"
            return context.error(position, f"{name}() was removed in GLSL ES 3.00", (note,))
        for overload in overloads:
            if overload.parameters == types and self._is_in_version(overload.heading):
                builtin = self._adapted(overload.builtin)
                known = self.exact_matches.setdefault(name, [])
                known.append(Overload(builtin, types, overload.heading))
                return self._builtin_call(builtin, arguments, position)
        candidates = [_user_candidate(function) for function in functions]
        later: list[_Candidate] = []
        for overload in overloads:
            candidate = _Candidate(
                overload.builtin, overload.parameters, overload.builtin.directions
            )
            (candidates if self._is_in_version(overload.heading) else later).append(candidate)
        viable = [each for each in candidates if each.accepts(types, context.conversions)]
        if not viable:
            viable = [each for each in later if each.accepts(types, context.conversions)]
            if viable:
                hint = _hint_for_missing(name, overloads[0].heading)
                context.not_in_version(position, _signature(name, types), hint)
        if viable:
            return self._converted_call(self._best(viable, position), arguments, position)
        if context.is_open and not functions:
            return self.unknown_call(name, UNKNOWN, arguments, position)
        message = f"no overload of '{name}' matches {_signature(name, types)}"
        return context.error(position, message, _candidate_notes(name, candidates or later, types))

    def _is_in_version(self, heading: Heading) -> bool:
        dialect = self.context.dialect
        if dialect.version == 0 or dialect.at_least(heading.desktop, heading.es):
            return True
        if not heading.desktop and not heading.extensions:
            return True  # their types or names come from an extension anyway
        return any(each in dialect.extensions for each in heading.extensions)

    def _best(self, viable: list[_Candidate], position: int) -> _Candidate:
        best = viable[0]
        for candidate in viable:
            if sum(candidate.costs) < sum(best.costs):
                best = candidate
        for rival in viable:
            if rival is best or (best.is_no_worse_than(rival) and best.costs != rival.costs):
                continue
            if isinstance(rival.target, Builtin) and (
                isinstance(best.target, Builtin) or best.parameters == rival.parameters
            ):
                continue
            dialect = self.context.dialect
            takes_arrays = any(each.kind == ARRAY for each in best.parameters)  # of symbolic size
            if dialect.version == 0 or dialect.extensions or takes_arrays:
                raise Unsupported(position, "only the driver can choose this call's overload")
            name = best.target.name
            notes = tuple(f"candidate: {_signature(name, c.parameters)}" for c in (best, rival))
            self.context.error(position, f"this call of '{name}' is ambiguous", notes)
            break
        return best

    def _converted_call(self, chosen: _Candidate, arguments: list[Expr], position: int) -> Expr:
        for index, wanted in enumerate(chosen.parameters):
            if not chosen.directions or chosen.directions[index] == IN:
                arguments[index] = converted(arguments[index], wanted)
        target = chosen.target
        if isinstance(target, Function):
            return self._user_call(target, arguments, position)
        return self._builtin_call(self._adapted(target), arguments, position)

    def _user_call(self, function: Function, arguments: list[Expr], position: int) -> Expr:
        context = self.context
        for index, parameter in enumerate(function.parameters):
            if parameter.direction & OUT:
                check_writable(context, arguments[index])
        if context.function is not None:
            context.callees[context.function].setdefault(function, position)
        return Call(function, arguments, position)

    def _builtin_call(self, builtin: Builtin, arguments: list[Expr], position: int) -> Expr:
        if builtin.effects:
            self._note_stage(builtin, position)
        for index, direction in enumerate(builtin.directions):
            if direction & OUT:
                check_writable(self.context, arguments[index])
        return BuiltinCall(builtin, arguments, position)

    def _note_stage(self, builtin: Builtin, position: int) -> None:
        context = self.context
        stage = context.dialect.stage
        if builtin.effects & DERIVATIVE:
            stages: tuple[str, ...] = ("frag", "comp")
        elif builtin.name in _ONLY_IN_STAGES:
            stages = _ONLY_IN_STAGES[builtin.name]
        else:
            return
        if stage and stage not in stages and not context.is_open and context.function is not None:
            context.other_stage_calls.setdefault(context.function, position)

    def _adapted(self, builtin: Builtin) -> Builtin:
        """The built-in as this stage and this dialect have it."""
        dialect = self.context.dialect
        effects, rule = builtin.effects, builtin.precision_rule
        if effects & TEXTURE and not self._has_derivatives():
            effects &= ~DERIVATIVE
        if rule > NO_PRECISION:
            rule = builtin_precision(rule, dialect) or FROM_ALL_ARGUMENTS
        if effects == builtin.effects and rule == builtin.precision_rule:
            return builtin
        if builtin not in self.adapted:
            copy = self.adapted[builtin] = Builtin(builtin.name, builtin.return_type, effects, rule)
            copy.reads_memory = builtin.reads_memory
            copy.directions = builtin.directions
            copy.fixed_arguments = builtin.fixed_arguments
        return self.adapted[builtin]

    def _has_derivatives(self) -> bool:
        stage = self.context.dialect.stage
        return stage == "frag" or not stage or (stage == "comp" and self.context.is_open)

    def _undeclared(self, name: str, arguments: list[Expr], position: int) -> Expr:
        context = self.context
        if name == "nonuniformEXT" and len(arguments) == 1:
            # It marks the value only where it stands, so it must not be moved or shared.
            return BuiltinCall(Builtin(name, arguments[0].type, OBSERVABLE), arguments, position)
        if not context.is_open and name not in context.undeclared and context.is_first_report(name):
            notes = suggestion(name, list(context.functions) + builtin_function_names())
            return context.error(position, f"there is no function named '{name}'", notes)
        return self.unknown_call(name, UNKNOWN, arguments, position)

    def _with_unknown_arguments(
        self, name: str, functions: list[Function], arguments: list[Expr], position: int
    ) -> Expr:
        types = [argument.type for argument in arguments]
        viable = [
            f for f in functions if _user_candidate(f).accepts(types, self.context.conversions)
        ]
        if not viable:
            if functions and not is_builtin_function(name):
                candidates = [_user_candidate(function) for function in functions]
                message = f"no overload of '{name}' matches {_signature(name, types)}"
                notes = _candidate_notes(name, candidates, types)
                return self.context.error(position, message, notes)
            return self._unknown_overload(name, arguments, position)
        for function in viable:
            function.is_pinned = True
        if len(viable) > 1 or is_builtin_function(name):
            raise Unsupported(position, "only the driver can choose this call's overload")
        return self._converted_call(_user_candidate(viable[0]), arguments, position)

    def _unknown_overload(self, name: str, arguments: list[Expr], position: int) -> Expr:
        """A built-in whose overload depends on a type that we do not know."""
        effects = united_effects(name)
        overloads = overloads_for(name, [argument.type for argument in arguments])
        if effects & OBSERVABLE or any(each.builtin.directions for each in overloads):
            return self.unknown_call(name, UNKNOWN, arguments, position)
        builtin = Builtin(name, UNKNOWN, effects)
        for overload in overloads:
            builtin.fixed_arguments |= overload.builtin.fixed_arguments
        if not overloads:
            builtin.fixed_arguments = (1 << len(arguments)) - 1
        return BuiltinCall(builtin, arguments, position)

    def unknown_call(self, name: str, result: Type, arguments: list[Expr], position: int) -> Expr:
        """A call that may do anything, to its arguments too."""
        builtin = Builtin(name, result, _EVERY_EFFECT)
        builtin.fixed_arguments = (1 << len(arguments)) - 1
        for argument in arguments:
            root = root_variable(argument)
            is_place = root is not None and not why_not_writable(self.context, argument)
            if root is not None and is_place:
                root.is_pinned = True
            builtin.directions.append(INOUT if is_place else IN)
        self.context.shader.reserved_names.add(name)
        return BuiltinCall(builtin, arguments, position)

    def subroutine_call(
        self, callee: str, signature: Function, arguments: list[Expr], position: int
    ) -> Expr:
        context = self.context
        types = [argument.type for argument in arguments]
        candidate = _user_candidate(signature)
        if not candidate.accepts(types, context.conversions):
            message = f"{_signature(callee, types)} does not match its subroutine type"
            return context.error(position, message, _candidate_notes(callee, [candidate], types))
        context.calls_subroutines = True
        builtin = Builtin(callee, signature.return_type, _EVERY_EFFECT | TEXTURE)
        builtin.directions = candidate.directions
        candidate.target = builtin
        return self._converted_call(candidate, arguments, position)


def _hint_for_missing(name: str, heading: Heading) -> tuple[str, ...]:
    if "GL_OES_standard_derivatives" in heading.extensions:
        return ("add '#extension GL_OES_standard_derivatives : enable'",)
    return ("use texture2D() or textureCube()",) if name == "texture" else ()


def _takes_exactly(function: Function, arguments: list[Expr]) -> bool:
    if len(function.parameters) != len(arguments):
        return False
    for index, parameter in enumerate(function.parameters):
        if parameter.type is not arguments[index].type:
            return False
    return True


def _are_of_types(arguments: list[Expr], types: list[Type]) -> bool:
    if len(types) != len(arguments):
        return False
    for index, type in enumerate(types):  # noqa: SIM110 (a generator would be slow when compiled)
        if type is not arguments[index].type:
            return False
    return True


def _user_candidate(function: Function) -> _Candidate:
    parameters = function.parameters
    return _Candidate(function, [p.type for p in parameters], [p.direction for p in parameters])


def _signature(name: str, types: list[Type]) -> str:
    return f"{name}({', '.join([type.describe() for type in types])})"


def _candidate_notes(name: str, candidates: list[_Candidate], types: list[Type]) -> tuple[str, ...]:
    """The candidates, nearest to the call first."""
    ranked: list[tuple[int, int, int]] = []
    for index, candidate in enumerate(candidates):
        matches = sum(
            given is wanted for given, wanted in zip(types, candidate.parameters, strict=False)
        )
        ranked.append((abs(len(types) - len(candidate.parameters)), -matches, index))
    notes = [
        f"candidate: {_signature(name, candidates[index].parameters)}"
        for _, _, index in sorted(ranked)[:_MAX_CANDIDATES_SHOWN]
    ]
    if len(candidates) > len(notes):
        notes.append(f"and {len(candidates) - len(notes)} more")
    return tuple(notes)
