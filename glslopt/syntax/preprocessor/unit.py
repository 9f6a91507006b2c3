"""What all configurations of one shader share: the caller's settings and the files read."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import BinaryIO, Final

from glslopt.diagnostics import CompileError, Diagnostic
from glslopt.syntax.preprocessor.limits import MAX_SOURCE_SIZE, Refusal
from glslopt.syntax.source import Source

# Given the name as written and the including file: its text, (its own name, its text), or None.
IncludeCallback = Callable[[str, str], str | tuple[str, str] | None]

_USUAL_SIZE: Final = 100_000
TOO_LARGE: Final = f"the source is larger than the limit of {MAX_SOURCE_SIZE >> 20} MiB"


class Environment:
    """The world outside the source text."""

    def __init__(self) -> None:
        self.defines: dict[str, str] = {}  # a key may have parameters: "SQUARE(x)"
        self.undefines: list[str] = []
        self.keep_defines: list[str] = []  # names or globs
        self.include_dirs: list[str] | None = None  # None forbids reading files
        self.include: IncludeCallback | None = None
        self.version = ""  # such as "300 es", for a source with no `#version`


def read_stream(stream: BinaryIO) -> str:
    """Past the size limit, only enough is read to be refused.

    Bytes that are not UTF-8 survive, so a licence in a legacy encoding comes out unchanged.
    """
    data = stream.read(_USUAL_SIZE)  # room for the largest source costs more than the reading
    if len(data) == _USUAL_SIZE:
        data += stream.read(4 * MAX_SOURCE_SIZE)
    return data.decode("utf-8", "surrogateescape")


def read_source(path: str) -> str:
    with open(path, "rb") as file:
        return read_stream(file)


class Unit:
    def __init__(self, text: str, filename: str, environment: Environment) -> None:
        if len(text) > MAX_SOURCE_SIZE:
            raise CompileError([Diagnostic(filename, 1, 1, TOO_LARGE)])
        self.environment = environment
        self.main = Source(filename, text)
        self.licences: list[str] = []  # of every file read, in any configuration
        self._add_licences(self.main)
        self.included: dict[str, Source] = {}  # by name, in the order of first use
        self.lookups: dict[tuple[str, str, bool], Source] = {}
        self._by_real_path: dict[str, Source] = {}
        self._kept: re.Pattern[str] | None = None
        if environment.keep_defines:
            from fnmatch import translate

            self._kept = re.compile("|".join([translate(g) for g in environment.keep_defines]))

    def is_kept(self, name: str) -> bool:
        return self._kept is not None and self._kept.match(name) is not None

    def find_include(self, name: str, includer: str, is_quoted: bool) -> Source:
        key = (name, includer, is_quoted)
        source = self.lookups.get(key)
        if source is None:
            source = self._ask_callback(name, includer) or self._search(name, includer, is_quoted)
            self.lookups[key] = source
        return source

    def _ask_callback(self, name: str, includer: str) -> Source | None:
        callback = self.environment.include
        answer: object = None if callback is None else _call(callback, name, includer)
        if answer is None:
            return None
        pair = answer if isinstance(answer, tuple) else (name, answer)
        if len(pair) != 2 or not isinstance(pair[0], str) or not isinstance(pair[1], str):
            raise TypeError("the include callback must return str, (str, str) or None")
        if pair[0] == self.main.name:
            return self.main
        return self.included.get(pair[0]) or self._add(pair[0], pair[1])

    def _search(self, name: str, includer: str, is_quoted: bool) -> Source:
        folders = self.environment.include_dirs
        if folders is None:
            hint = "pass include_dirs= to allow reading files, or an include= callback"
            raise Refusal(f"cannot find '{name}'", () if self.environment.include else (hint,))
        if is_quoted:
            folders = [os.path.dirname(includer), *folders]
        for folder in folders:
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                return self._open(path)
        searched = ", ".join([folder or "." for folder in folders])
        note = f"looked in: {searched}" if folders else "no include folder was given"
        raise Refusal(f"cannot find '{name}'", (note,))

    def _open(self, path: str) -> Source:
        real_path = os.path.realpath(path)
        if real_path == os.path.realpath(self.main.name):
            return self.main
        source = self._by_real_path.get(real_path)
        if source is None:
            try:
                text = read_source(path)
            except OSError as error:
                raise Refusal(f"cannot read '{path}': {error.strerror}") from None
            short = os.path.normpath(path)  # wrong where `..` follows a symbolic link
            name = short if os.path.realpath(short) == real_path else path
            source = self._by_real_path[real_path] = self._add(name, text)
        return source

    def _add(self, name: str, text: str) -> Source:
        if len(text) > MAX_SOURCE_SIZE:
            raise Refusal(TOO_LARGE)
        source = self.included[name] = Source(name, text)
        self._add_licences(source)
        return source

    def _add_licences(self, source: Source) -> None:
        self.licences[:] = list(dict.fromkeys(self.licences + source.licences()))


def _call(callback: Callable[[str, str], object], name: str, includer: str) -> object:
    try:
        return callback(name, includer)
    except (FileNotFoundError, KeyError):
        return None
