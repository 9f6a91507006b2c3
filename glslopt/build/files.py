"""Writing files whole or not at all."""

from __future__ import annotations

import os
import stat


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def well_formed(text: str) -> str:
    """Bytes of a legacy encoding become U+FFFD, for formats that hold only characters."""
    return encoded(text).decode("utf-8", "replace")


def write_file(path: str, data: bytes, skips_unchanged: bool = False) -> None:
    """A file is replaced whole or left as it was, and keeps its permissions and any link to it."""
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as device:  # a pipe or a device must not be replaced
            device.write(data)
        return
    if skips_unchanged and old is not None and old.st_size == len(data):
        with open(path, "rb") as file:
            if file.read() == data:
                return
    target = os.path.realpath(path) if os.path.islink(path) else path
    replace_file(target, data, None if old is None else stat.S_IMODE(old.st_mode))


def replace_file(path: str, data: bytes, permissions: int | None = None) -> None:
    partial = os.path.join(os.path.dirname(path), f".glslopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(partial, "xb") as file:
            file.write(data)
        if permissions is not None:
            os.chmod(partial, permissions)
        os.replace(partial, path)
    except BaseException:
        if os.path.exists(partial):
            os.unlink(partial)
        raise


def relative_url(path: str, folder: str) -> str:
    """How a file in `folder` refers to `path`."""
    try:
        return os.path.relpath(path, folder or ".").replace(os.sep, "/")
    except ValueError:  # another drive
        return path.replace(os.sep, "/")
