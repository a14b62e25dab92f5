"""Line history: carries a number for each line across the edits between versions of a file."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.collectors.history.patches.moves import MovedLines
from quality_gate.sequences import EditRange

type LineMarks = array[int]
NO_MARK = -1
# Up to this many lines at the end of a region belong to it, though another region follows.
SHORT_RUN = 3


def filled(mark: int, count: int) -> LineMarks:
    return array("i", (mark,)) * count


def carry(marks: LineMarks, edits: Sequence[EditRange], *, backward: bool = False, stamp: int | None = None) -> None:
    """Turns one version's marks into the other's, in place.

    Edited lines get the stamp. Without one they inherit from the lines they replace or, if there are none,
    from their neighbours.
    """
    for start, count, other_start, other_count in reversed(edits):
        if backward:
            start, count, other_count = other_start, other_count, count
        if len(marks) < start + count:
            _pad(marks, start + count)
        if stamp is not None:
            marks[start : start + count] = filled(stamp, other_count)
        elif count != other_count:
            marks[start : start + count] = _inherited(marks, start, count, other_count)


def _inherited(marks: LineMarks, start: int, count: int, wanted: int) -> LineMarks:
    if not count:
        return filled(mark_between(marks, start, wanted), wanted)
    replaced = marks[start : start + count]
    if count == wanted:
        return replaced
    if replaced.count(replaced[0]) == count:
        return filled(replaced[0], wanted)
    return array("i", [replaced[index * count // wanted] for index in range(wanted)])


def mark_between(marks: LineMarks, position: int, run: int) -> int:
    """Whose lines these are, when a run of them is put in before `position`."""
    above = marks[position - 1] if 0 < position <= len(marks) else NO_MARK
    return above if run <= SHORT_RUN or (position < len(marks) and marks[position] == above) else NO_MARK


def touched(marks: LineMarks, edits: Sequence[EditRange], *, new_side: bool) -> Counter[int]:
    """How many lines the edits changed under each mark."""
    counts: Counter[int] = Counter()
    for start, count, other_start, other_count in edits:
        if new_side:
            start, count, other_count = other_start, other_count, count
        lines = marks[start : start + count]
        if not lines:
            counts[mark_between(marks, start, other_count)] += other_count
        elif lines.count(lines[0]) == len(lines):
            counts[lines[0]] += max(count, other_count) if other_count < 2 * count + SHORT_RUN else 2 * count
        else:
            counts.update(lines)
    counts.pop(NO_MARK, None)
    return counts


def trace_back(history: History, tip: int, marks: LineMarks) -> Iterator[tuple[int, LineMarks]]:
    """From a version back through all that its marked lines came from, in any file: each version with its marks.

    The marks are changed in place for the next step.
    """
    waiting = {tip: marks}
    arriving: dict[int, list[tuple[int, LineMarks]]] = {}
    while waiting:
        number = max(waiting)
        version, marks = history.versions[number], waiting.pop(number)
        for start, piece in arriving.pop(number, ()):
            _lay_over(marks, start, piece)
        yield number, marks
        for span, piece in _take_moved(marks, version):
            waiting.setdefault(span.source, array("i"))
            arriving.setdefault(span.source, []).append((span.old_start, piece))
        links = [link for link in version.links if link[0] not in waiting or not waiting[link[0]]]
        for earlier, edits in links:
            if edits is not None and _has_marks(marks):
                waiting[earlier] = _before(marks[:] if len(links) > 1 else marks, version, edits)


def touched_by(version: PastVersion, marks: LineMarks) -> Counter[int]:
    """How many lines under each of its marks a version wrote. Lines that it only moved do not count."""
    packed = version.links[0][1] if version.links else None
    edits = unpack_edits(packed or b"") if version.links else [(0, 0, 0, len(marks))]
    if not version.moves:
        return touched(marks, edits, new_side=True)
    in_place = marks[:]
    _take_moved(in_place, version)
    # A function that went away is no edit of the one above it.
    gone = {line for start, count in version.moves.left for line in range(start, start + count)}
    edits = [edit for edit in edits if edit[3] or edit[0] not in gone or _is_inside_a_region(marks, edit[2])]
    on_the_way = [span[1:5] for span in version.moves.arrived if span.edited]
    return touched(in_place, edits, new_side=True) + touched(marks, on_the_way, new_side=True)


def _is_inside_a_region(marks: LineMarks, position: int) -> bool:
    return mark_between(marks, position, SHORT_RUN + 1) != NO_MARK


def _take_moved(marks: LineMarks, version: PastVersion) -> list[tuple[MovedLines, LineMarks]]:
    """Clears the marks of the lines that were moved in, and gives them as they lay in each source."""
    if not version.moves:
        return []
    spans = version.moves.arrived
    _pad(marks, max((span.new_end for span in spans), default=0))
    pieces = [(span, _inherited(marks, span.new_start, span.new_count, span.old_count)) for span in spans]
    for span in spans:
        marks[span.new_start : span.new_end] = filled(NO_MARK, span.new_count)
    return [(span, piece) for span, piece in pieces if _has_marks(piece)]


def _before(marks: LineMarks, version: PastVersion, edits: bytes) -> LineMarks:
    carry(marks, unpack_edits(edits), backward=True)
    # Their history went with them.
    for start, count in version.moves.left if version.moves else ():
        _pad(marks, start + count)
        marks[start : start + count] = filled(NO_MARK, count)
    return marks


def _lay_over(marks: LineMarks, start: int, piece: LineMarks) -> None:
    _pad(marks, start + len(piece))
    for line, mark in enumerate(piece, start):
        if mark != NO_MARK:
            marks[line] = mark


def _pad(marks: LineMarks, length: int) -> None:
    marks.extend(filled(NO_MARK, length - len(marks)))


def _has_marks(marks: LineMarks) -> bool:
    return marks != filled(NO_MARK, len(marks))
