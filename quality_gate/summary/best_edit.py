"""Finds the edit that would help most: betters one metric at a time, and scores again on the same yardstick."""

from dataclasses import replace

import numpy as np

from quality_gate.ranking.reasons import phrase
from quality_gate.ranking.tables import Columns, Tables
from quality_gate.scoring.effort import expected_fixes
from quality_gate.summary.score_parts import Breakdown, TextColumn
from quality_gate.tabular.arrays import Floats, Ints

NONE = -1
LEAST_GAIN = 0.01
# Nobody should be told to rework what is ordinary.
LEAST_PERCENTILE = 75


class BestEdits:
    """For each row: the metric to better, its value before and after, and the share by which the risk falls."""

    def __init__(self, breakdown: Breakdown) -> None:
        scores = self._scores = breakdown.scores
        self.names = list(filter(breakdown.mendable, scores.model.metrics()))
        self.metric = np.full(scores.columns.size, NONE)
        self.value, self.target, self.gain = np.zeros((3, scores.columns.size))
        for index, name in enumerate(self.names):
            target = _targets(breakdown, name)
            edited = replace(scores, columns=Columns(scores.columns.size, {**scores.columns, name: target}))
            # Lines that are moved out still have to live somewhere, so they go on counting.
            risk = expected_fixes(edited.smooth.scores, scores.columns["sloc"], scores.risk_map)
            with np.errstate(all="ignore"):
                gain = 1 - risk / scores.model_risk
            better = (gain > self.gain) & (gain >= LEAST_GAIN)
            self.metric[better], self.gain[better] = index, gain[better]
            self.value[better], self.target[better] = scores.columns[name][better], target[better]
        self.saved: Floats = np.nan_to_num(self.gain * scores.risk)

    def words(self, rows: Ints) -> TextColumn:
        """A row of NONE, or one that no edit helps, has none."""
        places = np.full(len(rows), NONE)
        helped = np.flatnonzero(rows != NONE)
        helped = helped[self.metric[rows[helped]] != NONE]
        edits = np.column_stack([column[rows[helped]] for column in (self.metric, self.value, self.target)])
        distinct, inverse = np.unique(edits, axis=0, return_inverse=True)
        places[helped] = inverse.ravel()
        return TextColumn([self._word(self.names[int(index)], *values) for index, *values in distinct.tolist()], places)

    def _word(self, name: str, value: float, target: float) -> str:
        metric = self._scores.metrics[name]
        return f"{metric.remedy} (now {phrase(metric, value)}; aim for {round(target, 2):,g})"


def _targets(breakdown: Breakdown, name: str) -> Floats:
    """Half the value, but no better than the median; a value that is too low goes halfway to the median.

    An outlier goes at least as far as the next value that occurs, or its score would not move.
    """
    column, distribution = breakdown.scores.columns[name], breakdown.distribution(name)
    if not distribution.size:
        return column
    values, median = distribution.values, distribution.quantile(0.5)
    if breakdown.scores.metrics[name].bad == "high":
        below = values.take(np.searchsorted(values, column) - 1, mode="clip")
        target = np.minimum(np.maximum(column / 2, median), below)
    else:
        above = values.take(np.searchsorted(values, column, "right"), mode="clip")
        target = np.maximum((column + median) / 2, above)
    if (values % 1 == 0).all():
        target = np.ceil(target)
    return np.where(breakdown.percentiles(name, column) >= LEAST_PERCENTILE, target, column)


def functions_to_start_with(tables: Tables, edits: BestEdits, functions: Ints) -> Ints:
    """For each file, the one of these regions whose edit saves the most expected fixes, or NONE."""
    helped = functions[edits.saved[functions] > 0]
    helped = helped[np.argsort(-edits.saved[helped], kind="stable")]
    files, first = np.unique(tables.region_files[helped], return_index=True)
    best = np.full(tables.files.size, NONE)
    best[files] = helped[first]
    return best
