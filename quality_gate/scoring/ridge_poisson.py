"""A ridge Poisson regression with an offset, on a sparse table."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from quality_gate.tabular.arrays import Floats, Ints

MOST_STEPS = 12
"""Later steps would hardly change an order. A fixed number also fixes the cost."""
STEPS_REMEMBERED = 6
_ENOUGH_DESCENT = 1e-4
_FLAT = 1e-12


class Presence(NamedTuple):
    """Which features each row has. All the cells of a row hold one value."""

    counts: Ints
    """How many features each row has."""
    features: Ints
    """Those of the first row, then those of the second, and so on."""
    values: Floats
    feature_count: int

    def by_row(self, of_features: Floats) -> Floats:
        """The table times a vector."""
        sums = np.zeros(len(self.counts))
        filled = np.flatnonzero(self.counts)
        sums[filled] = np.add.reduceat(of_features[self.features], (self.counts.cumsum() - self.counts)[filled])
        return sums * self.values

    def by_feature(self, of_rows: Floats) -> Floats:
        """A vector times the table."""
        sums = np.bincount(self.features, np.repeat(of_rows * self.values, self.counts), self.feature_count)
        return sums.astype(float, copy=False)


def fit_ridge_poisson(table: Presence, observed: Floats, expected: Floats, penalty: float) -> Floats:
    """Each feature's weight, such that `expected * exp(table @ weights)` is in proportion to `observed`.

    The penalty is fixed and the likelihood grows with the counts, so with few of them the weights stay near 0.
    """
    total = observed.sum()
    if not total:
        return np.zeros(table.feature_count)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = table.by_row(weights)
        rates = expected * np.exp(logs - logs.max())
        value = total * (np.log(rates.sum()) + logs.max()) - _dot(observed, logs) + penalty / 2 * _dot(weights, weights)
        return value, table.by_feature(rates * total / rates.sum() - observed) + penalty * weights

    curvature = table.by_feature(table.values * expected * total / expected.sum()) + penalty
    return _minimise(loss, curvature)


def _minimise(loss: Callable[[Floats], tuple[float, Floats]], curvature: Floats) -> Floats:
    """L-BFGS from 0, for a strictly convex loss. `curvature` is about the diagonal of its Hessian."""
    point = np.zeros(len(curvature))
    value, slope = loss(point)
    steps: deque[tuple[Floats, Floats]] = deque(maxlen=STEPS_REMEMBERED)
    for _ in range(MOST_STEPS):
        step = _direction(slope, steps, curvature)
        while (descent := -_dot(slope, step)) > _FLAT:
            new_value, new_slope = loss(point + step)
            if new_value <= value - _ENOUGH_DESCENT * descent:
                break
            step /= 4
        else:
            break
        steps.append((step, new_slope - slope))
        point, value, slope = point + step, new_value, new_slope
    return point


def _direction(slope: Floats, steps: deque[tuple[Floats, Floats]], curvature: Floats) -> Floats:
    """The two-loop recursion. Each step comes with the change that it made to the slope."""
    direction, shares = -slope, []
    for step, change in reversed(steps):
        shares.append(_dot(step, direction) / _dot(step, change))
        direction -= shares[-1] * change
    direction /= curvature
    if steps:
        step, change = steps[-1]
        direction *= _dot(step, change) / _dot(change, change / curvature)
    for (step, change), share in zip(steps, reversed(shares), strict=True):
        direction += (share - _dot(change, direction) / _dot(step, change)) * step
    return direction


def _dot(left: Floats, right: Floats) -> float:
    """`@` would go to BLAS, whose sums depend on the processor and on the number of its threads."""
    return float((left * right).sum())
