"""The `glslopt` command."""

from __future__ import annotations

import os
import sys

SUBCOMMANDS = ("verify", "build", "locate")


def main(argv: list[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for a bad shader or a failed write, 2 for bad usage."""
    arguments = sys.argv[1:] if argv is None else argv
    name = "optimize"
    if arguments and arguments[0] in SUBCOMMANDS:
        name, arguments = arguments[0], arguments[1:]
    try:
        status: int = __import__(f"glslopt.cli.{name}", fromlist=["main"]).main(arguments)
        sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would fail to flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def run() -> None:
    """The installed script."""
    import gc

    gc.set_threshold(100_000)  # or starting up would be interrupted by a dozen useless sweeps
    status = main()
    gc.freeze()  # or the interpreter would sweep every tree once more on its way out
    sys.exit(status)
