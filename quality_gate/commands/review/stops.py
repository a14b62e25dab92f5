"""Turns the pieces of a change into stops, in reading order and with their reasons."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from quality_gate.catalogue import BUILT_IN
from quality_gate.changes.splitting.groups import Group, group_pieces
from quality_gate.changes.splitting.pieces import Piece, ranges_of
from quality_gate.commands.review.records import Dossier, lone_stop
from quality_gate.commands.review.related_tests import ChangedTests
from quality_gate.config.defaults import review_constants
from quality_gate.git.diffs import FileDiff
from quality_gate.ranking.reading_order import reading_order, terms_of
from quality_gate.ranking.reasons import phrase
from quality_gate.results.common import CommitNote
from quality_gate.results.review import ReviewPlace, ReviewStop, Tie, TiedPlace

TANGLED = 10
NOTHING_STANDS_OUT = "nothing stands out"
_NO_PAST = Dossier(1.0, None, {}, [], 0, [], {})
_TIES: frozendict[Tie, tuple[str, str]] = frozendict(
    {
        "caller": ("its signature changes, with one caller", "its signature changes, with {} callers"),
        "same edit": ("the same edit is made in one more place", "the same edit is made in {} more places"),
        "deleted with it": ("one more function goes with it", "{} more functions go with it"),
    }
)


def ordered_stops(pieces: Sequence[Piece], dossiers: Mapping[str, Dossier], tests: ChangedTests) -> list[ReviewStop]:
    groups = group_pieces(pieces)
    pasts = {piece: dossiers.get(piece.old_place[0], _NO_PAST) for piece in pieces}

    def known_of(path: str, name: str | None) -> tuple[float, float]:
        past = dossiers.get(path, _NO_PAST)
        return past.risk, past.functions.get(name or "", (0.0,))[0]

    order = reading_order(terms_of(groups, known_of), review_constants())
    return [_stop(groups[index], pasts, tests) for index in order]


def _stop(group: Group, pasts: Mapping[Piece, Dossier], tests: ChangedTests) -> ReviewStop:
    fixes = _past_fixes(group.pieces, pasts)
    reasons = [f"these lines were {phrase(BUILT_IN['bug_fixes'], len(fixes))} before"] if fixes else []
    reasons += [*_what_changes(group.lead), *_what_goes_with_it(group), *_history(group.lead, pasts[group.lead])]
    return ReviewStop(
        **_place(group.lead),
        also=[TiedPlace(**_place(piece), tie=tie) for tie, piece in group.others],
        effort=sum(len(piece.lines) for piece in group.pieces),
        minutes=0,
        reasons=reasons or [NOTHING_STANDS_OUT],
        findings=[],
        past_fixes=fixes,
        tests=tests.naming(group.lead),
    )


def _place(piece: Piece) -> ReviewPlace:
    return ReviewPlace(
        path=piece.diff.path,
        old_path=piece.old_place[0] if piece.before else None,
        function=piece.unit.name,
        kind=piece.kind,
        lines=ranges_of(piece.lines),
        hunks=[(old_start + 1, deleted, start + 1, added) for old_start, deleted, start, added in piece.hunks()],
        not_run=[],
    )


def _past_fixes(pieces: list[Piece], pasts: Mapping[Piece, Dossier]) -> list[CommitNote]:
    found: dict[int, CommitNote] = {}
    for piece in pieces:
        replaced = set(piece.old_lines)
        found |= {order: note for note, order, lines in pasts[piece].fixes if not replaced.isdisjoint(lines)}
    return [found[order] for order in sorted(found, reverse=True)]


def _what_changes(piece: Piece) -> list[str]:
    complexity = int(piece.unit.metrics["cyclomatic"])
    if piece.kind == "deleted":
        return [f"deleted, with its {len(piece.old_lines):,} lines" if piece.old_lines[1:] else "deleted"]
    if not piece.changes_code:
        return ["only docstrings, or comments that a tool may read"]
    if piece.kind == "new":
        return [f"new, with complexity {complexity}" if piece.unit.name else "the code outside a new file's functions"]
    if piece.new_decisions > 0:
        return [f"complexity rises from {complexity - piece.new_decisions} to {complexity}"]
    return [f"inside a function of complexity {complexity}"] if complexity > TANGLED and piece.unit.name else []


def _what_goes_with_it(group: Group) -> list[str]:
    counts = Counter(tie for tie, _ in group.others)
    return [_TIES[tie][count > 1].format(f"{count:,}") for tie, count in counts.items() if tie in _TIES]


def _history(piece: Piece, past: Dossier) -> list[str]:
    if told := past.functions.get(piece.old_place[1] or "", (0, None))[1]:
        return [f"the function was {told}"]
    return [f"its file was {past.told}"] if past.told else []


def hunks_of(diff: FileDiff) -> list[tuple[int, int, int, int]]:
    """With lines from 1."""
    return [(hunk[0] + 1, hunk[1], hunk[2] + 1, hunk[3]) for hunk in diff.hunks or ()]


def whole_file_stop(
    diff: FileDiff, reason: str, kind: Literal["not analysed", "edited"] = "not analysed"
) -> ReviewStop:
    hunks = hunks_of(diff)
    lines = [(start, start + count - 1) if count else (max(start - 1, 1),) * 2 for _, _, start, count in hunks]
    old_path = diff.old_path if diff.old_blob else None
    place = ReviewPlace(
        path=diff.path, old_path=old_path, function=None, kind=kind, lines=lines or [(1, 1)], hunks=hunks, not_run=[]
    )
    return lone_stop(place, [reason])
