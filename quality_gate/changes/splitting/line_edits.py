"""Finds the lines of one function that changed in more than layout."""

from collections.abc import Iterator, Mapping
from itertools import chain, count, pairwise
from math import inf
from typing import NamedTuple

from quality_gate.changes.splitting.sides import AtomKey, AtomsByLine
from quality_gate.git.diffs import FileDiff
from quality_gate.sequences import common_start, differences


class LineEdit(NamedTuple):
    """The numbers of old lines, and of the new ones that replace them."""

    old: list[int]
    new: list[int]
    after: int
    """The new line before the edit; 0 at the function's start."""


def kept_lines(diff: FileDiff, old_count: int) -> dict[int, int]:
    """The new number of each old line that git's patch leaves alone."""
    kept: dict[int, int] = {}
    old_line = line = 0
    edits = [] if diff.hunks is None else [*(hunk[:4] for hunk in diff.hunks), (old_count, 0, 0, 0)]
    for old_start, deleted, start, added in edits:
        kept.update(zip(range(old_line + 1, old_start + 1), count(line + 1), strict=False))
        old_line, line = old_start + deleted, start + added
    return kept


def line_edits(old: AtomsByLine, new: AtomsByLine, kept: Mapping[int, int]) -> list[LineEdit]:
    """They follow git's patch where it helps: a line that git keeps, and whose tokens are the same, is no edit."""
    if _keys(old, list(old)) == _keys(new, list(new)):
        return []
    old_numbers, new_numbers = list(old), list(new)
    new_places = {line: place for place, line in enumerate(new_numbers)}
    pairs = [
        (place, new_places[kept[line]])
        for place, line in enumerate(old_numbers)
        if kept.get(line) in new and _texts(old[line]) == _texts(new[kept[line]])
    ]
    old_span, new_span = _spans_that_differ(old, old_numbers, new, new_numbers)
    edits: list[LineEdit] = []
    for (old_from, new_from), (old_to, new_to) in pairwise([(-1, -1), *pairs, (len(old), len(new))]):
        gone, come = old_numbers[old_from + 1 : old_to], new_numbers[new_from + 1 : new_to]
        if _meets(gone, old_span) or _meets(come, new_span):
            edits += _within(old, gone, new, come, new_numbers[new_from] if new_from >= 0 else 0)
    return [edit if edit.new else _in_its_place(edit, kept) for edit in edits]


def _in_its_place(deletion: LineEdit, kept: Mapping[int, int]) -> LineEdit:
    """Other functions may lie between a deleted line and the last one of its own."""
    before = (kept[line] for line in range(deletion.old[0] - 1, 0, -1) if line in kept)
    return deletion._replace(after=max(deletion.after, next(before, 0)) if kept else deletion.after)


def _within(old: AtomsByLine, gone: list[int], new: AtomsByLine, come: list[int], after: int) -> Iterator[LineEdit]:
    if _keys(old, gone) == _keys(new, come):
        return
    for old_start, deleted, start, added in differences([old[n] for n in gone], [new[n] for n in come]):
        old_lines, new_lines = gone[old_start : old_start + deleted], come[start : start + added]
        if _keys(old, old_lines) != _keys(new, new_lines):
            yield LineEdit(old_lines, new_lines, come[start - 1] if start else after)


def _spans_that_differ(
    old: AtomsByLine, old_numbers: list[int], new: AtomsByLine, new_numbers: list[int]
) -> list[tuple[float, float]]:
    """On each side, the first and last line between what both begin with and what both end with.

    Code that was laid out anew can lead git to pair the wrong lines, but not this.
    """
    sides = _keys(old, old_numbers), _keys(new, new_numbers)
    head = common_start(*sides)
    tail = common_start(*map(reversed, sides))
    spans: list[tuple[float, float]] = []
    for lines in (old, new):
        line_of = [-inf, *(line for line, keys in lines.items() for _ in keys), inf]
        # Where the two ends overlap, the edit can lie anywhere in the overlap.
        ends = line_of[head + 1], line_of[-tail - 2]
        spans.append((min(ends), max(ends)))
    return spans


def _meets(lines: list[int], span: tuple[float, float]) -> bool:
    return bool(lines) and lines[0] <= span[1] and lines[-1] >= span[0]


def _keys(lines: AtomsByLine, numbers: list[int]) -> list[AtomKey]:
    return list(chain.from_iterable(map(lines.__getitem__, numbers)))


def _texts(keys: tuple[AtomKey, ...]) -> list[bytes]:
    return [text for text, _ in keys]
