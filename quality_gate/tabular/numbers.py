"""A table's cells as numbers, however they are spelled. What could be read in two ways is never guessed."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from quality_gate.errors import UserError
from quality_gate.tabular.arrays import Floats

UNKNOWN = {"", "-", "--", "\u2013", "\u2014", ".", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "\\n"}
UNKNOWN |= {"unknown", "#n/a", "#div/0!"}
TRUTHS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
OTHER_MARK = {".": ",", ",": "."}

_PLAIN_CHARACTERS = b"-+0123456789.eE"
_SPACES = str.maketrans({"\u2212": "-", **dict.fromkeys("\u00a0\u2009\u202f'\u2019", " ")})
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other} ][0-9]{{2,3}})*[{other} ][0-9]{{3}})"
        rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?"
    )
    for mark, other in OTHER_MARK.items()
}


class Cell(NamedTuple):
    line: int
    text: str

    def __str__(self) -> str:
        return f"'{self.text[:40]}' on line {self.line}"


def is_unknown(text: str) -> bool:
    return text.lower() in UNKNOWN


def readings(text: str) -> dict[str, float]:
    """The value under each decimal mark with which the text is a number."""
    if text.lower() in TRUTHS:
        return dict.fromkeys(OTHER_MARK, TRUTHS[text.lower()])
    text = text.translate(_SPACES).removesuffix("%").strip()
    found = {}
    for mark, spelling in _SPELLINGS.items():
        if spelling.fullmatch(text):
            with suppress(ValueError):
                found[mark] = float(text.replace(" ", "").replace(OTHER_MARK[mark], "").replace(mark, "."))
    return {mark: value for mark, value in found.items() if math.isfinite(value)}


class NumberColumn:
    """Takes a column's cells, a batch at a time, and keeps their values and what it saw of their spelling."""

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.numbers = self.texts = 0
        self.marks: dict[str, Cell] = {}
        """Each decimal mark, with the first cell that can have no other."""
        self._source = source
        self._first_line = 0
        self._first: dict[str, Cell] = {}
        """The first cell of each kind: text, percent, bare, and in doubt for its `.` or its `,`."""
        self._batches: dict[str, list[Floats]] = {".": [], ",": []}

    @property
    def is_text(self) -> bool:
        return self.texts > self.numbers

    @property
    def is_percent(self) -> bool:
        return "percent" in self._first

    @property
    def doubts_a_comma(self) -> bool:
        return "," in self._first

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        self._first_line = self._first_line or lines[0]
        plain = self._read_plain(cells)
        if plain is not None:
            with_point = with_comma = plain
        else:
            pairs = np.array([self._read(Cell(line, text)) for line, text in zip(lines, cells, strict=True)])
            with_point = pairs[:, 0].copy()
            with_comma = pairs[:, 1].copy() if self._first.keys() & OTHER_MARK else with_point
        self._batches["."].append(with_point)
        self._batches[","].append(with_comma)
        self.numbers += int(np.count_nonzero(~np.isnan(with_point)))

    def values(self, likely_marks: Collection[str]) -> Floats:
        """`likely_marks` settles a cell such as 1,234 where the column itself does not."""
        self._check()
        marks = list(self.marks or likely_marks)
        doubtful = self._first.get(",") or self._first.get(".")
        if doubtful and len(marks) != 1:
            raise self._error(
                f"{doubtful} may be a decimal or a number of thousands. "
                "Give the decimal mark (`score --decimal`), or save the numbers without thousands separators."
            )
        mark = marks[0] if marks else "."
        if len(self._batches[mark]) > 1:
            # The batches go, so that a large table is not held twice.
            joined = [np.concatenate(self._batches[mark])]
            self._batches = dict.fromkeys(OTHER_MARK, joined)
        return self._batches[mark][0]

    def _check(self) -> None:
        if text := self._first.get("text"):
            title = " If that line is the header, delete the title above it." if text.line == self._first_line else ""
            raise self._error(f"{text} is not a number. Mend or empty the cell, or leave the column out.{title}")
        if len(self.marks) > 1:
            raise self._error(f"{self.marks['.']} and {self.marks[',']} have different decimal marks. Use one.")
        if self.is_percent and "bare" in self._first:
            cells = f"{self._first['percent']} is a percentage, but {self._first['bare']}"
            raise self._error(f"{cells} is not. Write all with %, or none.")

    def _error(self, problem: str) -> UserError:
        return UserError(f"{self._source}, column '{self.name}': {problem}")

    def _read_plain(self, cells: Sequence[str]) -> Floats | None:
        """The fast way, for a batch that can show nothing new about the column's spelling."""
        joined = "".join(cells).encode()
        has_new_mark = b"." in joined and "." not in self.marks
        if "bare" not in self._first or has_new_mark or joined.translate(None, _PLAIN_CHARACTERS):
            return None
        with suppress(ValueError):
            filled = [cell or "nan" for cell in cells] if "" in cells else cells
            values = np.fromiter(map(float, filled), np.float64, len(cells))
            return None if np.isinf(values).any() else values
        return None

    def _read(self, cell: Cell) -> tuple[float, float]:
        """The value with a decimal point, and with a decimal comma."""
        if is_unknown(cell.text):
            return math.nan, math.nan
        found = readings(cell.text)
        if not found:
            self.texts += 1
            self._first.setdefault("text", cell)
            return math.nan, math.nan
        mark, value = next(iter(found.items()))
        if value:
            self._first.setdefault("percent" if cell.text.endswith("%") else "bare", cell)
        if len(found) == 1:
            self.marks.setdefault(mark, cell)
        elif value != found[","]:
            self._first.setdefault("," if "," in cell.text else ".", cell)
        return value, found.get(",", value)
