"""What a plan has to reach. The judge is given from outside, so a plan follows whatever the gate is set to."""

from collections.abc import Callable, Set
from typing import NamedTuple

from quality_gate.changes.verdict import Metrics

type Judge = Callable[[Metrics], bool]

TOKEN_MARGIN = 1.06


class Goal(NamedTuple):
    passes: Judge
    """Whether the function would pass with these metrics."""
    new_passes: Judge
    """Whether a new function would."""
    added_lines: Set[int] = frozenset()
    """Those that a change wrote. Their author would rather move them than older ones."""
    is_verdict: bool = True
    """False where the gate has no objection, and the plan is only to make the function easy to read."""

    def with_margin(self) -> Goal:
        """People write calls, types and returns in different ways, so a plan must not hang on its last token."""
        return self._replace(passes=_with_margin(self.passes), new_passes=_with_margin(self.new_passes))


def _with_margin(judge: Judge) -> Judge:
    return lambda metrics: judge({**metrics, "tokens": round(metrics["tokens"] * TOKEN_MARGIN)})
