"""Workflow commands, which GitHub Actions shows as annotations. It keeps the first ten of each level."""

from collections.abc import Iterator

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(check: Check) -> Iterator[str]:
    for finding in check["findings"]:
        place = f"file={printable(finding['path'].translate(_PROPERTY))},line={finding['changed_line']}"
        text = _data(f"{words.place(finding)}: " + "\n".join(words.with_advice(finding)))
        yield f"::{finding['level']} {place},title=quality-gate {finding['rule']}::{text}\n"
    for line in words.named_files(check, "not-judged"):
        yield f"::error title=quality-gate::{_data(line)}\n"
    for notice in (
        *check["notices"],
        *words.named_files(check, "left-out"),
        *(f"{words.place(each)}: {words.suppression(each)}" for each in check["suppressed"]),
    ):
        yield f"::notice title=quality-gate::{_data(notice)}\n"
    yield f"{words.outcome(check)}\n"


def _data(text: str) -> str:
    return printable(text.translate(_DATA))
