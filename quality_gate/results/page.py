"""What the HTML report shows beyond the report itself. It is no published format.

Tables are columns, to stay small for a huge repository. Files are numbered as the report lists them.
"""

from typing import TypedDict

from quality_gate.results.common import CommitNote, LineRanges
from quality_gate.results.explain import Period
from quality_gate.results.report import CopyResult, FunctionPlan, MarkResult, Report
from quality_gate.results.trend import Trend

NumberList = list[float | None]
Curve = list[tuple[float, float]]
"""Points of a share of the lines, and the share of the fixes in them."""


class Worded(TypedDict):
    """A column of text in which values repeat."""

    texts: list[str]
    rows: list[int]
    """For each row, a place in `texts`, or -1."""


class Axis(TypedDict):
    values: NumberList
    """For each file, the part of -log(quality) that comes from this side."""
    marks: list[tuple[float, int]]
    """A value, and the percent of the files that lie beyond it."""


class FileColumns(TypedDict):
    path: list[str]
    language: list[str]
    rank: list[int | None]
    share: NumberList
    facts: dict[str, NumberList]
    reasons: list[list[int]]
    """Places in `reason_texts`."""
    reason_texts: list[str]


class PackageColumns(TypedDict):
    path: list[str]
    name: list[str | None]
    rank: list[int]
    share: NumberList
    sloc: list[int]
    files: list[int]
    against_average: NumberList
    times: NumberList
    """Its risk per line against that of the whole."""


class TeamRow(TypedDict):
    name: str
    rank: int | None
    share: float
    sloc: int
    files: list[int]


class DescribedStop(TypedDict):
    file: int
    name: str | None
    lines: LineRanges
    coverage: float | None
    reasons: list[str]


class Stops(TypedDict):
    """The whole order of reading, of which only the start is described."""

    file: list[int]
    effort: NumberList
    share: NumberList
    places: list[DescribedStop]


class Overview(TypedDict):
    files: FileColumns
    packages: PackageColumns
    teams: list[TeamRow]
    """As the report lists them, and then the code that nobody owns."""
    read: list[tuple[int, float]]
    """The file and the share of each stop that is marked as read."""
    stops: Stops
    code: Axis | None
    history: Axis | None
    """None if that side says nothing of any file."""


class FunctionColumns(TypedDict):
    """By file, then by line."""

    file: list[int]
    name: list[str]
    first: list[int]
    span: list[int]
    """The last line less the first."""
    ranges: dict[int, LineRanges]
    """The own lines of each function that holds others, by row."""
    share: NumberList
    facts: dict[str, NumberList]


class MetricColumn(TypedDict):
    name: str
    meaning: str
    values: NumberList
    percentiles: NumberList
    """These two are for each distinct value."""
    rows: list[int]
    """For each file, or for the first so many, a place in `values`."""


class FactorColumn(TypedDict):
    name: str
    mendable: bool
    words: Worded
    percent: NumberList
    """Its share of each file's score."""
    edges: list[float]
    counts: list[int]
    """A histogram of the yardstick."""


class EditColumns(TypedDict):
    words: Worded
    percent: NumberList


class Details(TypedDict):
    """What `explain` gives, for every file."""

    metrics: list[MetricColumn]
    factors: list[FactorColumn]
    mendable_percent: NumberList
    file_edit: EditColumns
    function_edit: EditColumns
    edited_function: list[int]
    """For each file, a row of the functions, or -1."""
    commits: list[CommitNote]
    fixes: list[list[int]]
    """For each file its latest, as places in `commits`."""
    quarters: list[str]
    changes_by_quarter: list[list[int]]
    fixes_by_quarter: list[list[int]]
    """For each quarter, a column."""
    authors: list[list[tuple[str | None, float, bool]]]
    partners: dict[int, list[tuple[str, int, float]]]
    """For a file: each partner, and how often they changed together, as a count and a share."""
    problems: dict[int, str]
    plans: list[FunctionPlan]
    copies: list[CopyResult]
    marks: list[MarkResult]


class Page(TypedDict):
    report: Report
    web_address: str | None
    """Where a file is shown, up to the commit's id."""
    budget: str
    """As it is typed."""
    against_baseline: bool
    whole_files: bool
    """Whether the stops are files."""
    files_with_half: int
    """The fewest files that hold half of the fixes to expect."""
    expected: Curve
    activity: list[Period]
    trend: Trend | None
    too_large_for_trend: bool
    riskiest_functions: list[int]
    functions_left_out: int
    overview: Overview
    functions: FunctionColumns
    details: Details
