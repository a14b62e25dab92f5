"""A few numbers for each long function, of which two functions share many if one is a copy of the other."""

from array import array
from zlib import crc32

from quality_gate.collectors.product.records import Measurement
from quality_gate.languages import language_of
lazy from quality_gate.syntax.copies.skeleton import Skeleton

SKETCH_SIZE = 10
SHORTEST_FUNCTION = 15
"""Lines."""

type Sketches = dict[int, bytes]
"""By the function's index: the lowest hashes of its skeleton's grams, packed."""


def sketches_of(path: str, data: bytes, measurement: Measurement) -> Sketches:
    long = {at: each for at, each in enumerate(measurement.functions) if each.metrics["length"] >= SHORTEST_FUNCTION}
    if not (long and (language := language_of(path))):
        return {}
    skeleton = Skeleton(data, language)
    hashes = {at: map(crc32, skeleton.grams(*skeleton.span_of(each.start, each.end))) for at, each in long.items()}
    return {at: array("I", sorted(set(own))[:SKETCH_SIZE]).tobytes() for at, own in hashes.items()}
