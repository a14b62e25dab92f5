"""Plain lines that editors can follow. rich and click are left out, since importing them would slow every commit."""

import re
from collections.abc import Iterator

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check

_RED, _GREEN, _YELLOW = 31, 32, 33
_COLOURS = {"error": _RED, "warning": _YELLOW, "fail": _RED, "not-judged": _RED, "pass": _GREEN}


def render(check: Check) -> Iterator[str]:
    for finding in check["findings"]:
        level = _style(finding["level"], _COLOURS[finding["level"]], bold=True)
        what = finding["message"].removesuffix(finding["remedy"])
        yield f"{_plain(words.place(finding))}: {level}: {_plain(what)}[{finding['rule']}]\n"
        yield f"    {finding['remedy']}\n"
        yield from (f"    {_plain(line)}\n" for line in finding["advice"])
    for entry in check["suppressed"]:
        yield _plain(f"{words.place(entry)}: suppressed: {words.suppression(entry)} [{entry['rule']}]") + "\n"
    for line in words.named_files(check, "left-out"):
        yield f"{_plain(line)}\n"
    for line in words.named_files(check, "not-judged"):
        yield _style(_plain(line), _RED) + "\n"
    for notice in check["notices"]:
        yield _style(f"Note: {_plain(notice)}", _YELLOW) + "\n"
    if check["verdict"] == "fail":
        yield f"{words.HOW_TO_SUPPRESS}\n"
    yield _style(words.outcome(check), _COLOURS[check["verdict"]], bold=True) + "\n"


def _plain(text: str) -> str:
    """CI services obey a log line that starts with `::`, or that holds `##[` or `##vso[`."""
    return re.sub(r"^(?=\s*::)", "./", re.sub(r"(?i)##(?=(?:vso)?\[)", r"#\\#", printable(text)))


def _style(text: str, colour: int, bold: bool = False) -> str:
    return f"\x1b[{colour}{';1' if bold else ''}m{text}\x1b[0m"
