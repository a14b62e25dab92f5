"""Where a function stands among a baseline's functions.

This is `scoring.aggregate` for one row of one product copula, in plain Python: importing numpy would take longer
than all the rest of a hook's own work. A test holds the two equal.
"""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from math import log

from quality_gate.baseline.file import Baseline
from quality_gate.changes.verdict import GATED
from quality_gate.config.model import Node

MODEL = Node("tangle", parts=(Node("cognitive", 3), Node("cyclomatic", 3), Node("nesting"), Node("tokens")))
DIGITS = 9
"""Scores are rounded, so that equal functions tie whatever the order of the arithmetic."""


class Ladder:
    """Real functions in order of score, each standing for a count of similar ones."""

    def __init__(self, baseline: Baseline, language: str) -> None:
        self._tables = {
            name: (values, [*accumulate(reversed(counts))][::-1])
            for _, name, values, counts in baseline.records("gate", language)
        }
        rungs = baseline.records("ladders", language)[0][1]
        scored = sorted((self.score(dict(zip(GATED, values, strict=True))), count) for count, *values in rungs)
        self._scores = [score for score, _ in scored]
        self._worse = [0, *accumulate(count for _, count in scored)]

    def percent_worse(self, metrics: Mapping[str, float]) -> float:
        return 100 * self._worse[bisect_left(self._scores, self.score(metrics))] / self._worse[-1]

    def score(self, metrics: Mapping[str, float]) -> float:
        """The logarithm of the copula."""
        total = sum(part.weight * log(self._share(part.name, metrics[part.name])) for part in MODEL.parts)
        return round(total / sum(part.weight for part in MODEL.parts), DIGITS)

    def _share(self, name: str, value: float) -> float:
        values, at_least = self._tables[name]
        if value <= values[-1]:
            return float(at_least[bisect_left(values, value)] / at_least[0])
        return float(1 / ((at_least[0] + 1) * (1 + (value - values[-1]) / ((values[-1] - values[0]) or 1))))
