"""What reading a shader involves, whether its macros are expanded or kept."""

from __future__ import annotations

from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.syntax.preprocessor import limits
from glslopt.syntax.preprocessor.assumptions import DESKTOP_VERSIONS, ES_VERSIONS
from glslopt.syntax.preprocessor.conditions import DEFINED, Condition
from glslopt.syntax.preprocessor.limits import Refusal
from glslopt.syntax.preprocessor.macros import Expander, Macro, parse_definition
from glslopt.syntax.preprocessor.unit import TOO_LARGE, Unit
from glslopt.syntax.source import (
    SPACE,
    Numbering,
    Source,
    is_foreign_character,
    is_name,
    stray_character_message,
    tokenize,
)
from glslopt.syntax.tokens import Origin, TokenStream

# The output has neither #include nor #line, and most drivers refuse to `require` these.
_CONSUMED_EXTENSIONS: Final = (
    "GL_GOOGLE_include_directive",
    "GL_GOOGLE_cpp_style_line_directive",
    "GL_ARB_shading_language_include",
)
_OPENERS: Final = ("if", "ifdef", "ifndef")
_PLACE_MACROS: Final = ("__LINE__", "__FILE__")


class Group:
    """An `#if` whose `#endif` is still to come."""

    __slots__ = ("has_else", "is_kept", "is_taken", "part")

    def __init__(self, part: int) -> None:
        self.part = part
        self.is_taken = False  # an arm was certain, so the later ones are skipped
        self.is_kept = False  # an arm was open, so the directives are in the output
        self.has_else = False


class Reader(Expander):
    """Walks the files and obeys their directives. Subclasses deal with code and open tests."""

    def __init__(self, unit: Unit) -> None:
        super().__init__()
        self.unit = unit
        self.stream = TokenStream(unit.main)
        self.settled: set[str] = set(unit.environment.undefines)  # undefined, though reserved
        self.numbering = Numbering(unit.main, unit.main.name, 0, 0)
        self.part = 0  # with `token`, the place being read
        self.token = -1
        self.chain: list[Source] = []
        self._once: list[Source] = []
        self._size = 0
        self._includes = 0
        for name in _PLACE_MACROS:
            self.macros[name] = Macro(name, "")
        for head, value in unit.environment.defines.items():
            macro = parse_definition(head + " " + value)
            self.macros[macro.name] = macro

    def read_code(self, source: Source, part: int) -> None:
        raise NotImplementedError

    def enter_arm(self, group: Group, tokens: list[str]) -> bool:
        """Should the arm under this condition be read? Sets `is_taken` if it is certain."""
        raise NotImplementedError

    def leave_arm(self, group: Group) -> None:
        """Called at each `#elif` and `#else` whose `#if` was read."""

    def leave_group(self, group: Group) -> None:
        """Called at each `#endif` whose `#if` was read."""

    def is_at_start(self) -> bool:
        return not self.stream.texts and not self.stream.directives

    def is_open(self, name: str) -> bool:
        return self.is_set_outside(name) and name not in self.macros and name not in self.settled

    def is_set_outside(self, name: str) -> bool:
        """Might the driver or the engine define this macro?"""
        if name.startswith("GL_") or name == "VULKAN" or name == "__VERSION__":
            return True
        return self.unit.is_kept(name) and is_name(name)

    def place_macro(self, name: str) -> str:
        numbering = self.numbering
        if name == "__FILE__":
            return str(numbering.number)
        return str(numbering.source.place(self.part, self.token)[0] + numbering.line_shift)

    def read_main(self) -> None:
        try:
            if self.unit.environment.version and "version" not in self.unit.main.parts[1::3]:
                self._version(self.unit.environment.version.split())
            self.read_file(self.unit.main)
            self.finish()
            self.stream.licences = self.unit.licences
        except Refusal as refusal:
            line, column = self.numbering.source.place(self.part, self.token)
            error = self.numbering.diagnostic(line, column, refusal.message, "error", refusal.notes)
            raise CompileError([error]) from None

    def finish(self) -> None:
        """Called after the last line."""

    def effort(self) -> int:
        """The work done so far, in units of about one token."""
        return len(self.stream.texts) + self.spent + self._size // 8 + self._includes * 100

    def read_file(self, source: Source) -> None:
        self._size += len(source.raw)
        if self._size > limits.MAX_SOURCE_SIZE + 3:  # `raw` has three newlines of its own
            raise Refusal(TOO_LARGE)
        self.chain.append(source)
        self.numbering = Numbering(source, source.name, 0, 0)
        parts = source.parts
        groups: list[Group] = []
        part = 0
        while True:
            code = parts[part]
            if code and not (code.isspace() and code.isascii()):
                self._check_code(source, part)
                self.read_code(source, part)
            part += 1
            if part == len(parts):
                break
            while part < len(parts) and not self._obey(source, part, groups):
                part = _next_arm(parts, part)
            if part == len(parts):
                break
            part += 2
        if groups:
            self.part, self.token = groups[-1].part, -1
            raise Refusal(f"this #{parts[self.part]} has no #endif")
        self.chain.pop()

    def _check_code(self, source: Source, part: int) -> None:
        self.part = part
        self.token = 0
        if len(self.stream.texts) + len(source.tokens(part)) > limits.MAX_TOKENS:
            raise Refusal(f"the shader has more tokens than the limit of {limits.MAX_TOKENS:,}")
        if not source.parts[part].isascii():
            self._refuse_stray_character(source, part)

    def _refuse_stray_character(self, source: Source, part: int) -> None:
        for index, token in enumerate(source.tokens(part)):
            if is_foreign_character(token):
                self.part, self.token = part, index
                raise Refusal(stray_character_message(token))

    def _obey(self, source: Source, part: int, groups: list[Group]) -> bool:
        """Carry out a directive. False means that the lines after it are skipped."""
        self.part = part
        self.token = -1
        name = source.parts[part]
        rest = source.parts[part + 1]
        if not rest.isascii() and _needs_clean_text(name, rest):
            self._refuse_stray_character(source, part + 1)
        if name in _OPENERS:
            if len(groups) == limits.MAX_CONDITIONAL_DEPTH:
                raise Refusal(f"conditionals are nested deeper than the limit of {len(groups)}")
            groups.append(Group(part))
            return self.enter_arm(groups[-1], _condition(name, source.tokens(part + 1)))
        if name == "endif" or name == "else" or name == "elif":
            if not groups:
                raise Refusal(f"#{name} without #if")
            group = groups[-1]
            if name == "endif":
                self.leave_group(groups.pop())
                return True
            if group.has_else:
                raise Refusal(f"#{name} after #else")
            group.has_else = name == "else"
            self.leave_arm(group)
            if group.is_taken:
                return False
            return self.enter_arm(group, ["1"] if group.has_else else source.tokens(part + 1))
        if name == "define":
            self.define(parse_definition(rest))
        elif name == "undef":
            self.undefine(_only_name(name, tokenize(rest)))
        elif name == "include":
            self._include(rest.strip(SPACE))
        elif name == "version":
            self._version(tokenize(rest))
        elif name == "extension":
            self._extension(tokenize(rest))
        elif name == "pragma":
            self._pragma(source, " ".join(rest.split()))
        elif name == "line":
            self._line(tokenize(rest))
        elif name == "error":
            self.error(" ".join(["#error", *rest.split()]))
        elif name or rest.strip(SPACE):
            raise Refusal(f"unknown directive '#{name or tokenize(rest)[0]}'")
        return True

    def define(self, macro: Macro) -> None:
        earlier = self.macros.get(macro.name)
        if earlier is not None and not earlier.is_same(macro):
            raise Refusal(f"macro '{macro.name}' is already defined, differently")
        self.macros[macro.name] = macro

    def undefine(self, name: str) -> None:
        if name in _PLACE_MACROS:
            raise Refusal(f"'{name}' cannot be undefined")
        self.macros.pop(name, None)
        self.settled.add(name)

    def error(self, text: str) -> None:
        raise Refusal(text)

    def copy(self, tokens: list[str], start: int, end: int) -> None:
        """Append a stretch of the tokens being read, as they are."""
        if start < end:
            self.stream.mark(Origin(self.numbering, self.part, start, False))
            self.stream.texts.extend(tokens[start:end])

    def keep_directive(self, text: str) -> None:
        self.stream.directives.append((len(self.stream.texts), text))

    def presume(self, name: str, value: str) -> None:
        """Settle a macro of the driver's, unless the caller did. An empty value is undefined."""
        if name not in self.macros and name not in self.settled:
            if value:
                self.macros[name] = Macro(name, value)
            else:
                self.settled.add(name)

    def expand_condition(self, tokens: list[str]) -> list[str]:
        """Numbers and operators, but for open macros and the tests of whether they are defined."""
        tokens = self._replace_defined(tokens)
        for token in tokens:
            if token in self.macros:
                tokens = self._replace_defined(self.remove_paint(self.expand_all(tokens)))
                break
        return ["0" if is_name(each) and not self.is_open(each) else each for each in tokens]

    def _replace_defined(self, tokens: list[str]) -> list[str]:
        result: list[str] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            index += 1
            if token == "defined":
                has_parentheses = index + 2 < len(tokens) and tokens[index] == "("
                if has_parentheses and tokens[index + 2] == ")":
                    name = tokens[index + 1]
                    index += 3
                else:
                    name = tokens[index] if index < len(tokens) else ""
                    index += 1
                if not is_name(name):
                    raise Refusal("'defined' needs a macro name")
                token = (
                    "1" if name in self.macros else DEFINED + name if self.is_open(name) else "0"
                )
            result.append(token)
        return result

    def _include(self, spelling: str) -> None:
        if spelling[:1] not in ('"', "<"):
            spelling = "".join(self.remove_paint(self.expand_all(tokenize(spelling))))
        if len(spelling) < 3 or spelling[0] + spelling[-1] not in ('""', "<>"):
            raise Refusal('#include needs "a file name" or <a file name>')
        self._includes += 1
        if self._includes > limits.MAX_INCLUDES:
            raise Refusal(f"more files are included than the limit of {limits.MAX_INCLUDES:,}")
        source = self.unit.find_include(spelling[1:-1], self.chain[-1].name, spelling[0] == '"')
        if source in self._once:
            return
        # A file may come round once more, for its include guard to stop it.
        if self.chain.count(source) > 1:
            first = self.chain.index(source)
            cycle = self.chain[first : self.chain.index(source, first + 1) + 1]
            raise Refusal("#include cycle: " + " -> ".join([each.name for each in cycle]))
        if len(self.chain) > limits.MAX_INCLUDE_DEPTH:
            limit = limits.MAX_INCLUDE_DEPTH
            raise Refusal(f"includes are nested deeper than the limit of {limit}")
        numbering = self.numbering
        self.read_file(source)
        self.numbering = numbering

    def _version(self, tokens: list[str]) -> None:
        if not self.is_at_start():
            raise Refusal("#version must come first, and only once")
        number = tokens[0] if tokens else ""
        version = int(number) if len(number) == 3 and number.isascii() and number.isdigit() else 0
        profile = " ".join(tokens[1:])
        if version not in ES_VERSIONS and version not in DESKTOP_VERSIONS:
            raise Refusal(f"'{number}' is not a GLSL version")
        is_es = version in ES_VERSIONS
        if is_es and version > 100 and profile != "es":
            raise Refusal(f"version {version} must be written '#version {version} es'")
        if profile and (version < 150 or not (is_es or profile in ("core", "compatibility"))):
            raise Refusal(f"version {version} has no profile '{profile}'")
        self.stream.version = version
        self.stream.profile = profile
        self.keep_directive(" ".join(["#version", *tokens]))
        self.presume("__VERSION__", number)
        self.presume("GL_ES", "1" if is_es else "")
        if version < (310 if is_es else 140):
            self.presume("VULKAN", "")
        if is_es:
            self.presume("GL_core_profile", "")
            self.presume("GL_compatibility_profile", "")
        elif version >= 150:
            self.presume(f"GL_{profile or 'core'}_profile", "1")

    def _extension(self, tokens: list[str]) -> None:
        if len(tokens) != 3 or not is_name(tokens[0]) or tokens[1] != ":":
            raise Refusal("expected '#extension name : behavior'")
        name, behavior = tokens[0], tokens[2]
        if behavior not in ("require", "enable", "warn", "disable"):
            raise Refusal(f"expected 'require', 'enable', 'warn' or 'disable', not '{behavior}'")
        if name == "all" and (behavior == "require" or behavior == "enable"):
            raise Refusal(f"'all' takes 'warn' or 'disable', not '{behavior}'")
        if name in _CONSUMED_EXTENSIONS:
            return
        self.keep_directive(f"#extension {name} : {behavior}")
        if behavior != "disable":
            self.stream.extensions.add(name)
        if behavior == "require" and name.startswith("GL_"):
            self.presume(name, "1")

    def _pragma(self, source: Source, text: str) -> None:
        if text == "once":
            self.read_once(source)
        else:
            # A backslash at the end would swallow the output's next line.
            self.keep_directive(("#pragma " + text).rstrip("\\ "))

    def read_once(self, source: Source) -> None:
        self._once.append(source)

    def _line(self, tokens: list[str]) -> None:
        old = self.numbering
        tokens = self.expand_condition(tokens)
        name = old.name
        if tokens and len(tokens[-1]) > 1 and tokens[-1].startswith('"'):
            name = tokens.pop()[1:-1]
        numbers = Condition(tokens, None)
        line = numbers.next_number()
        number = old.number if numbers.is_finished() else numbers.next_number()
        if not numbers.is_finished():
            raise Refusal("#line takes a line number and at most a source number or a file name")
        # Before 3.30, desktop GLSL gives the number to the directive's own line.
        if 100 < self.stream.version < 300:
            line += 1
        next_line = old.source.place(self.part + 2, -1)[0] + 1
        self.numbering = Numbering(old.source, name, number, line - next_line)


def _needs_clean_text(directive: str, rest: str) -> bool:
    """Messages, file names, and the body of a macro that is never used may hold any character."""
    if directive == "define":
        return not rest.lstrip(SPACE).replace("\t", " ").partition(" ")[0].isascii()
    if directive == "include":
        return rest.lstrip(SPACE)[:1] not in ('"', "<")
    return directive not in ("error", "pragma", "else", "endif")


def _only_name(directive: str, tokens: list[str]) -> str:
    if not tokens or not is_name(tokens[0]):
        raise Refusal(f"#{directive} needs a macro name")
    return tokens[0]


def _condition(directive: str, tokens: list[str]) -> list[str]:
    if directive == "if":
        return tokens
    name = _only_name(directive, tokens)
    return ["defined", name] if directive == "ifdef" else ["!", "defined", name]


def _next_arm(parts: list[str], part: int) -> int:
    """The `#elif`, `#else` or `#endif` that ends the arm at `part`, or `len(parts)`."""
    depth = 0
    for index in range(part + 3, len(parts), 3):
        name = parts[index]
        if name == "endif":
            if depth == 0:
                return index
            depth -= 1
        elif name in _OPENERS:
            depth += 1
        elif depth == 0 and (name == "else" or name == "elif"):
            return index
    return len(parts)
