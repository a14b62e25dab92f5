"""Weights from the metrics' values alone, with no labels."""

from collections.abc import Collection

import numpy as np

from quality_gate.scoring.aggregate import ColumnsByName
from quality_gate.scoring.measures import average_ranks
from quality_gate.tabular.arrays import Floats

ALIKE = 0.98
"""From this rank correlation up, two metrics count more and more as one."""
CONSENSUS_POWER = 4
FLOOR = 0.05
"""No factor falls below this, since a metric without weight would lose its veto."""
MOST_ROWS = 50_000


def derive_weights(
    columns: ColumnsByName, low_is_bad: Collection[str] = (), *, power: float = 0, alike: float = ALIKE
) -> dict[str, float]:
    """Less for a metric that barely varies, and shared among metrics that say the same. They sum to 1.

    With a `power`, also more for a metric that agrees with the rest: its mean correlation with them, to that power.
    """
    rows = len(next(iter(columns.values())))
    # Correlations need no more rows than this, and the same ones are drawn each time.
    chosen = np.random.default_rng(0).permutation(rows)[:MOST_ROWS]
    sample = [column[chosen] * (-1 if name in low_is_bad else 1) for name, column in columns.items()]
    correlations = _correlations(sample)
    shares = 1 / np.clip((correlations - alike) / (1 - alike), 0, 1).sum(axis=1)
    agreement = correlations @ shares / shares.sum()
    variation = np.array([_variation(column) for column in columns.values()])
    weights = np.maximum(variation, FLOOR) * shares * np.maximum(agreement, FLOOR) ** power
    return dict(zip(columns, (weights / weights.sum()).tolist(), strict=True))


def _variation(column: Floats) -> float:
    """The chance that two rows differ."""
    counts = np.unique(column[~np.isnan(column)], return_counts=True)[1]
    return float(1 - ((counts / counts.sum()) ** 2).sum()) if len(counts) else 0.0


def _correlations(columns: list[Floats]) -> Floats:
    """Of the ranks. An unknown value takes the middle rank, which adds nothing to any of them."""
    ranks = np.array([average_ranks(column) for column in columns])
    known = np.count_nonzero(~np.isnan(ranks), axis=1, keepdims=True)
    centred = np.nan_to_num(ranks - (known + 1) / 2)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-300)
    correlations: Floats = centred @ centred.T
    np.fill_diagonal(correlations, 1)
    return correlations
