"""Seeded inputs. A value depends only on the seed, the round and the input's name."""

from __future__ import annotations

import zlib
from typing import Final

import numpy as np

from glslopt.verify.job import Array, Slot, Trial

DTYPES: Final = {"float": "f4", "double": "f8", "int": "i4", "uint": "u4", "bool": "u4"}
# By round. Colours and coordinates come first and most often: they keep real shaders lit.
_FLOAT_RANGES: Final = (
    (0.1, 1.0), (-1.0, 1.0), (0.05, 2.5), (0.0, 1.0),
    (0.0, 0.3), (-4.0, 4.0), (0.5, 1.0), (0.0, 12.0),
)  # fmt: skip
# Integers are mostly counts and indices, so they stay small.
_INTEGERS: Final = (
    (1, 2, 3), (0, 1, 2, 3), (1, 2, 3, 4), (0, 1),
    (0, 0, 1, 2), (-1, -3, -3), (2, 3), (-4, -2, 0, 5, 6, 7, 8, 9),
)  # fmt: skip
_FLAG_ROUND: Final = 3  # in which half of the uniform floats are 0 or 1, as switches are
_NUDGE: Final = 2.0**-20


class Inputs:
    def __init__(self, seed: int, trial: Trial, pins: dict[str, list[float]]) -> None:
        self.seed = seed
        self.trial = trial
        self.pins = pins
        self.float_range = _FLOAT_RANGES[trial.round % len(_FLOAT_RANGES)]

    def _random(self, name: str, nudge: int = 0) -> np.random.Generator:
        key = [self.seed & (1 << 64) - 1, self.trial.round, zlib.crc32(name.encode()), nudge]
        return np.random.default_rng(key)

    def floats(self, name: str, shape: tuple[int, ...], low: float, high: float) -> Array:
        return self.nudged(name, self._random(name).uniform(low, high, shape))

    def nudged(self, name: str, values: Array) -> Array:
        nudge = self.trial.nudge
        if nudge:
            directions = self._random(name, abs(nudge)).uniform(-2.0, 2.0, values.shape)
            values *= 1.0 + directions * np.sign(nudge) * _NUDGE
        return values

    def integers(self, name: str, shape: tuple[int, ...], base: str) -> Array:
        choices = (0, 1) if base == "bool" else _INTEGERS[self.trial.round % len(_INTEGERS)]
        values = self._random(name).choice(choices, shape)
        return np.abs(values) if base == "uint" else values

    def varied(self, slot: Slot, count: int) -> Array:
        """`count` values of the slot's type, as [element, column, row]."""
        shape = (count, slot.columns, slot.rows)
        if not slot.is_float:
            values = self.integers(slot.name, shape, slot.base)
        elif slot.columns > 1 and self.trial.round % 2 == 0:
            values = np.eye(slot.columns, slot.rows) + self.floats(slot.name, shape, -0.2, 0.2)
        else:
            values = self.floats(slot.name, shape, *self.float_range)
        return values.astype(DTYPES[slot.base])

    def uniform(self, slot: Slot) -> Array:
        values = self.varied(slot, slot.count)
        is_flag_round = self.trial.round % len(_FLOAT_RANGES) == _FLAG_ROUND
        if is_flag_round and slot.is_float and slot.rows == 1:
            choices = self._random(f"flag {slot.name}").integers(0, 4, values.shape)
            values = np.where(choices < 2, choices, values).astype(values.dtype)
        if self.pins:
            for index, name in enumerate(slot.element_names):
                if name in self.pins:
                    values[index] = np.reshape(self.pins[name], values.shape[1:])
        return values

    def keeps_default(self, slot: Slot) -> bool:
        """The first round leaves initialized uniforms alone, to compare the initializers."""
        is_first = slot.has_default and self.trial.round == 0
        return is_first and self.pins.keys().isdisjoint(slot.element_names)
