"""Joins scores into one: equations 9 and 10 of Ulan et al. An unknown (NaN) score is left out of its row."""

import numpy as np

from quality_gate.scoring.ecdf import Distribution
from quality_gate.tabular.arrays import Floats
lazy from quality_gate.scoring.bitsets import count_at_or_below

ROWS_AT_ONCE = 1 << 14


def row_weights(scores: Floats, weights: Floats) -> Floats:
    """The weights of each row's known scores, scaled to sum to 1."""
    known = np.where(np.isnan(scores), 0.0, weights)
    with np.errstate(invalid="ignore"):
        scaled: Floats = known / known.sum(axis=1, keepdims=True)
    return scaled


def product_copula(scores: Floats, weights: Floats) -> Floats:
    """The weighted product (Lévy-frailty) copula of each row."""
    if len(scores) > ROWS_AT_ONCE:
        starts = range(0, len(scores), ROWS_AT_ONCE)
        return np.concatenate([product_copula(scores[start : start + ROWS_AT_ONCE], weights) for start in starts])
    joined: Floats = np.prod(np.nan_to_num(scores, nan=1.0) ** row_weights(scores, weights), axis=1)
    return np.where(np.isnan(scores).all(axis=1), np.nan, joined)


def empirical_copula(scores: Floats, sample: Floats) -> Floats:
    """For each row, the share of the sample's rows that score no better on any metric.

    Two rows are compared on the metrics that both know, and a sample row that knows none is left out. Gaps in
    the sample never lift a row above its share on any one metric, so the veto holds.
    """
    gaps = np.isnan(sample)
    blank = gaps.all(axis=1)
    if blank.all():
        return np.full(len(scores), np.nan)
    known = sample[~blank] if blank.any() else sample
    shares = count_at_or_below(scores, known) / len(known)
    for column in np.flatnonzero(gaps.any(axis=0)):
        shares = np.fmin(shares, Distribution.of(sample[:, column]).score(scores[:, column], high_is_bad=False))
    return np.where(np.isnan(scores).all(axis=1), np.nan, shares)
