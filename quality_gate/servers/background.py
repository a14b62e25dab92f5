"""A server only talks. Its work is done in other processes, where a crash or a hang costs one answer."""

import asyncio
import gc
import os
import signal
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from quality_gate.errors import UserError, bug_report, system_refusal
from quality_gate.workers import WorkerDied, Workers

OBJECTS_BETWEEN_COLLECTIONS = 10_000


class Crashed(UserError):
    """The process died. The next job starts another."""


class BackgroundProcess:
    """One process, which does its jobs in turn. What a job leaves in a module is there for the next."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def run[Result](self, job: Callable[..., Result], *arguments: Any) -> Result:
        """Whatever goes wrong is a `UserError`. A job that is cancelled before its turn is not done."""
        try:
            return await asyncio.wrap_future(self._workers.submit(job, *arguments))
        except UserError:
            raise
        except WorkerDied:
            raise Crashed("The analysis crashed. Try again, or run the same command in a terminal.") from None
        except OSError as error:
            raise UserError(system_refusal(error)) from None
        except Exception as error:
            raise UserError(bug_report(error)) from error


class BackgroundProcesses(ExitStack[None]):
    """A server's two processes. They end with it, and leave no temporary file even if they crashed."""

    def __init__(self) -> None:
        super().__init__()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        os.environ["TMPDIR"] = self.enter_context(
            tempfile.TemporaryDirectory(prefix="quality-gate-", ignore_cleanup_errors=True)
        )
        self.gate = BackgroundProcess(self.enter_context(Workers(1)))
        self.history = BackgroundProcess(self.enter_context(Workers(1)))
        """Reading a history may take minutes, and no verdict is to wait for it."""
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, self._stop)

    def _stop(self, number: int, _: object) -> None:
        # An exception would leave the process waiting for the thread that reads its input.
        self.close()
        os._exit(128 + number)
