"""Scores a table of metrics with a quality model, level by level."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from quality_gate.config.model import Node
from quality_gate.scoring.copulas import empirical_copula, product_copula, row_weights
from quality_gate.scoring.ecdf import Distribution
from quality_gate.tabular.arrays import Floats

type ColumnsByName = Mapping[str, Floats]


@dataclass(frozen=True)
class Yardstick:
    """What values are compared with. Only a model with an empirical copula needs `rows`."""

    distributions: Mapping[str, Distribution]
    rows: ColumnsByName | None = None

    @classmethod
    def of(cls, sample: ColumnsByName) -> Self:
        return cls({name: Distribution.of(column) for name, column in sample.items()}, sample)


@dataclass(frozen=True)
class Scored:
    """A node of the model with its score for each row, and the same for its parts."""

    node: Node
    scores: Floats
    parts: tuple[Scored, ...] = ()

    def walk(self) -> Iterator[Scored]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def rows(self, rows: slice) -> Scored:
        return Scored(self.node, self.scores[rows], tuple(part.rows(rows) for part in self.parts))

    def penalties(self) -> dict[str, Floats]:
        """Each metric's part of -log(score). Exact under product copulas; in proportion under others."""
        if not self.parts:
            return {self.node.name: np.nan_to_num(-np.log(self.scores))}
        scores = np.column_stack([part.scores for part in self.parts])
        weights = np.nan_to_num(row_weights(scores, _weights(self.node)))
        split: dict[str, Floats] = {}
        for part, weight in zip(self.parts, weights.T, strict=True):
            for name, penalty in part.penalties().items():
                split[name] = split.get(name, 0) + penalty * weight
        if self.node.copula == "product":
            return split
        scale = np.nan_to_num(-np.log(self.scores)) / np.maximum(sum(split.values()), 1e-300)
        return {name: penalty * scale for name, penalty in split.items()}


def aggregate(
    model: Node,
    table: ColumnsByName,
    yardstick: Yardstick,
    low_is_bad: Collection[str] = (),
    *,
    smooth: bool = False,
) -> Scored:
    """With `smooth`, rows beyond the yardstick's worst stay above 0 and in order; others score the same."""
    if not model.parts:
        distribution = yardstick.distributions[model.name]
        high_is_bad = model.name not in low_is_bad
        return Scored(model, distribution.score(table[model.name], high_is_bad=high_is_bad, smooth=smooth))
    parts, scores = _side_by_side(
        model, (aggregate(part, table, yardstick, low_is_bad, smooth=smooth) for part in model.parts)
    )
    if model.copula == "product":
        return Scored(model, product_copula(scores, _weights(model)), parts)
    assert yardstick.rows is not None
    sample = scores
    if yardstick.rows is not table:
        _, sample = _side_by_side(
            model, (aggregate(part, yardstick.rows, yardstick, low_is_bad) for part in model.parts)
        )
    joined = empirical_copula(scores, sample)
    if smooth:
        below_all = product_copula(scores, _weights(model)) / (len(sample) + 1)
        joined = np.where(joined == 0, below_all, joined)
    return Scored(model, joined, parts)


def _side_by_side(model: Node, scored: Iterator[Scored]) -> tuple[tuple[Scored, ...], Floats]:
    """The parts, and a matrix with a column for each. They share its memory, so a large table is held once."""
    first = next(scored)
    matrix = np.empty((len(model.parts), len(first.scores)))
    parts = []
    for column, part in zip(matrix, chain([first], scored), strict=True):
        column[:] = part.scores
        parts.append(Scored(part.node, column, part.parts))
    return tuple(parts), matrix.T


def _weights(node: Node) -> Floats:
    return np.array([part.weight for part in node.parts])
