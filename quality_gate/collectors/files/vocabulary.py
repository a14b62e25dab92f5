"""The identifiers that each region of a file uses, hashed so that a whole repository's load as one array."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from quality_gate.collectors.files.regions import Region
from quality_gate.languages import language_of
lazy from quality_gate.syntax.scanning.identifiers import Identifiers

END_OF_REGION = 0


class Vocabulary(NamedTuple):
    hashes: bytes = b""
    """Unsigned 32-bit numbers: those of each region in turn, with END_OF_REGION after each."""
    spellings: bytes = b""
    """Every identifier of the file, with spaces between."""

    @property
    def size(self) -> int:
        return self.spellings.count(b" ") + 1 if self.spellings else 0

    def by_hash(self) -> dict[int, str]:
        return {_hash(name): name.decode("utf-8", "replace") for name in self.spellings.split()}


def vocabulary_of(path: str, data: bytes, regions: Sequence[Region]) -> Vocabulary:
    if not (regions and (language := language_of(path))):
        return Vocabulary()
    identifiers, hashes = Identifiers(data, language), array("I")
    spellings: dict[bytes, None] = {}
    for region in regions:
        names = identifiers.on(region.lines)
        spellings |= dict.fromkeys(names)
        hashes.extend([*map(_hash, names), END_OF_REGION])
    return Vocabulary(hashes.tobytes(), b" ".join(spellings))


def _hash(name: bytes) -> int:
    return crc32(name) or END_OF_REGION + 1
