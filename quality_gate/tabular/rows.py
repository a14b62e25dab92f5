"""Reads a table as people save it: any usual delimiter, with blank rows, and titles above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from quality_gate.errors import UserError

type Row = tuple[int, list[str]]
type HeaderTest = Callable[[list[str]], bool]

# The comma comes last, and so loses a tie: it is the one that also occurs inside numbers and names.
DELIMITERS = "\t;,"
HEAD_ROWS = 50
LONGEST_CELL = 1 << 30
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_JSON_BELOW_A_LINE = re.compile(rb'(?:```|//|#)[^\n]*\n\s*(?:\{\s*"|\[\s*\{)')
_FENCE = "```"
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*%?")


class Rows(NamedTuple):
    header: list[str]
    rows: list[Row]
    """Each row's first line, and as many cells as the header has, without the spaces around them."""


class Stream(NamedTuple):
    header: list[str]
    rows: Iterator[Row]
    delimiter: str


def read_rows(data: bytes, source: str, is_header: HeaderTest | None = None) -> Rows:
    """The header is the first row that `is_header` accepts, or else the first that spans the table.

    So a caller that misses its columns can still say which ones the table has.
    """
    header, rows, _ = stream_rows(data, source, is_header)
    return Rows(header, list(rows))


def stream_rows(data: bytes, source: str, is_header: HeaderTest | None = None) -> Stream:
    """As `read_rows`, for a table too large to hold as text."""
    if _JSON_BELOW_A_LINE.match(data):
        raise UserError(f"{source} is JSON with a comment or a Markdown fence on line 1. Leave only the JSON.")
    delimiter = _delimiter(data, source, is_header)
    rows = _rows(data, source, delimiter)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise UserError(f"{source} is empty. Give a table with a row of column names, and rows below it.")
    position, _ = _find_header([cells for _, cells in head], is_header)
    line, header = head[position]
    width = _width(header)
    return Stream(header[:width], _fitted(chain(head[position + 1 :], rows), line, width, source), delimiter)


def _lines(data: bytes, source: str) -> Iterator[str]:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            yield from io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline=None)
            return
    raise UserError(f"{source} is not UTF-8 text. Save it as 'CSV UTF-8'.")


def _rows(data: bytes, source: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything, without the fence around a table that was pasted from Markdown."""
    csv.field_size_limit(LONGEST_CELL)
    lines = _lines(data, source)
    first = next(lines, "")
    first = "\n" if _DECLARATION.fullmatch(first) else first
    reader = csv.reader(chain([first], lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            cells = list(map(str.strip, record))
            if any(cells) and not cells[0].startswith(_FENCE):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{source}, line {line}: a quote is not closed at the end of its cell. "
            'Close it, and write a quote inside a cell twice ("").'
        ) from None


def _delimiter(data: bytes, source: str, is_header: HeaderTest | None) -> str:
    declared = _DECLARATION.fullmatch(next(_lines(data, source), ""))
    if declared and declared[1] not in '" ':
        return declared[1]

    def fit(delimiter: str) -> tuple[bool, float]:
        """Whether it yields the header that the caller wants, and the share of rows that it splits like the header."""
        head = []
        # Quotes make no sense under a wrong delimiter. Under the right one, the error comes again.
        with suppress(UserError):
            for _, cells in islice(_rows(data, source, delimiter), HEAD_ROWS):
                head.append(cells)
        position, accepted = _find_header(head, is_header)
        alike = sum(1 < len(cells) == len(head[position]) for cells in head[position:])
        return accepted, alike / max(len(head), 1)

    # With one column nothing fits, and a tab leaves its cells whole.
    return max(DELIMITERS, key=fit)


def _find_header(head: list[list[str]], is_header: HeaderTest | None) -> tuple[int, bool]:
    rows = [cells[: _width(cells)] for cells in head]
    for position, cells in enumerate(rows):
        if is_header and is_header(cells):
            return position, True
    return _spanning_row(rows), False


def _spanning_row(rows: list[list[str]]) -> int:
    widths = sorted(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        numbers = (index for index, cells in enumerate(rows) if _NUMBER.fullmatch(cells[0]))
        return max(next(numbers, 0) - 1, 0)
    # Many rows may end in empty cells, and a few may have too many.
    usual = widths[len(widths) * 2 // 3]
    position = next(index for index, cells in enumerate(rows) if len(cells) >= usual)
    # Data is never the header, even where it is wider than the row above.
    return position - 1 if position and any(map(_NUMBER.fullmatch, rows[position])) else position


def _width(cells: list[str]) -> int:
    """Without the empty cells at the end."""
    width = len(cells)
    while not cells[width - 1]:
        width -= 1
    return width


def _fitted(rows: Iterator[Row], header_line: int, width: int, source: str) -> Iterator[Row]:
    for line, cells in rows:
        if len(cells) > width and any(cells[width:]):
            raise UserError(
                f"{source}, line {line} has {_width(cells)} cells, but the header on line {header_line} has {width}. "
                "Name every column, and put quotes around a cell that holds the delimiter, such as a decimal comma."
            )
        yield line, cells if len(cells) == width else cells[:width] + [""] * (width - len(cells))
