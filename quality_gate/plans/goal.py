"""What a plan has to reach. The judge is given from outside, so a plan follows whatever the gate is set to."""

from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

type Metrics = Mapping[str, float]
type Judge = Callable[[Metrics], bool]


class Goal(NamedTuple):
    passes: Judge
    """Whether the function would pass with these metrics."""
    new_passes: Judge
    """Whether a new function would."""
    added_lines: Set[int] = frozenset()
    """Those that a change wrote. Their author would rather move them than older ones."""
    is_verdict: bool = True
    """False where the gate has no objection, and the plan is only to make the function easy to read."""
