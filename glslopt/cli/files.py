"""Reading inputs and writing outputs. The path `-` is a standard stream."""

from __future__ import annotations

import os
import stat
import sys

from glslopt.syntax.preprocessor.unit import read_source, read_stream


def read_input(path: str) -> str:
    return read_stream(sys.stdin.buffer) if path == "-" else read_source(path)


def is_same_file(first: str, second: str) -> bool:
    paths = (first, second)
    return "-" not in paths and all(map(os.path.isfile, paths)) and os.path.samefile(*paths)


def write_output(path: str, text: str | bytes) -> None:
    """A file is replaced whole or left as it was, and keeps its permissions and any link to it."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    if path == "-":
        sys.stdout.flush()
        # Past Python's buffer, so that a failed write is not tried again as the program exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(data)
    elif os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # a pipe or a device must not be replaced
            device.write(data)
    else:
        _replace(os.path.realpath(path) if os.path.basename(path) else path, data)


def _replace(path: str, data: bytes) -> None:
    partial = os.path.join(os.path.dirname(path), f".glslopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(partial, "xb") as file:
            file.write(data)
        if os.path.exists(path):
            os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(partial, path)
    except BaseException:
        if os.path.exists(partial):
            os.unlink(partial)
        raise
