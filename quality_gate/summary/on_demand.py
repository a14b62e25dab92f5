"""A list that is built a block at a time, when it is read."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import overload

BLOCK = 64


class OnDemand[Item](Sequence[Item]):
    """A summary reads only the first items, and a file is written item by item, so none need all in memory."""

    def __init__(self, count: int, build: Callable[[slice], list[Item]]) -> None:
        self._places = range(count)
        self._block = lru_cache(1)(lambda number: build(slice(number * BLOCK, (number + 1) * BLOCK)))
        self._build = build

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Item]:
        # Larger blocks repay the cost of starting one.
        for start in self._places[:: 16 * BLOCK]:
            yield from self._build(slice(start, start + 16 * BLOCK))

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> list[Item]: ...
    def __getitem__(self, place: int | slice) -> Item | list[Item]:
        if isinstance(place, slice):
            return [self[index] for index in self._places[place]]
        number, offset = divmod(self._places[place], BLOCK)
        return self._block(number)[offset]
