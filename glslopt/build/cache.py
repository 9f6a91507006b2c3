"""Outcomes stored by a hash of all that went into them.

An entry is a line of `glslopt-cache FORMAT CHECKSUM`, then JSON. Reading one runs no code.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
import re
from typing import Final

import glslopt
from glslopt.build.files import replace_file
from glslopt.build.jobs import Job, Outcome, digest
from glslopt.syntax.tables import read_grammar

FORMAT: Final = 1
MAX_BYTES: Final = 512 << 20
_FOLDER_COUNT: Final = 256


def default_cache_dir() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("GLSLOPT_CACHE_DIR") or os.path.join(home, "glslopt", "outputs")


@functools.cache
def build_id() -> str:
    """A hash of glslopt's own source, which compiled and plain installs share."""
    hasher = hashlib.sha256(read_grammar())
    for folder, folders, names in os.walk(os.path.dirname(glslopt.__file__)):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith(".py"):
                with open(os.path.join(folder, name), "rb") as file:
                    hasher.update(name.encode() + b"\0" + file.read() + b"\0")
    return hasher.hexdigest()


def key_of(job: Job) -> str:
    answers = job.includes.answers
    texts = [file.text for file in job.files] + [answer.text for answer in answers.values()]
    facts = (
        FORMAT,
        build_id(),
        [file._replace(text="") for file in job.files],
        [(key, answer._replace(text="")) for key, answer in answers.items()],
        job.is_linked,
        sorted(job.options.items()),
        job.extras,
    )
    return digest([repr(facts), *texts])


class Cache:
    """Entries appear whole and never change, so any number of runs can share the folder.

    Whatever goes wrong with one is a miss.
    """

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def load(self, key: str) -> Outcome | None:
        path = self._path(key)
        if not os.path.isfile(path):
            return None
        try:
            with open(path, "rb") as file:
                header, payload = file.readline(200), file.read()
            if header != _header(key, payload):
                return None
            outcome = Outcome.from_json(json.loads(payload))
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return outcome

    def store(self, key: str, outcome: Outcome) -> None:
        path, payload = self._path(key), json.dumps(outcome).encode()
        with contextlib.suppress(OSError):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            replace_file(path, _header(key, payload) + payload)
            if key.endswith("0"):  # now and then is enough
                _trim(os.path.dirname(path))

    def _path(self, key: str) -> str:
        return os.path.join(self.folder, key[:2], key)


def _header(key: str, payload: bytes) -> bytes:
    return f"glslopt-cache {FORMAT} {hashlib.sha256(key.encode() + payload).hexdigest()}\n".encode()


def _trim(folder: str) -> None:
    """Keep the most recently used entries that fit this folder's share of the limit."""
    entries = [each for each in os.scandir(folder) if re.fullmatch("[0-9a-f]{64}", each.name)]
    room = MAX_BYTES // _FOLDER_COUNT
    for entry in sorted(entries, key=lambda each: -each.stat().st_mtime_ns):
        room -= entry.stat().st_size
        if room < 0:
            os.unlink(entry.path)
