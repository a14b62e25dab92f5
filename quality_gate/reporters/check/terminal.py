"""Plain lines that editors can follow. rich is left out, since importing it would slow every commit."""

import re
from collections.abc import Iterator

from click import style

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check

_COLOURS = {"error": "red", "warning": "yellow", "fail": "red", "not-judged": "red", "pass": "green"}


def render(check: Check) -> Iterator[str]:
    for finding in check["findings"]:
        level = style(finding["level"], fg=_COLOURS[finding["level"]], bold=True)
        what = finding["message"].removesuffix(finding["remedy"])
        yield f"{_plain(words.place(finding))}: {level}: {_plain(what)}[{finding['rule']}]\n"
        yield f"    {finding['remedy']}\n"
        yield from (f"    {_plain(line)}\n" for line in finding["advice"])
    for entry in check["suppressed"]:
        yield _plain(f"{words.place(entry)}: suppressed: {words.suppression(entry)} [{entry['rule']}]") + "\n"
    for line in words.named_files(check, "left-out"):
        yield f"{_plain(line)}\n"
    for line in words.named_files(check, "not-judged"):
        yield style(_plain(line), fg="red") + "\n"
    for notice in check["notices"]:
        yield style(f"Note: {_plain(notice)}", fg="yellow") + "\n"
    if check["verdict"] == "fail":
        yield f"{words.HOW_TO_SUPPRESS}\n"
    yield style(words.outcome(check), fg=_COLOURS[check["verdict"]], bold=True) + "\n"


def _plain(text: str) -> str:
    """CI services obey a log line that starts with `::`, or that holds `##[` or `##vso[`."""
    return re.sub(r"^(?=\s*::)", "./", re.sub(r"(?i)##(?=(?:vso)?\[)", r"#\\#", printable(text)))
