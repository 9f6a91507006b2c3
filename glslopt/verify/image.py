"""Draws a difference as a PNG: the original, the optimized, and where they differ."""

from __future__ import annotations

import math
import struct
import zlib
from typing import Final

import numpy as np

from glslopt.verify.job import Array

_PANEL: Final = 256
_GUTTER: Final = 8


def side_by_side(original: Array, optimized: Array, errors: Array) -> bytes:
    """The values are [sample, component]. A sample that differs is red, brighter if by more."""
    both = np.nan_to_num(np.stack([original, optimized])[..., :3].astype("f8"), posinf=0, neginf=0)
    low, high = np.percentile(both, [2, 98])
    shades = (both - min(low, 0)) / (max(high, 1) - min(low, 0))
    if shades.shape[2] == 1:
        shades = shades.repeat(3, axis=2)
    panels = np.zeros((3, len(errors), 3))
    panels[:2, :, : shades.shape[2]] = shades
    panels[2, :, 0] = np.where(errors > 1, 0.4 + np.log10(np.clip(errors, 1, 1000)) / 5, 0)
    gutter = np.ones((_PANEL, _GUTTER, 3))
    left, middle, right = (_enlarged(panel) for panel in panels)
    picture = np.hstack([left, gutter, middle, gutter, right])
    return _png((picture.clip(0, 1) * 255).round().astype("u1"))


def _enlarged(samples: Array) -> Array:
    """The samples in a square, row by row from the bottom."""
    side = math.isqrt(len(samples) - 1) + 1
    square = np.pad(samples, ((0, side * side - len(samples)), (0, 0))).reshape(side, side, 3)
    nearest = np.arange(_PANEL) * side // _PANEL
    return square[nearest[::-1]][:, nearest]


def _png(pixels: Array) -> bytes:
    height, width, _ = pixels.shape
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
        (b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
