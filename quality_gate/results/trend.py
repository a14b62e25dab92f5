"""The result of `quality-gate trend`."""

from typing import Literal, TypedDict

from quality_gate.results.common import CommitNote, HistoryState


class TrendPoint(TypedDict):
    commit: str
    date: str
    quality: float
    """An average of the functions' quality on the yardstick, from 0 to 1. Higher is better."""
    tail_share: float
    """The share of the code, in tokens, that lies in the gate's tail."""
    fixes: int | None
    """Those that landed since the point before. None for the first point."""
    files: int
    functions: int
    sloc: int
    not_measured: int
    """Files that could not be analysed, wholly or in part."""


class MovedFunction(TypedDict):
    path: str
    function: str | None
    line: int | None
    """At the last point. None if it is no longer there under this name."""
    effect: float
    """What it added to the quality."""
    before: dict[str, float] | None
    after: dict[str, float] | None
    """Its `cyclomatic`, `cognitive` and `length`. None before a new function, and after a deleted one."""
    commit: CommitNote | None
    """The one that did most of it, if that is among the commits that were measured."""


class MovingCommit(CommitNote):
    effect: float


class Movers(TypedDict):
    functions: list[MovedFunction]
    commits: list[MovingCommit]
    """Both with the largest effect first."""


class Trend(TypedDict):
    schema_version: int
    repository: str
    path: str
    team: str | None
    history: HistoryState
    yardstick: Literal["baseline", "built-in"]
    notices: list[str]
    points: list[TrendPoint]
    """Oldest first."""
    worse: Movers
    better: Movers
