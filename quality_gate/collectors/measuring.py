"""The product metrics of a commit's files."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from operator import attrgetter
from typing import Any

from quality_gate.collectors.blobs import Blob, BlobJobs
from quality_gate.collectors.product.plugins import RULES_VERSION, engine_versions
from quality_gate.collectors.product.records import Function, Measurement
from quality_gate.collectors.regions import Region, regions_of
from quality_gate.git.objects import Objects
from quality_gate.languages import BY_EXTENSION, extension_of
from quality_gate.storage.cache import Cache, digest
from quality_gate.workers import Workers

REGIONS_VERSION = 2

_FUNCTION_FIELDS = [field.name for field in fields(Function)]
_MEASUREMENT_FIELDS = [field.name for field in fields(Measurement)]
_function_values = attrgetter(*_FUNCTION_FIELDS)


@dataclass(slots=True)
class SourceFile:
    path: str
    measurement: Measurement
    regions: list[Region]

    @property
    def language(self) -> str:
        return BY_EXTENSION[extension_of(self.path)].name


class Measuring:
    """The work starts at once; `files` waits for it."""

    def __init__(self, blobs: Sequence[Blob], objects: Objects, cache: Cache, workers: Workers) -> None:
        self._blobs = blobs
        self.engines = engine_versions()
        self.recipe = digest(RULES_VERSION, REGIONS_VERSION, self.engines, _FUNCTION_FIELDS, _MEASUREMENT_FIELDS)
        self._jobs = BlobJobs(
            _measure_plainly, self.recipe, blobs, objects, cache, workers, partial(_revive, shared={})
        )

    def files(self) -> list[SourceFile]:
        revived = self._jobs.results()
        return [SourceFile(blob.path, *revived[blob.key]) for blob in self._blobs]


def _measure_plainly(blob: Blob, data: bytes) -> tuple[dict[str, Any], list[Any]]:
    from quality_gate.collectors.product.measure import measure

    measurement = measure(blob.path, data, forced=blob.forced)
    values = {name: getattr(measurement, name) for name in _MEASUREMENT_FIELDS}
    values["functions"] = list(map(_function_values, measurement.functions))
    values["outside"] = _function_values(measurement.outside)
    return values, list(map(tuple, regions_of(measurement)))


def _revive(
    result: str | tuple[dict[str, Any], list[Any]], shared: dict[object, Any]
) -> tuple[Measurement, list[Region]]:
    """Many functions have the same metrics, or the same lines, and `shared` keeps one copy of each."""
    if isinstance(result, str):
        return Measurement("skipped", result), []
    values, regions = result
    values["functions"] = [Function(*function) for function in values["functions"]]
    values["outside"] = Function(*values["outside"])
    for function in (values["outside"], *values["functions"]):
        function.metrics = shared.setdefault((*function.metrics, *function.metrics.values()), function.metrics)
    return Measurement(**values), [shared.setdefault(region, region) for region in map(Region._make, regions)]
