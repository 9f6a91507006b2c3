"""The driver, kept in a process of its own so that a crash or an endless loop stays there."""

from __future__ import annotations

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from typing import Any, Final

from glslopt.verify.job import Job, Results
from glslopt.verify.verdict import DEFAULT_TIMEOUT, CannotRun, Rejected

# The user's own settings of these win.
MESA_SETTINGS: Final = {
    "MESA_SHADER_CACHE_DISABLE": "true",
    "LP_NUM_THREADS": "0",  # invocations then run in a repeatable order
    "allow_glsl_extension_directive_midshader": "true",  # as browsers do
    "glsl_zero_init": "true",  # as WebGL does, and some engines rely on it
    "OPENBLAS_NUM_THREADS": "1",
}


class Driver:
    """Starts its worker on first use, and again after a crash. Threads take turns."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._environment = environment or {}
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._owner = 0
        self._macros: dict[tuple[str, str], bool] = {}
        atexit.register(self.close)

    def run(self, job: Job, timeout: float) -> Results:
        results: Results = self._ask(job, timeout)
        return results

    def defines(self, macro: str, stage: str, version: str) -> bool:
        """Does the driver define this macro?"""
        key = (stage, f"#version {version}\n#ifndef {macro}\n#error\n#endif\nvoid main() {{}}\n")
        if key not in self._macros:
            try:
                self._ask(key, DEFAULT_TIMEOUT)
                self._macros[key] = True
            except Rejected:
                self._macros[key] = False
        return self._macros[key]

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None and self._owner == os.getpid():
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()

    def _ask(self, request: object, timeout: float) -> Any:
        with self._lock:
            if self._process is None or self._owner != os.getpid():
                self._start()
                # Opening the context is not the shader's time.
                self._exchange(None, DEFAULT_TIMEOUT)
            return self._exchange(request, timeout)

    def _start(self) -> None:
        path = {"PYTHONPATH": os.pathsep.join(os.path.abspath(each) for each in sys.path)}
        self._owner = os.getpid()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "glslopt.verify.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**MESA_SETTINGS, **os.environ, **self._environment, **path},
        )

    def _exchange(self, request: object, timeout: float) -> Any:
        process = self._process
        assert process is not None and process.stdin is not None and process.stdout is not None
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        timer = threading.Timer(timeout, expire)
        timer.start()
        is_usable = False
        try:
            pickle.dump((request, timeout), process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
            is_usable = True
        except (EOFError, OSError, pickle.UnpicklingError):
            if expired.is_set():
                raise CannotRun(f"it did not finish in {timeout:g} s: an endless loop?") from None
            raise CannotRun(f"the driver crashed, with status {process.wait()}") from None
        finally:
            timer.cancel()
            if expired.is_set() or not is_usable:
                self.close()
        if isinstance(reply, CannotRun):
            raise reply
        return reply


SHARED_DRIVER: Final = Driver()
