"""Splits a change into the pieces of product code that need reading, and what can be set aside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from quality_gate.analysis.gate.matching import Match, match_functions
from quality_gate.analysis.gate.units import Texts, owners_of
from quality_gate.analysis.gate.versions import ChangedFile, Version
from quality_gate.collectors.history.substance import code_signature
from quality_gate.git.diffs import FileDiff
from quality_gate.git.patches import Hunk
from quality_gate.languages import language_of
from quality_gate.results.common import LineRanges

_LAYOUT_AND_GROUPING = b" \t\r\n()+-"


@dataclass
class Piece:
    """What a change did to one function, or to the code outside a file's functions."""

    match: Match
    diff: FileDiff
    lines: set[int] = field(default_factory=set)
    """The new code lines, from 1; for a deletion, the line beside it."""
    old_lines: set[int] = field(default_factory=set)

    @property
    def ranges(self) -> LineRanges:
        return ranges_of(sorted(self.lines))

    @property
    def new_decisions(self) -> int:
        _, before, after = self.match
        return int(after.metrics["cyclomatic"] - (before.metrics["cyclomatic"] if before else 1))


def ranges_of(lines: Sequence[int]) -> LineRanges:
    runs = (list(run) for _, run in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in runs]


def split_change(changed: Sequence[tuple[FileDiff, ChangedFile]], texts: Texts) -> tuple[list[Piece], list[Piece]]:
    """The pieces to read, and those whose code only moved, was renamed or was laid out anew. Both in diff order."""
    matches = match_functions([file for _, file in changed], texts)
    pieces: dict[int, dict[int, Piece]] = defaultdict(dict)
    for match in matches:
        pieces[match.after.file][id(match.after.function)] = Piece(match, changed[match.after.file][0])
    to_read: list[Piece] = []
    to_skim: list[Piece] = []
    for number, own in pieces.items():
        diff, file = changed[number]
        regrouped = _assign_lines(diff, file, own)
        for key, piece in sorted(own.items(), key=lambda item: min(item[1].lines, default=0)):
            if piece.lines:
                (to_skim if piece.match.kind == "same" and key not in regrouped else to_read).append(piece)
    return to_read, to_skim


def _assign_lines(diff: FileDiff, file: ChangedFile, pieces: dict[int, Piece]) -> set[int]:
    """Returns the functions in which only grouping changed: their fingerprints miss that, and a reader must not."""
    assert file.after
    end = len(file.after.measurement.code_lines)
    new_owners, old_owners = _Owners(file.after), _Owners(file.before)
    successors = {id(p.match.before.function): p for p in pieces.values() if p.match.before and p.match.kind != "new"}
    regrouped: set[int] = set()
    for hunk in _code_hunks(diff, end):
        old_start, old_count, start, count, *_ = hunk
        written = list(new_owners.of(start, count))
        for line, owner in written:
            pieces[owner].lines.add(line)
        if _only_regroups(hunk):
            regrouped.update(owner for _, owner in written)
        lost = [(line, successors[owner]) for line, owner in old_owners.of(old_start, old_count) if owner in successors]
        for line, piece in lost:
            piece.old_lines.add(line)
            if not written and piece.match.kind == "edited":
                piece.lines.add(_beside(piece, start, end))
    return regrouped


def _code_hunks(diff: FileDiff, line_count: int) -> list[Hunk]:
    """Less those that only rewrite comments or layout. A file without a patch is new as a whole."""
    if diff.hunks is None:
        return [(0, 0, 0, line_count, b"", b"")]
    language = language_of(diff.path)
    assert language
    return [hunk for hunk in diff.hunks if not (hunk[1] and hunk[3]) or code_signature([hunk], language)]


def _beside(piece: Piece, position: int, end: int) -> int:
    function = piece.match.after.function
    first, last = (function.start, function.end) if piece.match.after.name else (1, max(end, 1))
    return min(max(position, first), last)


def _only_regroups(hunk: Hunk) -> bool:
    """The same lines, but for brackets or indentation. A formatter that adds brackets also adds lines."""
    _, old_count, _, count, old, new = hunk
    return old_count == count and old.translate(None, _LAYOUT_AND_GROUPING) == new.translate(None, _LAYOUT_AND_GROUPING)


class _Owners:
    def __init__(self, version: Version | None) -> None:
        self._owners = owners_of(version) if version else []
        self._code = version.measurement.code_lines if version else b""

    def of(self, start: int, count: int) -> Iterator[tuple[int, int]]:
        """Each code line of a range, from 1, with the `id` of its function."""
        lines = range(start, min(start + count, len(self._code)))
        return ((line + 1, id(self._owners[line])) for line in lines if self._code[line])
