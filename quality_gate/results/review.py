"""The result of `quality-gate review`."""

from typing import Literal, TypedDict

from quality_gate.results.common import Author, CommitNote, HistoryState, LineRanges
from quality_gate.results.report import Coupling


class ReviewStop(TypedDict):
    path: str
    function: str | None
    kind: Literal["new", "edited", "not analysed"]
    lines: LineRanges
    """The changed lines of code; for a deletion, the line beside it."""
    effort: int
    reasons: list[str]
    past_fixes: list[CommitNote]
    """Fixes that touched the very lines that this change replaces, latest first."""


class SetAside(TypedDict):
    path: str
    function: str | None
    reason: str


class ChangeRisk(TypedDict):
    percentile: float
    """The share of past changes that were less risky, from 0 to 1."""
    compared_with: int


class Review(TypedDict):
    schema_version: int
    repository: str
    change: str
    """What was reviewed, in words."""
    base: str | None
    commit: str | None
    """None for the staged change."""
    web_address: str | None
    """Where GitHub or GitLab shows the files of `commit`."""
    history: HistoryState
    notices: list[str]
    files: int
    lines: int
    """The changed lines of product code that need reading."""
    budget: int
    risk: ChangeRisk | None
    inspection: list[ReviewStop]
    beyond_budget: list[ReviewStop]
    skim: list[SetAside]
    """Renames, moves, formatting, comments and generated files."""
    not_ranked: list[SetAside]
    """Tests, docs, deletions and other files: not safe by nature, but outside what is ranked."""
    missing: list[Coupling]
    """Files that usually change with a changed one, and did not."""
    reviewers: list[Author]
