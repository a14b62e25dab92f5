"""A long list of records in one value of the cache, of which a run mostly needs a few."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, overload

from quality_gate.storage.cache import pack, unpack

type Packed = tuple[bytes, bytes]
"""The records end to end, and where each starts."""
NOTHING: Packed = (b"", array("q", [0]).tobytes())


def repacked(packed: Packed, count: int, plain_records: Iterable[Any]) -> Packed:
    """The first `count` records of `packed`, and then these."""
    starts, pieces = array("q", packed[1]), list(map(pack, plain_records))
    end = starts[count]
    starts[count:] = array("q", accumulate(map(len, pieces), initial=end))
    return b"".join([packed[0][:end], *pieces]), starts.tobytes()


class PackedList[Record](Sequence[Record]):
    """Each record is unpacked when it is first asked for."""

    def __init__(self, packed: Packed, revive: Callable[[Any], Record]) -> None:
        self.packed, self._starts, self._revive = packed, array("q", packed[1]), revive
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

    def append(self, record: Record) -> None:
        self._records.append(record)

    def _unpacked(self, place: int) -> Record:
        if (record := self._records[place]) is None:
            record = self._revive(unpack(self.packed[0][self._starts[place] : self._starts[place + 1]]))
            self._records[place] = record
        return record
