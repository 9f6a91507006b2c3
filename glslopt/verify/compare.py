"""Compares the results of two runs."""

from __future__ import annotations

import math

import numpy as np

from glslopt.verify.job import Array, Output, Results
from glslopt.verify.verdict import Difference

# For each output, [trial, sample]: the error as a multiple of the tolerance.
Errors = dict[str, Array]


def errors(original: Results, other: Results, tolerance: float) -> Errors:
    with np.errstate(all="ignore"):
        return {name: _errors(each, other[name], tolerance) for name, each in original.items()}


def _errors(original: Output, other: Output, tolerance: float) -> Array:
    expected, found = original.values.astype("f8"), other.values.astype("f8")
    gaps = np.abs(found - expected)
    if original.values.dtype.kind != "f":
        return np.asarray(np.where(gaps > 0, gaps + 1, 0).max(axis=2))
    # Infinities and NaN in the original are undefined results, which a rewrite may change.
    is_defined = np.isfinite(expected)
    magnitudes = np.where(is_defined, np.abs(expected), 0)
    # Near zero the error is set against what that component usually holds, up to 1.
    counted = is_defined & original.written[..., None]
    total = (np.minimum(magnitudes, 1) * counted).sum(axis=(0, 1))
    usual = total / np.maximum(counted.sum(axis=(0, 1)), 1)
    allowed = tolerance * np.maximum(magnitudes, np.maximum(usual, 1e-3))
    ratios = np.nan_to_num(gaps / allowed, nan=math.inf, posinf=math.inf)
    return np.asarray(np.where(is_defined & (gaps != 0), ratios, 0).max(axis=2))


def count_different(found: Errors) -> int:
    return sum(int((each > 1).sum()) for each in found.values())


def varies(results: Results, ignored: dict[str, Array] | None = None) -> bool:
    """Does some component of some output take two defined values?"""
    for name, output in results.items():
        counted = output.written if ignored is None else output.written & ~ignored[name]
        for component in output.values[counted].T:
            defined = component[np.isfinite(component)]
            if defined.size and defined.min() != defined.max():
                return True
    return False


def every(results: Results, start: int, step: int) -> Results:
    """The results of some of the trials."""
    return {
        name: Output(output.values[start::step], output.written[start::step], output.unit)
        for name, output in results.items()
    }


def largest_difference(original: Results, other: Results, found: Errors) -> Difference:
    name = next(name for name, each in found.items() if (each > 1).any())
    ratios, unit = found[name], original[name].unit
    trial, sample = divmod(int(ratios.argmax()), ratios.shape[1])
    side = math.isqrt(ratios.shape[1])
    where = f"({sample % side}, {sample // side})" if unit == "pixel" else sample
    return Difference(
        name,
        f"{unit} {where}",
        trial,
        tuple(original[name].values[trial, sample].tolist()),
        tuple(other[name].values[trial, sample].tolist()),
        int((ratios > 1).sum()),
        ratios.size,
    )
