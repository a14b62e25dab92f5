"""Keeps users' text (paths, messages, names) as text in terminals, Markdown and spreadsheets."""

import io
import re
from collections.abc import Iterable
lazy import csv
lazy from urllib.parse import quote

# Control characters, line separators, marks that reverse the text, and bytes that were not UTF-8.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#!@$:]|%(?=[\w\"])|\A/")
# GitHub finds these in the rendered text, where no backslash is left: people, issues, addresses and emoji.
_LINKED = r"@\w[\w/-]*|#\d+|GH-\d+|(?:https?://|www\.)[\w./#?=&%~+@:-]*[\w/]"
_EMOJI = r":[\w+-]+:"
_REFERENCE = rf"(?i)((?:{_LINKED}|(?<!\w){_EMOJI})(?:{_LINKED}|{_EMOJI})*)"
_NOT_FOR_A_CELL = rf"(?![\t\n]|\r\n){_UNPRINTABLE}|\n(?=[ \t]*::)"
_FORMULA = re.compile(r"[\t\r\n]|\s*(?:[=+\-@]|::)")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: found[0].encode("unicode_escape").decode(), text)


def lines_within(text: str, size: int, note: str) -> str:
    """Cuts it to `size` bytes and then adds the note. Only between lines, since users' text is escaped within each."""
    data = text.encode()
    return text if len(data) <= size else f"{data[:size].rpartition(b'\n')[0].decode()}\n\n{note}\n"


def markdown_text(text: str) -> str:
    """What would notify someone or become a link goes into a code span, the one place where it does neither."""
    parts = enumerate(re.split(_REFERENCE, printable(text)))
    return "".join(f"`{part}`" if index % 2 else _MARKDOWN.sub(r"\\\g<0>", part) for index, part in parts)


def markdown_link(label: str, web_address: str | None, path: str, first: int, last: int | None = None) -> str:
    """`label` is Markdown already, and `web_address` is where GitHub or GitLab shows a commit's files."""
    if not web_address:
        return label
    lines = f"L{first}-L{last}" if last and last != first else f"L{first}"
    return f"[{label}]({web_address}/{quote(path, errors='surrogateescape')}#{lines})"


def markdown_span(text: str) -> str:
    """A code span outside a table."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}"


def markdown_code(text: str) -> str:
    """A code span for a table cell. An odd run of backslashes before a bar keeps it from ending the cell."""
    return re.sub(r"(\\*)\|", r"\1\1\\|", markdown_span(text))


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
    safe = text if text.isprintable() else re.sub(_NOT_FOR_A_CELL, lambda found: printable(found[0]), text)
    return f"'{safe}" if _FORMULA.match(text) else safe


def for_a_log(text: str) -> str:
    """Printable, and no command: CI services obey a line that starts with `::`, or that holds `##[` or `##vso[`."""
    return re.sub(r"^(?=\s*::)", "./", re.sub(r"(?i)##(?=(?:vso)?\[)", r"#\\#", printable(text)))
