"""Keeps users' text (paths, messages, names) as text in terminals, Markdown and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable

# Control characters, line separators, marks that reverse the text, and bytes that were not UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#!@$:]")
_NOT_FOR_A_CELL = rf"(?![\t\n]|\r\n){_UNPRINTABLE.pattern}|\n(?=[ \t]*::)"
_FORMULA = re.compile(r"[\t\r\n]|\s*(?:[=+\-@]|::)")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def markdown_code(text: str) -> str:
    """A code span for a table cell or a list item."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    # An odd run of backslashes before the bar keeps it from ending a cell.
    cell = re.sub(r"(\\*)\|", r"\1\1\\|", printable(text))
    return f"{fence}{padding}{cell}{padding}{fence}"


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The cells are Markdown already."""
    names = list(header)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (names, ["---"] * len(names), *rows))


def csv_table(rows: Iterable[Iterable[object]]) -> str:
    """None is an empty cell, and text that a spreadsheet would run as a formula gets an apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows([_csv_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue()


def _csv_text(text: str) -> str:
    """CSV is often printed, so what a terminal or a CI service would obey is spelled out."""
    safe = re.sub(_NOT_FOR_A_CELL, lambda found: printable(found[0]), text)
    return f"'{safe}" if _FORMULA.match(text) else safe
