"""The process that talks to the driver. It answers pickled requests until its input ends."""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys

from glslopt.verify.gl import GL
from glslopt.verify.job import Job
from glslopt.verify.runner import run_job
from glslopt.verify.verdict import CannotRun


def serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # drivers print
    gl: GL | None = None
    while True:
        try:
            request, timeout = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # The parent enforces the timeout. This ends an endless loop if the parent is gone.
        faulthandler.dump_traceback_later(timeout + 5, exit=True)
        reply: object = None
        try:
            gl = gl or GL()
            if isinstance(request, Job):
                reply = run_job(gl, request)
            elif request is not None:
                gl.DeleteShader(gl.compiled(*request))
        except CannotRun as error:
            reply = error
        except Exception as error:
            reply = CannotRun(f"{type(error).__name__}: {error}")
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    serve()
