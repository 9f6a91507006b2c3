"""From the files and folders that a user names to programs."""

from __future__ import annotations

import os
import re
from typing import Any

from glslopt.build.includes import Includes, may_include
from glslopt.build.jobs import ShaderFile, environment_of
from glslopt.build.programs import Program, Variation
from glslopt.request import ArgumentError, checked_stage, stage_of
from glslopt.syntax.preprocessor.unit import read_source


def read_programs(
    inputs: list[str], output: str, is_linked: bool, options: dict[str, Any], variation: Variation
) -> list[Program]:
    """Outputs keep their paths below the folder that all inputs share. Raises OSError."""
    folders = [each if os.path.isdir(each) else os.path.dirname(each) for each in inputs]
    root = os.path.commonpath([os.path.abspath(each) for each in folders])
    names: dict[str, str] = {}  # by path within the output folder
    for each in inputs:
        for name in _shaders_in(each, output) if os.path.isdir(each) else [each]:
            path = os.path.abspath(name).removeprefix(os.path.join(root, ""))
            names.setdefault(path.replace(os.sep, "/"), name)
    stage = options.get("stage")
    files = {
        path: ShaderFile(name, read_source(name), checked_stage(stage, name))
        for path, name in names.items()
    }
    files = _without_headers(files, inputs, options)
    if not files:
        raise ArgumentError(f"there are no shaders in {', '.join(inputs)}")
    groups = [[path] for path in files]
    if is_linked:
        groups = _linked_groups(files, any(map(os.path.isdir, inputs)))
    return [
        Program(
            _stem(paths[0]) if len(paths) > 1 else paths[0],
            tuple(files[path] for path in paths),
            tuple(paths),
            len(paths) > 1,
            options,
            variation,
        )
        for paths in groups
    ]


def _shaders_in(top: str, output: str) -> list[str]:
    def fail(error: OSError) -> None:
        raise error

    skipped = os.path.realpath(output)  # or each run would take in the one before
    found = []
    for folder, folders, names in os.walk(top, onerror=fail):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and os.path.realpath(os.path.join(folder, name)) != skipped
        )
        for name in sorted(names):
            path = os.path.normpath(os.path.join(folder, name))
            is_shader = stage_of(name) or name.lower().endswith(".glsl")
            if is_shader and name[0] != "." and os.path.isfile(path):
                found.append(path)
    return found


def _without_headers(
    files: dict[str, ShaderFile], inputs: list[str], options: dict[str, Any]
) -> dict[str, ShaderFile]:
    """A `.glsl` file that a folder's other shaders include is not a shader in itself."""
    named = set(inputs)
    doubtful = {p for p, file in files.items() if not stage_of(p) and file.name not in named}
    if not doubtful:
        return files
    includes, environment = Includes(), environment_of(options)
    for file in files.values():
        if may_include(file.text):
            includes.gather(file.name, file.text, environment)
    headers = set(map(os.path.realpath, includes.texts()))
    return {
        path: file
        for path, file in files.items()
        if path not in doubtful or os.path.realpath(file.name) not in headers
    }


def _linked_groups(files: dict[str, ShaderFile], has_folder: bool) -> list[list[str]]:
    """Files of different stages are one program. Otherwise names pair them: a.vert and a.frag."""
    stages = {file.stage for file in files.values()}
    if len(stages) == len(files) and not has_folder:
        groups = {"": list(files)}
    else:
        groups = {}
        for path in files:
            groups.setdefault(_stem(path), []).append(path)
    for paths in groups.values():
        stages = {files[path].stage for path in paths}
        if len(paths) > 1 and ("" in stages or len(stages) < len(paths)):
            raise ArgumentError(f"to be linked, {' and '.join(paths)} must name different stages")
        if len(paths) == 1 < len(files) and not has_folder:
            raise ArgumentError(f"two files have one stage, and {paths[0]} has no namesake to link")
    return list(groups.values())


def _stem(path: str) -> str:
    return split_suffix(path)[0]


def split_suffix(path: str) -> tuple[str, str]:
    """
    >>> [split_suffix(each) for each in ("a.b/c.frag", "c.frag.glsl", "c.d.glsl", "a.b/c")]
    [('a.b/c', '.frag'), ('c', '.frag.glsl'), ('c.d', '.glsl'), ('a.b/c', '')]
    """
    stem = os.path.splitext(re.sub(r"(?i)\.glsl$", "", path) if stage_of(path) else path)[0]
    return stem, path[len(stem) :]
