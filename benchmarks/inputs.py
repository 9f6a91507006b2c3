"""Finds the shaders to measure."""

import sys
from pathlib import Path

OUR_SHADERS = Path(__file__).resolve().with_name("shaders")


def add_folders_argument(parser):
    text = "folders of .vert and .frag files (default: benchmarks/shaders)"
    parser.add_argument("folders", nargs="*", type=Path, default=[OUR_SHADERS], help=text)


def read_shaders(folders, stages=("vert", "frag")):
    """Each as a dictionary of its name, stage and source."""
    paths = [path for folder in folders for path in sorted(folder.rglob("*"))]
    shaders = [
        {"name": str(path), "stage": path.suffix[1:], "source": path.read_text("utf-8", "replace")}
        for path in paths
        if path.suffix[1:] in stages
    ]
    if not shaders:
        sys.exit(f"no {' or '.join(stages)} files in {', '.join(map(str, folders))}")
    return shaders
