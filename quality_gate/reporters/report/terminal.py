from quality_gate.reporters.report import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.reporters.wording import duration, place
from quality_gate.results.report import FunctionPlan, Report
lazy from quality_gate.reporters.report._digest import render_digest

FILES_SHOWN = 10
STOPS_SHOWN = 10
PLANS_SHOWN = 3
STEPS_SHOWN = 3
PACKAGES_SHOWN = 5
TEAMS_SHOWN = 10
COPIES_SHOWN = 3
MOVEMENTS_SHOWN = 5
SHOWN = frozendict(files=FILES_SHOWN, inspection=STOPS_SHOWN, plans=PLANS_SHOWN)
"""Of the lists that are dear to make, no more than this is read."""


def render(report: Report) -> str:
    if report["since"]:
        return render_digest(report, report["since"])
    screen = Screen()
    screen.line(words.title(report), "bold")
    screen.line(words.extent(report))
    for notice in report["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    if report["files"]:
        _ranking(screen, report)
        _inspection(screen, report)
        _plans(screen, report)
        _packages(screen, report)
        _teams(screen, report)
        _copies(screen, report)
        _since_baseline(screen, report)
    screen.line()
    if report["skipped"]:
        screen.line(words.left_out(report), "dim")
    if report["files"]:
        screen.line("See all of it with `-o report.html`, or ask why with `quality-gate explain PATH`.", "dim")
    return screen.text()


def _ranking(screen: Screen, report: Report) -> None:
    screen.heading("Where the next bugs are most likely")
    files = [(file, words.risk_share(file["risk"], report)) for file in report["files"][:FILES_SHOWN]]
    screen.table(
        [">Rank", "File", ">Share of fixes", "Why"],
        [(file["rank"] or "-", file["path"], share, words.why(file)[:2]) for file, share in files],
    )
    if ties := words.about_ties(report["files"][:FILES_SHOWN]):
        screen.line(ties, "dim")


def _inspection(screen: Screen, report: Report) -> None:
    screen.heading("What to read first")
    screen.line(words.reading_plan(report))
    if report["backtest"]:
        screen.line(words.trust(report))
    elif report["inspection"]:
        screen.line("That is an estimate: `--backtest` measures it on this repository's past.", "dim")
    stops = report["inspection"]
    if stops:
        rows = [
            (
                number,
                [place(stop["path"], stop["lines"]), f"  {words.stop_name(stop)}"],
                [stop["effort"], duration(stop["minutes"])],
                stop["reasons"][:2],
            )
            for number, stop in enumerate(stops[:STOPS_SHOWN], 1)
        ]
        screen.table([">#", "Where", ">Lines", "Why"], rows)
    if len(stops) > STOPS_SHOWN:
        screen.line(f"... and {len(stops) - STOPS_SHOWN:,} more; `--format markdown` lists them all.", "dim")
    if progress := words.progress(report):
        screen.line(progress)
    elif stops:
        screen.line("`quality-gate mark PATH:LINE` takes a place that you have read off the list.", "dim")


def _plans(screen: Screen, report: Report) -> None:
    if report["plans"]:
        screen.heading("What to untangle first")
        for entry in report["plans"][:PLANS_SHOWN]:
            screen.line(f"{entry['path']}:{entry['line']} {entry['function']}", "bold")
            for line in _briefly(entry):
                screen.line(f"  {line}")


def _briefly(entry: FunctionPlan) -> list[str]:
    if len(entry["plan"]) <= STEPS_SHOWN:
        return entry["advice"]
    return [f"A plan of {len(entry['plan'])} steps: `quality-gate explain {entry['path']}:{entry['line']}`"]


def _packages(screen: Screen, report: Report) -> None:
    heading, header, rows = words.package_table(report, PACKAGES_SHOWN)
    if rows:
        screen.heading(heading)
        screen.table(header, rows)


def _teams(screen: Screen, report: Report) -> None:
    heading, header, rows = words.team_table(report, TEAMS_SHOWN)
    sentences = words.about_owners(report)
    if rows or sentences:
        screen.heading(heading)
        if rows:
            screen.table(header, rows)
        for sentence in sentences:
            screen.line(sentence)
        screen.line("`--team NAME` gives a team its own list, and `--team unowned` the rest.", "dim")


def _copies(screen: Screen, report: Report) -> None:
    if copies := report["copies"][:COPIES_SHOWN]:
        screen.heading("Copies that matter most")
        rows = [
            ([place(each["path"], [each["lines"]]) for each in copy["places"]], copy["statements"], copy["reason"])
            for copy in copies
        ]
        screen.table(["Where", ">Statements", "Why"], rows)


def _since_baseline(screen: Screen, report: Report) -> None:
    if not (since := report["baseline"]):
        return
    screen.heading("Since the baseline")
    screen.line(words.since_baseline(since))
    rows = [
        (kind, [f"{moved['path']}:{moved['line']}", f"  {moved['function'] or ''}"], moved["before"], moved["after"])
        for kind, moved in words.movements(since, MOVEMENTS_SHOWN)
    ]
    if rows:
        screen.table(["Got", "Where", "Before", "Now"], rows)
