"""Writing files whole or not at all."""

from __future__ import annotations

import os
import stat


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def well_formed(text: str) -> str:
    """Bytes of a legacy encoding become U+FFFD, for formats that hold only characters."""
    return encoded(text).decode("utf-8", "replace")


def write_file(path: str, data: bytes) -> None:
    """A file is replaced whole or left as it was, and keeps its permissions and any link to it."""
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # a pipe or a device must not be replaced
            device.write(data)
    else:
        replace_file(os.path.realpath(path) if os.path.basename(path) else path, data)


def replace_file(path: str, data: bytes) -> None:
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


def update_file(path: str, data: bytes) -> None:
    """A file that already holds the data keeps its timestamp. Missing folders are made."""
    if os.path.isfile(path):
        if os.path.getsize(path) == len(data):
            with open(path, "rb") as file:
                if file.read() == data:
                    return
    else:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    write_file(path, data)


def relative_url(path: str, folder: str) -> str:
    """How a file in `folder` refers to `path`."""
    try:
        return os.path.relpath(path, folder or ".").replace(os.sep, "/")
    except ValueError:  # another drive
        return path.replace(os.sep, "/")
