"""Measures both sides of each changed file with the same engine, so that an upgrade never looks like a change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.collectors.files.packing import Plain, as_plain, from_plain
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.product.plugins import BUILT_IN_COLLECTORS
from quality_gate.collectors.product.records import Measurement
from quality_gate.errors import UserError
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest
from quality_gate.workers import Workers
lazy from quality_gate.collectors.product.measure import measure


@dataclass(frozen=True, eq=False)
class Version:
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
    """Reads and measures versions of files."""

    def __init__(self, objects: Objects, repository_folder: Path) -> None:
        self.objects, self.repository_folder = objects, repository_folder

    def read(self, ids: Sequence[str]) -> dict[str, bytes]:
        return self.objects.read(ids)

    def measure(self, blobs: Sequence[Blob]) -> dict[str, Measurement]:
        """By `Blob.key`."""
        with Workers() as workers, Cache(self.repository_folder) as cache:
            return measure_blobs(blobs, self.objects, cache, workers)


def measure_blobs(blobs: Sequence[Blob], objects: Objects, cache: Cache, workers: Workers) -> dict[str, Measurement]:
    """By `Blob.key`."""
    space = digest("gate", code_digest(__name__, BUILT_IN_COLLECTORS))
    return BlobJobs(_measure, space, blobs, objects, cache, workers, from_plain).results()


def require_content(blobs: Sequence[Blob], measured: dict[str, Measurement], objects: Objects) -> None:
    doubtful = [blob for blob in blobs if measured[blob.key].status == "skipped"]
    present = objects.sizes(blob.id for blob in doubtful) if doubtful else {}
    if missing := [blob.path for blob in doubtful if blob.id not in present]:
        raise missing_content(missing[0])


def missing_content(path: str) -> UserError:
    return UserError(
        f"This partial clone lacks a version of {path}, so the change cannot be judged. "
        "Run `git diff BASE...HEAD` once to fetch it, or clone without `--filter`."
    )


def _measure(blob: Blob, data: bytes) -> Plain:
    return as_plain(measure(blob.path, data, gated_only=True, forced=blob.forced))
