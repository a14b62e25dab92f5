"""Metrics that another tool measured: a table with a path column, or a coverage report."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quality_gate.catalogue import BUILT_IN, Metric
from quality_gate.collectors.imported.coverage import Coverage, mark, read_coverage
from quality_gate.collectors.imported.foreign_paths import match_paths
from quality_gate.errors import UserError, suggestion
from quality_gate.storage.files import read_input
from quality_gate.tabular.sheet import LARGEST_TABLE, Sheet

CHARACTERISTIC = "outside"
COVERAGE = BUILT_IN["coverage"]
PATH_COLUMNS = ("path", "file path", "filepath", "file", "filename", "file name")

_IN_PERCENT = r"(_(pct|percent|percentage))?"
_LINE_COVERAGE = re.compile(rf"((line|test|code)_?)?(cov|cover|coverage){_IN_PERCENT}|line_rate|percent_covered")
_PART = r"(lines?|branch(es)?|statements?|stmts|functions?|funcs|methods?|conditions?|instructions?|mutation)"
_OTHER_COVERAGE = re.compile(rf"{_PART}_?(cov|coverage|covered|rate){_IN_PERCENT}|covered(_{_PART})?")
# As Istanbul heads its columns.
_PERCENT_OF_PART = re.compile(rf"% *{_PART}")


class OutsideMetrics(NamedTuple):
    metrics: tuple[Metric, ...]
    values: dict[str, dict[str, float]]
    """By the repository's path, then by metric. What is absent is unknown."""
    unmatched: list[str]
    """The file's paths that stand for no file of the repository, or for several."""


def read_outside_metrics(
    path: Path, repository_paths: Sequence[str], low_is_bad: Collection[str] = ()
) -> OutsideMetrics:
    """`low_is_bad` names columns, or the metrics made of them."""
    data = read_input(path, LARGEST_TABLE)
    coverage = read_coverage(data, str(path))
    if coverage is None:
        outside = _from_table(Sheet(data, str(path), PATH_COLUMNS), repository_paths, low_is_bad)
    else:
        outside = _from_coverage(coverage, repository_paths)
    low = [metric.name for metric in outside.metrics if metric.bad == "low"]
    for name in low_is_bad:
        plain = _identifier(name)
        if not ({plain, f"{CHARACTERISTIC}_{plain}"} & set(low) or _LINE_COVERAGE.fullmatch(plain)):
            advice = suggestion(plain, [metric.name for metric in outside.metrics])
            raise UserError(f"--low-is-bad names '{name}', but {path} has no such column of numbers. {advice}")
    if not outside.values:
        example = f" Its paths look like '{outside.unmatched[0]}'." if outside.unmatched else ""
        raise UserError(
            f"{path} has no value for any file of this repository.{example} "
            "Give a file made for this repository, with paths from its root."
        )
    return outside


def _from_coverage(coverage: Coverage, repository_paths: Sequence[str]) -> OutsideMetrics:
    matched = match_paths(coverage.files, repository_paths, coverage.folders)
    files: dict[str, dict[int, bool]] = {}
    for given, path in matched.items():
        for number, ran in coverage.files[given].items():
            mark(files.setdefault(path, {}), number, ran)
    values = {path: {COVERAGE.name: 100 * sum(lines.values()) / len(lines)} for path, lines in files.items()}
    return OutsideMetrics((COVERAGE,), values, sorted(coverage.files.keys() - matched.keys()))


def _from_table(sheet: Sheet, repository_paths: Sequence[str], low_is_bad: Collection[str]) -> OutsideMetrics:
    if sheet.id_name is None or not sheet.metrics():
        raise UserError(
            f"{sheet.source} is not Cobertura XML, LCOV, or a table of paths and numbers. "
            "A table needs a column named path, and one for each metric."
        )
    columns = dict(_columns(sheet, set(map(_identifier, low_is_bad))))
    matched = match_paths(sheet.ids, repository_paths)
    values: dict[str, dict[str, float]] = {}
    for row, given in enumerate(sheet.ids):
        known = {metric.name: column.item(row) for metric, column in columns.items() if not math.isnan(column[row])}
        if known and given in matched and values.setdefault(matched[given], known) != known:
            raise UserError(f"{sheet.source} has different rows for {matched[given]}. Give one row a file.")
    return OutsideMetrics(tuple(columns), values, sorted(set(filter(None, sheet.ids)) - matched.keys()))


def _columns(sheet: Sheet, low_is_bad: Collection[str]) -> Iterable[tuple[Metric, NDArray[np.float64]]]:
    taken = {*BUILT_IN, CHARACTERISTIC} - {COVERAGE.name}
    for column in sheet.metrics():
        plain = _identifier(column)
        if _LINE_COVERAGE.fullmatch(plain) and COVERAGE.name not in taken:
            taken.add(COVERAGE.name)
            yield COVERAGE, _percentages(sheet, column)
            continue
        name = plain
        while name in taken:
            name = f"{CHARACTERISTIC}_{name}"
        taken.add(name)
        low = {plain, name} & set(low_is_bad) or _LINE_COVERAGE.fullmatch(plain) or _OTHER_COVERAGE.fullmatch(plain)
        meaning = f"Column '{column}' of {Path(sheet.source).name}"
        phrase = f"{plain.replace('_', ' ')} {{{name}}}{'%' if sheet.is_percent(column) else ''}"
        yield (
            Metric(name, meaning, "", CHARACTERISTIC, bad="low" if low else "high", phrase=phrase),
            sheet.values(column),
        )


def _identifier(column: str) -> str:
    if part := _PERCENT_OF_PART.fullmatch(column.lower()):
        return f"{part[1].replace('lines', 'line')}_coverage"
    name = "_".join(re.findall(r"[^\W_]+", column.lower()))
    return name if name.isidentifier() else f"metric_{name}".rstrip("_")


def _percentages(sheet: Sheet, column: str) -> NDArray[np.float64]:
    values = sheet.values(column)
    wrong = values[(values < 0) | (values > 100)]
    if len(wrong):
        raise UserError(
            f"{sheet.source}, column '{column}': {wrong[0]:g} is no percentage. Mend it, or rename the column."
        )
    says_percent = sheet.is_percent(column) or re.search("%|pct|percent", column.lower())
    return values if says_percent or (values > 1).any() else np.round(values * 100, 10)
