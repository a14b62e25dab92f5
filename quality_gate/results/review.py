"""The result of `quality-gate review`."""

from typing import Literal, TypedDict

from quality_gate.results.check import Finding, Verdict
from quality_gate.results.common import Author, CommitNote, HistoryState, LineRanges
from quality_gate.results.report import Coupling

type Tie = Literal["same edit", "caller", "declaration", "deleted with it", "documentation", "same file"]
type FileStatus = Literal["added", "edited", "renamed", "deleted"]
type Handling = Literal["to read", "moved", "safe to skim", "not read", "not ranked"]


class ReviewPlace(TypedDict):
    path: str
    old_path: str | None
    """The file that the old lines are in; None for new code."""
    function: str | None
    kind: Literal["new", "edited", "deleted", "not analysed"]
    lines: LineRanges
    """The changed lines of code; for a deletion, the line beside it."""
    hunks: list[tuple[int, int, int, int]]
    """Old first line, old count, new first line, new count. An empty new side lies before its line."""
    not_run: LineRanges
    """The changed lines that no test runs, by the coverage reports of --metrics."""


class TiedPlace(ReviewPlace):
    tie: Tie
    """Why it is read with the stop's own place."""


class ReviewStop(ReviewPlace):
    also: list[TiedPlace]
    effort: int
    """The changed lines, with those of `also`."""
    minutes: float
    reasons: list[str]
    findings: list[Finding]
    """The gate's, with their plans."""
    past_fixes: list[CommitNote]
    """Fixes that touched the very lines that this change replaces, latest first."""
    tests: list[str]
    """The test files that changed too, and name this function or its class, or are named after its file."""


class Location(TypedDict):
    path: str
    function: str | None
    """None for a whole file."""
    line: int


class Difference(TypedDict):
    what: Literal["name", "class", "decorators", "visibility", "conditions", "order", "role"]
    """`role` is what a file counts as: product code, a test, and so on."""
    before: str
    after: str


Move = TypedDict(
    "Move",
    {"from": Location, "to": Location, "differences": list[Difference], "edited": bool},
)


class SetAside(TypedDict):
    path: str
    old_path: str | None
    """Only if it was renamed."""
    function: None
    """Only whole files are set aside."""
    reason: str


class ReviewedFile(TypedDict):
    path: str
    old_path: str | None
    """Only if it was renamed."""
    status: FileStatus
    outcome: Handling
    reason: str
    added: int
    deleted: int
    """Lines, as git counts them."""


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
    verdict: Verdict
    """The gate's, on the same change."""
    files: int
    lines: int
    """The changed lines of product code that need reading."""
    budget: int
    risk: ChangeRisk | None
    inspection: list[ReviewStop]
    beyond_budget: list[ReviewStop]
    moves: list[Move]
    """Files and functions under another name or in another place. Their edits, if any, are stops."""
    skim: list[SetAside]
    """The files that are the same code in the same place."""
    not_ranked: list[SetAside]
    """Tests, docs, deleted, generated and other files: not safe by nature, but outside what is ranked."""
    changed_files: list[ReviewedFile]
    """Every file of the change, once."""
    missing: list[Coupling]
    """Files that usually change with a changed one, and did not."""
    reviewers: list[Author]


class FileText(TypedDict):
    """Both sides of a changed file, for the page. A side is None if it is absent, or is not shown."""

    old: str | None
    new: str | None
    hunks: list[tuple[int, int, int, int]]
    why_not_shown: str | None


class ReviewPage(TypedDict):
    review: Review
    texts: list[FileText]
    """One for each of `changed_files`."""
