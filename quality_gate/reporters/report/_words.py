"""The sentences of a report, the same in each format that has any."""

from collections import Counter
from collections.abc import Sequence

from quality_gate.paths import folder_of
from quality_gate.reporters.wording import counted, duration, percent
from quality_gate.results.report import FileResult, Movement, PackageResult, Report, SinceBaseline, Stop, TeamResult


def title(report: Report) -> str:
    name = report["repository"] + (f"/{report['folder']}" if report["folder"] != "." else "")
    name += f" for {report['team']}" if report["team"] else ""
    return f"{name} at {report['commit'][:10]} ({report['date']})" if report["commit"] else name


def extent(report: Report) -> str:
    summary = report["summary"]
    code = f"{counted(summary['files'], 'file')} with {counted(summary['sloc'], 'line')} of code"
    return f"{code}; {counted(summary['commits'], 'commit')}, with {counted(summary['fixes'], 'fix', 'fixes')}."


def reading_plan(report: Report) -> str:
    summary = report["summary"]
    if not summary["sloc"]:
        return "There is no code to read."
    if summary["read_share"] == 1:
        return "All of it has been read."
    if not report["inspection"]:
        return f"Nothing fits a budget of {counted(summary['budget'], 'line')}. Raise it with --budget."
    return (
        f"{counted(len(report['inspection']), 'place')} with {counted(summary['effort'], 'line')} "
        f"({percent(summary['effort'] / summary['sloc'])} of the code, {duration(summary['minutes'])}) "
        f"should hold about {percent(summary['expected_share'])} of the coming fixes."
    )


def trust(report: Report) -> str:
    if not (backtest := report["backtest"]):
        return ""
    return f"Backtest of this repository, up to {backtest['date']}. {backtest['verdict']}"


def progress(report: Report) -> str:
    if not report["marks"]:
        return ""
    summary = report["summary"]
    words = f"Read so far: {counted(summary['read'], 'place')} with {percent(summary['read_share'])} of the risk."
    back = {(mark["path"], mark["lines"][0][0]) for mark in report["marks"] if mark["status"] == "changed"}
    return f"{words} {counted(len(back), 'place')} changed since and came back." if back else words


def why(file: FileResult) -> list[str]:
    return file["reasons"] or ["nothing stands out"]


def about_ties(files: Sequence[FileResult]) -> str:
    ranks = [file["rank"] for file in files if file["rank"]]
    return "Files too close to tell apart share a rank." if len(set(ranks)) < len(ranks) else ""


def stop_name(stop: Stop) -> str:
    return stop["function"] or ""


def risk_share(risk: float | None, report: Report) -> str:
    """Its part of all the fixes to expect."""
    return percent(risk and risk / (report["summary"]["risk"] or 1))


def has_workspace(report: Report) -> bool:
    return any(package["name"] for package in report["packages"])


def notable_packages(report: Report) -> list[PackageResult]:
    """A folder that holds everything, or only wraps another, is left out."""
    packages = report["packages"]
    if has_workspace(report):
        return packages
    wrappers = {(folder_of(package["path"]), package["files"]) for package in packages}
    return [
        package
        for package in packages
        if package["files"] < report["summary"]["files"] and (package["path"], package["files"]) not in wrappers
    ]


def package_table(report: Report, most: int) -> tuple[str, list[str], list[list[str]]]:
    """Its heading, header and rows."""
    declared = has_workspace(report)
    kind = "Package" if declared else "Folder"
    rows = [
        [
            package_name(package) if declared else package["path"],
            f"{package['sloc']:,}",
            risk_share(package["risk"], report),
            f"{package['against_average']:.1f}x",
        ]
        for package in notable_packages(report)[:most]
    ]
    header = [kind, ">Lines", ">Share of fixes", ">Against the average"]
    return f"{kind}s with the most risk for the time they take to read", header, rows


def package_name(package: PackageResult) -> str:
    name, path = package["name"], package["path"]
    return "(in no package)" if name is None else name if path in (name, ".") else f"{name} ({path})"


def ranked_teams(report: Report) -> list[TeamResult]:
    return [team for team in report["teams"] if team["rank"]]


def team_table(report: Report, most: int) -> tuple[str, list[str], list[list[str]]]:
    teams = [] if report["team"] else ranked_teams(report)[:most]
    rows = [[team["name"], f"{team['sloc']:,}", risk_share(team["risk"], report)] for team in teams]
    return "Teams", ["Team", ">Lines", ">Share of fixes"], rows


def about_owners(report: Report) -> list[str]:
    if report["team"] or not (unowned := report["unowned"]):
        return []
    sentences = []
    if people := [team["name"] for team in report["teams"] if not team["rank"]]:
        sentences.append(
            f"Not ranked, as they may be people: {', '.join(people[:10])}{', ...' if people[10:] else '.'}"
        )
    if files := unowned["files"]:
        held = f"{counted(len(files), 'file')} with {risk_share(unowned['risk'], report)} of the fixes to expect"
        sentences.append(f"Nobody owns {held}. Riskiest first: {', '.join(files[:3])}{', ...' if files[3:] else '.'}")
    return sentences


def since_baseline(since: SinceBaseline) -> str:
    if not since["commit"]:
        return "Scored against a baseline pooled from other repositories."
    moved = f"{counted(len(since['worse']), 'place')} got worse and {len(since['better']):,} better"
    moved = moved if since["worse"] or since["better"] else "nothing got worse or better"
    return f"Scored against the baseline of {since['commit'][:10]} ({since['date']}). Of the complex code, {moved}."


def movements(since: SinceBaseline, most: int) -> list[tuple[str, Movement]]:
    """The largest of each kind."""
    kinds = (("worse", since["worse"]), ("better", since["better"]))
    return [(kind, movement) for kind, found in kinds for movement in found[:most]]


def left_out(report: Report) -> str:
    reasons = Counter(entry["reason"] for entry in report["skipped"]).most_common()
    listed = ", ".join(f"{reason} ({count:,})" for reason, count in reasons)
    return f"Left out: {listed}." if reasons else ""
