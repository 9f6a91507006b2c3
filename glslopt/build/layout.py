"""Which files a build writes. They are all planned and checked before the first is written."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import Final

from glslopt.build.files import encoded, relative_url, write_file
from glslopt.build.inputs import split_suffix
from glslopt.build.programs import Built, Program, Variant
from glslopt.request import ArgumentError

MANIFEST: Final = "manifest.json"
MANIFEST_FORMAT: Final = 1
_HASH_LENGTH: Final = 12

# Given a shader and its file's name: the text to write, and a suffix to add to the name.
Embedding = Callable[[str, str], tuple[str, str]]


class Plan:
    """With `is_one_file`, `output` is the path of the only shader, and otherwise a folder."""

    def __init__(
        self, output: str, is_one_file: bool = False, embedding: Embedding | None = None
    ) -> None:
        self.output = output
        self.files: list[tuple[str, bytes, str]] = []  # each path, its content and what it is
        self.targets: list[str] = []  # the files whose names a build system can know beforehand
        self._is_one_file = is_one_file
        self._embedding = embedding
        self._is_incomplete = False
        self._hashed: set[str] = set()
        self._superseded: set[str] = set()  # hashed names without the hash, of whole programs

    def add(self, path: str, text: str, what: str) -> None:
        self.files.append((path, encoded(text), what))

    def add_programs(self, results: list[Built], wants_manifest: bool = False) -> None:
        programs = {built.program.name: {"variants": self._add_program(built)} for built in results}
        if wants_manifest or any(built.program.variation.names() for built in results):
            document = {"format": MANIFEST_FORMAT, "programs": programs}
            self.targets.insert(0, os.path.join(self.output, MANIFEST))
            self.add(self.targets[0], json.dumps(document, indent=1) + "\n", "the manifest")
            self._is_incomplete = any(built.failed for built in results)

    def _add_program(self, built: Built) -> list[dict[str, object]]:
        entries: list[dict[str, object]] = []
        stored: dict[tuple[str, str], str] = {}
        for variant in built.variants:
            files = {}
            for stage, output in variant.outcome.outputs.items():
                if (stage, output.code) not in stored:
                    stored[stage, output.code] = self._add_shader(built, variant, stage)
                files[stage] = stored[stage, output.code]
            entries.append({"setting": variant.setting, "files": files})
            if variant.failed:
                entries[-1]["error"] = str(variant.diagnostics[0])
        return entries

    def _add_shader(self, built: Built, variant: Variant, stage: str) -> str:
        name, source = _name_of(built.program, variant, stage)
        text, suffix = variant.outcome.outputs[stage].code, ""
        if variant.setting:
            stem, extension = split_suffix(name)
            name = f"{stem}.{hashlib.sha256(encoded(text)).hexdigest()[:_HASH_LENGTH]}{extension}"
        if self._embedding is not None:
            text, suffix = self._embedding(text, name)
        path = self.output if self._is_one_file else os.path.join(self.output, name + suffix)
        if not variant.setting:
            self.targets.append(path)
        else:
            self._hashed.add(path)
            if not built.failed:
                self._superseded.add(_without_hash(path))
        self.add(path, text, f"the output for {source}")
        if variant.job.extras.source_map:
            map = variant.source_map(stage)
            urls = [relative_url(each, os.path.dirname(path)) for each in map.sources]
            text = map._replace(sources=urls).to_json(os.path.basename(path))
            self.add(path + ".map", text, f"the source map for {source}")
        return name + suffix

    def check(self, inputs: Iterable[str]) -> None:
        check_paths([(path, what) for path, _, what in self.files], inputs)

    def write(self, inputs: Iterable[str]) -> None:
        """The manifest follows the files that it names. Raises OSError, naming the file."""
        make_folder = functools.cache(functools.partial(os.makedirs, exist_ok=True))
        for path, data, _ in self.files:
            try:
                make_folder(os.path.dirname(path) or ".")
                write_file(path, data, skips_unchanged=True)
            except OSError as error:
                raise OSError(error.errno, error.strerror, path) from None
        if self._is_incomplete:
            # Make would otherwise take the manifest of a failed build for up to date.
            os.utime(self.targets[0], (0, 0))
        if self._superseded:
            self._remove_superseded(set(map(os.path.realpath, inputs)))

    def _remove_superseded(self, inputs: set[str]) -> None:
        """Variants of earlier runs would otherwise pile up, each under its own hash."""
        current = self._hashed | {path for path, _, _ in self.files}
        for folder in {os.path.dirname(each) for each in self._superseded}:
            for path in [os.path.join(folder, name) for name in os.listdir(folder or ".")]:
                if _without_hash(path.removesuffix(".map")) not in self._superseded:
                    continue
                if path not in current and os.path.realpath(path) not in inputs:
                    with contextlib.suppress(OSError):
                        os.unlink(path)


def _without_hash(path: str) -> str:
    return re.sub(rf"\.[0-9a-f]{{{_HASH_LENGTH}}}((?:\.\w+){{0,3}})$", "\0\\1", path)


def _name_of(program: Program, variant: Variant, stage: str) -> tuple[str, str]:
    """A stage's path within the output folder, and the input that it comes from."""
    for file, path in zip(program.files, program.paths, strict=True):
        if not variant.outcome.is_program or (program.is_linked and file.stage == stage):
            return path, file.name
    return f"{split_suffix(program.paths[0])[0]}.{stage}", program.files[0].name


def check_paths(outputs: list[tuple[str, str]], inputs: Iterable[str]) -> None:
    """Refuses outputs that would overwrite an input or one another. Each says what it is."""
    real_folder = functools.cache(os.path.realpath)
    read = {_identity(name, real_folder): name for name in inputs if os.path.isfile(name)}
    written: dict[object, str] = {}
    for path, what in outputs:
        identity = _identity(path, real_folder)
        if identity in read:
            raise ArgumentError(f"{what} would overwrite the input {read[identity]}")
        if identity in written:
            raise ArgumentError(f"{written[identity]} and {what} would both be written to {path}")
        written[identity] = what


def _identity(path: str, real_folder: Callable[[str], str]) -> object:
    """The same for all the names of one file, even if it is still to be made."""
    try:
        status = os.stat(path)
        return status.st_dev, status.st_ino
    except OSError:
        folder, name = os.path.split(os.path.realpath(path) if os.path.islink(path) else path)
    real = f"{real_folder(folder)}/{name}"
    return real.casefold() if sys.platform in ("darwin", "win32") else real


def inputs_of(results: list[Built]) -> list[str]:
    """Every file that was read."""
    names = [file.name for built in results for file in built.program.files]
    return names + [name for built in results for name in built.variants[0].job.includes.texts()]
