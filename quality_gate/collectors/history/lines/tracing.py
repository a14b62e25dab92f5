"""Line history: carries a number for each line across the edits between versions of a file."""

from array import array
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.versions import UNKNOWN, Version
from quality_gate.collectors.history.patches.edits import Edit, unpack_edits

type Marks = array[int]
NO_MARK = -1
# Up to this many lines at the end of a region belong to it, though another region follows.
SHORT_RUN = 3


def filled(mark: int, count: int) -> Marks:
    return array("i", (mark,)) * count


def carry(marks: Marks, edits: Sequence[Edit], *, backward: bool = False, stamp: int | None = None) -> None:
    """Turns one version's marks into the other's, in place.

    Edited lines get the stamp. Without one they inherit from the lines they replace or, if there are none,
    from their neighbours.
    """
    for start, count, other_start, other_count in reversed(edits):
        if backward:
            start, count, other_count = other_start, other_count, count
        if len(marks) < start + count:
            marks.extend(filled(NO_MARK, start + count - len(marks)))
        if stamp is not None:
            marks[start : start + count] = filled(stamp, other_count)
        elif count != other_count:
            marks[start : start + count] = _inherited(marks, start, count, other_count)


def _inherited(marks: Marks, start: int, count: int, wanted: int) -> Marks:
    if not count:
        return filled(mark_between(marks, start, wanted), wanted)
    replaced = marks[start : start + count]
    if replaced.count(replaced[0]) == count:
        return filled(replaced[0], wanted)
    return array("i", [replaced[index * count // wanted] for index in range(wanted)])


def mark_between(marks: Marks, position: int, run: int) -> int:
    """Whose lines these are, when a run of them is put in before `position`."""
    above = marks[position - 1] if 0 < position <= len(marks) else NO_MARK
    return above if run <= SHORT_RUN or (position < len(marks) and marks[position] == above) else NO_MARK


def touched(marks: Marks, edits: Sequence[Edit], *, new_side: bool) -> Counter[int]:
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


def trace_back(history: History, tip: int, marks: Marks) -> Iterator[tuple[int, Marks, list[Edit]]]:
    """From a version back through all that it was made from: each with its marks, and its own edits.

    The marks are changed in place for the next step.
    """
    waiting = {tip: marks}
    while waiting:
        number = max(waiting)
        marks = waiting.pop(number)
        links = [
            (earlier, unpack_edits(edits)) for earlier, edits in history.versions[number].links if edits is not None
        ]
        own = links[0][1] if links else [] if history.versions[number].links else [(0, 0, 0, len(marks))]
        yield number, marks, own
        for earlier, edits in links:
            if earlier not in waiting:
                waiting[earlier] = marks[:] if len(links) > 1 else marks
                carry(waiting[earlier], edits, backward=True)


def leaves_code_alone(history: History, version: Version) -> bool:
    """Whether a version only reformats or rewords. A merge's code is not judged."""
    return version.commit in history.passed_through or (not version.code and history.commits[version.commit].counted)


def origins(
    history: History, numbers: Sequence[int], wanted: Container[int], *, of_code: bool = False
) -> Iterator[tuple[int, Marks]]:
    """For the wanted ones among a file's versions: the commit that wrote each line.

    Lines from before the known history are UNKNOWN or, at the end of the file, left off. With `of_code`, an edit of
    comments or layout alone passes origins on.
    """
    versions = history.versions
    uses = Counter(earlier for number in numbers for earlier, _ in versions[number].links)
    known: dict[int, Marks] = {}
    for number in numbers:
        version = versions[number]
        reformats = leaves_code_alone(history, version) if of_code else version.commit in history.passed_through
        sides = []
        for earlier, edits in version.links:
            uses[earlier] -= 1
            marks = known.get(earlier, array("i"))[:] if uses[earlier] else known.pop(earlier, array("i"))
            if edits is not None:
                changes = unpack_edits(edits)
                _write(marks, changes, version.commit, reformats)
                sides.append((marks, changes))
        known[number] = _merged(sides, version.commit) if version.links else filled(version.commit, version.added or 0)
        if number in wanted:
            yield number, known[number][:]
        if not uses[number]:
            del known[number]


def _write(marks: Marks, edits: list[Edit], commit: int, reformats: bool) -> None:
    """A reformat passes on the origins of the lines it replaces, and owns those that replace none."""
    if not reformats:
        carry(marks, edits, stamp=commit)
        return
    for edit in reversed(edits):
        carry(marks, [edit], stamp=None if edit[1] else commit)


def _merged(sides: list[tuple[Marks, list[Edit]]], merge: int) -> Marks:
    """A line comes from the first parent that has it."""
    if not sides:
        return filled(UNKNOWN, 0)
    marks, edits = sides[0]
    for other, _ in sides[1:]:
        for _, _, start, count in edits:
            for line in range(start, start + count):
                if marks[line] == merge:
                    marks[line] = other[line] if line < len(other) else UNKNOWN
    return marks
