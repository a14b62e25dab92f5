"""Joins scores into one: equations 9 and 10 of Ulan et al. An unknown (NaN) score is left out of its row."""

import numpy as np

from quality_gate.scoring.ecdf import Floats


def row_weights(scores: Floats, weights: Floats) -> Floats:
    """The weights of each row's known scores, scaled to sum to 1."""
    known = np.where(np.isnan(scores), 0.0, weights)
    with np.errstate(invalid="ignore"):
        scaled: Floats = known / known.sum(axis=1, keepdims=True)
    return scaled


def product_copula(scores: Floats, weights: Floats) -> Floats:
    """The weighted product (Lévy-frailty) copula of each row."""
    joined: Floats = np.prod(np.nan_to_num(scores, nan=1.0) ** row_weights(scores, weights), axis=1)
    return np.where(np.isnan(scores).all(axis=1), np.nan, joined)


def empirical_copula(scores: Floats, sample: Floats) -> Floats:
    """For each row, the share of the sample's rows that score no better on any metric."""
    counts = np.array([(~(sample > row)).all(axis=1).sum() for row in scores])
    return np.where(np.isnan(scores).all(axis=1), np.nan, counts / len(sample))
