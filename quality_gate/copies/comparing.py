"""Confirms on the syntax tree the copies that two files' skeletons suggest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quality_gate.results.common import Place
from quality_gate.syntax.copies.skeleton import GRAM, Skeleton
lazy from quality_gate.syntax.copies.alignment import shared_runs
lazy from quality_gate.syntax.copies.clauses import Clause, ClauseReader
lazy from quality_gate.syntax.parsing import parse_file

SIGNS_BETWEEN_PROBES = 4
LEAST_SHARED_SIGNS = 56
"""Two files that share less in one stretch are not parsed."""
FEWEST_FORMS = 8
"""A function that repeats fewer kinds of statement is a list of cases, and no copy of itself."""


@dataclass(eq=False)
class SourceText:
    path: str
    data: bytes
    skeleton: Skeleton

    @cached_property
    def reader(self) -> ClauseReader | None:
        parsed = parse_file(self.path, self.data)
        return ClauseReader(parsed) if parsed else None


class Copy(NamedTuple):
    """A stretch of code, and the one that it repeats."""

    place: Place
    original: Place
    statements: int
    """Those that do work, in the stretches that were asked about."""
    size: int
    """Small functions in a row are often alike by convention, so a copy of several needs twice the statements."""
    is_exact: bool
    """Whether the names are the same too."""


def copies_between(ours: SourceText, stretches: Sequence[range], theirs: SourceText) -> Iterator[Copy]:
    """Those in some stretches of our skeleton. The other file may be our own."""
    shared = [pair for stretch in stretches for pair in _shared_grams(ours, stretch, theirs)]
    if not (shared and ours.reader and theirs.reader):
        return
    own_lines = _lines(ours, [range(own, own + GRAM) for own, _ in shared])
    their_lines = _lines(theirs, [range(other, other + GRAM) for _, other in shared])
    asked = _lines(ours, stretches)
    for run in shared_runs(ours.reader.around(own_lines), theirs.reader.around(their_lines), ours is theirs):
        pairs = [pair for pair in zip(*run, strict=True) if pair[0].first_line in asked]
        if copy := _copy_of(ours, theirs, pairs):
            yield copy


def _copy_of(ours: SourceText, theirs: SourceText, pairs: list[tuple[Clause, Clause]]) -> Copy | None:
    counting = [at for at, (own, _) in enumerate(pairs) if own.counts]
    if not (counting and ours.reader and theirs.reader):
        return None
    # It runs from the heading above its first statement that counts to the last one.
    pairs = pairs[max(counting[0] - 1, 0) : counting[-1] + 1]
    own_side, their_side = zip(*pairs, strict=True)
    function, in_function = ours.reader.main_function(own_side)
    their_function, _ = theirs.reader.main_function(their_side)
    if ours is theirs and function == their_function and len({own.shape for own in own_side}) < FEWEST_FORMS:
        return None
    return Copy(
        _place(ours, function, own_side),
        _place(theirs, their_function, their_side),
        statements=len(counting),
        size=max(in_function, len(counting) // 2),
        is_exact=all(own.names == other.names for own, other in pairs),
    )


def _shared_grams(ours: SourceText, stretch: range, theirs: SourceText) -> list[tuple[int, int]]:
    """Where grams of the stretch stand in both skeletons; none unless enough of them stand close together."""
    signs, others = ours.skeleton.signs, theirs.skeleton.signs
    found: list[tuple[int, int]] = []
    chain: list[tuple[int, int]] = []
    covered = 0
    for at in range(stretch.start, stretch.stop - GRAM + 1, SIGNS_BETWEEN_PROBES):
        gram = signs[at : at + GRAM]
        step = at - chain[-1][0] if chain else 0
        if chain and others.startswith(gram, chain[-1][1] + step):
            there = chain[-1][1] + step
        elif (there := others.find(gram)) == at and ours is theirs:
            there = others.find(gram, at + GRAM)
        if there < 0:
            continue
        if not chain or step > 3 * GRAM:
            found += chain if covered >= LEAST_SHARED_SIGNS else []
            chain, covered, step = [], 0, GRAM
        chain.append((at, there))
        covered += min(step, GRAM)
    return found + chain if covered >= LEAST_SHARED_SIGNS else found


def _lines(text: SourceText, stretches: Collection[range]) -> set[int]:
    line_at = text.skeleton.line_at
    return {line for signs in stretches for line in range(line_at(signs.start), line_at(signs.stop - 1) + 1)}


def _place(text: SourceText, function: str | None, clauses: Sequence[Clause]) -> Place:
    return Place(path=text.path, function=function, lines=(clauses[0].first_line, clauses[-1].last_line))
