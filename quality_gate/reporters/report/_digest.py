"""The short Markdown of `report --since`, for a weekly job to post."""

from quality_gate.reporters.report import _words as words
from quality_gate.reporters.text import markdown_code, markdown_text
from quality_gate.reporters.trend import _words as trend_words
from quality_gate.reporters.wording import duration, place
from quality_gate.results.report import Report, Stop
from quality_gate.results.trend import MovedFunction, Movers, Trend

SHOWN = 5


def render_digest(report: Report, since: Trend) -> str:
    stops, is_compared = report["inspection"][:SHOWN], len(since["points"]) > 1
    blocks = [
        f"# {markdown_text(words.title(report))}",
        _verdict(since),
        *(f"> {markdown_text(notice)}" for notice in dict.fromkeys([*report["notices"], *since["notices"]])),
        *(_movers("What got worse", since["worse"]) if is_compared else ()),
        *(_movers("What got better", since["better"]) if is_compared else ()),
        "## What to read",
        "\n".join(f"{number}. {_stop(stop)}" for number, stop in enumerate(stops, 1)) or words.reading_plan(report),
        words.progress(report),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _verdict(since: Trend) -> str:
    """A shallow clone may just lack the start."""
    if len(since["points"]) == 1 and since["history"] != "shallow":
        return "There is nothing to compare: no commit has landed since then, or all of this code came with the last."
    return trend_words.verdict(since)


def _movers(heading: str, movers: Movers) -> list[str]:
    return [f"## {heading}", "\n".join(f"- {_moved(moved)}" for moved in movers["functions"][:SHOWN]) or "Nothing."]


def _moved(moved: MovedFunction) -> str:
    text = f"{markdown_code(trend_words.name(moved))} in {markdown_code(trend_words.where(moved))}"
    text += f", {trend_words.change(moved)}"
    commit = moved["commit"]
    return f"{text} ({commit['commit'][:8]} {markdown_text(commit['title'])})" if commit else text


def _stop(stop: Stop) -> str:
    name = f"{markdown_code(stop['function'])} in " if stop["function"] else ""
    where = markdown_code(place(stop["path"], stop["lines"]))
    return f"{name}{where} ({markdown_text(duration(stop['minutes']))}): {markdown_text(stop['reasons'][0])}"
