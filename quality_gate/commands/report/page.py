"""Prepares the HTML report, from the same ranking that gave the report."""

from collections.abc import Sequence

import numpy as np

from quality_gate.commands.report.page_details import details_of
from quality_gate.commands.report.page_groups import package_columns, team_rows
from quality_gate.commands.report.run import open_project, report_with_digest, trend_of_report
from quality_gate.config.budget import Budget
from quality_gate.results.page import (
    Axis,
    Curve,
    DescribedStop,
    FileColumns,
    FunctionColumns,
    NumberList,
    Overview,
    Page,
    Stops,
)
from quality_gate.results.report import Report
from quality_gate.results.trend import Trend
from quality_gate.scoring.rounding import significant
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.from_options import ReportOptions
from quality_gate.summary.on_demand import OnDemand
from quality_gate.summary.plain_values import plain
from quality_gate.summary.quarters import whole_trend
from quality_gate.summary.score_parts import Breakdown, breakdowns
from quality_gate.tabular.arrays import Floats, Ints
from quality_gate.trend.measuring import USUAL_POINTS

MOST_PLACES = 10_000
MOST_FUNCTIONS = 250_000
MOST_FILES_WITH_A_TREND = 5_000
"""A trend measures the code again, which would triple the time of a report that is slow already."""
RISKIEST_FUNCTIONS = 100
CURVE_POINTS = 200
# The ranking's columns: plain counts that mean something to any reader, whatever the model.
FILE_FACTS = ("sloc", "fixes_last_year", "revisions_last_year", "cyclomatic_max", "coverage")
FUNCTION_FACTS = ("sloc", "fixes_last_year", "revisions_last_year", "cyclomatic", "coverage")


def run_page(options: ReportOptions) -> tuple[Page, Report]:
    with open_project(options) as project:
        builder, report = report_with_digest(project, options)
        has_trend = 0 < len(report["files"]) <= MOST_FILES_WITH_A_TREND
        trend = trend_of_report(project, builder, report, options.since, USUAL_POINTS) if has_trend else None
        return page_of(builder, report, options.budget_in(project), project.repository.web_address(), trend), report


def page_of(
    builder: ReportBuilder, report: Report, budget: Budget, web_address: str | None = None, trend: Trend | None = None
) -> Page:
    activity = whole_trend(builder.tables, builder.covers)
    files, regions = breakdowns(builder)
    # The page has its own tables of metrics and functions.
    report = report | {"files": OnDemand(len(builder.file_order), builder.file_records.briefly)}
    tables, order = builder.tables, builder.file_order
    numbers = np.full(tables.files.size, -1)
    numbers[order] = np.arange(len(order))
    file_shares = _shares(files.scores.risk[order])
    region_shares = _shares(regions.scores.risk * builder.shown[tables.region_files])
    functions = np.flatnonzero(tables.is_function)
    functions = functions[builder.shown[tables.region_files[functions]]]
    listed = np.sort(functions[_largest(region_shares[functions], MOST_FUNCTIONS)])
    unread, read = builder.stop_order, builder.read_stops
    by_risk = np.cumsum(np.sort(np.nan_to_num(file_shares))[::-1])
    return Page(
        report=report,
        web_address=web_address,
        budget=str(budget),
        against_baseline=bool(builder.ranking.stored),
        whole_files=builder.whole_files,
        files_with_half=int(np.searchsorted(by_risk, 0.5 - 1e-9)) + 1 if by_risk.any() else 0,
        expected=lift_curve(builder.stop_lines[unread] / (report["summary"]["sloc"] or 1), builder.stop_shares[unread]),
        activity=activity,
        trend=trend,
        too_large_for_trend=len(order) > MOST_FILES_WITH_A_TREND,
        riskiest_functions=_largest(region_shares[listed], RISKIEST_FUNCTIONS).tolist(),
        functions_left_out=len(functions) - len(listed),
        overview=Overview(
            files=_files(builder, file_shares, _facts(files, FILE_FACTS, order)),
            packages=package_columns(report),
            teams=team_rows(builder, report),
            read=list(zip(_files_of(builder, numbers, read), builder.stop_shares[read].tolist(), strict=True)),
            stops=_stops(builder, numbers),
            code=_axis(files, order, mendable=True),
            history=_axis(files, order, mendable=False),
        ),
        functions=_functions(builder, listed, numbers, region_shares, _facts(regions, FUNCTION_FACTS, listed)),
        details=details_of(builder, report, files, regions, listed),
    )


def lift_curve(lines: Floats, fixes: Floats) -> Curve:
    """Of the shares of the stops, in their order of reading. It ends short of the corner by what is read already."""
    if not fixes.any():
        return []
    read, found = (np.cumsum(np.append(0, column)) for column in (lines, fixes))
    steps = np.linspace(0, read[-1], CURVE_POINTS + 1)
    return list(zip(steps.round(4).tolist(), np.interp(steps, read, found).round(4).tolist(), strict=True))


def _shares(risk: Floats) -> Floats:
    return significant(risk / (np.nansum(risk) or 1))


def _short(values: Floats, digits: int = 3) -> NumberList:
    return plain(significant(values, digits))


def _largest(values: Floats, count: int) -> Ints:
    return np.argsort(-values, kind="stable")[:count]


def _facts(table: Breakdown, names: Sequence[str], rows: Ints) -> dict[str, NumberList]:
    return {name: plain(table.known[name][rows]) for name in names if name != "coverage" or name in table.known}


def _files(builder: ReportBuilder, shares: Floats, facts: dict[str, NumberList]) -> FileColumns:
    files, reasons = builder.ranked_files, map(builder.file_reasons.of, builder.file_order.tolist())
    texts: dict[str, int] = {}
    return FileColumns(
        path=[file.path for file in files],
        language=[file.language for file in files],
        rank=[rank or None for rank in builder.file_records.ranks.tolist()],
        share=_short(shares),
        facts=facts,
        reasons=[[texts.setdefault(reason, len(texts)) for reason in own] for own in reasons],
        reason_texts=list(texts),
    )


def _stops(builder: ReportBuilder, numbers: Ints) -> Stops:
    order = builder.stop_order
    files = _files_of(builder, numbers, order)
    described = zip(files, map(builder.stop, order[:MOST_PLACES].tolist()), strict=False)
    return Stops(
        file=files,
        effort=plain(builder.stop_lines[order]),
        share=_short(builder.stop_shares[order], 4),
        places=[
            DescribedStop(
                file=file,
                name=stop["function"],
                lines=stop["lines"],
                coverage=stop["coverage"],
                reasons=stop["reasons"],
            )
            for file, stop in described
        ],
    )


def _files_of(builder: ReportBuilder, numbers: Ints, stops: Ints) -> list[int]:
    # As objects, all the stops of a file share one number.
    shared = numbers.astype(object)
    files: list[int] = shared[stops if builder.whole_files else builder.tables.region_files[stops]].tolist()
    return files


def _axis(files: Breakdown, order: Ints, mendable: bool) -> Axis | None:
    parts = [penalty[order] for name, penalty in files.penalties.items() if files.mendable(name) == mendable]
    values = np.sum(parts, axis=0) if parts else np.zeros(0)
    if not values.any():
        return None
    beyond = [percent for percent in (50, 10, 1) if percent * len(values) >= 100]
    marks = [(round(float(np.percentile(values, 100 - percent)), 3), percent) for percent in beyond]
    return Axis(values=plain(values.round(3)), marks=marks)


def _functions(
    builder: ReportBuilder, rows: Ints, numbers: Ints, shares: Floats, facts: dict[str, NumberList]
) -> FunctionColumns:
    regions = [builder.tables.region(row) for row in rows.tolist()]
    return FunctionColumns(
        file=numbers[builder.tables.region_files[rows]].tolist(),
        name=[file.measurement.functions[region.function].name for file, region in regions],
        first=[region.lines[0][0] for _, region in regions],
        span=[region.lines[-1][1] - region.lines[0][0] for _, region in regions],
        ranges={row: list(region.lines) for row, (_, region) in enumerate(regions) if len(region.lines) > 1},
        share=_short(shares[rows]),
        facts=facts,
    )
