"""What the fixes after a past commit touched, in terms of the files and regions of that commit."""

from collections import Counter
from collections.abc import Collection, Iterator

from quality_gate.collectors.history.edits import unpack_edits
from quality_gate.collectors.history.lines import Marks, carry, touched, trace_back
from quality_gate.collectors.history.timeline import History


def later_touches(
    history: History, start: int, marks: Marks, later: list[int], wanted: Collection[int]
) -> Iterator[tuple[int, Counter[int]]]:
    """For the wanted ones among a file's later versions: the marks of version `start` that each edited.

    Code written since belongs to the region that it replaced or lies inside, and otherwise to none.
    """
    versions = history.versions
    uses = Counter(earlier for number in later for earlier, _ in versions[number].links)
    # A branch that forked before `start` edits an older version.
    older = uses.keys() - later
    known = {}
    for number, old_marks, _ in trace_back(history, start, marks):
        if number < min(older, default=start):
            break
        if number in older:
            known[number] = old_marks[:]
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
