"""Plain lines that editors can follow. rich and click are left out, since importing them would slow every commit."""

from collections.abc import Iterator

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import for_a_log
from quality_gate.results.check import Check

_RED, _GREEN, _YELLOW = 31, 32, 33
_COLOURS = {"error": _RED, "warning": _YELLOW, "fail": _RED, "not-judged": _RED, "pass": _GREEN}


def render(check: Check) -> Iterator[str]:
    for finding in check["findings"]:
        level = _style(finding["level"], _COLOURS[finding["level"]], bold=True)
        what = finding["message"].removesuffix(finding["remedy"])
        yield f"{for_a_log(words.place(finding))}: {level}: {for_a_log(what)}[{finding['rule']}]\n"
        yield f"    {finding['remedy']}\n"
        yield from (f"    {for_a_log(line)}\n" for line in finding["advice"])
    for entry in check["suppressed"]:
        yield for_a_log(f"{words.place(entry)}: suppressed: {words.suppression(entry)} [{entry['rule']}]") + "\n"
    for line in words.named_files(check, "left-out"):
        yield f"{for_a_log(line)}\n"
    for line in words.named_files(check, "not-judged"):
        yield _style(for_a_log(line), _RED) + "\n"
    for notice in check["notices"]:
        yield _style(f"Note: {for_a_log(notice)}", _YELLOW) + "\n"
    if check["verdict"] == "fail":
        yield f"{words.HOW_TO_SUPPRESS}\n"
    yield _style(words.outcome(check), _COLOURS[check["verdict"]], bold=True) + "\n"


def _style(text: str, colour: int, bold: bool = False) -> str:
    return f"\x1b[{colour}{';1' if bold else ''}m{text}\x1b[0m"
