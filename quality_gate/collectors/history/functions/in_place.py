"""Follows a function across edits that plainly leave it where and what it was, which needs no parse."""

from collections.abc import Sequence
from dataclasses import replace

from quality_gate.collectors.history.functions.occurrences import Occurrence, OldFile, Position
from quality_gate.sequences import EditRange
from quality_gate.syntax.text import indent_of

# Lines that were deleted this near a function may have been its decorators, or its last statements.
MARGIN = 3


def shifted(place: Position, edits: Sequence[EditRange]) -> Position | None:
    """Where a function was before edits that are all clear of it. None if one is not."""
    shift = 0
    for _, old_count, start, count in edits:
        margin = MARGIN if old_count else 0
        if start + count + bool(old_count) <= place.start:
            shift += old_count - count
        elif start < place.end + margin:
            return None
    return replace(place, start=place.start + shift, head=place.head + shift, end=place.end + shift)


def edited_in_place(new: Occurrence, old_file: OldFile, edits: Sequence[EditRange]) -> Occurrence | None:
    """The function before the edits, if they left its name's line alone and its indentation shows the same outline."""
    place = new.place
    start, head = _line_before(place.start, edits), _line_before(place.head, edits)
    end = _end_before(place.end, edits)
    if start is None or head is None or end is None or not start <= head < end <= len(old_file.lines):
        return None
    old = Occurrence(old_file, Position(place.name, start, head, end))
    return old if _outline(old) == _outline(new) else None


def _line_before(line: int, edits: Sequence[EditRange]) -> int | None:
    """None for a line that was edited."""
    earlier = [edit for edit in edits if edit[2] <= line]
    if not earlier:
        return line
    old_start, old_count, start, count = earlier[-1]
    return None if line < start + count else line + old_start + old_count - start - count


def _end_before(end: int, edits: Sequence[EditRange]) -> int | None:
    if (last := _line_before(end - 1, edits)) is not None:
        return last + 1
    return next((old_start + old_count for old_start, old_count, start, count in edits if start + count == end), None)


def _outline(function: Occurrence) -> tuple[object, ...]:
    """How the lines start that are no deeper than its first, with those on each side of it."""
    place, lines = function.place, function.file.lines
    depth = indent_of(lines[place.start])
    own = [line.lstrip()[:1] for line in function.lines if line.strip() and indent_of(line) <= depth]
    above = lines[place.start - 1].strip()[:1] if place.start else b""
    below = next((line for line in lines[place.end : place.end + 4 * MARGIN] if line.strip()), b"")
    return own, above, indent_of(below) > depth, bool(lines[place.end - 1].strip())
