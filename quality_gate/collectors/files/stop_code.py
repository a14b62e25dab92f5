"""What the code of each stop in a file is, so that it can be known again after a move or reformatting."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.collectors.files.regions import BETWEEN, Region, regions_of
from quality_gate.collectors.product.records import Measurement
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import Cache
from quality_gate.storage.code_digest import code_digest
from quality_gate.workers import Workers
lazy from quality_gate.collectors.product.measure import measure
lazy from quality_gate.syntax.sameness.stretches import PartDigests


class StopCode(NamedTuple):
    """What identifies the code of one stop."""

    function: str | None
    lines: tuple[tuple[int, int], ...]
    shape: str
    """The function's loose fingerprint, which says where to look for it."""
    digests: list[str]
    """Of all that it holds, and of that without the stops inside it. It is the same code if either is the same:
    an edit to an inner stop changes the first, and reformatting can make an inner function long enough to be a stop.
    """


def read_stop_code(
    blobs: Iterable[Blob], objects: Objects, cache: Cache, workers: Workers
) -> dict[str, list[StopCode]]:
    """By `Blob.key`, in the order of the file's regions. Empty for a file that cannot be read."""
    return BlobJobs(_read, code_digest(__name__), blobs, objects, cache, workers, _revive).results()


def shape_text(fingerprint: int) -> str:
    return f"{fingerprint:x}"


def _revive(plain: str | list[Any]) -> list[StopCode]:
    return [] if isinstance(plain, str) else list(map(StopCode._make, plain))


def _read(blob: Blob, data: bytes) -> list[tuple[Any, ...]]:
    measurement = measure(blob.path, data, gated_only=True, forced=True)
    regions = regions_of(measurement)
    digests = PartDigests(blob.path, data)
    return [tuple(_code_of(region, regions, measurement, digests)) for region in regions]


def _code_of(region: Region, regions: list[Region], measurement: Measurement, digests: PartDigests) -> StopCode:
    if region.function == BETWEEN:
        return StopCode(None, region.lines, "", [digests.of_stretch(region.lines)])
    function = measurement.functions[region.function]
    found = [digests.of_function(function.name, region.lines)]
    if len(region.lines) > 1 or region.lines[0] != (function.start, function.end):
        others = (measurement.functions[other.function] for other in regions if other.function != BETWEEN)
        inner = [each.name for each in others if each is not function and function.start <= each.start <= function.end]
        found.append(digests.of_function(function.name, region.lines, inner))
    return StopCode(function.name, region.lines, shape_text(function.fingerprint), list(dict.fromkeys(found)))
