"""Reads the opening dates of a tracker's export, each as the span of moments that it could mean."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from quality_gate.errors import UserError

HOUR = 3600
DAY = 24 * HOUR
# The clocks of the world run from 12 hours behind UTC to 14 hours ahead.
MOST_BEHIND, MOST_AHEAD = 12 * HOUR, 14 * HOUR
LONGEST_DATE = 80
_SPREADSHEET_EPOCH = -25_569 * DAY
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<a>\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?P<mark>[-/. ]) ?(?P<b>\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ] ?"
    r"(?P<c>\d{1,4})(?:(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>[a-z]{1,5})? ?(?:(?P<sign>[+-])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?)?)?",
    re.ASCII,
)
_COUNT = re.compile(r"(?P<days>[3-7]\d{4})(?:[.,]\d+)?|(?P<seconds>\d{10})(?:\d{3})?", re.ASCII)
_REMEDY = "Write the dates as 2024-03-31 14:05, or export them in that form."


class TimeSpan(NamedTuple):
    earliest: int
    latest: int


class DateCell(NamedTuple):
    place: str
    """Names the file and the line, for messages."""
    text: str


def read_dates(cells: Sequence[DateCell], in_utc: bool) -> list[TimeSpan | None]:
    """Takes a whole column, since one 31/01/2024 settles what every 01/02/2024 means."""
    texts = [" ".join(cell.text[:LONGEST_DATE].lower().split()) for cell in cells]
    dates = [_DATE.fullmatch(text) for text in texts]
    day_first = _is_day_first([(cell, date) for cell, date in zip(cells, dates, strict=True) if date])
    spans: list[TimeSpan | None] = []
    for cell, text, date in zip(cells, texts, dates, strict=True):
        try:
            spans.append((_span(date, day_first, in_utc) if date else _counted(text, in_utc)) if text else None)
        except ValueError, KeyError:
            raise UserError(f"{cell.place}: {cell.text[:LONGEST_DATE]!r} is not a date. {_REMEDY}") from None
    return spans


def _is_day_first(dates: list[tuple[DateCell, re.Match[str]]]) -> bool:
    examples = {_order(date): cell for cell, date in reversed(dates)}
    day, month, unsure = examples.get("day"), examples.get("month"), examples.get("either")
    if day and month:
        raise UserError(f"{day.place}: {day.text!r} has the day first, but {month.text!r} the month. {_REMEDY}")
    if unsure and not (day or month):
        raise UserError(f"{unsure.place}: {unsure.text!r} could have the day or the month first. {_REMEDY}")
    return not month


def _order(date: re.Match[str]) -> str:
    """What comes first in a date of numbers that ends with its year. Empty where it does not matter."""
    if len(date["a"]) > 2 or not date["b"].isdigit() or int(date["a"]) == int(date["b"]):
        return ""
    if int(date["b"]) > 12:
        return "month"
    # Where dates are written with dots, the day comes first.
    return "day" if int(date["a"]) > 12 or date["mark"] == "." else "either"


def _day(date: re.Match[str], day_first: bool) -> tuple[int, int, int]:
    a, b, c = date.group("a", "b", "c")
    if a.isdigit() and len(a) == 4:
        year, month, day = a, b, c
    elif b.isalpha() or (day_first and a.isdigit()):
        day, month, year = a, b, c
    else:
        month, day, year = a, b, c
    full_year = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 70 else 1900)
    if full_year < 1970:
        raise ValueError(year)
    return full_year, int(month) if month.isdigit() else _MONTH_NUMBERS[month], int(day)


def _span(date: re.Match[str], day_first: bool, in_utc: bool) -> TimeSpan:
    hour, minute, second = (int(part or 0) for part in date.group("hour", "minute", "second"))
    if date["half"]:
        hour = hour % 12 + (12 if date["half"] == "pm" else 0)
    start = int(datetime(*_day(date, day_first), hour, minute, second, tzinfo=UTC).timestamp())
    length = 1 if date["second"] else 60 if date["hour"] else DAY
    if date["sign"]:
        return _widened(start - _offset(date), length, zoned=True)
    # Other names of zones, such as CST and IST, mean several things.
    zoned = date["zone"] in ("z", "utc", "gmt") if date["zone"] else in_utc
    return _widened(start, length, zoned)


def _offset(date: re.Match[str]) -> int:
    return int(date["sign"] + "1") * (int(date["hours"]) * HOUR + int(date["minutes"] or 0) * 60)


def _counted(text: str, in_utc: bool) -> TimeSpan:
    """A spreadsheet's count of days, or Unix time."""
    count = _COUNT.fullmatch(text)
    if not count:
        raise ValueError(text)
    if count["seconds"]:
        return _widened(int(count["seconds"]), 1, zoned=True)
    start = _SPREADSHEET_EPOCH + round(float(text.replace(",", ".")) * DAY)
    return _widened(start, DAY if text.isdigit() else 1, in_utc)


def _widened(start: int, length: int, zoned: bool) -> TimeSpan:
    end = start + length - 1
    return TimeSpan(start, end) if zoned else TimeSpan(start - MOST_AHEAD, end + MOST_BEHIND)
