"""Measures of a scoring, and of the agreement between two: sections 3 and 6 of Ulan et al."""

import math

import numpy as np

from quality_gate.scoring.ecdf import Floats


def average_ranks(values: Floats) -> Floats:
    """1 is the smallest. Equal values share the mean of their places; an unknown one stays unknown."""
    values = np.asarray(values, dtype=np.float64)
    known = ~np.isnan(values)
    _, group, counts = np.unique(values[known], return_inverse=True, return_counts=True)
    ranks = np.full(len(values), np.nan)
    ranks[known] = (np.cumsum(counts) - (counts - 1) / 2)[group]
    return ranks


def spearman(a: Floats, b: Floats) -> float:
    """Rank correlation over the rows that both know. NaN where either does not vary."""
    x, y = (ranks - (len(ranks) + 1) / 2 for ranks in _paired_ranks(a, b))
    spread = math.sqrt((x @ x) * (y @ y))
    return float(x @ y / spread) if spread else math.nan


def _paired_ranks(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    both = ~(np.isnan(a) | np.isnan(b))
    return average_ranks(np.asarray(a)[both]), average_ranks(np.asarray(b)[both])
