"""A table of another tool's metrics, with a row for each file."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quality_gate.catalogue import BUILT_IN, Metric
from quality_gate.collectors.imported.foreign_paths import match_paths
from quality_gate.errors import UserError
from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.column_names import identifier_of, is_coverage, is_line_coverage
from quality_gate.tabular.sheet import Sheet

CHARACTERISTIC = "outside"
COVERAGE = BUILT_IN["coverage"]
PATH_COLUMNS = ("path", "file path", "filepath", "file", "filename", "file name")


class MetricsByPath(NamedTuple):
    metrics: tuple[Metric, ...]
    values: dict[str, dict[str, float]]
    """By the repository's path, then by metric. What is absent is unknown."""
    unmatched: list[str]
    """The file's paths that stand for no file of the repository, or for several."""
    own_names: dict[str, str]
    """For each metric, what its column alone would have named it. That name may be taken."""


def read_metric_table(
    data: bytes, source: str, found_in: str, paths: Sequence[str], low_is_bad: Collection[str]
) -> MetricsByPath:
    """`found_in` is the repository's folder that holds the table, and `paths` are the repository's."""
    sheet = Sheet(data, source, PATH_COLUMNS)
    if sheet.id_name is None or not sheet.metrics():
        raise UserError(
            f"{sheet.source} is neither a coverage report in UTF-8 nor a table of paths and numbers. "
            "A table needs a column named path, and one for each metric."
        )
    found = list(_columns(sheet, set(map(identifier_of, low_is_bad))))
    columns = {metric: column for _, metric, column in found}
    matched = match_paths(sheet.ids, paths, found_in)
    values: dict[str, dict[str, float]] = {}
    for row, given in enumerate(sheet.ids):
        known = {metric.name: column.item(row) for metric, column in columns.items() if not math.isnan(column[row])}
        if known and given in matched and values.setdefault(matched[given], known) != known:
            raise UserError(f"{sheet.source} has different rows for {matched[given]}. Give one row a file.")
    unmatched = sorted(set(filter(None, sheet.ids)) - matched.keys())
    return MetricsByPath(tuple(columns), values, unmatched, {metric.name: name for name, metric, _ in found})


def _columns(sheet: Sheet, low_is_bad: Collection[str]) -> Iterable[tuple[str, Metric, Floats]]:
    taken = {*BUILT_IN, CHARACTERISTIC} - {COVERAGE.name}
    for column in sheet.metrics():
        plain = identifier_of(column)
        if is_line_coverage(column) and COVERAGE.name not in taken:
            taken.add(COVERAGE.name)
            yield COVERAGE.name, COVERAGE, _percentages(sheet, column)
            continue
        name = plain
        while name in taken:
            name = f"{CHARACTERISTIC}_{name}"
        taken.add(name)
        low = {plain, name} & set(low_is_bad) or is_coverage(column)
        meaning = f"Column '{column}' of {Path(sheet.source).name}"
        phrase = f"{plain.replace('_', ' ')} {{{name}}}{'%' if sheet.is_percent(column) else ''}"
        yield (
            plain,
            Metric(name, meaning, "", CHARACTERISTIC, bad="low" if low else "high", phrase=phrase),
            sheet.values(column),
        )


def _percentages(sheet: Sheet, column: str) -> Floats:
    values = sheet.values(column)
    wrong = values[(values < 0) | (values > 100)]
    if len(wrong):
        raise UserError(
            f"{sheet.source}, column '{column}': {wrong[0]:g} is no percentage. Mend it, or rename the column."
        )
    says_percent = sheet.is_percent(column) or re.search("%|pct|percent", column.lower())
    return values if says_percent or (values > 1).any() else np.round(values * 100, 10)
