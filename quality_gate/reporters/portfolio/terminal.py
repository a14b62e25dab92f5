from quality_gate.reporters.portfolio import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.results.portfolio import Portfolio, System


def render(portfolio: Portfolio) -> str:
    screen, systems = Screen(), portfolio["repositories"]
    if systems:
        screen.line(words.extent(portfolio), "bold")
        for notice in portfolio["notices"]:
            screen.line(f"Note: {notice}", "yellow")
        screen.heading("Worst first")
        header = [">Rank", "Repository", ">Quality", ">History", ">Code", ">Files", ">Lines", "Worst file"]
        screen.table(header, map(_row, systems))
        screen.line()
        screen.line(words.LEGEND, "dim")
    if notes := [f"{system['name']}: {notice}" for system in systems for notice in system["notices"]]:
        screen.heading("Notes")
        for note in notes:
            screen.line(f"  {note}", "yellow")
    if portfolio["failed"]:
        screen.heading(f"{words.repositories(len(portfolio['failed']))} could not be scored")
        for failure in portfolio["failed"]:
            screen.line(f"  {failure['name']}: {' '.join(failure['reason'].splitlines())}", "yellow")
    return screen.text()


def _row(system: System) -> list[object]:
    scores = (system["quality"], system["characteristics"]["history"], system["characteristics"]["code"])
    return [
        *(system["rank"] or "-", system["name"], *map(words.score, scores)),
        *(f"{system['files']:,}", f"{system['sloc']:,}", system["worst_files"][0]["path"]),
    ]
