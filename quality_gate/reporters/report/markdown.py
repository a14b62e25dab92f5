from quality_gate.reporters.report import _words as words
from quality_gate.reporters.text import markdown_code, markdown_table, markdown_text
from quality_gate.reporters.wording import duration, place
from quality_gate.results.report import Report
lazy from quality_gate.reporters.report._digest import render_digest

FILES_SHOWN = 25
PACKAGES_SHOWN = 10
TEAMS_SHOWN = 50
MOVEMENTS_SHOWN = 25


def render(report: Report) -> str:
    if report["since"]:
        return render_digest(report, report["since"])
    blocks = [f"# {markdown_text(words.title(report))}", words.extent(report)]
    blocks += [f"> {markdown_text(notice)}" for notice in report["notices"]]
    if report["files"]:
        blocks += [
            *_ranking(report),
            *_plans(report),
            *_groups(report),
            *_copies(report),
            *_since_baseline(report),
            *_inspection(report),
        ]
    return "\n\n".join(filter(None, [*blocks, markdown_text(words.left_out(report))])) + "\n"


def _ranking(report: Report) -> list[str]:
    rows = [
        (
            file["rank"] or "-",
            markdown_code(file["path"]),
            words.risk_share(file["risk"], report),
            markdown_text("; ".join(words.why(file))),
        )
        for file in report["files"][:FILES_SHOWN]
    ]
    table = markdown_table(["Rank", "File", "Share of fixes", "Why"], rows)
    return ["## Where the next bugs are most likely", table, words.about_ties(report["files"][:FILES_SHOWN])]


def _plans(report: Report) -> list[str]:
    rows = [
        (
            markdown_code(f"{entry['path']}:{entry['line']}"),
            markdown_code(entry["function"]),
            "<br>".join(map(markdown_text, entry["advice"])),
        )
        for entry in report["plans"]
    ]
    return ["## What to untangle first", markdown_table(["Where", "Function", "Plan"], rows)] if rows else []


def _groups(report: Report) -> list[str]:
    blocks = []
    for (heading, header, rows), sentences in (
        (words.package_table(report, PACKAGES_SHOWN), []),
        (words.team_table(report, TEAMS_SHOWN), words.about_owners(report)),
    ):
        cells = [(markdown_code(name), *figures) for name, *figures in rows]
        table = markdown_table((name.removeprefix(">") for name in header), cells) if rows else ""
        if rows or sentences:
            blocks += [f"## {heading}", table, *map(markdown_text, sentences)]
    return blocks


def _copies(report: Report) -> list[str]:
    rows = [
        (
            *(markdown_code(place(each["path"], [each["lines"]])) for each in copy["places"]),
            copy["statements"],
            markdown_text(copy["reason"]),
        )
        for copy in report["copies"]
    ]
    table = markdown_table(["First", "Second", "Statements", "Why"], rows)
    return ["## Copies that matter most", table] if rows else []


def _since_baseline(report: Report) -> list[str]:
    if not (since := report["baseline"]):
        return []
    rows = [
        (
            kind,
            markdown_code(f"{moved['path']}:{moved['line']}"),
            markdown_code(moved["function"]) if moved["function"] else "",
            moved["before"],
            moved["after"],
        )
        for kind, moved in words.movements(since, MOVEMENTS_SHOWN)
    ]
    table = markdown_table(["Got", "Where", "Function", "Before", "Now"], rows)
    return ["## Since the baseline", markdown_text(words.since_baseline(since)), table if rows else ""]


def _inspection(report: Report) -> list[str]:
    rows = [
        (
            number,
            markdown_code(place(stop["path"], stop["lines"])),
            markdown_code(stop["function"]) if stop["function"] else "",
            stop["effort"],
            duration(stop["minutes"]),
            markdown_text("; ".join(stop["reasons"])),
        )
        for number, stop in enumerate(report["inspection"], 1)
    ]
    table = markdown_table(["#", "Where", "Function", "Lines", "Time", "Why"], rows)
    promise = [words.reading_plan(report), markdown_text(words.trust(report))]
    return ["## What to read first", *promise, words.progress(report), table if rows else ""]
