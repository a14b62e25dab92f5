"""The product metrics of a commit's files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.collectors.files.packing import Plain, as_plain, from_plain
from quality_gate.collectors.files.regions import BETWEEN, Region, regions_of
from quality_gate.collectors.files.sketches import Sketches, sketches_of
from quality_gate.collectors.files.vocabulary import Vocabulary, vocabulary_of
from quality_gate.collectors.product.plugins import BUILT_IN_COLLECTORS, engine_versions
from quality_gate.collectors.product.records import Function, Measurement
from quality_gate.git.objects import Objects
from quality_gate.languages import BY_EXTENSION, extension_of
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest
from quality_gate.workers import Workers
lazy from quality_gate.collectors.product.measure import measure

type _Measured = tuple[Plain, list[Any], Sketches, tuple[bytes, ...]]


@dataclass(slots=True)
class SourceFile:
    """A measured file of product code, cut into regions."""

    path: str
    measurement: Measurement
    regions: list[Region]
    sketches: Sketches
    vocabulary: Vocabulary

    def function_of(self, region: Region) -> Function | None:
        return None if region.function == BETWEEN else self.measurement.functions[region.function]

    def name_of(self, region: Region) -> str | None:
        """Its function's. None between functions."""
        function = self.function_of(region)
        return function.name if function else None

    @property
    def language(self) -> str:
        return BY_EXTENSION[extension_of(self.path)].name


class Measuring:
    """Measures files in workers. That starts at once, and `files` waits for it."""

    def __init__(self, blobs: Sequence[Blob], objects: Objects, cache: Cache, workers: Workers) -> None:
        self._blobs = blobs
        self.engines = engine_versions()
        self.recipe = digest(code_digest(__name__, BUILT_IN_COLLECTORS), self.engines)
        self._jobs = BlobJobs(
            _measure_plainly, self.recipe, blobs, objects, cache, workers, partial(_revive, shared={})
        )

    def files(self) -> list[SourceFile]:
        revived = self._jobs.results()
        return [SourceFile(blob.path, *revived[blob.key]) for blob in self._blobs]


def _measure_plainly(blob: Blob, data: bytes) -> _Measured:
    measurement = measure(blob.path, data, forced=blob.forced)
    regions = regions_of(measurement)
    sketches, vocabulary = sketches_of(blob.path, data, measurement), vocabulary_of(blob.path, data, regions)
    return as_plain(measurement), list(map(tuple, regions)), sketches, tuple(vocabulary)


def _revive(
    result: str | _Measured, shared: dict[object, Any]
) -> tuple[Measurement, list[Region], Sketches, Vocabulary]:
    """Many functions have the same metrics, or the same lines, and `shared` keeps one copy of each."""
    plain, regions, sketches, vocabulary = (result, [], {}, ()) if isinstance(result, str) else result
    measurement = from_plain(plain)
    for function in (measurement.outside, *measurement.functions):
        function.metrics = shared.setdefault((*function.metrics, *function.metrics.values()), function.metrics)
    regions = [shared.setdefault(region, region) for region in map(Region._make, regions)]
    return measurement, regions, sketches, Vocabulary(*vocabulary)
