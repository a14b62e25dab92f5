"""The sentences and tables of a backtest, the same in each format that has any."""

from typing import Any, NamedTuple

from quality_gate.reporters.wording import counted, exact_percent, percent
from quality_gate.results.backtest import TITLES, Backtest, Contender, Estimate, GateReplay, ReviewReplay

_PATTERNS = {
    "found": "{:.0%}",
    "popt": "{:.2f}",
    "auc": "{:.2f}",
    "spearman": "{:.2f}",
    "stops": "{:,.0f}",
    "files_opened": "{:.0%}",
    "false_alarms": "{:,.1f}",
}
_WITH_RANGE = ("found", "popt", "auc")
LEAST_BLOCKED = 10
LEGEND = (
    "Brackets hold 95% of the results when files are resampled. Popt is fixes found for lines read, and AUC is "
    "how well fixed code is told from the rest: for both, 0.5 is chance and 1 is perfect."
)


class Section(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    """Text that we wrote, apart from the names of cuts."""


def tables(backtest: Backtest) -> list[Section]:
    cuts = [
        [cut["name"] or cut["commit"][:10], cut["date"], cut["until"], f"{cut['files']:,}", f"{cut['fixes']:,}"]
        for cut in backtest["cuts"]
    ]
    study = [
        [
            f"{row['subject']}, {row['design']}",
            *(_number(v, "{:.2f}") for v in (row["linear"], row["tree"], row["forest"])),
        ]
        for row in backtest["study"] or ()
    ]
    header = [
        "Order",
        f"Fixes in {exact_percent(backtest['budget'])}",
        "Popt",
        "AUC",
        "Spearman",
        "Stops",
        "Opened",
        "False alarms",
    ]
    sections = [
        Section("Where it stood", ["Commit", "Date", "Fixes until", "Files", "Fixes"], cuts),
        Section("Functions", header, list(map(_row, backtest["functions"]))),
        Section("Files", header, list(map(_row, backtest["files"]))),
        Section("Packages", header, list(map(_row, backtest["packages"]))),
        Section("The learners of Kamei et al., by Popt", ["Predicting", "Linear", "Tree", "Forest"], study),
    ]
    return [section for section in sections if section.rows]


def replays(backtest: Backtest) -> dict[str, str]:
    told = {
        "The gate": backtest["gate"] and _gate(backtest["gate"]),
        "The review": backtest["review"] and _review(backtest["review"]),
    }
    return {title: text for title, text in told.items() if text}


def _gate(gate: GateReplay) -> str:
    blocked, commits, same_size = gate["blocked"], gate["commits"], gate["times_the_same_size"]
    text = f"It would have blocked {blocked:,} of {counted(commits, 'commit')}"
    if not blocked:
        return f"{text}."
    text += f" ({percent(blocked / commits)}). {percent(gate['blocked_with_bug'] / blocked)} of those introduced a bug"
    if gate["times_the_rest"] is None:
        return f"{text}; no other commit is known to have."
    rest = percent(gate["passed_with_bug"] / (commits - blocked))
    text += f", against {rest} of the rest: {gate['times_the_rest']:.1f} times as often"
    text += "." if same_size is None else f", and {same_size:.2f} times as often as commits of the same size."
    return text + (" So few blocked commits prove nothing either way." if blocked < LEAST_BLOCKED else "")


def _review(review: ReviewReplay) -> str:
    text = f"Of {counted(review['changes'], 'change')}, {review['with_bug']:,} introduced a bug."
    if review["auc"] is not None:
        text += f" The change's risk tells them apart with AUC {review['auc']:.3f};"
        text += f" lines added, {review['auc_of_lines_added']:.3f}."
    if review["commits_ordered"]:
        text += (
            f" In {counted(review['commits_ordered'], 'single commit')} with a bug, those of merged branches included, "
            f"the first 20% of the changed product code held {percent(review['found'])} of the guilty lines "
            f"in our order, and {percent(review['found_in_diff_order'])} in diff order."
        )
    return text


def _row(contender: Contender) -> list[str]:
    estimates: dict[str, Any] = dict(contender)
    return [
        TITLES[contender["name"]],
        *(_cell(estimates[m], pattern, m in _WITH_RANGE) for m, pattern in _PATTERNS.items()),
    ]


def _cell(estimate: Estimate, pattern: str, with_range: bool) -> str:
    value, low, high = (_number(number, pattern) for number in (estimate["value"], estimate["low"], estimate["high"]))
    return f"{value} ({low.rstrip('%')}-{high.rstrip('%')})" if with_range and low != high else value


def _number(value: float | None, pattern: str) -> str:
    return "-" if value is None else pattern.format(value)
