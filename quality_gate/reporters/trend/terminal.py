from quality_gate.reporters.screen import Screen
from quality_gate.reporters.trend import _words as words
from quality_gate.results.trend import MovedFunction, Movers, Trend

MOVERS_SHOWN = 5
BAR_WIDTH = 20


def render(trend: Trend) -> str:
    screen = Screen()
    screen.line(f"Trend of {words.title(trend)}", "bold")
    if trend["points"]:
        screen.line(words.verdict(trend))
    for notice in trend["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    if trend["points"]:
        _points(screen, trend)
        _movers(screen, "worse", trend["worse"])
        _movers(screen, "better", trend["better"])
    return screen.text()


def _points(screen: Screen, trend: Trend) -> None:
    qualities = [point["quality"] for point in trend["points"]]
    lowest, spread = min(qualities), max(qualities) - min(qualities) or 1
    rows = [
        (
            point["date"],
            point["commit"][:8],
            words.quality(point["quality"]),
            "." * round(BAR_WIDTH * (point["quality"] - lowest) / spread) + "o",
            f"{point['tail_share']:.1%}",
            "-" if point["fixes"] is None else point["fixes"],
            f"{point['sloc']:,}",
        )
        for point in trend["points"]
    ]
    screen.line()
    screen.table(["Date", "Commit", ">Quality", "Lowest to highest", ">In the tail", ">Fixes", ">Lines"], rows)
    screen.line(words.method(trend), "dim")


def _movers(screen: Screen, direction: str, movers: Movers) -> None:
    if functions := movers["functions"][:MOVERS_SHOWN]:
        screen.heading(f"Functions that made it {direction}")
        screen.table([">Effect", "Where", "What happened"], map(_function_row, functions))
    if commits := movers["commits"][:MOVERS_SHOWN]:
        screen.heading(f"Commits that made it {direction}")
        rows = [(words.effect(each["effect"]), each["commit"][:8], each["date"], each["title"]) for each in commits]
        screen.table([">Effect", "Commit", "Date", "Title"], rows)


def _function_row(moved: MovedFunction) -> list[object]:
    commit = [f"in {moved['commit']['commit'][:8]} ({moved['commit']['date']})"] if moved["commit"] else []
    return [
        words.effect(moved["effect"]),
        [words.where(moved), f"  {words.name(moved)}"],
        [words.change(moved), *commit],
    ]
