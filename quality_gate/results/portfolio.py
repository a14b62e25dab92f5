"""The result of `quality-gate portfolio`."""

from typing import Literal, TypedDict

from quality_gate.results.common import HistoryState


class WorstFile(TypedDict):
    path: str
    quality: float
    sloc: int
    reasons: list[str]


class System(TypedDict):
    name: str
    """Its folder's name, after as many parents as keep it apart from the others."""
    path: str
    """As it was given."""
    rank: int | None
    quality: float | None
    """The mean over its files. This and the rank are None if its history is unknown and that of others is known."""
    characteristics: dict[str, float | None]
    """The mean over its files of `history` and of `code`."""
    files: int
    sloc: int
    commits: int
    commit: str
    date: str
    history: HistoryState
    notices: list[str]
    worst_files: list[WorstFile]


class Failure(TypedDict):
    name: str
    path: str
    reason: str


class Portfolio(TypedDict):
    schema_version: int
    yardstick: Literal["pooled", "baseline"]
    engines: dict[str, str]
    notices: list[str]
    files: int
    sloc: int
    repositories: list[System]
    """Worst first; then those without a rank, worst code first."""
    failed: list[Failure]
