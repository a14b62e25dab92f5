"""Asks lizard, which measured release 0.1.0's baselines, whether a rise since then is growth or only today's reader."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil

from quality_gate.baseline.file import Baseline
from quality_gate.changes.units import Unit
from quality_gate.changes.verdict import Metrics
from quality_gate.changes.versions import VERSIONS_REMEMBERED, Measurer
from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.collectors.product.records import unqualified
from quality_gate.git.objects import Objects
from quality_gate.languages import BY_EXTENSION, extension_of
from quality_gate.storage.cache import Cache
from quality_gate.storage.code_digest import code_digest
from quality_gate.syntax.limits import TooDeepError
from quality_gate.syntax.text import DECODING_ERRORS, decode
from quality_gate.workers import Workers
lazy from quality_gate.baseline.tables import Records
lazy from quality_gate.syntax.scanning.with_lizard import scan

type Counts = list[tuple[str, int, int]]
"""Each function's bare name, and its cyclomatic and cognitive complexity."""

_READ_AS = {"mts": "ts", "cts": "ts", "pyw": "py", "hh": "hpp", "hxx": "hpp", "kts": "kt", "svelte": "vue", "pyi": "py"}
_LANGUAGES_THEN = "python javascript typescript java c cpp csharp go rust kotlin swift ruby php scala".split()  # noqa: SIM905


def without_later_growth(
    records: Records, baseline: Baseline, blobs: Sequence[Blob], objects: Objects, cache: Cache, workers: Workers
) -> Records:
    """`records` are today's, of `blobs`. Where lizard counts as they do, a rise since the baseline is real growth."""
    # Among overloads, only the most complex can be told.
    ascending = sorted(baseline.records("accepted"), key=lambda record: record[3:5])
    then = {(record[0], unqualified(record[1])): record[3:5] for record in ascending}
    risen = [each for each in records if each[3] > then.get((each[0], unqualified(each[1])), each[3:])[0]]
    paths = {record[0] for record in risen}
    wanted = {blob.path: blob for blob in blobs if blob.path in paths}
    scanned = _scanned(wanted.values(), objects, cache, workers)
    for record in risen:
        path, name, _, cyclomatic, cognitive, *_ = record
        if alike := [each for each in scanned[wanted[path].key] if each[:2] == (unqualified(name), cyclomatic)]:
            was_cyclomatic, was_cognitive = then[path, unqualified(name)]
            record[3:5] = was_cyclomatic, max(cognitive - max(alike[0][2] - was_cognitive, 0), 0)
    return records


def is_seen_by_lizard(unit: Unit, measurer: Measurer) -> bool:
    """Whether it counts the function as at least as complex as today's reader does."""
    language = BY_EXTENSION[extension_of(unit.version.path)]
    return language.name in _LANGUAGES_THEN and any(
        name == unqualified(unit.function.name)
        and cyclomatic >= unit.metrics["cyclomatic"]
        and cognitive >= unit.metrics["cognitive"]
        for name, cyclomatic, cognitive in _counts_of(Blob(unit.version.path, unit.version.blob), measurer)
    )


def was_clearly_worse(before: Metrics, after: Metrics) -> bool:
    """By that release's rule and defaults, which looked at branches first."""
    step = ceil(min(max(5, 0.35 * before["cyclomatic"]), 10))
    room = before["cyclomatic"] + (step - 1) * (before.get("nesting", 3) + 1)
    return after["cyclomatic"] - before["cyclomatic"] >= step or after["cognitive"] - before["cognitive"] > room


@lru_cache(VERSIONS_REMEMBERED)
def _counts_of(blob: Blob, measurer: Measurer) -> Counts:
    with Workers(1) as workers, Cache(measurer.repository_folder) as cache:
        return _scanned([blob], measurer.objects, cache, workers)[blob.key]


def _scanned(blobs: Iterable[Blob], objects: Objects, cache: Cache, workers: Workers) -> dict[str, Counts]:
    found = BlobJobs(_count, code_digest(__name__), blobs, objects, cache, workers).results()
    return {key: [] if isinstance(counts, str) else counts for key, counts in found.items()}


def _count(blob: Blob, data: bytes) -> Counts:
    extension = extension_of(blob.path)
    try:
        functions = scan(decode(data, BY_EXTENSION[extension]), _READ_AS.get(extension, extension)).functions
    except (TooDeepError, *DECODING_ERRORS):
        return []
    return [
        (unqualified(each.name), int(each.metrics["cyclomatic"]), int(each.metrics["cognitive"])) for each in functions
    ]
