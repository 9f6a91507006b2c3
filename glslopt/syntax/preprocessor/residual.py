"""Reads a shader for all configurations at once: open conditionals and macros stay as written."""

from __future__ import annotations

from glslopt.syntax.preprocessor.conditions import Condition
from glslopt.syntax.preprocessor.limits import Inseparable, Refusal
from glslopt.syntax.preprocessor.macros import Macro
from glslopt.syntax.preprocessor.reader import Group, Reader
from glslopt.syntax.preprocessor.unit import Unit
from glslopt.syntax.source import Source
from glslopt.syntax.spacing import join_tightly, spell_if
from glslopt.syntax.tokens import TokenStream


class _OpenGroup:
    """What the arms of a kept conditional do to the macros."""

    def __init__(self) -> None:
        self.saved: dict[str, tuple[Macro | None, bool, bool]] = {}  # as before the current arm
        self.changed: dict[str, bool] = {}  # by any arm; a set that keeps its order


class ResidualReader(Reader):
    """Its stream's directives include conditionals, `#define`, `#undef` and `#error`."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self._given = [macro for macro in self.macros.values() if _is_definable(macro.name)]
        self._uncertain: set[str] = set()  # macros that differ between the arms of a past group
        self._open_groups: list[_OpenGroup] = []
        self._guards: dict[Source, str] = {}

    def run(self) -> TokenStream:
        self.read_main()
        stream = self.stream
        given = [(0, _spell(macro)) for macro in self._given]
        stream.directives = given + stream.directives
        stream.directives.sort(key=lambda each: not each[1].startswith("#version"))
        return stream

    def is_at_start(self) -> bool:
        texts = [text for _, text in self.stream.directives]
        return not self.stream.texts and all(text.startswith(("#def", "#undef")) for text in texts)

    def is_open(self, name: str) -> bool:
        return name in self._uncertain or super().is_open(name)

    def read_code(self, source: Source, part: int) -> None:
        tokens = list(source.tokens(part))
        for index in range(len(tokens)):
            if tokens[index] == "__LINE__" or tokens[index] == "__FILE__":
                self.token = index
                tokens[index] = self.place_macro(tokens[index])
        self.copy(tokens, 0, len(tokens))

    def read_file(self, source: Source) -> None:
        """Whether `#pragma once` was met may depend on open macros; then a guard stands for it."""
        if source not in self._guards and not (self._open_groups and _is_read_once(source)):
            super().read_file(source)
        elif source not in self.chain:
            guard = self._guards.setdefault(source, f"GLSLOPT_ONCE_{len(self._guards)}")
            group = Group(self.part)
            if self.enter_arm(group, ["!", "defined", guard]):
                self.define(Macro(guard, ""))
                super().read_file(source)
            self.leave_group(group)

    def read_once(self, source: Source) -> None:
        if source not in self._guards:
            super().read_once(source)

    def enter_arm(self, group: Group, tokens: list[str]) -> bool:
        truth: bool | None = None
        try:
            expanded = self.expand_condition(tokens)
            # An uncertain macro may take arguments or hold operators, so that test stays whole.
            if self._uncertain.isdisjoint(expanded):
                truth = Condition(expanded, None).truth()
                tokens = expanded
        except Inseparable:
            pass
        if truth is False:
            return False
        group.is_taken = truth is True
        if group.is_kept:
            self.keep_directive("#else" if truth else "#elif " + join_tightly(tokens))
        elif truth is None:
            group.is_kept = True
            self._open_groups.append(_OpenGroup())
            self.keep_directive(spell_if(join_tightly(tokens)))
        return True

    def leave_arm(self, group: Group) -> None:
        if group.is_kept:
            kept = self._open_groups[-1]
            for name, (macro, is_settled, is_uncertain) in kept.saved.items():
                self._set(name, macro, is_settled, is_uncertain)
                kept.changed[name] = True
            kept.saved = {}

    def leave_group(self, group: Group) -> None:
        if group.is_kept:
            self.leave_arm(group)
            for name in self._open_groups.pop().changed:
                self._save(name)
                self._set(name, None, False, True)
            self.keep_directive("#endif")

    def define(self, macro: Macro) -> None:
        self.keep_directive(_spell(macro))
        self._save(macro.name)
        # In an open arm, a clash is an error only for the settings that reach it.
        if not self._open_groups:
            super().define(macro)
        self._set(macro.name, macro, False, False)

    def undefine(self, name: str) -> None:
        self.keep_directive("#undef " + name)
        self._save(name)
        super().undefine(name)
        self._uncertain.discard(name)

    def presume(self, name: str, value: str) -> None:
        if not self._open_groups:
            super().presume(name, value)

    def error(self, text: str) -> None:
        if not self._open_groups:
            raise Refusal(text)
        self.keep_directive(text.rstrip("\\ "))

    def _save(self, name: str) -> None:
        if self._open_groups:
            state = (self.macros.get(name), name in self.settled, name in self._uncertain)
            self._open_groups[-1].saved.setdefault(name, state)

    def _set(self, name: str, macro: Macro | None, is_settled: bool, is_uncertain: bool) -> None:
        self.macros.pop(name, None)
        self.settled.discard(name)
        self._uncertain.discard(name)
        if macro is not None:
            self.macros[name] = macro
        if is_settled:
            self.settled.add(name)
        if is_uncertain:
            self._uncertain.add(name)


def _is_definable(name: str) -> bool:
    return not name.startswith("GL_") and name not in ("__LINE__", "__FILE__", "__VERSION__")


def _is_read_once(source: Source) -> bool:
    parts = source.parts
    lines = [(parts[n], parts[n + 1].strip()) for n in range(1, len(parts), 3)]
    return ("pragma", "once") in lines


def _spell(macro: Macro) -> str:
    macro.read()
    parameters = f"({','.join(macro.parameters)})" if macro.is_function else ""
    return f"#define {macro.name}{parameters} {join_tightly(macro.body)}".rstrip("\\ ")
