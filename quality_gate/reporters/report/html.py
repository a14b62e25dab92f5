from collections import defaultdict
from datetime import date

from quality_gate.config.budget import minutes_to_read
from quality_gate.reporters.explain._blocks import yearly
from quality_gate.reporters.html import render_page
from quality_gate.reporters.report import _words as words
from quality_gate.reporters.trend import _words as trend_words
from quality_gate.results.page import Page
from quality_gate.results.report import Coupling, Report
from quality_gate.results.trend import Trend


def render(page: Page) -> str:
    report = page["report"]
    return render_page(
        "report/page.html.j2",
        page=page,
        report=report,
        words=words,
        trend_words=trend_words,
        trend_days=_days(page["trend"]),
        minutes_to_read=minutes_to_read,
        yearly=yearly,
        pairs=_pairs(report),
        skipped=_skipped(report),
    )


def _days(trend: Trend | None) -> list[int]:
    """Where each point lies along the chart: by its date, or evenly if two share one."""
    days = [date.fromisoformat(point["date"]).toordinal() for point in trend["points"]] if trend else []
    return days if len(set(days)) == len(days) else list(range(len(days)))


def _pairs(report: Report) -> list[Coupling]:
    """Two files that each follow the other are told of once, from the side that follows more closely."""
    pairs: dict[frozenset[str], Coupling] = {}
    for pair in report["coupling"]:
        pairs.setdefault(frozenset((pair["path"], pair["partner"])), pair)
    return list(pairs.values())


def _skipped(report: Report) -> list[tuple[str, list[str]]]:
    paths = defaultdict(list)
    for entry in report["skipped"]:
        paths[entry["reason"]].append(entry["path"])
    return sorted(paths.items(), key=lambda item: -len(item[1]))
