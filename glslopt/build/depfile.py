"""Dependency files, in the part of Make's syntax that Ninja and CMake read too."""

from __future__ import annotations

import os
import re

from glslopt.request import ArgumentError

# No escape serves all three tools, and to Make these start a recipe, a variable or a pattern.
_UNWRITABLE = re.compile(r'[\x00-\x1f\x7f;=|%*?<>"`^\\]|^~|[):]$')


def depfile_text(targets: list[str], sources: list[str], includes: list[str]) -> str:
    r"""Each include gets an empty rule, so that deleting one does not stop Make.

    >>> print(depfile_text(["out/a.frag"], ["a.frag"], ["my lib/$x.glsl"]), end="")
    out/a.frag: \
      a.frag \
      my\ lib/$$x.glsl
    my\ lib/$$x.glsl:
    """
    head = " ".join(map(_escaped, targets)) + ":"
    rule = " \\\n  ".join([head, *map(_escaped, dict.fromkeys(sources + includes))])
    return "\n".join([rule, *[_escaped(path) + ":" for path in includes]]) + "\n"


def _escaped(path: str) -> str:
    drive, rest = os.path.splitdrive(path.replace(os.sep, "/"))
    found = _UNWRITABLE.search(rest)
    if found:
        raise ArgumentError(f"a depfile cannot name {path!r}, because of its {found[0]!r}")
    return drive + re.sub(r"[ #:]", r"\\\g<0>", rest).replace("$", "$$")
