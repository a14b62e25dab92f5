"""Runs a report, with what moved since a commit if that is asked for."""

from quality_gate.project import Project
from quality_gate.summary.from_options import ReportOptions, report_on
lazy from quality_gate.results.report import Report
lazy from quality_gate.results.trend import Trend
lazy from quality_gate.summary.builder import ReportBuilder
lazy from quality_gate.trend.measuring import TrendSubject, trend_of


def run_report(options: ReportOptions) -> Report:
    with open_project(options) as project:
        return report_with_digest(project, options)[1]


def open_project(options: ReportOptions) -> Project:
    return Project(options.path, on_disk=False, miner=options.miner, issues=options.issues)


def report_with_digest(project: Project, options: ReportOptions) -> tuple[ReportBuilder, Report]:
    builder, report = report_on(project, options)
    if options.since is not None:
        project.commit(options.rev)
        report["since"] = trend_of_report(project, builder, report, options.since, points=2)
    return builder, report


def trend_of_report(project: Project, builder: ReportBuilder, report: Report, since: str | None, points: int) -> Trend:
    return trend_of(
        project, builder.snapshot, TrendSubject(builder.folder, report["team"], builder.covers), since, points
    )
