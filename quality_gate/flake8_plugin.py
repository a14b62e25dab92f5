"""Shows the gate's findings through flake8, and so in editors. QG1xx would fail the gate; QG2xx are warnings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.reporters.text import printable
from quality_gate.results.check import RULES
lazy from quality_gate.gate.editor import findings_in_buffer

_HUNDREDS = {"error": 100, "warning": 200}


class Plugin:
    def __init__(self, tree: object, filename: str, lines: Sequence[str]) -> None:
        """flake8 runs a plugin once a file only if it asks for `tree`."""
        self._path, self._lines = Path(filename), lines

    def run(self) -> Iterator[tuple[int, int, str, type]]:
        try:
            findings = findings_in_buffer(self._path, "".join(self._lines))
        except UserError as error:
            yield 1, 0, f"QG001 {printable(' '.join(str(error).split()))}", type(self)
            return
        for finding in findings:
            code = _HUNDREDS[finding["level"]] + list(RULES).index(finding["rule"]) + 1
            text = " ".join([finding["message"], *finding["advice"]])
            yield finding["line"], 0, f"QG{code} {printable(text)}", type(self)
