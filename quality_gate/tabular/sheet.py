"""A table of metrics: a name for each row, and columns of numbers."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np

from quality_gate.errors import UserError, suggestion
from quality_gate.storage.files import MEGABYTE
from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.numbers import NumberColumn, is_unknown, readings
from quality_gate.tabular.rows import Row, stream_rows

LARGEST_TABLE = 1024 * MEGABYTE
MOST_COLUMNS = 2000
FIRST_BATCH = 200
BATCH = 500
_SUMMARY = re.compile(r"((grand )?totals?( \(\d.*\))?|sum|average|mean):?", re.IGNORECASE)
_FURTHER_SUMMARY = re.compile(r"(median|min|max|minimum|maximum|count|std ?dev):?", re.IGNORECASE)
_LEADING_TOTAL = re.compile(r"(Total|TOTAL|All files):?( \(.*\))?")
_ROW_NUMBERS = re.compile(r"|#|(.+ )?id|index|row|no\.?|unnamed: ?0")


def is_json(data: bytes) -> bool:
    return bool(re.match(rb'\s*(?:\{\s*["}]|\[\s*[{\[])', data))


def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.casefold()).strip()


def counts_rows(name: str) -> bool:
    return bool(_ROW_NUMBERS.fullmatch(plain_name(name)))


class Names(Collection[str]):
    """Column names, found whatever their letter case, and with spaces, hyphens and underscores alike."""

    def __init__(self, names: Iterable[str], source: str) -> None:
        self._names = list(names)
        self._source = source
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(self._names):
            self._places.setdefault(plain_name(name), []).append(place)

    def __contains__(self, name: object) -> bool:
        return plain_name(str(name)) in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def any_of(self, names: Iterable[str]) -> bool:
        return any(name in self for name in names)

    def place(self, name: str) -> int:
        alike = self._places.get(plain_name(name), [])
        places = [place for place in alike if self._names[place] == name] or alike
        if not places:
            raise UserError(f"{self._source} has no column '{name}'. {suggestion(name, filter(None, self._names))}")
        if len(places) > 1:
            raise UserError(f"{self._source} has {len(places)} columns named '{name}'. Give each its own name.")
        return places[0]

    def find(self, name: str) -> str:
        return self._names[self.place(name)]


class Sheet:
    """A table that was read from a file. A column's faults are raised only when its values are asked for."""

    def __init__(self, data: bytes, source: str, id_names: Sequence[str] = (), decimal: str | None = None) -> None:
        """The rows are named by the first of `id_names` that is there, else by the likeliest column, or by number."""
        if is_json(data):
            raise UserError(f"{source} is JSON. Give a CSV table.")
        wanted = Names(id_names, source)
        header, rows, self._delimiter = stream_rows(data, source, wanted.any_of)
        batch = list(islice(rows, FIRST_BATCH))
        _check_shape(header, batch, source)
        self.source = source
        self.names = Names(header, source)
        named = next((self.names.place(name) for name in id_names if name in self.names), None)
        id_place = _likely_id(header, batch) if named is None else named
        self.id_name = None if id_place is None else header[id_place]
        self.ids: list[str] = []
        self._columns = {place: NumberColumn(name, source) for place, name in enumerate(header) if place != id_place}
        self.skipped_lines: list[int] = []
        """Those of units or totals."""
        rows = chain(batch, rows) if id_place is None else _items(chain(batch, rows), id_place, self.skipped_lines)
        # A column's spelling is learnt slowly from its first batch.
        size = FIRST_BATCH
        while batch := list(islice(rows, size)):
            self._add(batch, id_place)
            size = BATCH
        self._seen_marks = {mark for column in self._columns.values() if not column.texts for mark in column.marks}
        self._decimal = decimal

    def metrics(self) -> list[str]:
        """The columns that hold numbers, other than those that only count the rows."""
        return [
            column.name
            for column in self._columns.values()
            if column.numbers and not column.is_text and not counts_rows(column.name)
        ]

    def values(self, name: str) -> Floats:
        column = self._column(name)
        marks = {self._decimal} if self._decimal else self._seen_marks
        # Where commas part the cells, a point is a decimal point unless something says otherwise.
        if not marks and self._delimiter not in ";\t" and not column.doubts_a_comma:
            marks = {"."}
        return column.values(marks) if self.ids else np.empty(0)

    def is_percent(self, name: str) -> bool:
        return self._column(name).is_percent

    def _column(self, name: str) -> NumberColumn:
        place = self.names.place(name)
        if place not in self._columns:
            raise UserError(
                f"{self.source}: column '{name}' names the rows, so it is no metric. Choose another with --id."
            )
        return self._columns[place]

    def _add(self, batch: list[Row], id_place: int | None) -> None:
        lines, rows = zip(*batch, strict=True)
        cells = list(zip(*rows, strict=True))
        numbers = range(len(self.ids) + 1, len(self.ids) + len(rows) + 1)
        self.ids += map(str, numbers) if id_place is None else cells[id_place]
        for place, column in self._columns.items():
            column.add(cells[place], lines)


def _items(rows: Iterator[Row], id_place: int, skipped: list[int]) -> Iterator[Row]:
    """Without a first row of units or of totals, and without totals at the end and what follows them."""
    summaries: list[Row] = []
    all_named = True
    for position, row in enumerate(rows):
        name, cells = row[1][id_place], row[1]
        if not position and (_LEADING_TOTAL.fullmatch(name) or (is_unknown(name) and not any(map(readings, cells)))):
            skipped.append(row[0])
        elif position and _is_summary(name, cells, bool(summaries), all_named):
            summaries.append(row)
        else:
            all_named = all_named and bool(name) and all(cells[id_place] for _, cells in summaries)
            yield from summaries
            summaries.clear()
            yield row
    skipped += [line for line, _ in summaries]


def _is_summary(name: str, cells: list[str], follows_one: bool, all_named: bool) -> bool:
    if _SUMMARY.fullmatch(name):
        return True
    if follows_one:
        return bool(_FURTHER_SUMMARY.fullmatch(name)) or not any(map(readings, cells))
    return all_named and not name and all(is_unknown(c) or readings(c) or _SUMMARY.fullmatch(c) for c in cells)


def _check_shape(header: list[str], rows: list[Row], source: str) -> None:
    if len(header) > MOST_COLUMNS:
        raise UserError(f"{source} has {len(header)} columns; the limit is {MOST_COLUMNS}. Give one column a metric.")
    if not rows:
        raise UserError(f"{source} has no rows below its header. Give a table with a row of names, then the values.")
    numbers = [name for name in header if readings(name)]
    years = all(re.fullmatch(r"(19|20)\d\d", name) for name in numbers)
    if not years and len(numbers) >= len(header) - 1:
        raise UserError(f"{source} starts with values, such as '{numbers[0]}'. Put a row of column names above them.")


def _likely_id(header: list[str], rows: list[Row]) -> int | None:
    """A column called id; else the first one of text; else one that counts the rows."""
    names = [plain_name(name) for name in header]
    if "id" in names:
        return names.index("id")
    for place in range(len(header)):
        known = [cells[place] for _, cells in rows if not is_unknown(cells[place])]
        if 2 * sum(not readings(cell) for cell in known) > len(known):
            return place
    return 0 if counts_rows(names[0]) else None
