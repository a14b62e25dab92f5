"""The packages and the teams of the HTML report."""

from collections import defaultdict

import numpy as np

from quality_gate.results.page import PackageColumns, TeamRow
from quality_gate.results.report import Report
from quality_gate.scoring.rounding import significant
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.plain_values import plain
from quality_gate.summary.teams import UNOWNED


def package_columns(report: Report) -> PackageColumns:
    packages, summary = report["packages"], report["summary"]
    shares = np.array([package["risk"] for package in packages], dtype=float) / (summary["risk"] or 1)
    sloc = [package["sloc"] for package in packages]
    return PackageColumns(
        path=[package["path"] for package in packages],
        name=[package["name"] for package in packages],
        rank=[package["rank"] for package in packages],
        share=plain(significant(shares, 3)),
        sloc=sloc,
        files=[package["files"] for package in packages],
        against_average=[round(package["against_average"], 3) for package in packages],
        times=plain(significant(np.where(sloc, shares * summary["sloc"] / np.maximum(sloc, 1), 0), 3)),
    )


def team_rows(builder: ReportBuilder, report: Report) -> list[TeamRow]:
    """A report that is for one team has none to choose from."""
    if report["team"] or not (unowned := report["unowned"]):
        return []
    files = defaultdict(list)
    for number, file in enumerate(builder.ranked_files):
        owners = {builder.teams.shown_name(owner, builder.named) for owner in builder.teams.owners_of(file.path)}
        for name in owners or [UNOWNED]:
            files[name].append(number)
    totals = [(team["name"], team["rank"], team["risk"], team["sloc"]) for team in report["teams"]]
    return [
        TeamRow(name=name, rank=rank, share=risk / (report["summary"]["risk"] or 1), sloc=sloc, files=files[name])
        for name, rank, risk, sloc in [*totals, (UNOWNED, None, unowned["risk"], unowned["sloc"])]
        if files[name]
    ]
