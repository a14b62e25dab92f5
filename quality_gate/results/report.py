"""The result of `quality-gate report`."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from quality_gate.results.backtest import LeadResult
from quality_gate.results.common import Author, CommitNote, HistoryState, LineRanges, Place, Skipped
from quality_gate.results.plan import Advice
from quality_gate.results.trend import Trend

MetricValues = dict[str, float | None]
"""None is unknown, never zero."""
MarkStatus = Literal["read", "changed", "gone"]


class FunctionResult(TypedDict):
    name: str
    start: int
    end: int
    risk: float | None
    """None for a short function inside another, which is read and scored with it."""
    metrics: MetricValues


class FileResult(TypedDict):
    path: str
    language: str
    status: Literal["analysed", "partial"]
    problem: str | None
    """Why it is partial."""
    rank: int | None
    quality: float | None
    risk: float | None
    """These three are None only if no metric of the model is known for the file."""
    reasons: list[str]
    metrics: MetricValues
    main_authors: list[Author]
    functions: list[FunctionResult]


class FolderResult(TypedDict):
    path: str
    rank: int
    risk: float
    sloc: int
    density: float
    files: int
    metrics: MetricValues


class PackageResult(FolderResult):
    name: str | None
    """As its manifest has it. None for a plain folder, and for the code that lies in no package."""
    against_average: float
    """Its risk for each line of effort, over that of all the code."""


class TeamResult(TypedDict):
    name: str
    rank: int | None
    """None for an owner who may be a person."""
    risk: float
    sloc: int
    density: float
    files: int


class Unowned(TypedDict):
    risk: float
    sloc: int
    files: list[str]
    """Riskiest first."""


class Stop(TypedDict):
    path: str
    function: str | None
    lines: LineRanges
    effort: int
    """Its lines of code."""
    minutes: float
    risk: float
    coverage: float | None
    """The percentage of its statements that tests run, where `--metrics` says."""
    reasons: list[str]


class MarkResult(TypedDict):
    path: str
    function: str | None
    lines: LineRanges
    """Where its code is now; where it began, if it is gone."""
    status: MarkStatus
    reason: str | None
    """Why it is back in the list, if it changed."""
    date: str
    commit: str
    """When it was read, and at which commit."""
    note: str | None


class Coupling(TypedDict):
    path: str
    partner: str
    together: int
    share: float
    """Of the changes to `path`, those that also changed `partner`."""


class KnowledgeConcern(TypedDict):
    path: str
    concern: Literal["one person", "no longer active"]


class MissedFix(CommitNote):
    reached: int
    """Which of the two places it changed: 0 or 1."""


class CopyResult(TypedDict):
    places: list[Place]
    """The two, each with the lines that they share."""
    statements: int
    changed_together: int
    fixed_together: int
    missed_fixes: list[MissedFix]
    """Those that wrote lines, amid the shared code, that the other place lacks."""
    reason: str


class Movement(TypedDict):
    path: str
    function: str | None
    line: int
    before: str
    after: str
    """Both in plain words."""


class SinceBaseline(TypedDict):
    commit: str | None
    date: str | None
    """Both are None for a pool of other repositories' baselines."""
    better: list[Movement]
    worse: list[Movement]


class FunctionPlan(Advice):
    path: str
    function: str
    line: int


class Summary(TypedDict):
    files: int
    functions: int
    sloc: int
    commits: int
    fixes: int
    risk: float
    """The sum over the files."""
    budget: int
    """In lines of code."""
    effort: int
    """The lines of code in the inspection list."""
    minutes: float
    """The time that they take."""
    lines_an_hour: float
    read: int
    """The stops that are marked as read, and so are not in the list."""
    read_share: float
    """Their share of all expected fixes."""
    expected_share: float
    """The share of all expected fixes that the inspection list holds. An estimate: `backtest` measures it."""


class Trust(TypedDict):
    """What a backtest of the whole repository found."""

    commit: str
    date: str
    """Of the commit up to which it ran."""
    against_size: LeadResult | None
    """None where fixes were too few to tell."""
    verdict: str
    curve: list[tuple[float, float]]
    """Shares of the lines in the order of the inspection list, each with the share of the fixes in them."""


class Report(TypedDict):
    schema_version: int
    repository: str
    folder: str
    team: str | None
    commit: str | None
    date: str | None
    history: HistoryState
    engines: dict[str, str]
    notices: list[str]
    summary: Summary
    files: Sequence[FileResult]
    packages: list[PackageResult]
    """The workspace's packages, each without those inside it. Where none are declared, the folders."""
    folders: list[FolderResult]
    teams: list[TeamResult]
    unowned: Unowned | None
    """None where there are no teams."""
    inspection: Sequence[Stop]
    backtest: Trust | None
    """None unless one was given or asked for."""
    plans: list[FunctionPlan]
    """For the riskiest functions that are tangled."""
    marks: list[MarkResult]
    coupling: list[Coupling]
    copies: list[CopyResult]
    """At most ten, with the one that matters most first."""
    knowledge: list[KnowledgeConcern]
    skipped: list[Skipped]
    baseline: SinceBaseline | None
    """None when the repository was scored against itself."""
    since: Trend | None
    """What moved since the commit that `--since` names, as a trend of two points."""
