"""The OpenGL context. Only the worker process imports this.

moderngl owns the context, the buffers and the render targets. It has no shadow arrays, cube
arrays or explicit bindings of outputs, so programs and textures call OpenGL directly.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from typing import Any, Final

import glcontext  # type: ignore[import-untyped]
import moderngl

from glslopt.verify.verdict import NoDriver, Rejected

_SHADER_KINDS: Final = {
    "vert": 0x8B31, "tesc": 0x8E88, "tese": 0x8E87, "geom": 0x8DD9, "frag": 0x8B30, "comp": 0x91B9,
}  # fmt: skip
_STATUSES: Final = {"Shader": 0x8B81, "Program": 0x8B82}  # COMPILE_STATUS, LINK_STATUS
_LOG_LENGTH: Final = 4096
_NO_CONTEXT: Final = (
    "no OpenGL 3.3 context could be opened ({}). Install your GPU's driver, or headless Mesa: "
    "on Debian and Ubuntu, apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
)


class GL:
    """`gl.Uniform1i(...)` calls `glUniform1i`."""

    def __init__(self) -> None:
        backends = [glcontext.default_backend]
        if sys.platform == "linux":
            backends.insert(0, lambda: glcontext.get_backend_by_name("egl"))
        errors = []
        for backend in backends:
            try:
                self._loader = backend()(mode="standalone", glversion=330)
                self.context = moderngl.create_context(standalone=True, context=self._loader)
            except Exception as error:  # glcontext raises nothing more exact
                errors.append(str(error))
            else:
                # moderngl binds the last framebuffer again after each change, so one must last.
                self.idle_framebuffer = self.context.simple_framebuffer((1, 1))
                return
        raise NoDriver(_NO_CONTEXT.format("; ".join(errors)))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        address = self._loader.load(f"gl{name}")
        if not address:
            raise Rejected(f"the driver has no gl{name}")
        function = ctypes.CFUNCTYPE(ctypes.c_int)(address)
        setattr(self, name, function)
        return function

    def new_name(self, kind: str) -> int:
        name = ctypes.c_uint()
        getattr(self, f"Gen{kind}")(1, ctypes.byref(name))
        return name.value

    def delete(self, kind: str, name: int) -> None:
        getattr(self, f"Delete{kind}")(1, ctypes.byref(ctypes.c_uint(name)))

    def compiled(self, stage: str, source: str) -> int:
        shader: int = self.CreateShader(_SHADER_KINDS[stage])
        if not shader:
            raise Rejected(f"the driver has no {stage} stage")
        self.ShaderSource(shader, 1, c_strings([source]), None)
        self.CompileShader(shader)
        try:
            self.check("Shader", shader)
        except Rejected:
            self.DeleteShader(shader)
            raise
        return shader

    def check(self, kind: str, name: int) -> None:
        """Raise Rejected, with the driver's log, unless the shader or program is usable."""
        status = ctypes.c_int()
        getattr(self, f"Get{kind}iv")(name, _STATUSES[kind], ctypes.byref(status))
        if not status.value:
            log = ctypes.create_string_buffer(_LOG_LENGTH)
            getattr(self, f"Get{kind}InfoLog")(name, _LOG_LENGTH, None, log)
            lines = log.value.decode("utf-8", "replace").strip().splitlines()
            raise Rejected("\n".join([line for line in lines if "warning:" not in line][:5]))


def c_strings(texts: list[str]) -> ctypes.Array[ctypes.c_char_p]:
    return (ctypes.c_char_p * len(texts))(*[text.encode("utf-8", "replace") for text in texts])
