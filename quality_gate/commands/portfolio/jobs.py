"""Reads many repositories at once, in local processes or on a Dask cluster."""

import contextlib
import logging
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from importlib import import_module
from pathlib import Path
from typing import Any

lazy from distributed import Client, KilledWorker
lazy from distributed.comm.addressing import get_address_host_port

from quality_gate.commands.portfolio.member import Member, read_member, software
from quality_gate.errors import UserError, require_extra
from quality_gate.progress import announce
from quality_gate.workers import WorkerDied, Workers, core_count

SECONDS_TO_CONNECT = 5
SECONDS_FOR_A_FIRST_WORKER = 5
SECONDS_FOR_A_NEW_WORKER = 60
CRASHED = "The process that read it died, perhaps for lack of memory. Run `quality-gate report` on it alone to see why."


def read_locally(paths: Sequence[Path]) -> list[Member | str]:
    at_once = min(len(paths), core_count())
    with (
        tempfile.TemporaryDirectory(prefix="quality-gate-", ignore_cleanup_errors=True) as scratch,
        Workers(at_once) as workers,
    ):
        jobs = [workers.submit(_read_in, scratch, path, core_count() // at_once, software()) for path in paths]
        return _collect(jobs, WorkerDied)


def _read_in(scratch: str, path: Path, cores: int, expected: dict[str, str]) -> Member | str:
    """A worker that is killed cannot clean up, so its temporary files go in a folder that its parent removes."""
    tempfile.tempdir = scratch
    return read_member(path, cores, expected)


def read_on_cluster(paths: Sequence[Path], address: str) -> list[Member | str]:
    """Dask gives a lost worker's jobs to another. Each of a worker's threads stands for one core."""
    require_extra("cluster", "--scheduler", "dask", "distributed")
    with _quiet_dask(), _connect(address) as client:
        try:
            _await_worker(client, address, SECONDS_FOR_A_FIRST_WORKER)
            _require_installed(client)
            # Were the jobs pure, a scheduler could answer from another run, at an older commit.
            executor = client.get_executor(pure=False)
            jobs = [executor.submit(read_member, path, 1, software()) for path in paths]
            return _collect(jobs, KilledWorker, lambda: _await_worker(client, address, SECONDS_FOR_A_NEW_WORKER))
        except UserError:
            raise
        except Exception as error:
            raise UserError(
                f"The cluster at {address} failed: {error!r}. Check that the scheduler is still running, and that "
                "it and each worker have the same quality-gate, Dask and Python as this machine."
            ) from error


def _collect(
    jobs: Sequence[Future[Member | str]], crash: type[Exception], watch: Callable[[], None] = lambda: None
) -> list[Member | str]:
    pending = set(jobs)
    while pending:
        watch()
        done, pending = wait(pending, timeout=0.5)
        for job in done:
            with contextlib.suppress(crash):
                job.result()
        announce("Reading repositories", len(jobs) - len(pending), len(jobs))
    return [CRASHED if job.exception() else job.result() for job in jobs]


def _connect(address: str) -> Any:
    advice = "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
    try:
        # Given a malformed address, a client hangs as it closes.
        host, port = get_address_host_port(address)
    except ValueError, NotImplementedError:
        host, port = "", 0
    if not (host and 0 < port < 1 << 16):
        raise UserError(f"'{address}' is not the address of a scheduler. {advice}")
    try:
        return Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        raise UserError(f"No Dask scheduler answers at {address} ({error}). {advice}") from error


def _require_installed(client: Any) -> None:
    """A worker dies of a job that it cannot import."""
    for worker, answer in client.run(import_module, read_member.__module__, on_error="return").items():
        if isinstance(answer, ImportError):
            raise UserError(f"The worker at {worker} cannot run this ({answer}). Install the same quality-gate there.")


def _await_worker(client: Any, address: str, seconds: float) -> None:
    """Without workers, Dask would wait for ever."""
    deadline = time.monotonic() + seconds
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise UserError(f"The cluster at {address} has no workers. Start one with `dask worker {address}`.")
        time.sleep(0.2)


@contextlib.contextmanager
def _quiet_dask() -> Iterator[None]:
    """It logs a traceback for each error that it also raises."""
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
