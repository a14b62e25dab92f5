"""Cuts a file into the stops of an inspection: its functions, and the stretches of code between them."""

from array import array
from itertools import groupby
from typing import NamedTuple

from quality_gate.collectors.product.records import Measurement

BETWEEN = -1
# A shorter function inside another, such as a callback, is read with it.
SHORTEST_INNER_FUNCTION = 10


class Region(NamedTuple):
    """A function without the longer functions in it, or a stretch of code between functions."""

    function: int
    """An index into the file's functions, or BETWEEN."""
    lines: tuple[tuple[int, int], ...]
    sloc: int


def regions_of(measurement: Measurement) -> list[Region]:
    """Every code line is in exactly one region."""
    code = measurement.code_lines
    owners = [BETWEEN] * len(code)
    for index, function in sorted(enumerate(measurement.functions), key=lambda pair: (pair[1].start, -pair[1].end)):
        first, last = max(function.start, 1) - 1, min(function.end, len(code))
        inside_another = first < last and owners[last - 1] != BETWEEN
        if not inside_another or last - first >= SHORTEST_INNER_FUNCTION:
            owners[first:last] = [index] * (last - first)
    found: dict[tuple[int, int], Region] = {}
    end = 0
    for owner, run in groupby(owners):
        start, end = end, end + len(list(run))
        if sloc := code.count(1, start, end):
            key = (owner, start if owner == BETWEEN else 0)
            before = found.get(key, Region(owner, (), 0))
            lines = (code.index(1, start, end) + 1, code.rindex(1, start, end) + 1)
            found[key] = Region(owner, (*before.lines, lines), before.sloc + sloc)
    return list(found.values())


def line_marks(regions: list[Region], line_count: int) -> array[int]:
    """Each line's region, or -1. A function's range includes its comments."""
    marks = array("i", (-1,)) * line_count
    for index, region in enumerate(regions):
        for first, last in region.lines:
            marks[first - 1 : last] = array("i", (index,)) * (last - first + 1)
    return marks
