"""Plain lines that editors can follow. rich is left out, since importing it would slow every commit."""

from collections.abc import Iterator

from click import style

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check

_COLOURS = {"error": "red", "warning": "yellow", "fail": "red", "pass": "green"}


def render(check: Check) -> Iterator[str]:
    for finding in check["findings"]:
        level = style(finding["level"], fg=_COLOURS[finding["level"]], bold=True)
        what = finding["message"].removesuffix(finding["remedy"])
        yield f"{printable(words.place(finding))}: {level}: {printable(what)}[{finding['rule']}]\n"
        yield f"    {finding['remedy']}\n"
        yield from (f"    {printable(line)}\n" for line in finding["advice"])
    for entry in check["suppressed"]:
        yield printable(f"{words.place(entry)}: suppressed: {words.suppression(entry)} [{entry['rule']}]") + "\n"
    for notice in check["notices"]:
        yield style(f"Note: {printable(notice)}", fg="yellow") + "\n"
    if check["verdict"] == "fail":
        yield f"{words.HOW_TO_SUPPRESS}\n"
    yield style(words.outcome(check), fg=_COLOURS[check["verdict"]], bold=True) + "\n"
