"""Compares two sequences, of lines or of anything else."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq

type EditRange = tuple[int, int, int, int]
"""Old start, old count, new start, new count."""


def differences[T](old: list[T], new: list[T], old_start: int = 0, new_start: int = 0) -> Iterator[EditRange]:
    """Patience diff, one level deep: lines unique on each side are anchors, and equal lines beside them follow."""
    old_from = new_from = 0
    for old_anchor, new_anchor in (*_anchors(old, new), (len(old), len(new))):
        old_to, new_to = old_anchor, new_anchor
        while old_from < old_to and new_from < new_to and old[old_from] == new[new_from]:
            old_from, new_from = old_from + 1, new_from + 1
        while old_from < old_to and new_from < new_to and old[old_to - 1] == new[new_to - 1]:
            old_to, new_to = old_to - 1, new_to - 1
        if old_from < old_to or new_from < new_to:
            yield old_start + old_from, old_to - old_from, new_start + new_from, new_to - new_from
        old_from, new_from = old_anchor + 1, new_anchor + 1


def _anchors[T](old: list[T], new: list[T]) -> list[tuple[int, int]]:
    """The longest run of lines, unique on both sides, that keeps its order."""
    if old == new:
        return []
    old_counts, new_counts = Counter(old), Counter(new)
    place = {line: index for index, line in enumerate(old) if old_counts[line] == 1 == new_counts.get(line)}
    pairs = [(place[line], index) for index, line in enumerate(new) if line in place]
    ends: list[int] = []
    depths = []
    for old_index, _ in pairs:
        depth = bisect_left(ends, old_index)
        ends[depth : depth + 1] = [old_index]
        depths.append(depth)
    run: list[tuple[int, int]] = []
    for pair, depth in zip(reversed(pairs), reversed(depths), strict=True):
        if depth == len(ends) - 1 - len(run):
            run.append(pair)
    return run[::-1]


def common_start[T](first: Iterable[T], second: Iterable[T]) -> int:
    """How many items the two begin with alike."""
    return sum(takewhile(bool, map(eq, first, second, strict=False)))
