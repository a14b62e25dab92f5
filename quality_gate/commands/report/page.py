"""Prepares the HTML report, from the same ranking that gave the report."""

from collections.abc import Sequence

import numpy as np

from quality_gate.commands.report.page_details import details_of
from quality_gate.commands.report.run import open_project, report_with_digest
from quality_gate.results.page import (
    Axis,
    Curve,
    FileColumns,
    FolderColumns,
    FunctionColumns,
    Numbers,
    Overview,
    Page,
    Place,
    Stops,
)
from quality_gate.results.report import Report
from quality_gate.scoring.ecdf import Floats, Ints
from quality_gate.scoring.rounding import significant
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.from_options import ReportOptions
from quality_gate.summary.plain_values import plain
from quality_gate.summary.quarters import whole_trend
from quality_gate.summary.score_parts import Breakdown, breakdowns

MOST_PLACES = 10_000
MOST_FUNCTIONS = 250_000
RISKIEST_FUNCTIONS = 100
CURVE_POINTS = 200
# The ranking's columns: plain counts that mean something to any reader, whatever the model.
FILE_FACTS = ("sloc", "fixes_last_year", "revisions_last_year", "cyclomatic_max")
FUNCTION_FACTS = ("sloc", "fixes_last_year", "revisions_last_year", "cyclomatic")


def run_page(options: ReportOptions) -> tuple[Page, Report]:
    with open_project(options) as project:
        builder, report = report_with_digest(project, options)
        return page_of(builder, report, project.repository.web_address()), report


def page_of(builder: ReportBuilder, report: Report, web_address: str | None = None) -> Page:
    trend = whole_trend(builder.tables, builder.covers)
    files, regions = breakdowns(builder)
    # The page reads the files many times, and has its own tables of metrics and functions.
    report = report | {"files": builder.file_records.briefly()}
    tables, order = builder.tables, builder.file_order
    numbers = np.full(tables.files.size, -1)
    numbers[order] = np.arange(len(order))
    file_shares = _shares(files.scores.risk[order])
    region_shares = _shares(regions.scores.risk * builder.shown[tables.region_files])
    functions = np.flatnonzero(tables.is_function)
    functions = functions[builder.shown[tables.region_files[functions]]]
    listed = np.sort(functions[_largest(region_shares[functions], MOST_FUNCTIONS)])
    effort = builder.stop_lines[builder.stop_order]
    stop_shares = builder.stop_shares[builder.stop_order]
    by_risk = np.cumsum(np.sort(np.nan_to_num(file_shares))[::-1])
    return Page(
        report=report,
        web_address=web_address,
        against_baseline=bool(builder.ranking.stored),
        whole_files=builder.whole_files,
        files_with_half=int(np.searchsorted(by_risk, 0.5 - 1e-9)) + 1 if by_risk.any() else 0,
        expected=lift_curve(effort, stop_shares),
        trend=trend,
        riskiest_functions=_largest(region_shares[listed], RISKIEST_FUNCTIONS).tolist(),
        functions_left_out=len(functions) - len(listed),
        overview=Overview(
            files=_files(report, file_shares, _facts(files, FILE_FACTS, order)),
            folders=_folders(report),
            stops=Stops(effort=plain(effort), share=_short(stop_shares, 4), places=_places(builder, numbers)),
            code=_axis(files, order, mendable=True),
            history=_axis(files, order, mendable=False),
        ),
        functions=_functions(builder, listed, numbers, region_shares, _facts(regions, FUNCTION_FACTS, listed)),
        details=details_of(builder, report, files, regions, listed),
    )


def lift_curve(lines: Floats, fixes: Floats) -> Curve:
    """Of stops in their order of reading."""
    if not fixes.any():
        return []
    read, found = (np.cumsum(np.append(0, column)) / column.sum() for column in (lines, fixes))
    steps = np.linspace(0, 1, CURVE_POINTS + 1)
    return list(zip(steps.round(4).tolist(), np.interp(steps, read, found).round(4).tolist(), strict=True))


def _shares(risk: Floats) -> Floats:
    return significant(risk / (np.nansum(risk) or 1))


def _short(values: Floats, digits: int = 3) -> Numbers:
    return plain(significant(values, digits))


def _largest(values: Floats, count: int) -> Ints:
    return np.argsort(-values, kind="stable")[:count]


def _facts(table: Breakdown, names: Sequence[str], rows: Ints) -> dict[str, Numbers]:
    return {name: plain(table.known[name][rows]) for name in names}


def _files(report: Report, shares: Floats, facts: dict[str, Numbers]) -> FileColumns:
    files = report["files"]
    texts: dict[str, int] = {}
    return FileColumns(
        path=[file["path"] for file in files],
        language=[file["language"] for file in files],
        rank=[file["rank"] for file in files],
        share=_short(shares),
        facts=facts,
        reasons=[[texts.setdefault(reason, len(texts)) for reason in file["reasons"]] for file in files],
        reason_texts=list(texts),
    )


def _folders(report: Report) -> FolderColumns:
    packages = report["folders"]
    risk, density = (np.array([package[key] for package in packages], dtype=float) for key in ("risk", "density"))
    whole = max(packages, key=lambda package: package["files"], default=None)
    return FolderColumns(
        path=[package["path"] for package in packages],
        rank=[package["rank"] for package in packages],
        share=_short(risk / ((whole and whole["risk"]) or 1)),
        sloc=[package["sloc"] for package in packages],
        files=[package["files"] for package in packages],
        times=_short(density / ((whole and whole["density"]) or 1)),
    )


def _places(builder: ReportBuilder, numbers: Ints) -> list[Place]:
    rows = builder.stop_order[:MOST_PLACES]
    files = numbers[rows if builder.whole_files else builder.tables.region_files[rows]].tolist()
    stops = (builder.stop(row) for row in rows.tolist())
    return [
        Place(file=file, name=stop["function"], lines=stop["lines"], reasons=stop["reasons"])
        for file, stop in zip(files, stops, strict=True)
    ]


def _axis(files: Breakdown, order: Ints, mendable: bool) -> Axis | None:
    parts = [penalty[order] for name, penalty in files.penalties.items() if files.mendable(name) == mendable]
    values = np.sum(parts, axis=0) if parts else np.zeros(0)
    if not values.any():
        return None
    beyond = [percent for percent in (50, 10, 1) if percent * len(values) >= 100]
    marks = [(round(float(np.percentile(values, 100 - percent)), 3), percent) for percent in beyond]
    return Axis(values=plain(values.round(3)), marks=marks)


def _functions(
    builder: ReportBuilder, rows: Ints, numbers: Ints, shares: Floats, facts: dict[str, Numbers]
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
