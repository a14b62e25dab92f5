"""The sentences of a report, the same in each format that has any."""

from collections import Counter
from collections.abc import Sequence

from quality_gate.paths import folder_of
from quality_gate.reporters.wording import counted, percent
from quality_gate.results.report import FileResult, Movement, PackageResult, Report, SinceBaseline, Stop


def title(report: Report) -> str:
    name = report["repository"] + (f"/{report['folder']}" if report["folder"] != "." else "")
    return f"{name} at {report['commit'][:10]} ({report['date']})" if report["commit"] else name


def extent(report: Report) -> str:
    summary = report["summary"]
    code = f"{counted(summary['files'], 'file')} with {counted(summary['sloc'], 'line')} of code"
    return f"{code}; {counted(summary['commits'], 'commit')}, with {counted(summary['fixes'], 'fix', 'fixes')}."


def reading_plan(report: Report) -> str:
    summary = report["summary"]
    if not summary["sloc"]:
        return "There is no code to read."
    if not report["inspection"]:
        return f"Nothing fits a budget of {counted(summary['budget'], 'line')}. Raise it with --budget."
    return (
        f"{counted(len(report['inspection']), 'place')} with {counted(summary['effort'], 'line')} "
        f"({percent(summary['effort'] / summary['sloc'])} of the code) should hold about "
        f"{percent(summary['expected_share'])} of the coming fixes."
    )


def why(file: FileResult) -> list[str]:
    return file["reasons"] or ["nothing stands out"]


def about_ties(files: Sequence[FileResult]) -> str:
    ranks = [file["rank"] for file in files if file["rank"]]
    return "Files too close to tell apart share a rank." if len(set(ranks)) < len(ranks) else ""


def stop_name(stop: Stop) -> str:
    return stop["function"] or ""


def risk_share(file: FileResult, report: Report) -> str:
    """Its part of all the fixes to expect."""
    return percent(file["risk"] and file["risk"] / (report["summary"]["risk"] or 1))


def notable_packages(report: Report) -> list[tuple[PackageResult, str]]:
    """Folders with their density against the whole. One that only wraps another is left out."""
    whole = max(report["packages"], key=lambda package: package["files"], default=None)
    if not whole or not whole["density"]:
        return []
    wrappers = {(folder_of(package["path"]), package["files"]) for package in report["packages"]}
    return [
        (package, f"{package['density'] / whole['density']:.1f}x")
        for package in report["packages"]
        if package["files"] < whole["files"] and (package["path"], package["files"]) not in wrappers
    ]


def since_baseline(since: SinceBaseline) -> str:
    if not since["commit"]:
        return "Scored against a baseline pooled from other repositories."
    moved = f"{counted(len(since['worse']), 'place')} got worse and {len(since['better']):,} better"
    return f"Scored against the baseline of {since['commit'][:10]} ({since['date']}). Of the complex code, {moved}."


def movements(since: SinceBaseline, most: int) -> list[tuple[str, Movement]]:
    """The largest of each kind."""
    kinds = (("worse", since["worse"]), ("better", since["better"]))
    return [(kind, movement) for kind, found in kinds for movement in found[:most]]


def left_out(report: Report) -> str:
    reasons = Counter(entry["reason"] for entry in report["skipped"]).most_common()
    listed = ", ".join(f"{reason} ({count:,})" for reason, count in reasons)
    return f"Left out: {listed}." if reasons else ""
