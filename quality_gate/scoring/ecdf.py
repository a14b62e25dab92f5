"""Metric values to scores between 0 (worst) and 1 (best): equation 7 of Ulan et al."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from quality_gate.tabular.arrays import Floats, Ints


@dataclass(frozen=True)
class Distribution:
    """A sample as its distinct values, ascending, and how often each occurs. NaN means unknown throughout."""

    values: Floats
    counts: Ints

    @classmethod
    def of(cls, sample: Floats) -> Self:
        return cls(*np.unique(sample[~np.isnan(sample)], return_counts=True))

    @property
    def size(self) -> int:
        return int(self.counts.sum())

    def quantile(self, share: float) -> float:
        """The least value of the sample that this share of it does not exceed."""
        return float(self.values[np.searchsorted(np.cumsum(self.counts), self.size * share)])

    def score(self, values: Floats, *, high_is_bad: bool = True, smooth: bool = False) -> Floats:
        """The share of the sample that is as bad as each value, or worse.

        A value beyond the sample's worst scores 0. With `smooth` it scores a little less than the worst
        does, and less the further out it lies, so that its logarithm is finite and still orders it.
        """
        if not self.size:
            return np.full(len(values), np.nan)
        known, counts = self.values, self.counts
        if not high_is_bad:
            known, counts, values = -known[::-1], counts[::-1], -values
        at_least = np.append(np.cumsum(counts[::-1])[::-1], 0)
        scores = at_least[_places(known, values)] / self.size
        if smooth:
            beyond = values > known[-1]
            spread = (known[-1] - known[0]) or 1.0
            scores[beyond] = 1 / ((self.size + 1) * (1 + (values[beyond] - known[-1]) / spread))
        return np.where(np.isnan(values), np.nan, scores)


def _places(known: Floats, values: Floats) -> Ints:
    """As `np.searchsorted`, which on a large sample is twice as fast with the values in order."""
    order = np.argsort(values)
    places = np.empty(len(values), dtype=np.int64)
    places[order] = np.searchsorted(known, values[order])
    return places
