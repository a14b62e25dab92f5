"""Runs a reader over many files in worker processes, under limits, and caches each result by blob."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
lazy from concurrent.futures import Future
lazy from queue import SimpleQueue

from quality_gate.git.objects import LARGEST_BLOB, Objects
from quality_gate.languages import extension_of
lazy from quality_gate.progress import announce
lazy from quality_gate.storage.cache import Cache, pack, unpack
lazy from quality_gate.workers import WorkerDied, Workers, limits

SECONDS_A_FILE = 30
MEMORY_A_WORKER = 2 << 30
OVER_THE_LIMITS = f"its analysis took over {SECONDS_A_FILE} seconds or {MEMORY_A_WORKER >> 30} GB, or crashed"
# Starting a worker and its parsers costs a fifth of what this much source costs to measure.
BYTES_A_JOB = 1_000_000


class Blob(NamedTuple):
    """A file's content in git. `forced` has it measured even if it looks generated or minified."""

    path: str
    id: str
    forced: bool = False

    @property
    def key(self) -> str:
        return f"{self.id}.{extension_of(self.path)}{'!' if self.forced else ''}"


type BlobReader = Callable[[Blob, bytes], Any]
"""A module's function that returns plain data, and not a string."""


class BlobJobs:
    """Reads blobs in workers, starting at once. `revive` turns each plain result into its final form."""

    def __init__(
        self,
        reader: BlobReader,
        space: str,
        blobs: Iterable[Blob],
        objects: Objects,
        cache: Cache,
        workers: Workers,
        revive: Callable[[Any], Any] = lambda result: result,
    ) -> None:
        self._reader, self._space, self._objects, self._cache, self._workers = reader, space, objects, cache, workers
        self._revive = revive
        distinct = {blob.key: blob for blob in blobs}
        self._total = len(distinct)
        self._done = {key: revive(unpack(packed)) for key, packed in cache.stream(space, list(distinct))}
        self._jobs: dict[Future[list[bytes]], list[Blob]] = {}
        self._finished: SimpleQueue[Future[list[bytes]]] = SimpleQueue()
        self._start([blob for key, blob in distinct.items() if key not in self._done])

    def results(self) -> dict[str, Any]:
        """By `Blob.key`. A string, revived too, says why there is no result; those are tried again on the next run."""
        while self._jobs:
            announce("Measuring code", len(self._done), self._total)
            job = self._finished.get()
            self._collect(job, self._jobs.pop(job))
        return self._done

    def _start(self, blobs: list[Blob]) -> None:
        sizes = self._objects.sizes(blob.id for blob in blobs) if blobs else {}
        batch: list[Blob] = []
        load = 0
        for blob in blobs:
            if blob.id not in sizes:
                self._done[blob.key] = self._revive("its content is not in this partial clone")
            elif sizes[blob.id] > LARGEST_BLOB:
                self._done[blob.key] = self._revive(f"larger than {LARGEST_BLOB >> 20} MB")
            else:
                batch.append(blob)
                load += sizes[blob.id]
            if load > BYTES_A_JOB:
                self._submit(batch)
                batch, load = [], 0
        if batch:
            self._submit(batch)

    def _submit(self, batch: list[Blob]) -> None:
        job = self._workers.submit(_read_batch, self._reader, self._objects, batch)
        self._jobs[job] = batch
        job.add_done_callback(self._finished.put)

    def _collect(self, job: Future[list[bytes]], batch: list[Blob]) -> None:
        try:
            done = list(zip((blob.key for blob in batch), job.result(), strict=True))
        except WorkerDied, MemoryError:
            if len(batch) == 1:
                self._done[batch[0].key] = self._revive(OVER_THE_LIMITS)
            for blob in batch if len(batch) > 1 else ():
                self._submit([blob])
            return
        self._done.update((key, self._revive(unpack(packed))) for key, packed in done)
        self._cache.save(self._space, done)


def _read_batch(reader: BlobReader, objects: Objects, batch: Sequence[Blob]) -> list[bytes]:
    contents = objects.read([blob.id for blob in batch])
    # A batch past the limits is read again file by file, so each file has all of them to itself.
    with limits(SECONDS_A_FILE, MEMORY_A_WORKER):
        return [pack(reader(blob, contents[blob.id])) for blob in batch]
