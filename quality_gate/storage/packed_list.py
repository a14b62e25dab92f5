"""A long list of records in one value of the cache, of which a run mostly needs a few."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, overload

from quality_gate.storage.cache import pack, unpack

type Packed = tuple[bytes, bytes]
"""The records end to end, and where each starts."""


def pack_each(plain_records: Iterable[Any]) -> Packed:
    pieces = list(map(pack, plain_records))
    return b"".join(pieces), array("q", accumulate(map(len, pieces), initial=0)).tobytes()


class PackedList[Record](Sequence[Record]):
    """Each record is unpacked when it is first asked for."""

    def __init__(self, packed: Packed, revive: Callable[[Any], Record]) -> None:
        self._data, self._starts, self._revive = packed[0], array("q", packed[1]), revive
        self._records: list[Record | None] = [None] * (len(self._starts) - 1)

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Record]:
        return map(self._unpacked, range(len(self)))

    @overload
    def __getitem__(self, place: int) -> Record: ...
    @overload
    def __getitem__(self, place: slice) -> list[Record]: ...
    def __getitem__(self, place: int | slice) -> Record | list[Record]:
        if isinstance(place, slice):
            return list(map(self._unpacked, range(len(self))[place]))
        return self._records[place] or self._unpacked(place % len(self))

    def _unpacked(self, place: int) -> Record:
        if (record := self._records[place]) is None:
            record = self._revive(unpack(self._data[self._starts[place] : self._starts[place + 1]]))
            self._records[place] = record
        return record
