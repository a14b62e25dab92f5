"""Measures both sides of each changed file with the same engine, so that an upgrade never looks like a change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.product.plugins import BUILT_IN_COLLECTORS
from quality_gate.collectors.product.records import Measurement
from quality_gate.errors import UserError
from quality_gate.forking import guarded, needs_a_fork, result_in_a_fork
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.languages import has_grammar, language_of
lazy from quality_gate.collectors.files.packing import Plain, as_plain, from_plain
lazy from quality_gate.collectors.product.measure import measure
lazy from quality_gate.storage.cache import Cache, digest
lazy from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.workers import Workers

BYTES_WITHOUT_A_WORKER = 500_000
SECONDS_WITHOUT_A_WORKER = 5
VERSIONS_REMEMBERED = 32


@dataclass(frozen=True, eq=False)
class Version:
    """One side of a changed file, measured."""

    path: str
    blob: str
    measurement: Measurement


class ChangedFile(NamedTuple):
    before: Version | None
    after: Version | None
    """None where the file is absent, or is not product code."""


def sides_of(diff: FileDiff, selection: Selection) -> tuple[Blob | None, Blob | None]:
    """The blobs to measure. A file that moves into product code brings its past with it."""
    is_product = bool(diff.blob) and selection.why_left_out(diff.path) is None
    was_code = diff.old_blob and (
        language_of(diff.old_path) if is_product else not selection.why_left_out(diff.old_path)
    )
    forced = is_product and selection.forces(diff.path)
    return (
        Blob(diff.old_path, diff.old_blob, forced or selection.forces(diff.old_path)) if was_code else None,
        Blob(diff.path, diff.blob, forced) if is_product else None,
    )


def changed_files(
    sides: Iterable[tuple[Blob | None, Blob | None]], measured: dict[str, Measurement]
) -> list[ChangedFile]:
    return [
        ChangedFile(*(Version(blob.path, blob.id, measured[blob.key]) if blob else None for blob in pair))
        for pair in sides
        if any(pair)
    ]


class Measurer:
    """Reads and measures versions of files, each once."""

    def __init__(self, objects: Objects, repository_folder: Path) -> None:
        self.objects, self.repository_folder = objects, repository_folder
        self._contents: dict[str, bytes] = {}
        self._measured: dict[str, Measurement] = {}

    def read(self, ids: Sequence[str]) -> dict[str, bytes]:
        known = {id: self._contents[id] for id in ids if id in self._contents}
        return known | self.objects.read([id for id in ids if id not in known])

    def measure(self, blobs: Sequence[Blob]) -> dict[str, Measurement]:
        """By `Blob.key`."""
        if wanted := [blob for blob in blobs if blob.key not in self._measured]:
            # lizard runs only in a worker, since it adds the working folder to the import path.
            self._measure_here([blob for blob in wanted if has_grammar(blob.path)])
        if wanted := [blob for blob in wanted if blob.key not in self._measured]:
            with Workers() as workers, Cache(self.repository_folder) as cache:
                self._measured |= measure_blobs(wanted, self.objects, cache, workers)
        return {blob.key: self._measured[blob.key] for blob in blobs}

    def measure_present(self, blobs: Sequence[Blob]) -> dict[str, Measurement]:
        """As `measure`, but content that the clone lacks is an error."""
        measured = self.measure(blobs)
        doubtful = [blob for blob in blobs if measured[blob.key].status == "skipped" and blob.id not in self._contents]
        present = self.objects.sizes(blob.id for blob in doubtful) if doubtful else {}
        if missing := [blob.path for blob in doubtful if blob.id not in present]:
            raise missing_content(missing[0])
        return measured

    def _measure_here(self, blobs: list[Blob]) -> None:
        """A few small files take less time than starting a worker and opening the cache."""
        if ids := list({blob.id for blob in blobs} - self._contents.keys()):
            self._contents |= self.objects.read_if_small(ids, BYTES_WITHOUT_A_WORKER) or {}
        small = {blob: self._contents[blob.id] for blob in blobs if blob.id in self._contents}
        if small and needs_a_fork():
            # If a parser crashes or hangs there, the workers find the file that is to blame.
            plain = result_in_a_fork(
                lambda: {blob.key: _measure(blob, data) for blob, data in small.items()}, SECONDS_WITHOUT_A_WORKER
            )
            self._measured |= {key: from_plain(values) for key, values in (plain or {}).items()}
        else:
            self._measured |= guarded(
                lambda: {blob.key: _recently_measured(blob, data) for blob, data in small.items()},
                SECONDS_WITHOUT_A_WORKER,
            )


@lru_cache(VERSIONS_REMEMBERED)
def _recently_measured(blob: Blob, data: bytes) -> Measurement:
    """An editor asks about the same committed version again and again."""
    return measure(blob.path, data, gated_only=True, forced=blob.forced)


def measure_blobs(blobs: Sequence[Blob], objects: Objects, cache: Cache, workers: Workers) -> dict[str, Measurement]:
    """By `Blob.key`."""
    space = digest("gate", code_digest(__name__, BUILT_IN_COLLECTORS))
    return BlobJobs(_measure, space, blobs, objects, cache, workers, from_plain).results()


def missing_content(path: str) -> UserError:
    return UserError(
        f"This partial clone lacks a version of {path}, so the change cannot be judged. "
        "Run `git diff BASE...HEAD` once to fetch it, or clone without `--filter`."
    )


def _measure(blob: Blob, data: bytes) -> Plain:
    return as_plain(measure(blob.path, data, gated_only=True, forced=blob.forced))
