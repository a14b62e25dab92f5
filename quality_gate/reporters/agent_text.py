"""What a coding agent is told after an edit that does not pass."""

from click import unstyle

from quality_gate.reporters.check import terminal
from quality_gate.reporters.text import lines_within, printable
from quality_gate.results.check import Check

# Copilot cuts what a hook adds at 10 KB.
LONGEST_BYTES = 9_000
OPENING = (
    "The edit was saved, but quality-gate would refuse to commit it. Mend what follows, by its plan where it has one. "
    "Ask the user before you suppress a finding or change the gate's config or baseline.\n"
)


def objection(check: Check) -> str:
    text = OPENING + unstyle("".join(terminal.render(check)))
    return lines_within(text, LONGEST_BYTES, "Run `quality-gate check` for the rest.")


def refusal(cause: str) -> str:
    return f"quality-gate could not judge this edit: {printable(cause)}"
