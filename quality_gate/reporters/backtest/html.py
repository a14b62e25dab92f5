from typing import NamedTuple

from quality_gate.reporters.backtest import _words as words
from quality_gate.reporters.html import render_page
from quality_gate.results.backtest import (
    BEST,
    CHANCE,
    FILE_HOTSPOTS,
    HOTSPOTS,
    INSPECTION,
    LARGEST,
    RANKING,
    TITLES,
    Backtest,
    Contender,
)

MEANINGS = {
    INSPECTION: "most fixes to expect for each line first",
    RANKING: "most fixes to expect first, however long",
    "revisions": "over all time",
    "past fixes": "over all time",
    "bugspots": "most fixed first; recent fixes count more",
    HOTSPOTS: "size times last year's changes",
    FILE_HOTSPOTS: "the same formula, for whole files",
    BEST: "with hindsight",
}
STYLES = {INSPECTION: "orange", RANKING: "orange", LARGEST: "blue dashed", CHANCE: "grey dashed", BEST: "grey"}


class Entry(NamedTuple):
    name: str
    meaning: str
    style: str
    ours: bool
    measures: Contender


class ChartedLevel(NamedTuple):
    entries: list[Entry]
    """Most fixes found first."""
    drawn: list[Entry]
    """Our list, the best simple rule, and the orders that give the scale."""


def render(backtest: Backtest) -> str:
    levels = {"functions": backtest["functions"], "files": backtest["files"], "packages": backtest["packages"]}
    return render_page(
        "backtest/page.html.j2",
        backtest=backtest,
        levels={name: _level(contenders) for name, contenders in levels.items() if contenders},
        words=words,
    )


def _level(contenders: list[Contender]) -> ChartedLevel:
    ordered = sorted(contenders, key=lambda contender: -(contender["found"]["value"] or 0))
    entries = {contender["name"]: _entry(contender) for contender in ordered}
    rival = next(name for name in entries if name not in (INSPECTION, RANKING, BEST))
    drawn = dict.fromkeys((INSPECTION, rival, LARGEST, CHANCE, BEST))
    return ChartedLevel(list(entries.values()), [entries[name] for name in drawn])


def _entry(contender: Contender) -> Entry:
    name = contender["name"]
    return Entry(
        TITLES[name], MEANINGS.get(name, ""), STYLES.get(name, "blue"), name in (INSPECTION, RANKING), contender
    )
