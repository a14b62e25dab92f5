"""Which commit wrote each line, found by carrying the commits' numbers forward through the edits and moves."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterator

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import UNKNOWN, PastVersion
from quality_gate.collectors.history.lines.tracing import LineMarks, carry, filled
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.sequences import EditRange


def leaves_code_alone(history: History, version: PastVersion) -> bool:
    """Whether a version only reformats, rewords or moves. A merge's code is not judged."""
    return version.commit in history.passed_through or (not version.code and history.commits[version.commit].counted)


def origins(history: History, wanted: Collection[int], *, of_code: bool = False) -> Iterator[tuple[int, LineMarks]]:
    """For each wanted version, the commit that wrote each line.

    Lines from before the known history are UNKNOWN or, at the end of the file, left off. With `of_code`, a move and an
    edit of comments or layout alone pass origins on.
    """
    versions = history.versions
    numbers = sorted(versions.leading_to(wanted, through_moves=of_code))
    uses = Counter(earlier for number in numbers for earlier, _ in versions[number].links)
    uses.update(source for number in numbers for source in versions[number].sources if of_code)
    known: dict[int, LineMarks] = {}

    def take(earlier: int) -> LineMarks:
        uses[earlier] -= 1
        return known.get(earlier, array("i"))[:] if uses[earlier] else known.pop(earlier, array("i"))

    for number in numbers:
        version = versions[number]
        reformats = leaves_code_alone(history, version) if of_code else version.commit in history.passed_through
        marks = _written(version, [take(earlier) for earlier, _ in version.links], reformats)
        if of_code and version.moves:
            _move_in(marks, version, {source: take(source) for source in version.sources})
        if number in wanted:
            yield number, marks[:]
        if uses[number]:
            known[number] = marks


def _written(version: PastVersion, earlier: list[LineMarks], reformats: bool) -> LineMarks:
    if not earlier:
        return filled(version.commit, version.added or 0)
    sides = []
    for marks, (_, packed) in zip(earlier, version.links, strict=True):
        if packed is not None:
            edits = unpack_edits(packed)
            _write(marks, edits, version.commit, reformats)
            sides.append((marks, edits))
    return _merged(sides, version.commit)


def _move_in(marks: LineMarks, version: PastVersion, sources: dict[int, LineMarks]) -> None:
    for span in version.moves.arrived if version.moves else ():
        old = sources[span.source][span.old_start : span.old_end]
        if not span.edited and span.old_count:
            carry(old, [(0, span.old_count, 0, span.new_count)])
            carry(marks, [(span.new_start, span.new_count, 0, span.new_count)])
            marks[span.new_start : span.new_end] = old


def _write(marks: LineMarks, edits: list[EditRange], commit: int, reformats: bool) -> None:
    """A reformat passes on the origins of the lines it replaces, and owns those that replace none."""
    if not reformats:
        carry(marks, edits, stamp=commit)
        return
    for edit in reversed(edits):
        carry(marks, [edit], stamp=None if edit[1] else commit)


def _merged(sides: list[tuple[LineMarks, list[EditRange]]], merge: int) -> LineMarks:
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
