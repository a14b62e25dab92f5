"""Adds up what other tools measured: coverage reports, and tables with a path column."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from quality_gate.catalogue import BUILT_IN, Metric
from quality_gate.collectors.imported.coverage_formats import CoverageReport, read_coverage
from quality_gate.collectors.imported.line_coverage import LinesRun, add_up, percent_run, place
from quality_gate.collectors.product.records import Measurement
from quality_gate.errors import UserError, suggestion
from quality_gate.paths import some_files
from quality_gate.storage.files import MEGABYTE, read_input
from quality_gate.tabular.column_names import identifier_of, is_line_coverage
lazy from quality_gate.collectors.imported.metric_table import read_metric_table

COVERAGE = BUILT_IN["coverage"]
LARGEST_FILE = 1024 * MEGABYTE


class Codebase(NamedTuple):
    """What the other tools' paths and lines are laid over."""

    root: Path | None
    paths: Sequence[str]
    measured: Mapping[str, Measurement]
    """The product code among them, or the part of it that matters."""


@dataclass
class OutsideMetrics:
    metrics: dict[str, Metric] = field(default_factory=dict)
    own_names: dict[str, str] = field(default_factory=dict)
    """For each metric of a table, what its column alone would have named it."""
    values: dict[str, dict[str, float]] = field(default_factory=dict)
    """By the repository's path, then by metric. What is absent is unknown."""
    lines: dict[str, LinesRun] = field(default_factory=dict)
    """For the files that a coverage report fits."""
    stale: dict[str, LinesRun] = field(default_factory=dict)
    written: dict[str, float] = field(default_factory=dict)
    """For each file of `lines`, when its newest report was written, if that says."""
    notices: list[str] = field(default_factory=list)


def read_outside_metrics(files: Sequence[Path], codebase: Codebase, low_is_bad: Collection[str] = ()) -> OutsideMetrics:
    """`low_is_bad` names columns, or the metrics made of them."""
    outside = OutsideMetrics()
    for file in dict.fromkeys(files):
        data = read_input(file, LARGEST_FILE)
        if not data or data.isspace():
            raise UserError(f"{file} is empty. Write the coverage report or the table again.")
        if report := read_coverage(data, str(file)):
            _add_coverage(outside, file, report, codebase)
        else:
            _add_table(outside, file, data, codebase, low_is_bad)
    # An older version's share is still a fair guess for the whole file, though not for its functions.
    for path, lines in (outside.stale | outside.lines).items():
        if (percent := percent_run(lines.values())) is not None:
            outside.values.setdefault(path, {})[COVERAGE.name] = percent
    _require_columns(low_is_bad, outside, files)
    return outside


def _add_coverage(outside: OutsideMetrics, file: Path, report: CoverageReport, codebase: Codebase) -> None:
    placed = place(report, _folder_holding(file, codebase.root), codebase.paths, codebase.measured)
    listed = len({record.path for record in report.records})
    _tell_unmatched(outside, file, placed.unmatched, listed - len(placed.unmatched))
    outside.metrics[COVERAGE.name] = COVERAGE
    add_up(outside.lines, placed.fitting)
    add_up(outside.stale, placed.stale)
    for path in placed.fitting if report.written else ():
        outside.written[path] = max(report.written or 0, outside.written.get(path, 0))
    if placed.stale:
        outside.notices.append(
            f"{file} is from another commit: its lines do not fit {some_files(sorted(placed.stale))}, "
            "so it says nothing of the functions there. Run the tests again."
        )


def _add_table(
    outside: OutsideMetrics, file: Path, data: bytes, codebase: Codebase, low_is_bad: Collection[str]
) -> None:
    table = read_metric_table(data, str(file), _folder_holding(file, codebase.root), codebase.paths, low_is_bad)
    _tell_unmatched(outside, file, table.unmatched, len(table.values))
    outside.metrics = {metric.name: metric for metric in table.metrics} | outside.metrics
    outside.own_names = table.own_names | outside.own_names
    for path, values in table.values.items():
        known = outside.values.setdefault(path, {})
        for name, value in values.items():
            if known.setdefault(name, value) != value:
                raise UserError(f"{file} and an earlier table differ on {name} for {path}. Give only one of them.")


def _tell_unmatched(outside: OutsideMetrics, file: Path, unmatched: list[str], matched: int) -> None:
    if not matched:
        example = f" Its paths look like '{unmatched[0]}'." if unmatched else ""
        raise UserError(
            f"{file} has no value for any file of this repository.{example} "
            "Give a file made for this repository, with paths from its root."
        )
    if len(unmatched) > matched:
        outside.notices.append(
            f"{file} matches few files here, {matched:,} of the {matched + len(unmatched):,} that it lists. "
            f"It may be from another commit or project. Left out: {some_files(unmatched)}."
        )
    elif unmatched:
        outside.notices.append(f"Left out of {file}, as no one file here matches: {some_files(unmatched)}.")


def _folder_holding(file: Path, root: Path | None) -> str:
    folder = file.parent.resolve()
    return "/".join(folder.relative_to(root).parts) if root and folder.is_relative_to(root) else ""


def _require_columns(low_is_bad: Collection[str], outside: OutsideMetrics, files: Sequence[Path]) -> None:
    low = {each for names in outside.own_names.items() if outside.metrics[names[0]].bad == "low" for each in names}
    for column in low_is_bad:
        plain = identifier_of(column)
        if plain not in low and not is_line_coverage(column):
            raise UserError(
                f"--low-is-bad names '{column}', but {' or '.join(map(str, files))} has no such column of numbers. "
                f"{suggestion(plain, outside.metrics)}"
            )
