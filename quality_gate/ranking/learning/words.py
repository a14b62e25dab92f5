"""Says what was learnt about a function, as a count that a reader could check."""

from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from quality_gate.ranking.learning.lessons import Lessons
from quality_gate.ranking.tables import Tables
from quality_gate.tabular.arrays import Ints

NOTABLE_FACTOR = 1.15
"""Times that of the median region."""
NOTABLE_RECORD = 1.5
LEAST_EVENTS = 3
COMMON, FEW_USERS = 0.05, 10
"""An identifier in more than this share of the regions, and in more than a few, is as telling as `return`."""
LONGEST_NAME = 40


class LessonWords:
    def __init__(self, lessons: Lessons, tables: Tables) -> None:
        self._lessons, self._tables = lessons, tables
        self._spellings = lru_cache(256)(lambda file_row: tables.snapshot.files[file_row].vocabulary.by_hash())
        self._least_factor = max(NOTABLE_FACTOR * float(np.median(lessons.factors)), 1)
        self._record = cache(self._record_of)

    def reason(self, row: int) -> str | None:
        """Names the two identifiers that raise a region's risk most, or the first where the pair has no record."""
        lessons = self._lessons
        if lessons.factors.item(row) < self._least_factor:
            return None
        columns = lessons.columns_of(row)
        telling = columns[self._tells[columns]][:2].tolist()
        for chosen in (telling, telling[:1]):
            if chosen and (record := self._record(*chosen)):
                names = (_shortened(self.name(row, column)) for column in chosen)
                return f"code that uses {' and '.join(f'`{name}`' for name in names)} was {record}"
        return None

    def name(self, row: int, column: int) -> str:
        return self._spellings(self._tables.region_files.item(row))[self._lessons.evidence.hashes.item(column)]

    def _record_of(self, first: int, second: int | None = None) -> str | None:
        """How the regions that use these fared in the last year, line for line, against all the code."""
        users = self._users(first)
        if second is not None:
            users = np.intersect1d(users, self._users(second), assume_unique=True)
        functions = self._tables.functions
        for verb, metric in (("fixed", "fixes_last_year"), ("changed", "revisions_last_year")):
            if len(users) > 1 and (events := functions[metric][users].sum()) >= LEAST_EVENTS:
                times = events / functions["sloc"][users].sum() * self._totals["sloc"] / self._totals[metric]
                if times >= NOTABLE_RECORD:
                    return f"{verb} {times:,.{1 if times < 10 else 0}f} times as often"
        return None

    def _users(self, column: int) -> Ints:
        rows, starts = self._rows_by_column
        return rows[starts[column] : starts[column + 1]]

    @cached_property
    def _rows_by_column(self) -> tuple[Ints, Ints]:
        table = self._lessons.evidence.identifiers
        size = len(table.counts)
        cells = np.sort(table.features * size + np.repeat(np.arange(size), table.counts))
        return cells % size, np.searchsorted(cells, np.arange(table.feature_count + 1) * size)

    @cached_property
    def _tells(self) -> NDArray[np.bool_]:
        users = np.diff(self._rows_by_column[1])
        return (self._lessons.weights > 0) & (users <= max(COMMON * self._tables.functions.size, FEW_USERS))

    @cached_property
    def _totals(self) -> dict[str, float]:
        return {name: self._tables.functions[name].sum() for name in ("sloc", "fixes_last_year", "revisions_last_year")}


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}..."
