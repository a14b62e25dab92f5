"""Says in plain words why a file or a function scores badly."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from quality_gate.catalogue import Metric
from quality_gate.ranking.learning.words import LessonWords
from quality_gate.ranking.scores import Scores
from quality_gate.scoring.ecdf import Distribution
from quality_gate.tabular.arrays import Floats

MOST_REASONS = 3
ROWS_AT_ONCE = 20_000
# A value that is not worse than this share of the others is no reason.
NOTABLE = 0.6

_SLOT = re.compile(r"\{(\w+)(?::(\w+)/(\w+))?\}")


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def phrase(metric: Metric, value: float) -> str:
    number = f"{value:,.0f}" if value == round(value) or abs(value) >= 100 else f"{value:.3g}"

    def fill(slot: re.Match[str]) -> str:
        if slot[2] == "day" and value == 0:
            return "less than a day"
        if slot[2] == "time" and value in (1, 2):
            return times(int(value))
        return f"{number} {slot[2] if value == 1 else slot[3]}" if slot[2] else number

    return _SLOT.sub(fill, metric.phrase) if metric.phrase else f"{metric.name} {number}"


def percentiles(column: Floats, metric: Metric, distribution: Distribution | None = None) -> Floats:
    """The share of the distribution, or else of the column, that is strictly better than each value."""
    return 1 - (distribution or Distribution.of(column)).score(column, high_is_bad=metric.bad == "high")


class Reasons:
    """The metrics that weigh most in each row's score. A region can also give its file's, and what was learnt."""

    def __init__(
        self, scores: Scores, noun: str, of_file: Reasons | None = None, learnt: LessonWords | None = None
    ) -> None:
        self._scores, self._noun, self._of_file, self._learnt = scores, noun, of_file, learnt
        # Metrics that are told in the same words weigh together.
        speakers: dict[object, str] = {}
        names = scores.model.metrics()
        self._speaker = {name: speakers.setdefault(scores.metrics[name].told_by or name, name) for name in names}
        self._names = list(speakers.values())
        self._told_when_zero = [name for name in self._names if scores.metrics[name].when_zero]
        self._weights = cache(self._weigh_block)
        self._column = cache(self._values_and_percentiles)
        self._sentence = cache(self._word)

    def of(self, row: int, file_row: int = -1) -> list[str]:
        reasons: dict[str, str] = {}
        weights = self._weights(row // ROWS_AT_ONCE)[row % ROWS_AT_ONCE]
        heaviest_first = [name for _, name in sorted(zip((-weights).tolist(), self._names, strict=True))]
        zeros = [name for name in self._told_when_zero if self._column(name)[0].item(row) == 0]
        for name in [*zeros, *heaviest_first]:
            if self._of_file and (of_file := self._scores.metrics[name].of_file):
                if told := self._of_file.telling(of_file, file_row):
                    reasons.setdefault("file", f"its file was {told}")
            elif told := self.telling(name, row):
                reasons[told] = told
            if len(reasons) == MOST_REASONS:
                break
        found = list(reasons.values())
        # Second, so that it is among the two that a table shows.
        if self._learnt and (lesson := self._learnt.reason(row)):
            found.insert(1, lesson)
        return found[:MOST_REASONS]

    def telling(self, name: str, row: int) -> str | None:
        """What stands out about one metric of one row, if anything does."""
        metrics: Mapping[str, Metric] = self._scores.metrics
        for plain in metrics[name].told_by or (name,):
            values, shares = self._column(plain)
            if metrics[plain].when_zero and values.item(row) == 0:
                return metrics[plain].when_zero
            if (enough := metrics[plain].enough) is not None and values.item(row) >= enough:
                continue
            if (share := shares.item(row)) >= NOTABLE:
                return self._sentence(plain, values.item(row), min(int(100 * share + 1e-9), 99))
        return None

    def _weigh_block(self, block: int) -> NDArray[np.float32]:
        scored = self._scores.smooth.rows(slice(block * ROWS_AT_ONCE, (block + 1) * ROWS_AT_ONCE))
        weights = np.zeros((len(scored.scores), len(self._names)), dtype=np.float32)
        for name, penalty in scored.penalties().items():
            weights[:, self._names.index(self._speaker[name])] += penalty * _emphasis(self._scores.metrics[name])
        return weights

    def _values_and_percentiles(self, name: str) -> tuple[Floats, Floats]:
        column = self._scores.columns[name]
        shares = percentiles(column, self._scores.metrics[name], self._scores.yardstick.distributions.get(name))
        return column, shares

    def _word(self, name: str, value: float, percent: int) -> str:
        metric = self._scores.metrics[name]
        if metric.of_neighbours:
            return metric.phrase
        return f"{phrase(metric, value)}, {_comparison(metric)} than {percent}% of {self._noun}"


def _comparison(metric: Metric) -> str:
    return metric.when_worse or ("more" if metric.bad == "high" else "less")


def _emphasis(metric: Metric) -> float:
    """A reader is helped most by past fixes, and least by what is only true of the code around."""
    if metric.of_file or metric.of_neighbours:
        return 0.3
    return 3 if metric.counts_fixes else 1
