"""How well an order of units (functions, files, packages) found the fixes that followed.

Units that tie get the expected value over their possible orders. Each measure is computed for many
weightings of the units at once, which makes a bootstrap cheap.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from quality_gate.tabular.arrays import Floats, Ints

MEASURES = ("auc", "spearman", "popt", "found", "stops", "files_opened", "false_alarms")
RESAMPLES = 200
CELLS_AT_ONCE = 250_000


class Units(NamedTuple):
    lines: Floats
    fixes: Floats
    file: Ints
    """Ascending, from 0, without gaps. The units of one file are resampled together."""


class Order:
    """Units from the highest score down, in groups of ties."""

    def __init__(self, scores: Floats) -> None:
        distinct, self.group = np.unique(-np.nan_to_num(scores, nan=-np.inf), return_inverse=True)
        self._sorting = np.argsort(self.group, kind="stable")
        self._starts = np.searchsorted(self.group[self._sorting], np.arange(len(distinct)))

    def sums(self, values: Floats) -> Floats:
        """A row for each weighting, and a column for each group."""
        return np.add.reduceat(values.take(self._sorting, axis=1), self._starts, axis=1)

    def by_unit(self, values: Floats) -> Floats:
        """From a column for each group. Indexing would lay the result out by column, which is slow to add up."""
        return values.take(self.group, axis=1)


class Trial:
    """The units under some weightings: a row of counts for each, a count for each file."""

    def __init__(self, units: Units, file_weights: Floats, budget_share: float) -> None:
        self._units, self._file_weights, self._budget = units, file_weights, budget_share
        self._count = file_weights.take(units.file, axis=1)
        self._lines = _shares(self._count * units.lines)
        self._fixes = _shares(self._count * units.fixes)
        self._hits = self._count * (units.fixes > 0)

    def measures(self, order: Order) -> dict[str, Floats]:
        count, lines, fixes, hits = map(order.sums, (self._count, self._lines, self._fixes, self._hits))
        with np.errstate(invalid="ignore", divide="ignore"):
            read = np.nan_to_num(np.clip((self._budget - (lines.cumsum(axis=1) - lines)) / lines, 0, 1))
            return {
                "auc": _area(_shares(count - hits), _shares(hits)),
                "spearman": self._spearman(order.by_unit(_centred_ranks(count))),
                # The worst order is the best one reversed, so its area is 1 minus the best's.
                "popt": (_area(lines, fixes) - (1 - self._best_area)) / (2 * self._best_area - 1),
                "found": (read * fixes).sum(axis=1),
                "stops": (read * count).sum(axis=1),
                "files_opened": self._files_opened(order.by_unit(read)),
                "false_alarms": _false_alarms(count, hits),
            }

    def curve(self, order: Order, shares_of_lines: Floats) -> Floats:
        """The lift curve of the first weighting."""
        lines, fixes = (np.append(0, order.sums(values[:1]).cumsum()) for values in (self._lines, self._fixes))
        return np.asarray(np.interp(shares_of_lines, lines, fixes))

    @cached_property
    def _best_area(self) -> Floats:
        best = Order(self._units.fixes / self._units.lines)
        return _area(best.sums(self._lines), best.sums(self._fixes))

    @cached_property
    def _true_ranks(self) -> Floats:
        truth = Order(self._units.fixes)
        return truth.by_unit(_centred_ranks(truth.sums(self._count)))

    def _spearman(self, ranks: Floats) -> Floats:
        weighted, truth = self._count * ranks, self._true_ranks
        spread = np.sqrt((weighted * ranks).sum(axis=1) * (self._count * truth**2).sum(axis=1))
        # Where all units tie, every order is as likely as its reverse.
        return np.where((weighted == 0).all(axis=1), 0, (weighted * truth).sum(axis=1) / spread)

    def _files_opened(self, chance_read: Floats) -> Floats:
        starts = np.flatnonzero(np.diff(self._units.file, prepend=-1))
        opened = 1 - np.multiply.reduceat(1 - chance_read, starts, axis=1)
        share: Floats = (opened * _shares(self._file_weights)).sum(axis=1)
        return share


def plain_trial(units: Units, budget_share: float) -> Trial:
    return Trial(units, np.ones((1, units.file[-1] + 1)), budget_share)


def evaluate(
    units: Units, contenders: dict[str, Floats], budget_share: float, seed: int
) -> dict[str, dict[str, Floats]]:
    """By contender and measure: the value itself, followed by its value in each resample of the files."""
    files = int(units.file[-1]) + 1
    random = np.random.default_rng(seed)
    orders = {name: Order(scores) for name, scores in contenders.items()}
    trials = [plain_trial(units, budget_share)]
    results: dict[str, list[dict[str, Floats]]] = {name: [trials[0].measures(order)] for name, order in orders.items()}
    step = max(1, CELLS_AT_ONCE // len(units.lines))
    for done in range(0, RESAMPLES, step):
        draws = random.integers(files, size=(min(step, RESAMPLES - done), files))
        trial = Trial(
            units, np.array([np.bincount(draw, minlength=files) for draw in draws], dtype=float), budget_share
        )
        for name, order in orders.items():
            results[name].append(trial.measures(order))
    return {name: {m: np.concatenate([part[m] for part in parts]) for m in MEASURES} for name, parts in results.items()}


def auc(scores: Floats, positive: Floats) -> float:
    """The chance that a positive scores above a negative."""
    order, hits = Order(scores), (positive[None] > 0).astype(float)
    return float(_area(_shares(order.sums(1 - hits)), _shares(order.sums(hits)))[0])


def _shares(values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        shares: Floats = values / values.sum(axis=1, keepdims=True)
    return shares


def _area(across: Floats, up: Floats) -> Floats:
    area: Floats = (across * (up.cumsum(axis=1) - up / 2)).sum(axis=1)
    return area


def _centred_ranks(count: Floats) -> Floats:
    ranks: Floats = count.cumsum(axis=1) - count / 2 - count.sum(axis=1, keepdims=True) / 2
    return ranks


def _false_alarms(count: Floats, hits: Floats) -> Floats:
    first = (np.arange(len(count)), np.argmax(hits > 0, axis=1))
    before = (count.cumsum(axis=1) - count)[first]
    return np.where(hits[first] > 0, before + (count[first] - hits[first]) / (hits[first] + 1), np.nan)
