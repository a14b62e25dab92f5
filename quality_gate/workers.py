"""Runs jobs in other processes, so that all cores work and no file can hang or crash a run.

These are plain child processes. `multiprocessing` cannot replace one dead worker, and where it cannot fork
it runs the caller's script again.
"""

import contextlib
import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self
lazy import resource
lazy from concurrent.futures import Future, ThreadPoolExecutor

_START = "import sys; sys.path[:] = sys.argv[1:]; from quality_gate.workers import serve; serve()"


class WorkerDied(Exception):
    """The job ran past its time, or its process crashed."""


def core_count() -> int:
    return os.process_cpu_count() or 1


type _Process = subprocess.Popen[bytes]


class Workers:
    """A pool of child processes. Each starts only when a job is waiting for it."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or core_count()
        self.has_failed = False
        """Whether any job ended without a result."""
        self._threads: ThreadPoolExecutor | None = None
        self._processes: dict[int, _Process] = {}
        self._worn: list[_Process] = []
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _reap(process)

    def retire(self) -> None:
        """Gives back the memory of the processes, which must all be idle. A later job starts a new one."""
        with self._lock:
            while self._processes:
                _reap(self._processes.popitem()[1])

    def renew(self) -> None:
        """Has each process replaced before its next job, since it keeps much of the memory that its largest took."""
        with self._lock:
            self._worn = list(self._processes.values())

    def submit[Result](self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        self._threads = self._threads or ThreadPoolExecutor(self.count)
        return self._threads.submit(self._run, function, arguments)

    def _run[Result](self, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        process = self._own_process()
        assert process.stdin and process.stdout
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            result: Result
            result, error = pickle.load(process.stdout)
        except EOFError, OSError, pickle.UnpicklingError:
            self.has_failed = True
            with self._lock:
                _reap(self._processes.pop(threading.get_ident()))
            raise WorkerDied from None
        if error:
            self.has_failed = True
            raise error
        return result

    def _own_process(self) -> _Process:
        with self._lock:
            if self._closed:
                raise WorkerDied
            thread = threading.get_ident()
            if self._processes.get(thread) in self._worn:
                _reap(self._processes.pop(thread))
            if thread not in self._processes:
                self._processes[thread] = _spawn()
            return self._processes[thread]


def _spawn() -> _Process:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START, *_import_path()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("QUALITY_GATE_DEBUG") else subprocess.DEVNULL,
    )


def _import_path() -> list[str]:
    return [str(Path(entry).absolute()) for entry in sys.path]


def _reap(process: _Process) -> None:
    process.kill()
    for pipe in filter(None, (process.stdout, process.stdin)):
        with contextlib.suppress(OSError):
            pipe.close()
    process.wait()


@contextlib.contextmanager
def limits(seconds: float, memory: int) -> Iterator[None]:
    """Inside a job: past the time the process ends, and past the memory (on Linux) MemoryError is raised."""
    # This watchdog is a C thread, so it also stops a regular expression that never lets go of the interpreter.
    faulthandler.dump_traceback_later(seconds, file=2, exit=True)
    with contextlib.ExitStack() as undo:
        undo.callback(faulthandler.cancel_dump_traceback_later)
        if sys.platform == "linux":
            soft, hard = before = resource.getrlimit(resource.RLIMIT_AS)
            if soft == resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_AS, (memory, hard))
                undo.callback(resource.setrlimit, resource.RLIMIT_AS, before)
        yield


def serve() -> None:
    """A worker's life. It ends with its input, so it cannot outlast its parent by more than one job."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    gc.set_threshold(100_000)
    # lizard puts the script's folder, or the working one, on the import path: neither may be the user's repository.
    sys.argv = [sys.executable]
    os.chdir(Path(sys.executable).parent)
    requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with contextlib.suppress(EOFError):
        while True:
            function, arguments = pickle.load(requests)
            answer: tuple[object, Exception | None]
            try:
                answer = (function(*arguments), None)
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
                answer = (None, error)
            pickle.dump(answer, answers)
            answers.flush()
