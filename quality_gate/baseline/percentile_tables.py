"""Sums up many functions as the tables and the ladder that a baseline keeps for the gate."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from quality_gate.baseline.file import Baseline
from quality_gate.baseline.percentiles import DIGITS, MODEL
from quality_gate.changes.verdict import GATED
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.ecdf import Distribution
from quality_gate.tabular.arrays import Floats, Ints

RUNG_GROWTH = 0.04


class Tail:
    """One language's distributions, and a ladder: real functions, each standing for a count of similar ones.

    The ladder turns a copula score into a share of the functions. Unlike a table of scores, it can be pooled.
    """

    def __init__(self, distributions: Mapping[str, Distribution], rungs: Floats, counts: Ints) -> None:
        self.distributions, self.rungs, self.counts = distributions, rungs, counts

    @classmethod
    def of(cls, rows: Floats) -> Self:
        distributions = {name: Distribution.of(column) for name, column in zip(GATED, rows.T, strict=True)}
        return cls(distributions, *np.unique(rows, axis=0, return_counts=True))

    @classmethod
    def stored(cls, baseline: Baseline, language: str) -> Self:
        ladder = np.array(baseline.records("ladders", language)[0][1], dtype=float)
        return cls(distributions_of(baseline, "gate", language), ladder[:, 1:], ladder[:, 0].astype(np.int64))

    def scores(self, rows: Floats) -> Floats:
        columns = dict(zip(GATED, rows.T, strict=True))
        scored = aggregate(MODEL, columns, Yardstick(self.distributions), smooth=True)
        scores: Floats = np.log(scored.scores).round(DIGITS)
        return scores

    def ladder(self) -> list[list[int]]:
        """Every one of the very worst functions, and ever fewer of the better ones."""
        order = np.lexsort((*self.rungs.T, self.scores(self.rungs)))
        kept, counts = thin(self.counts[order], RUNG_GROWTH)
        ladder: list[list[int]] = np.column_stack([counts, self.rungs[order[kept]]]).astype(np.int64).tolist()
        return ladder


def rows_of(functions: Sequence[Mapping[str, float]]) -> Floats:
    return np.array([[metrics[name] for name in GATED] for metrics in functions], dtype=float).reshape(-1, len(GATED))


def thin(counts: Ints, growth: float) -> tuple[Ints, Ints]:
    """Joins neighbours, worst first, so that no running total moves by more than `growth` of itself.

    Returns the position of each group's first member, and the group's count.
    """
    groups = np.floor(np.log(np.cumsum(counts)) / np.log1p(growth))
    starts = np.unique(groups, return_index=True)[1]
    return starts, np.add.reduceat(counts, starts)


def distributions_of(baseline: Baseline, section: str, group: str) -> dict[str, Distribution]:
    records: list[list[Any]] = baseline.records(section, group)
    return {
        name: Distribution(np.array(values, dtype=float), np.array(counts, dtype=np.int64))
        for _, name, values, counts in records
    }
