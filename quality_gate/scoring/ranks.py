"""Ranks from quality scores, with ties as in section 5.3 of Ulan et al."""

import math

import numpy as np

from quality_gate.tabular.arrays import Floats, Ints


def margin(count: int) -> float:
    """Scores closer than this are equal: one over the power of ten nearest to the number of rows."""
    return 10.0 ** -max(1, round(math.log10(max(count, 1))))


def tied_ranks(quality: Floats) -> Ints:
    """1 is worst. Rows within the margin of a group's worst share its rank; an unknown row gets 0."""
    order = np.argsort(quality, kind="stable")[: np.count_nonzero(~np.isnan(quality))]
    # Scores that are one margin apart must not tie through rounding.
    reach = margin(len(order)) * (1 - 1e-9)
    ranks = []
    rank, worst = 0, -math.inf
    for position, score in enumerate(quality[order].tolist(), 1):
        if score - worst >= reach:
            rank, worst = position, score
        ranks.append(rank)
    result = np.zeros(len(quality), dtype=np.int64)
    result[order] = ranks
    return result
