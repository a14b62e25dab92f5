"""What `quality-gate bugs` found."""

from typing import Literal, TypedDict

from quality_gate.results.common import CommitNote, HistoryState

Basis = Literal["message", "changed lines", "nearby lines"]
"""What points at the introducing commit: the fix's message, lines that the fix changed, or lines beside those."""


class Span(TypedDict):
    introduced: str
    fixed: str
    days: int


class LinkedFix(CommitNote):
    reason: str
    """Why the commit counts as a fix."""
    issue: str | None
    group: str
    """The commits of a branch that was merged as one fix share the hash of its first. Else the commit's own."""
    files: list[str]
    introduced_by: list[str]
    """Full hashes. Empty if the fix could not be linked."""
    introductions: list[CommitNote]
    """The same commits, with their dates and titles."""
    basis: Basis | None
    span: Span | None


class Bugs(TypedDict):
    schema_version: int
    repository: str
    commit: str
    history: HistoryState
    blame_only: bool
    fixes: list[LinkedFix]
    """Newest first."""
    unlinked: int
    notices: list[str]
