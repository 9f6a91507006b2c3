"""Reads `glslopt.toml`. Its paths are relative to its own folder."""

from __future__ import annotations

import glob
import os
import re
import tomllib
from typing import Any, Final

from glslopt.api import optimize
from glslopt.build.inputs import read_programs
from glslopt.build.jobs import check_options
from glslopt.build.programs import Program, Variation
from glslopt.build.variants import checked_axes, suggestion
from glslopt.request import ArgumentError, checked_path, checked_strings

FORMAT: Final = 1
# These stand for the command's flags of the same names.
_PATH_KEYS: Final = ("output", "cache_dir", "depfile", "report", "reflect", "rename_interface")
_FLAG_KEYS: Final[dict[str, type]] = {
    **dict.fromkeys(_PATH_KEYS, str),
    "format": str,
    "source_map": bool,
    "line_directives": bool,
}
_SHARED_KEYS: Final[dict[str, type]] = {"include_dirs": list, "options": dict}
_TOP_KEYS: Final = {**_FLAG_KEYS, **_SHARED_KEYS, "version": int, "programs": dict}
_PROGRAM_KEYS: Final[dict[str, type]] = {
    **_SHARED_KEYS,
    "files": list,
    "link": bool,
    "variants": dict,
    "constant_variants": dict,
    "exclude": list,
}
_NOT_OPTIONS: Final = (
    "filename",
    "include",
    "include_dirs",
    "rename_interface",
    "explain",
    "stats",
)
_KINDS: Final = {
    bool: "true or false",
    int: "an integer",
    str: "a string",
    list: "a list",
    dict: "a table",
}


class Project:
    """Raises ArgumentError for a mistake in the file, and OSError."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        with open(path, encoding="utf-8-sig") as file:
            try:
                self._top = tomllib.loads(file.read())
            except (ValueError, RecursionError) as error:
                raise ArgumentError(f"{path}: {error}") from None
        if self._top.get("version", FORMAT) != FORMAT:
            raise ArgumentError(f"{path}: this glslopt reads only version {FORMAT}")
        self._check_table(self._top, _TOP_KEYS, "the project")
        if not self._top.get("programs"):
            raise ArgumentError(f"{path}: it needs at least one [programs.NAME] table")
        self.flags = {key: each for key, each in self._top.items() if key in _FLAG_KEYS}
        self.flags.setdefault("output", "out")
        for key in self.flags.keys() & _PATH_KEYS:
            self.flags[key] = self._located(self.flags[key])
        self._check_options(self._top, "[options]")

    def read_programs(self, output: str) -> list[Program]:
        programs: list[Program] = []
        for name, table in self._top["programs"].items():
            where = f"[programs.{name}]"
            if not isinstance(table, dict) or not re.fullmatch(r"\w[\w .-]*", name):
                raise ArgumentError(f"{self.path}: {where} must be a table, named like a folder")
            self._check_table(table, _PROGRAM_KEYS, where)
            self._check_options(table, f"[programs.{name}.options]")
            try:
                programs += self._programs(name, table, output)
            except (ArgumentError, TypeError) as error:
                raise ArgumentError(f"{self.path}: in {where}, {error}") from None
        return programs

    def _programs(self, name: str, table: dict[str, Any], output: str) -> list[Program]:
        options = dict(self._top.get("options", {}))
        for key, value in table.get("options", {}).items():
            is_merged = isinstance(value, dict) and isinstance(options.get(key), dict)
            options[key] = options[key] | value if is_merged else value
        folders = table.get("include_dirs", []) + self._top.get("include_dirs", [])
        options["include_dirs"] = [*map(self._located, checked_strings("include_dirs", folders))]
        check_options(options)
        variation = Variation.over(
            checked_axes(table.get("variants", {})),
            checked_axes(table.get("constant_variants", {})),
            table.get("exclude", []),
        )
        patterns = checked_strings("files", table.get("files", []))
        inputs = [path for pattern in patterns for path in self._matches(pattern, output)]
        if not inputs:
            raise ArgumentError("`files` must name at least one shader")
        found = read_programs(inputs, output, table.get("link", False), options, variation)
        is_lone = len(found) == 1 and all(os.path.isfile(self._located(p)) for p in patterns)
        # Each has a folder, since two programs may make different things of one shader.
        return [
            program._replace(
                name=name if is_lone else f"{name}/{program.name}",
                paths=tuple(f"{name}/{path}" for path in program.paths),
            )
            for program in found
        ]

    def _matches(self, pattern: str, output: str) -> list[str]:
        if os.path.exists(self._located(pattern)) or not re.search(r"[*?\[]", pattern):
            return [self._located(pattern)]
        found = glob.glob(pattern, root_dir=self.folder or None, recursive=True)
        paths = [path for path in map(self._located, sorted(found)) if not is_within(path, output)]
        if not paths:
            raise ArgumentError(f"no file matches {pattern!r}")
        return paths

    def _located(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.folder, checked_path("a path", path)))

    def _check_options(self, table: dict[str, Any], where: str) -> None:
        kinds: dict[str, type] = {
            name: bool if isinstance(default, bool) else object
            for name, default in (optimize.__kwdefaults__ or {}).items()
            if name not in _NOT_OPTIONS
        }
        self._check_table(table.get("options", {}), kinds, where)

    def _check_table(self, table: dict[str, Any], kinds: dict[str, type], where: str) -> None:
        for key, value in table.items():
            if key not in kinds:
                hint = suggestion(key, kinds) or f"; the keys are {', '.join(sorted(kinds))}"
                raise ArgumentError(f"{self.path}: unknown key {key!r} in {where}{hint}")
            if not isinstance(value, kinds[key]):
                raise ArgumentError(f"{self.path}: {key} in {where} must be {_KINDS[kinds[key]]}")


def is_within(path: str, folder: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(
        os.path.join(os.path.realpath(folder), "")
    )
