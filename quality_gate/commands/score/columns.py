"""Fits the user's options to a table: which columns count, in which direction, and with what weight."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from quality_gate.config.model import COPULAS, Node
from quality_gate.config.score import WEIGHT_RULES, Scoring
from quality_gate.errors import UserError, suggestion
from quality_gate.scoring.aggregate import ColumnsByName
from quality_gate.scoring.rounding import significant
from quality_gate.scoring.weights import CONSENSUS_POWER, derive_weights
from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.column_names import is_coverage
from quality_gate.tabular.sheet import Names


class ColumnSource(Protocol):
    """Columns of numbers, from a file or a DataFrame."""

    source: str
    names: Names

    def values(self, name: str) -> Floats: ...


class MetricTable(ColumnSource, Protocol):
    ids: list[str]
    id_name: str | None
    skipped_lines: list[int]

    def metrics(self) -> list[str]: ...


class FittedModel(NamedTuple):
    """The model for one table, with every name spelled as the table spells it."""

    tree: Node
    low_is_bad: set[str]
    best: dict[str, float]
    compare: str | None

    def columns(self, source: ColumnSource) -> dict[str, Floats]:
        return {
            name: _distance(source.values(name), self.best[name]) if name in self.best else source.values(name)
            for name in self.tree.metrics()
        }


def _distance(values: Floats, best: float) -> Floats:
    """Only its order counts. The shift sets the scale for rounding, without which 0.3 is further from 0.5 than 0.7."""
    return significant(abs(values - best) + abs(best), 13)


def fit_model(table: MetricTable, scoring: Scoring) -> FittedModel:
    _check(scoring)
    find = table.names.find
    compare = None if scoring.compare is None else find(scoring.compare)
    names = [find(name) for name in scoring.columns] or [name for name in table.metrics() if name != compare]
    tree = _fitted(scoring.tree or Node("quality", parts=tuple(map(Node, dict.fromkeys(names)))), table.names, scoring)
    given = {} if isinstance(scoring.weights, str) else {find(name): value for name, value in scoring.weights.items()}
    low_is_bad = set(map(find, scoring.low_is_bad))
    best = {find(name): value for name, value in scoring.best.items()}
    low_is_bad |= {name for name in tree.metrics() if is_coverage(name) and name not in best}
    if unused := sorted({*given, *low_is_bad, *best} - {*tree.metrics(), compare}):
        raise UserError(f"Column '{unused[0]}' has a setting, but is not scored. Score it, or drop the setting.")
    weighable = set(_weighable(tree))
    if (isinstance(scoring.weights, str) and not weighable) or any(given[name] for name in given.keys() - weighable):
        raise UserError("The empirical copula has no weights. Drop them, or use the product copula.")
    return FittedModel(_weighted(tree, given), low_is_bad, best, compare)


def with_derived_weights(plan: FittedModel, rule: str, sample: ColumnsByName) -> FittedModel:
    """They multiply the metrics' given weights. Characteristics keep theirs."""
    derived = derive_weights(sample, plan.low_is_bad, power=CONSENSUS_POWER if rule == "consensus" else 0)
    return plan._replace(tree=scaled(plan.tree, derived))


def scaled(node: Node, factors: Mapping[str, float]) -> Node:
    """Metrics beside a characteristic keep their joint weight, so the characteristic keeps its share."""
    metrics = [part for part in node.parts if not part.parts]
    before = sum(part.weight for part in metrics)
    after = sum(part.weight * factors[part.name] for part in metrics)
    parts = (
        scaled(part, factors) if part.parts else part._replace(weight=part.weight * factors[part.name] / after * before)
        for part in node.parts
    )
    return node._replace(parts=tuple(parts))


def shares(node: Node, share: float = 1.0) -> Iterator[tuple[str, float]]:
    """Each metric's share of the whole, or NaN below an empirical copula."""
    if not node.parts:
        yield node.name, share
    total = sum(part.weight for part in node.parts) if node.copula == "product" else math.nan
    for part in node.parts:
        yield from shares(part, share * part.weight / total)


def _check(scoring: Scoring) -> None:
    if scoring.tree and scoring.columns:
        raise UserError("The model file already names the metrics. Drop --columns, or the file's `parts`.")
    if scoring.copula not in (None, *COPULAS):
        raise UserError(f"There is no copula '{scoring.copula}'. {suggestion(str(scoring.copula), COPULAS)}")
    if isinstance(scoring.weights, str):
        if scoring.weights not in WEIGHT_RULES:
            advice = suggestion(scoring.weights, WEIGHT_RULES)
            raise UserError(f"'{scoring.weights}' is neither weights, as in size=2, nor a rule for them. {advice}")
    elif not all(0 <= weight < 1e300 for weight in scoring.weights.values()):
        raise UserError("A weight is below 0 or not finite. For a metric where more is better, use --low-is-bad.")
    if not all(map(math.isfinite, scoring.best.values())):
        raise UserError("A best value is not finite. Give a number, or use --low-is-bad.")


def _fitted(node: Node, names: Names, scoring: Scoring) -> Node:
    parts = (
        _fitted(part, names, scoring) if part.parts else part._replace(name=names.find(part.name))
        for part in node.parts
    )
    fitted = node._replace(parts=tuple(parts), copula=scoring.copula or node.copula)
    if not fitted.parts:
        raise UserError(f"No column of numbers is left to score, among: {', '.join(names)}. Check the table's header.")
    return fitted


def _weighted(node: Node, weights: Mapping[str, float]) -> Node:
    parts = [
        _weighted(part, weights) if part.parts else part._replace(weight=weights.get(part.name, part.weight))
        for part in node.parts
    ]
    if not any(part.weight for part in parts):
        raise UserError(f"Every weight in '{node.name}' is 0. Give one of its metrics a weight above 0.")
    return node._replace(parts=tuple(part for part in parts if part.weight))


def _weighable(node: Node) -> Iterator[str]:
    for part in node.parts:
        if part.parts:
            yield from _weighable(part)
        elif node.copula == "product":
            yield part.name
