"""Links a job's programs and runs its trials."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, Final

import numpy as np

from glslopt.verify.gl import GL, c_strings
from glslopt.verify.inputs import DTYPES, Inputs
from glslopt.verify.job import Array, Job, Output, Results, Slot
from glslopt.verify.primitives import POINTS, TRIANGLES
from glslopt.verify.resources import Resources, free_numbers
from glslopt.verify.sources import CORNER, NOISE, RANGE
from glslopt.verify.textures import SCALAR_TYPES
from glslopt.verify.verdict import CannotRun

_VERTICES: Final = 64
_INSTANCES: Final = 2
_MAX_EMITTED: Final = 2048  # vertices that are compared, of a geometry or tessellation stage
_WORK_GROUPS: Final = (2, 1, 1)
_CELLS: Final = 4  # along each side of the screen; a cell is two triangles
_MAX_CAPTURED: Final = 64  # the components that every driver can capture at once
_UNWRITTEN: Final = 12345  # what colours and captured vertices are cleared to
_PATCH_VERTICES: Final = 0x8E72
_ALWAYS: Final = 0x0207
_DEPTH_TEST: Final = 0x0B71
_ARRAY_BUFFER: Final = 0x8892
_RASTERIZER_DISCARD: Final = 0x8C89
_INTERLEAVED_ATTRIBS: Final = 0x8C8C
_TRANSFORM_FEEDBACK_BUFFER: Final = 0x8C8E

# An output's name and unit, its values in one trial, and which of them were written.
_Reading = tuple[str, str, Array, Array]


def run_job(gl: GL, job: Job) -> Results:
    readings: dict[tuple[str, str], list[tuple[Array, Array]]] = defaultdict(list)
    while gl.GetError():
        pass
    for sources in job.programs:
        is_captured = "vert" in sources and "frag" not in sources
        for captured in _batches(job.interface.captured) if is_captured else [[]]:
            with ExitStack() as stack:
                found = list(_Run(gl, stack, job, sources, captured).readings())
            # Memory is read once for each program, so later programs' readings replace earlier.
            for name, unit, _, _ in found:
                readings[name, unit] = []
            for name, unit, values, written in found:
                readings[name, unit].append((values, written))
    if error := gl.GetError():
        raise CannotRun(f"the driver refused to draw, with OpenGL error {error:#06x}")
    return {
        name: Output(np.stack([a for a, _ in trials]), np.stack([b for _, b in trials]), unit)
        for (name, unit), trials in readings.items()
    }


def _words(slot: Slot) -> int:
    return slot.count * slot.columns * slot.rows * (2 if slot.base == "double" else 1)


def _batches(slots: list[Slot]) -> list[list[Slot]]:
    """Doubles go first, where they are aligned."""
    batches: list[list[Slot]] = [[]]
    for slot in sorted(slots, key=lambda slot: slot.base != "double"):
        if batches[-1] and sum(map(_words, [*batches[-1], slot])) > _MAX_CAPTURED:
            batches.append([])
        batches[-1].append(slot)
    return batches


def _screen_corners() -> Array:
    """Triangles that tile the screen. Half face away, and depth and `w` vary."""
    cell = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (1, 0), (0, 1)])
    points = np.concatenate([cell + origin for origin in np.ndindex(_CELLS, _CELLS)])
    x, y = (points * 2.0 / _CELLS - 1.0).T
    return np.transpose(np.stack([x, y, 0.5 * x + 0.25 * y, np.ones_like(x)]) * (1.5 + 0.25 * y))


_CORNERS: Final = _screen_corners().astype("f4").reshape(-1, 1, 4)


class _Run:
    """One linked program. `stack` releases everything that it makes."""

    def __init__(
        self, gl: GL, stack: ExitStack, job: Job, sources: dict[str, str], captured: list[Slot]
    ) -> None:
        self.gl, self.stack, self.job, self.captured = gl, stack, job, captured
        self.stages = sources.keys()
        self.program = gl.CreateProgram()
        stack.callback(gl.DeleteProgram, self.program)
        self.colours = self._place_colours() if "frag" in sources else {}
        self._link(sources)
        self.resources = Resources(gl, stack, self.program, job.interface)
        vertex_array = gl.new_name("VertexArrays")
        stack.callback(gl.delete, "VertexArrays", vertex_array)
        gl.BindVertexArray(vertex_array)
        context, size = gl.context, (job.size, job.size)
        bases = {place: slot.base for place, (_, slot) in self.colours.items()}
        self.targets = [
            self._owned(context.texture(size, 4, dtype=DTYPES[bases.get(place, "float")]))
            for place in range(max(bases, default=0) + 1)
        ]
        self.depth = self._owned(context.depth_texture(size))
        self.framebuffer = self._owned(context.framebuffer(self.targets, self.depth))
        self.framebuffer.use()
        stack.callback(gl.idle_framebuffer.use)

    def _owned(self, resource: Any) -> Any:
        self.stack.callback(resource.release)
        return resource

    def _place_colours(self) -> dict[int, tuple[str, Slot]]:
        places: dict[int, tuple[str, Slot]] = {}
        for slot in sorted(self.job.interface.colours, key=lambda slot: slot.location is None):
            first = slot.location
            if first is None:
                free = free_numbers(set(places))
                first = next(n for n in free if places.keys().isdisjoint(range(n, n + slot.count)))
                self.gl.BindFragDataLocation(self.program, first, slot.name.encode())
            places |= {first + n: (name, slot) for n, name in enumerate(slot.element_names)}
        return places

    def _link(self, sources: dict[str, str]) -> None:
        gl = self.gl
        for stage, source in sources.items():
            shader = gl.compiled(stage, source)
            gl.AttachShader(self.program, shader)
            gl.DeleteShader(shader)
        if names := [slot.name for slot in self.captured]:
            listed = c_strings(names)
            gl.TransformFeedbackVaryings(self.program, len(names), listed, _INTERLEAVED_ATTRIBS)
        gl.LinkProgram(self.program)
        gl.check("Program", self.program)
        gl.UseProgram(self.program)
        self.stack.callback(gl.UseProgram, 0)

    def readings(self) -> Iterator[_Reading]:
        for trial in self.job.trials:
            inputs = Inputs(self.job.seed, trial, self.job.pins)
            self.resources.fill(inputs)
            before = self.resources.memory()
            if "frag" in self.stages:
                yield from self._draw(inputs)
            elif "vert" in self.stages:
                yield from self._capture(inputs)
            else:
                self.gl.DispatchCompute(*_WORK_GROUPS)
            if before:
                self.gl.context.memory_barrier()
                for name, values in self.resources.memory().items():
                    yield name, "element", values, (values != before[name]).any(axis=1)

    def _feed(self, slot: Slot, values: Array) -> None:
        """Point an attribute at `values`: [vertex, one vector for each location, row]."""
        gl = self.gl
        location = gl.GetAttribLocation(self.program, slot.name.encode())
        if location < 0:
            return
        first = location if slot.location is None else slot.location
        scalar = SCALAR_TYPES[slot.base]
        for index in range(values.shape[1]):
            buffer = self._owned(gl.context.buffer(values[:, index].tobytes()))
            gl.BindBuffer(_ARRAY_BUFFER, buffer.glo)
            gl.EnableVertexAttribArray(first + index)
            if slot.base == "float":
                gl.VertexAttribPointer(first + index, slot.rows, scalar, 0, 0, None)
            else:
                point = gl.VertexAttribLPointer if slot.is_float else gl.VertexAttribIPointer
                point(first + index, slot.rows, scalar, 0, None)

    def _feed_vertices(self, inputs: Inputs, count: int) -> None:
        gl, interface = self.gl, self.job.interface
        for slot in interface.attributes:
            values = inputs.varied(slot, count * slot.count)
            self._feed(slot, values.reshape(count, -1, slot.rows))
        self._feed(Slot(CORNER, "float", 4), _CORNERS)
        self._feed(Slot(NOISE, "float", 4), inputs.floats(NOISE, _CORNERS.shape, 0, 1).astype("f4"))
        low, high = inputs.float_range
        location = gl.GetUniformLocation(self.program, RANGE.encode())
        span = inputs.nudged(RANGE, np.array([low, high - low])).astype("f4")
        self.resources.set_uniform(Slot(RANGE, "float", 2), location, span)
        if interface.patch_size:
            gl.PatchParameteri(_PATCH_VERTICES, interface.patch_size)

    def _draw(self, inputs: Inputs) -> Iterator[_Reading]:
        gl, pixels, taken = self.gl, self.job.size**2, self.job.interface.taken
        self._feed_vertices(inputs, len(_CORNERS))
        self.framebuffer.clear(depth=1.0)
        for target in self.targets:
            target.write(np.full(pixels * 4, _UNWRITTEN, target.dtype))
        gl.Enable(_DEPTH_TEST)
        gl.DepthFunc(_ALWAYS)
        gl.DrawArrays(TRIANGLES if taken is None else taken, 0, len(_CORNERS))
        depth = np.frombuffer(self.depth.read(), "f4").reshape(pixels, 1)
        kept = depth[:, 0] != 1.0
        colours = {}
        for place, (name, slot) in self.colours.items():
            target = self.targets[place]
            colours[name] = np.frombuffer(target.read(), target.dtype).reshape(-1, 4)[
                :, : slot.rows
            ]
            kept |= (colours[name] != _UNWRITTEN).any(axis=1)
        yield "discard", "pixel", (~kept).astype("i4").reshape(pixels, 1), np.ones_like(kept)
        for name, values in colours.items():
            yield name, "pixel", values, kept
        yield "depth", "pixel", depth, kept & self.job.interface.writes_depth

    def _capture(self, inputs: Inputs) -> Iterator[_Reading]:
        gl, interface = self.gl, self.job.interface
        count = _VERTICES * _INSTANCES if interface.taken is None else _MAX_EMITTED
        stride = sum(map(_words, self.captured))
        if any(slot.base == "double" for slot in self.captured):
            stride += stride % 2
        self._feed_vertices(inputs, _VERTICES)
        # The shader's own `xfb_stride` may be wider.
        size = count * max(stride, _MAX_CAPTURED * 2)
        buffer = self._owned(gl.context.buffer(np.full(size, _UNWRITTEN, "u4")))
        gl.BindBufferBase(_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.glo)
        gl.Enable(_RASTERIZER_DISCARD)
        if self.captured:
            gl.BeginTransformFeedback(interface.emitted)
        gl.DrawArraysInstanced(interface.taken or POINTS, 0, _VERTICES, _INSTANCES)
        if self.captured:
            gl.EndTransformFeedback()
        gl.Disable(_RASTERIZER_DISCARD)
        words = np.frombuffer(buffer.read(), "u4", count * stride).reshape(count, stride)
        is_emitted = (words != _UNWRITTEN).any(axis=1)
        if interface.taken is not None and self.captured:
            total = np.array([[is_emitted.sum()]], "i4")
            yield "vertex count", "draw", total, np.ones(1, bool)
        for slot in self.captured:
            values, words = words[:, : _words(slot)].copy(), words[:, _words(slot) :]
            yield slot.name, "vertex", values.view(DTYPES[slot.base]), is_emitted
