"""Prepares a shader, or the stages of a linked program, for the driver."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import copy
from functools import partial

from glslopt.program.baking import Baker
from glslopt.runtime import with_enough_stack
from glslopt.semantics.resolver import resolve
from glslopt.syntax.parser import parse
from glslopt.syntax.preprocessor import preprocess
from glslopt.syntax.preprocessor.unit import Environment
from glslopt.syntax.tokens import TokenStream
from glslopt.tree.dialect import STAGES
from glslopt.tree.unsupported import Unsupported
from glslopt.verify import reflection
from glslopt.verify.driver import Driver
from glslopt.verify.job import Interface
from glslopt.verify.pins import baked_pins
from glslopt.verify.primitives import add_primitives
from glslopt.verify.sources import (
    covering_screen,
    emitting_over_screen,
    feeder,
    stated_version,
    with_directives,
    with_preamble,
)
from glslopt.verify.verdict import CannotRun


class Program:
    """The original's interface, under one guess at the version of sources that state none."""

    def __init__(
        self,
        stages: Mapping[str, str],
        version: str,
        driver: Driver,
        environment: Environment,
        filename: str,
        constants: Mapping[str, object],
    ) -> None:
        order = [each for each in STAGES if each in stages]
        if ("comp" in order and len(order) > 1) or ("tesc" in order and "tese" not in order):
            raise CannotRun(f"no driver runs {' + '.join(order)} as a program")
        # The last stage that places vertices.
        self.placer = next((x for x in ("geom", "tese", "vert") if x in stages), "")
        self.version, self.driver = version, driver
        self.environment, self.filename = environment, filename
        self.interface = Interface()
        self.feeder = ""
        self.baked: dict[str, object] = {}  # the constants, as pins
        baker = Baker(constants)
        for stage in order:
            source = stages[stage]
            stream = self._tokens(stage, source)
            try:
                syntax = parse(stream)
                work = partial(resolve, syntax, stream, stage)
                shader = with_enough_stack(work, syntax.depth, len(stream.texts))
            except Unsupported as error:
                raise CannotRun(f"its interface is not known: {error.reason}") from None
            self.baked |= baked_pins(baker, shader, stream)
            used = reflection.names_in_use(shader)
            reflection.add_resources(self.interface, shader)
            if stage == "vert":
                reflection.add_attributes(self.interface, shader, used)
            elif stage == "frag":
                reflection.add_fragment_stage(self.interface, shader, used)
            elif stage != "comp":
                add_primitives(self.interface, shader)
            if stage == self.placer:
                reflection.add_captured(self.interface, shader, used, "frag" not in stages)
            if stage == order[0] and stage not in ("vert", "comp"):
                self.feeder = feeder(shader, stated_version(source) or version, used)
        baker.check_all_found(filename)

    def _tokens(self, stage: str, source: str) -> TokenStream:
        """The configuration that this driver compiles."""
        version = stated_version(source) or self.version
        environment = copy(self.environment)
        unsettled = _tested_macros(source) - {"GL_ES", *environment.undefines}
        environment.defines = {
            macro: "1"
            for macro in sorted(unsettled)
            if macro.startswith("GL_") and self.driver.defines(macro, stage, version)
        } | environment.defines
        if stated_version(source) is None:
            source = f"#version {version}\n#line {int(int(version[:3]) >= 300)}\n{source}"
        return preprocess(source, self.filename, environment)

    def runnable(self, stages: Mapping[str, str], is_original: bool) -> list[dict[str, str]]:
        """The programs to link and run for these sources."""
        texts = {stage: self._text(stage, source, is_original) for stage, source in stages.items()}
        if self.feeder:
            texts["vert"] = self.feeder
        placer = self.placer
        if not placer or "frag" not in texts:
            return [texts]
        if placer == "geom":
            covering = emitting_over_screen(self._tokens(placer, stages[placer]))
        else:
            covering = covering_screen(texts[placer], placer)
        return [{x: text for x, text in texts.items() if x != "frag"}, {**texts, placer: covering}]

    def _text(self, stage: str, source: str, is_original: bool) -> str:
        """The driver preprocesses for itself, unless it would need files or other macros."""
        defines = self.environment.defines
        settled = [*defines, *self.environment.undefines] if is_original else []
        overrides = any(name.startswith(("GL_", "__")) for name in settled)
        if overrides or re.search(r"^[ \t]*#[ \t]*include\b", source, re.MULTILINE):
            stream = self._tokens(stage, source)
            return with_directives(stream, " ".join(stream.texts))
        if not is_original:
            # A minified variable may have the name of a macro that the optimizer expanded.
            tested = _tested_macros(source)
            defines = {name: value for name, value in defines.items() if name in tested}
        return with_preamble(source, self.version, defines)


def _tested_macros(source: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(re.findall(r"#[ \t]*(?:if|elif).*", source))))
