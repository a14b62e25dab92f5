"""The result of `quality-gate check`."""

from typing import Literal, TypedDict

from quality_gate.results.common import Place
from quality_gate.results.plan import Advice

Severity = Literal["error", "warning"]
Rule = Literal[
    "new-in-tail",
    "worsened",
    "drift",
    "over-limit",
    "not-analysed",
    "small-step",
    "no-reason",
    "already-in-tail",
    "duplicate",
    "too-large",
]
Verdict = Literal["pass", "fail", "not-judged"]
Outcome = Literal["judged", "left-out", "not-judged"]
Mode = Literal["staged", "work tree", "range"]

RULES: dict[Rule, str] = {
    "new-in-tail": "A new function is among the most tangled in the baseline",
    "worsened": "A function got clearly worse, and is among the most tangled in the baseline",
    "drift": "Small changes have together made a tangled function clearly worse than the baseline accepted",
    "over-limit": "A function went over, or further over, a limit that the config sets",
    "not-analysed": "A source file cannot be analysed, or only in part",
    "small-step": "A tangled function got a little worse",
    "no-reason": "A suppression comment is not written as `quality-gate: allow REASON`",
    "already-in-tail": "An unchanged function is tangled, and there is no baseline to say whether it was accepted",
    "duplicate": "A change adds a substantial copy of other code, exactly or with names and literals changed",
    "too-large": "A change made a function, class or file far larger than is usual, or clearly grew such a one",
}
"""New rules go at the end: flake8's codes are their positions."""


class Copied(TypedDict):
    lines: tuple[int, int]
    statements: int
    original: Place


class Finding(Advice):
    path: str
    function: str | None
    """None for the code outside functions, and for the file as a whole."""
    line: int
    changed_line: int
    """A line of the function that the change wrote, where there is one. Review tools show a finding only there."""
    level: Severity
    rule: Rule
    message: str
    """All of the finding in words, but for its place."""
    before: dict[str, float] | None
    after: dict[str, float] | None
    accepted: dict[str, float] | None
    """What the baseline accepted. For a function that it does not list, the most that it can have been."""
    percentile: float | None
    """The percent of the baseline's functions that are no worse."""
    limit: float | None
    """The percentile at which the tail begins in this file; for a rule that has a limit, that limit."""
    remedy: str
    """What would pass."""
    key: str
    """Unique in a run, and the same when lines move."""
    copy: Copied | None
    """For `duplicate`."""


class Suppression(TypedDict):
    path: str
    function: str | None
    line: int
    rule: Rule
    reason: str


class FileOutcome(TypedDict):
    path: str
    outcome: Outcome
    reason: str | None
    """Why it was left out or not judged."""


class CheckSummary(TypedDict):
    files: int
    """Those that were judged."""
    functions: int
    """Those that are new or changed, or that were compared with the baseline."""
    errors: int
    warnings: int


class Check(TypedDict):
    schema_version: int
    verdict: Verdict
    """`not-judged` if nothing fails, but a file could not be judged."""
    mode: Mode
    base: str | None
    """The commit that the change was compared with."""
    yardstick: Literal["baseline", "built-in"]
    notices: list[str]
    summary: CheckSummary
    findings: list[Finding]
    suppressed: list[Suppression]
    files: list[FileOutcome]
    """Each changed file, and each unchanged one that was asked for."""
