"""Averages the contests of all cuts."""

import warnings
from collections.abc import Sequence
from typing import cast

import numpy as np

from quality_gate.commands.backtest.contenders import Contest
from quality_gate.results.backtest import INSPECTION, AgainstRival, Contender, Estimate
from quality_gate.scoring.evaluation import MEASURES, Order, evaluate, plain_trial
from quality_gate.tabular.arrays import Floats

CURVE_POINTS = 51


class Standings:
    """One level over all cuts. Every contender is resampled with the same draws, so they can be compared in pairs."""

    def __init__(self, contests: Sequence[Contest], budget_shares: Sequence[float]) -> None:
        """A budget of time or of lines is another share of the code at each cut."""
        self._contests = contests
        self.mean_share = (
            float(f"{np.mean(budget_shares):.{2 if len(set(budget_shares)) > 1 else 4}g}") if contests else 0
        )
        by_cut = [evaluate(*contest, budget_shares[seed], seed) for seed, contest in enumerate(contests)]
        self._draws = {
            name: {measure: _mean([cut[name][measure] for cut in by_cut]) for measure in MEASURES}
            for name in (contests[0].scores if contests else ())
        }

    def contenders(self) -> list[Contender]:
        return [
            cast(Contender, {"name": name, **{m: _estimate(draws[m]) for m in MEASURES}, "curve": self._curve(name)})
            for name, draws in self._draws.items()
        ]

    def found(self) -> dict[str, float]:
        """Each contender's share of the fixes within the budget."""
        return {name: float(draws["found"][0]) for name, draws in self._draws.items()}

    def compare_with(self, rival: str) -> AgainstRival:
        lead = _estimate(self._draws[INSPECTION]["found"] - self._draws[rival]["found"])
        if (lead["low"] or 0) > 0:
            return AgainstRival(rival=rival, lead=lead, result="better")
        return AgainstRival(rival=rival, lead=lead, result="worse" if (lead["high"] or 0) < 0 else "no different")

    def _curve(self, name: str) -> list[tuple[float, float]]:
        across = np.linspace(0, 1, CURVE_POINTS)
        up = _mean(
            [plain_trial(units, self.mean_share).curve(Order(scores[name]), across) for units, scores in self._contests]
        )
        return list(zip(across.round(2).tolist(), up.round(4).tolist(), strict=True))


def _mean(rows: Sequence[Floats]) -> Floats:
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        mean: Floats = np.nanmean(rows, axis=0)
    return mean


def _estimate(draws: Floats) -> Estimate:
    known = draws[1:][np.isfinite(draws[1:])]
    low, high = np.percentile(known, [2.5, 97.5]) if len(known) else (np.nan, np.nan)
    return Estimate(value=figure(draws[0]), low=figure(low), high=figure(high))


def figure(value: float) -> float | None:
    return round(float(value), 4) + 0.0 if np.isfinite(value) else None
