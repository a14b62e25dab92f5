"""What the tools return: the commands' results, cut down to what a model can act on."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Literal, TypedDict

from quality_gate.errors import UserError
from quality_gate.reporters.text import printable
from quality_gate.reporters.wording import line_range, shortened
from quality_gate.results.check import FileOutcome, Rule, Severity, Verdict
from quality_gate.results.common import CommitNote, LineRanges
from quality_gate.results.plan import StepKind

ITEMS_A_PAGE = 10
LONGEST_TEXT = 600
LONGEST_TITLE = 120
MOST_RANGES = 5


class Paged(TypedDict):
    page: int
    pages: int
    notices: list[str]


class ShortPlace(TypedDict):
    path: str
    function: str | None
    lines: str
    reasons: list[str]


class Briefing(ShortPlace, Paged):
    rank: int | None
    among: int
    plan: list[str]
    fix_count: int
    past_fixes: list[CommitNote]
    riskiest_parts: list[ShortPlace]
    usually_changes_with: list[str]


class ShortStep(TypedDict):
    kind: StepKind
    lines: tuple[int, int]
    inputs: list[str]
    outputs: list[str]
    text: str


class ShortFinding(TypedDict):
    path: str
    function: str | None
    line: int
    level: Severity
    rule: Rule
    message: str
    plan: list[ShortStep]
    advice: str | None


class ShortCheck(Paged):
    verdict: Verdict
    files_judged: int
    errors: int
    warnings: int
    findings: list[ShortFinding]
    not_judged: list[FileOutcome]


class ShortStop(ShortPlace):
    kind: Literal["new", "edited", "deleted", "not analysed"]
    findings: list[str]
    past_fixes: list[CommitNote]


class ReadingList(Paged):
    change: str
    verdict: Verdict
    files: int
    stop_count: int
    stops: list[ShortStop]
    not_ranked: list[str]
    usually_change_too: list[str]


class RankedPlace(ShortPlace):
    rank: int | None


class RiskiestPlaces(Paged):
    commit: str | None
    among: int
    places: list[RankedPlace]


class Pager:
    """Shows the same page of each of an answer's lists."""

    def __init__(self, number: int, size: int = ITEMS_A_PAGE) -> None:
        self._number, self._size, self._count = number, size, 1

    def of[Item](self, items: Sequence[Item]) -> Sequence[Item]:
        self._count = max(self._count, ceil(len(items) / self._size))
        return items[(self._number - 1) * self._size : self._number * self._size]

    def page(self, notices: list[str]) -> Paged:
        """Call it after `of`. Only the first page has the notices."""
        if self._number > self._count:
            raise UserError(f"There is no page {self._number}. Ask for one from 1 to {self._count}.")
        return Paged(page=self._number, pages=self._count, notices=notices if self._number == 1 else [])


def short_note(note: CommitNote) -> CommitNote:
    return CommitNote(commit=note["commit"][:10], date=note["date"], title=shortened(note["title"], LONGEST_TITLE))


def short_ranges(ranges: LineRanges | None) -> str:
    """Past a few, they are given as one."""
    if ranges and len(ranges) > MOST_RANGES:
        ranges = [(ranges[0][0], ranges[-1][1])]
    return ", ".join(line_range(*each) for each in ranges or ())


def as_data(value: Any) -> Any:
    """With every text short, on one line, and without the characters that hide or reorder others."""
    match value:
        case str():
            return shortened(printable(value), LONGEST_TEXT)
        case dict():
            return {key: as_data(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(as_data, value))
    return value
