"""What the preprocessor refuses, and the signals that its parts raise."""

from __future__ import annotations

from typing import Final

MAX_SOURCE_SIZE: Final = 8 * 1024 * 1024  # characters, counting a file each time it is included
MAX_TOKENS: Final = 2_500_000
MAX_INCLUDES: Final = 10_000
MAX_INCLUDE_DEPTH: Final = 64
MAX_EXPANSION: Final = 1_000_000  # tokens that macros produce or take as arguments
MAX_NESTING: Final = 100  # macro calls within arguments, and operands within an #if
MAX_CONDITIONAL_DEPTH: Final = 1024
MAX_CONFIGURATIONS: Final = 256  # past this the shader is still accepted, but not optimized
MAX_MADE_TOKEN: Final = 1024  # characters in the result of ## or #


class Refusal(Exception):
    """A fault in the source. The reader that catches it knows the place."""

    def __init__(self, message: str, notes: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.notes = notes


class Inseparable(Exception):
    """The shader is valid, but cannot be compiled one configuration at a time."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
