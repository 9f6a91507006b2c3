"""The way out for a valid shader that the tree cannot hold."""

from __future__ import annotations


class Unsupported(Exception):
    """The caller passes the shader through, preprocessed but not optimized, with a warning."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(position, reason)
        self.position = position
        self.reason = reason
