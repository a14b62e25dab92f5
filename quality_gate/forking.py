"""Runs a short job in a copy of this process, so that a crash or a hang costs only the job. No worker has to start."""

import atexit
import gc
import marshal
import os
import signal
import sys
lazy from collections.abc import Callable
lazy from typing import Any

_is_watched = False


def can_fork() -> bool:
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


def end_under_watch(command: Callable[[], int]) -> None:
    """Runs a whole command in a copy, whose short jobs then need none of their own, and exits as that does.

    It returns only if there can be no copy, or the copy crashed.
    """
    global _is_watched
    if not can_fork():
        return
    if not (child := os.fork()):
        _is_watched = True
        gc.set_threshold(1_000_000)
        code = command()
        # All that an orderly end would add is to free each object, which takes a twentieth of a hook's time.
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        os._exit(code)
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    handlers = {stop: signal.signal(stop, lambda number, _: os.kill(child, number)) for stop in stops}
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code >= 0 or -code in stops:
        os._exit(code if code >= 0 else 128 - code)
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


def guarded[Result](job: Callable[[], Result], seconds: int) -> Result:
    """In a watched command, ends the copy if the job takes longer."""
    if not _is_watched:
        return job()
    signal.alarm(seconds)
    try:
        return job()
    finally:
        signal.alarm(0)


def needs_a_fork() -> bool:
    return can_fork() and not _is_watched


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
