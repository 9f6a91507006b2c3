"""What travels to the worker process and back: plain data, with no tree in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Slot:
    """A scalar, vector, matrix, sampler or image that the host can name, or an array of one."""

    name: str
    base: str  # a scalar type, or the whole name of an opaque type
    rows: int = 1
    columns: int = 1
    count: int = 1
    is_array: bool = False
    location: int | None = None
    binding: int | None = None
    has_default: bool = False
    format: str = ""  # of an image
    # In a block: the first byte, then the bytes between elements, columns and rows.
    offset: int = 0
    strides: tuple[int, int, int] = (0, 0, 0)

    @property
    def element_names(self) -> list[str]:
        return [f"{self.name}[{n}]" for n in range(self.count)] if self.is_array else [self.name]

    @property
    def is_float(self) -> bool:
        return self.base in ("float", "double")


@dataclass
class Block:
    name: str
    kind: str  # "uniform", "buffer" or "counter"
    binding: int | None
    size: int
    slots: list[Slot]


@dataclass
class Interface:
    """What the host supplies to a program, and what it can read back."""

    uniforms: list[Slot] = field(default_factory=list)
    textures: list[Slot] = field(default_factory=list)  # samplers and images
    blocks: list[Block] = field(default_factory=list)
    attributes: list[Slot] = field(default_factory=list)
    captured: list[Slot] = field(default_factory=list)  # by transform feedback
    colours: list[Slot] = field(default_factory=list)
    writes_depth: bool = False
    # With geometry or tessellation stages: the primitive that the first takes and the last emits.
    taken: int | None = None
    emitted: int = 0
    patch_size: int = 0


class Trial(NamedTuple):
    """One set of inputs. A `nudge` moves its floats by a few ulps, and its negative moves back."""

    round: int
    nudge: int = 0


@dataclass
class Job:
    programs: list[dict[str, str]]  # each maps stages to sources
    interface: Interface
    trials: list[Trial]
    seed: int
    pins: dict[str, list[float]]  # by the name of a slot's element
    size: int  # of the framebuffer's side


@dataclass
class Output:
    """One output over all trials."""

    values: Array  # [trial, sample, component]
    written: Array  # [trial, sample]: false where discarded, or left as the host filled it
    unit: str  # "pixel", "vertex", "draw" or "element"


Results = dict[str, Output]
