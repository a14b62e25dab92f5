"""Measures of a scoring, and of the agreement between two: sections 3 and 6 of Ulan et al."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quality_gate.tabular.arrays import Floats, Ints


class Limits(NamedTuple):
    """The mean difference, and the range that holds 95% of the differences if they are normal."""

    bias: float
    low: float
    high: float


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


def kendall_distance(a: Floats, b: Floats) -> float:
    """The share of pairs that the two put in opposite order. A pair that either ties is no disagreement."""
    x, y = _paired_ranks(a, b)
    pairs = len(x) * (len(x) - 1) // 2
    return _inversions(np.unique(y[np.lexsort((y, x))], return_inverse=True)[1]) / pairs if pairs else math.nan


def bland_altman(a: Floats, b: Floats) -> Limits:
    differences = (a - b)[~np.isnan(a - b)]
    if len(differences) < 2:
        return Limits(math.nan, math.nan, math.nan)
    bias, reach = float(differences.mean()), 1.96 * float(differences.std(ddof=1))
    return Limits(bias, bias - reach, bias + reach)


def sensitivity(ranks: Ints) -> float:
    """Different ranks for each ranked row."""
    return _distinct_ranks(ranks) / int(np.count_nonzero(ranks)) if ranks.any() else math.nan


def sensitivity_ratio(ranks: Ints, columns: Iterable[Floats]) -> float:
    """Different ranks for each different row of values: 1 when aggregation loses nothing."""
    ranked = ranks > 0
    groups = np.zeros(np.count_nonzero(ranked), dtype=np.int64)
    if not len(groups):
        return math.nan
    for column in columns:
        codes = np.unique(column[ranked], return_inverse=True)[1]
        groups = np.unique(groups * len(groups) + codes, return_inverse=True)[1]
        if groups.max() + 1 == len(groups):
            break
    return _distinct_ranks(ranks) / int(groups.max() + 1)


def outliers(quality: Floats, sample_size: int) -> NDArray[np.bool_]:
    """The worst possible score: 0 or, since a row of the sample counts itself, one over the sample's size."""
    return (quality * sample_size <= 1 + 1e-9) & (quality < 1)


def largest_tie(quality: Floats) -> int:
    """The most rows that have the very same score."""
    return int(np.unique(quality[~np.isnan(quality)], return_counts=True)[1].max(initial=0))


def _distinct_ranks(ranks: Ints) -> int:
    return len(np.unique(ranks[ranks > 0]))


def _inversions(codes: Ints) -> int:
    """Pairs with the larger first. Each is counted at the highest bit in which its two codes differ."""
    total = 0
    for bit in reversed(range(int(codes.max()).bit_length())):
        above, ones = codes >> (bit + 1), (codes >> bit) & 1
        ones_before = np.cumsum(ones) - ones
        total += int((ones_before - ones_before[np.searchsorted(above, above)])[ones == 0].sum())
        codes = codes[np.argsort(codes >> bit, kind="stable")]
    return total


def _paired_ranks(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    both = ~(np.isnan(a) | np.isnan(b))
    return average_ranks(np.asarray(a)[both]), average_ranks(np.asarray(b)[both])
