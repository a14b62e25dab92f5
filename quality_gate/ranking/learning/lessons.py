"""Fits a weight to each identifier, with the model's risk as the offset, and gives each region its factor."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quality_gate.config.defaults import Learning
from quality_gate.ranking.learning.evidence import Evidence
from quality_gate.scoring.ridge_poisson import fit_ridge_poisson
from quality_gate.tabular.arrays import Floats, Ints

WEIGHT_DECIMALS = 6
"""The last bits of a weight can differ between machines."""


@dataclass(frozen=True)
class Lessons:
    """The learnt weight of each identifier, and the factor that it gives each region's risk."""

    evidence: Evidence
    weights: Floats
    """For each identifier."""
    model_risk: Floats

    @cached_property
    def factors(self) -> Floats:
        """By which each region's risk is multiplied."""
        return np.exp(self._logs) * self.rescaling

    @cached_property
    def rescaling(self) -> float:
        """Lessons move risk about, and leave its total as it was."""
        return float(self.model_risk.sum() / (self.model_risk * np.exp(self._logs)).sum())

    def columns_of(self, row: int) -> Ints:
        """The identifiers of one region, with the one that raises its risk most first."""
        table, end = self.evidence.identifiers, self._ends[row]
        columns = table.features[end - table.counts[row] : end]
        return columns[np.argsort(-self.weights[columns], kind="stable")]

    def factors_of(self, row: int, columns: Ints) -> Floats:
        """With `rescaling`, those of all a region's identifiers multiply to its factor."""
        factors: Floats = np.exp(self.weights[columns] * self.evidence.identifiers.values[row])
        return factors

    @cached_property
    def _logs(self) -> Floats:
        return self.evidence.identifiers.by_row(self.weights)

    @cached_property
    def _ends(self) -> Ints:
        return self.evidence.identifiers.counts.cumsum()


def learn(evidence: Evidence, model_risk: Floats, learning: Learning) -> Lessons | None:
    """None where there are too few fixes to learn from. With a few more, only a part of each weight counts."""
    strength = min((evidence.fixes - learning.no_fixes) / (learning.enough_fixes - learning.no_fixes), 1)
    risk = np.nan_to_num(model_risk)
    observed = np.where(risk > 0, evidence.changes, 0)
    if strength <= 0 or not observed.any():
        return None
    weights = fit_ridge_poisson(evidence.identifiers, observed, risk, learning.penalty)
    return Lessons(evidence, np.round(strength * learning.shrinkage * weights, WEIGHT_DECIMALS), risk)
