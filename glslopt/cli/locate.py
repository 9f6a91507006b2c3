"""`glslopt locate MAP [LOG]`: a driver's log, with its places traced to the source."""

from __future__ import annotations

import os
import sys

from glslopt.build.driver_log import trace_log
from glslopt.build.source_map import SourceMap
from glslopt.cli.arguments import make_parser
from glslopt.cli.files import read_input
from glslopt.cli.messages import describe, printable, report_failure, wants_colour


def main(argv: list[str]) -> int:
    parser = make_parser(
        "glslopt locate",
        "Read a driver's log about an optimized shader, and point at the source.",
        "Exit status: 0 if a place was traced, 1 if none was, 2 for bad usage.",
    )
    parser.add_argument("map", metavar="MAP", help="written by --source-map")
    parser.add_argument("log", metavar="LOG", nargs="?", default="-", help="standard input if none")
    parser.add_argument(
        "--line-offset", type=int, default=0, metavar="N", help="lines that the engine put in front"
    )
    flags = parser.parse_args(argv)
    try:
        map = SourceMap.from_json(read_input(flags.map))
        log = read_input(flags.log)
        entries = list(trace_log(log, map, os.path.dirname(flags.map), flags.line_offset))
    except OSError as error:
        report_failure(f"cannot read {error.filename}: {error.strerror}")
        return 2
    except (ValueError, RecursionError) as error:
        report_failure(f"{flags.map} is not a source map: {error}")
        return 2
    has_colour = wants_colour(sys.stdout)
    for entry in entries:
        print(printable(entry) if isinstance(entry, str) else describe(entry, has_colour))
    if all(isinstance(entry, str) for entry in entries):
        report_failure("the log names no line that the map knows")
        return 1
    return 0
