"""Runs a short job in a copy of this process, so that a crash or a hang costs only the job. No worker has to start."""

import gc
import marshal
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def result_in_a_fork(job: Callable[[], Any], seconds: int) -> Any:
    """The job returns plain data. None if it raised, crashed or took longer."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)  # A handler in Python would wait for the parser to return.
            signal.alarm(seconds)
            gc.disable()  # A collection would copy every page that is shared with the parent.
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(marshal.dumps(job()))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    _, status = os.waitpid(child, 0)
    return None if status else marshal.loads(answer)
