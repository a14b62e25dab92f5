"""What a review keeps in the cache: the little that it needs of history, and its analysis of a change."""

from typing import NamedTuple, TypedDict

from quality_gate.results.common import Author, CommitNote, HistoryState
from quality_gate.results.report import Coupling
from quality_gate.results.review import ChangeRisk, Move, ReviewedFile, ReviewPlace, ReviewStop


class HistoryOverview(NamedTuple):
    """What a review needs of the repository's history as a whole."""

    state: HistoryState
    notices: list[str]
    earlier_changes: dict[str, list[float]]
    """The metrics of the changes that this one is compared with."""
    active_people: list[tuple[str, str, int]]
    """Each name and address, with its person's number."""
    names: dict[int, str]


class Dossier(NamedTuple):
    """What history says of one file, as it was before the change."""

    risk: float
    told: str | None
    """What stands out in its history, in words."""
    functions: dict[str, tuple[float, str | None]]
    """Each one's recent fixes, and what stands out."""
    fixes: list[tuple[CommitNote, int, list[int]]]
    """Each past fix, its place in the history, and today's lines that it touched."""
    fixes_in_a_year: int
    partners: list[tuple[str, int, float]]
    work: dict[int, float]
    """How much of it each person wrote."""


class Analysis(TypedDict):
    """All of a review that follows from the change and its base alone."""

    history: HistoryState
    notices: list[str]
    risk: ChangeRisk | None
    stops: list[ReviewStop]
    moves: list[Move]
    files: list[ReviewedFile]
    missing: list[Coupling]
    reviewers: list[Author]


def lone_stop(place: ReviewPlace, reasons: list[str]) -> ReviewStop:
    """A stop of one place, of which history is not asked."""
    effort = sum(last - first + 1 for first, last in place["lines"])
    return ReviewStop(**place, also=[], effort=effort, minutes=0, reasons=reasons, findings=[], past_fixes=[], tests=[])
