"""Reading inputs and writing outputs. The path `-` is a standard stream."""

from __future__ import annotations

import os
import sys

from glslopt.syntax.preprocessor.unit import read_source, read_stream


def read_input(path: str) -> str:
    return read_stream(sys.stdin.buffer) if path == "-" else read_source(path)


def is_same_file(first: str, second: str) -> bool:
    paths = (first, second)
    return "-" not in paths and all(map(os.path.isfile, paths)) and os.path.samefile(*paths)


def write_output(path: str, text: str | bytes) -> None:
    """A file is replaced whole or left as it was."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    if path == "-":
        sys.stdout.flush()
        # Past Python's buffer, so that a failed write is not tried again as the program exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(data)
    else:
        from glslopt.build.files import write_file

        write_file(path, data)
