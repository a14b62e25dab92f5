"""The runs of clauses that two pieces of code share, whatever their names and literals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from quality_gate.syntax.copies.clauses import BREAK, Clause

SEED = 3
"""Clauses in a row that start a run."""
LONGEST_GAP = 3
"""Clauses that either side may have added or edited without ending a run."""
PLACES_TRIED = 8
RENAMED_ALIKE = 0.85
"""The share of names that must be kept, or renamed the same way each time. Code that only looks alike has fewer."""

_SKIPS = sorted(product(range(LONGEST_GAP + 1), repeat=2), key=sum)[1:]


class SharedRun(NamedTuple):
    ours: list[Clause]
    theirs: list[Clause]
    """The two lists are in step."""

    @property
    def statements(self) -> int:
        return sum(clause.counts for clause in self.ours)


def shared_runs(ours: Sequence[Clause], theirs: Sequence[Clause], same_file: bool) -> Iterator[SharedRun]:
    """In order, and with none of our clauses twice. Within one file, the two sides of a run never overlap."""
    places = defaultdict(list)
    for at in range(len(theirs) - SEED + 1):
        places[_seed(theirs, at)].append(at)
    at = 0
    while at <= len(ours) - SEED:
        starts = (start for start in places.get(_seed(ours, at), ()) if theirs[start] is not ours[at])
        runs = [
            _extend(ours, theirs, at, start, same_file) for start, _ in zip(starts, range(PLACES_TRIED), strict=False)
        ]
        pairs = max(runs, key=len, default=[])
        if len(pairs) < SEED:
            at += 1
            continue
        run = SharedRun([ours[own] for own, _ in pairs], [theirs[other] for _, other in pairs])
        if _is_renamed_alike(run):
            yield run
        at = pairs[-1][0] + 1


def _seed(clauses: Sequence[Clause], at: int) -> tuple[bytes, ...]:
    return tuple(clause.shape for clause in clauses[at : at + SEED])


def _extend(
    ours: Sequence[Clause], theirs: Sequence[Clause], own: int, other: int, same_file: bool
) -> list[tuple[int, int]]:
    later_start = max(ours[own].first_line, theirs[other].first_line)

    def agree(at: int, there: int) -> bool:
        if at >= len(ours) or there >= len(theirs) or ours[at].shape != theirs[there].shape:
            return False
        if BREAK in ours[own : at + 1] or BREAK in theirs[other : there + 1]:
            return False
        return not same_file or min(ours[at].last_line, theirs[there].last_line) < later_start

    pairs = []
    while True:
        while agree(own, other):
            pairs.append((own, other))
            own, other = own + 1, other + 1
        resumed = ((own + ahead, other + aside) for ahead, aside in _SKIPS)
        found = next(((at, there) for at, there in resumed if agree(at, there) and agree(at + 1, there + 1)), None)
        if found is None:
            return pairs
        own, other = found


def _is_renamed_alike(run: SharedRun) -> bool:
    pairs = Counter(pair for own, other in zip(*run, strict=True) for pair in zip(own.names, other.names, strict=True))
    alike, taken = 0, (set[bytes](), set[bytes]())
    for (own, other), count in pairs.most_common():
        if own == other:
            alike += count
        elif own not in taken[0] and other not in taken[1]:
            alike += count
            taken[0].add(own)
            taken[1].add(other)
    return alike >= RENAMED_ALIKE * pairs.total()
