"""The result of `quality-gate backtest`."""

from typing import Literal, TypedDict

from quality_gate.results.common import HistoryState

RANKING = "our ranking"
INSPECTION = "our inspection list"
LARGEST = "largest first"
HOTSPOTS = "hotspot formula"
FILE_HOTSPOTS = "hotspots by file"
CHANCE = "chance"
BEST = "best possible"
TITLES = frozendict(
    {
        INSPECTION: "quality-gate's reading list",
        RANKING: "quality-gate's ranking",
        CHANCE: "At random",
        LARGEST: "Largest first",
        "smallest first": "Smallest first",
        "revisions": "Most changed first",
        "past fixes": "Most fixed first",
        "bugspots": "Bugspots",
        HOTSPOTS: "Hotspot formula",
        FILE_HOTSPOTS: "Hotspots by file",
        BEST: "Best possible",
    }
)
"""What people read for each contender's `name`, in the verdict, the tables and the charts alike."""

BacktestOutcome = Literal["wins", "loses", "too close to call", "too few fixes"]
LeadResult = Literal["better", "no different", "worse"]


class Estimate(TypedDict):
    """A mean over the cuts, and the range of 95% of the means when files are resampled."""

    value: float | None
    low: float | None
    high: float | None


class Contender(TypedDict):
    name: str
    auc: Estimate
    spearman: Estimate
    popt: Estimate
    found: Estimate
    """The share of the fixes within the budget."""
    stops: Estimate
    files_opened: Estimate
    """The share of all files, or of all packages, that those stops lie in."""
    false_alarms: Estimate
    """The stops before the first that was fixed."""
    curve: list[tuple[float, float]]
    """Shares of the lines, each with the share of the fixes in them."""


class AgainstRival(TypedDict):
    """The inspection list of functions against one rival, by the fixes within the budget."""

    rival: str
    lead: Estimate
    result: LeadResult
    """Better or worse only where the lead's whole range lies on that side of 0."""


class CutResult(TypedDict):
    commit: str
    name: str | None
    date: str
    until: str
    files: int
    fixes: int
    used: bool
    """False if no fix followed in code that was there, so that there was nothing to find."""


class GateReplay(TypedDict):
    commits: int
    blocked: int
    blocked_with_bug: int
    passed_with_bug: int
    expected_by_size: float
    """How many of the blocked commits would have had a bug, at the rate of passed commits of the same size."""
    times_the_rest: float | None
    times_the_same_size: float | None


class ReviewReplay(TypedDict):
    changes: int
    with_bug: int
    auc: float | None
    auc_of_lines_added: float | None
    commits_ordered: int
    """The bug-introducing commits whose reading order was judged."""
    found: float | None
    found_in_diff_order: float | None
    """The share of the guilty lines in the first 20% of the changed lines of product code."""
    found_of_all_lines: float | None
    found_of_all_lines_in_diff_order: float | None
    """The same over the changed lines of all source files, tests and comments included."""
    small_openings: float | None
    """The share of the first three stops that have two lines or fewer, in the changes that have larger ones."""


class StudyRow(TypedDict):
    """Normalised Popt of each of Kamei's learners."""

    design: Literal["cross-validation", "across releases"]
    subject: str
    linear: float | None
    tree: float | None
    forest: float | None


class Backtest(TypedDict):
    schema_version: int
    repository: str
    commit: str
    history: HistoryState
    labels: Literal["fixes", "szz"]
    budget: float
    """A share of the lines."""
    horizon_days: int
    notices: list[str]
    cuts: list[CutResult]
    functions: list[Contender]
    files: list[Contender]
    packages: list[Contender]
    gate: GateReplay | None
    review: ReviewReplay | None
    study: list[StudyRow] | None
    against_size: AgainstRival | None
    against_best_rule: AgainstRival | None
    """Both are None where fixes are too few."""
    outcome: BacktestOutcome
    """`against_best_rule`, in short."""
    verdict: str
