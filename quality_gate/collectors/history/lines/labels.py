"""What the fixes after a past commit touched, in terms of the files and regions of that commit."""

from collections import Counter
from collections.abc import Collection, Iterator, Set
from itertools import takewhile

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.tracing import LineMarks, carry, touched, trace_back
from quality_gate.collectors.history.patches.edits import unpack_edits


def later_touches(
    history: History, start: int, marks: LineMarks, later: list[int], wanted: Collection[int]
) -> Iterator[tuple[int, Counter[int]]]:
    """For the wanted ones among a file's later versions: the marks of version `start` that each edited.

    Code written since belongs to the region that it replaced or lies inside, and otherwise to none.
    """
    versions = history.versions
    uses = Counter(earlier for number in later for earlier, _ in versions[number].links)
    known = _older_marks(history, start, marks, uses.keys() - later)
    for number in later:
        for earlier, packed in versions[number].links:
            uses[earlier] -= 1
            if packed is None or earlier not in known or number in known:
                continue
            own = known[number] = known[earlier][:] if uses[earlier] else known.pop(earlier)
            edits = unpack_edits(packed)
            if number in wanted:
                yield number, touched(own, edits, new_side=False)
            carry(own, edits)


def _older_marks(history: History, start: int, marks: LineMarks, older: Set[int]) -> dict[int, LineMarks]:
    """Not only those of `start`: a branch that forked before it edits an older version."""
    oldest = min(older, default=start)
    steps = takewhile(lambda step: step[0] >= oldest, trace_back(history, start, marks))
    return {number: own[:] for number, own in steps if number in older}
