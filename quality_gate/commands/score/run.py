"""Scores and ranks any table of metrics."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from quality_gate.commands.score.columns import (
    ColumnSource,
    FittedModel,
    MetricTable,
    fit_model,
    shares,
    with_derived_weights,
)
from quality_gate.commands.score.sources import StoredDistributions, read_reference
from quality_gate.config.score import Scoring, read_score_model
from quality_gate.errors import UserError
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.score import Agreement, Measures, Score, ScoredMetric, ScoredRow
from quality_gate.scoring import measures
from quality_gate.scoring.aggregate import ColumnsByName, Scored, Yardstick, aggregate
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.ranks import margin, tied_ranks
from quality_gate.storage.files import MEGABYTE, read_input
from quality_gate.tabular.arrays import Floats, Ints
from quality_gate.tabular.sheet import LARGEST_TABLE, Sheet

MANY_TIES = 0.1
FEWEST_TIES = 3


def score_file(
    path: Path,
    scoring: Scoring,
    *,
    id_column: str | None = None,
    model: Path | None = None,
    baseline: Path | None = None,
    decimal: str | None = None,
) -> Score:
    table = Sheet(read_input(path, LARGEST_TABLE), str(path), [id_column] if id_column else [], decimal)
    if id_column:
        table.names.find(id_column)
    return score_table(table, scoring, model, read_reference(baseline, decimal) if baseline else None)


def score_table(
    table: MetricTable, scoring: Scoring, model: Path | None = None, reference: ColumnSource | None = None
) -> Score:
    """Without a `reference`, the table is its own yardstick."""
    if model:
        scoring = scoring.over(read_score_model(read_input(model, MEGABYTE), str(model), table.names))
    plan = fit_model(table, scoring)
    columns = plan.columns(table)
    sample = columns if reference is None else _reference_columns(reference, plan)
    if isinstance(table, Sheet) and isinstance(reference, Sheet):
        _require_one_scale(table, reference, columns)
    if isinstance(scoring.weights, str):
        has_rows = not isinstance(reference, StoredDistributions)
        plan = with_derived_weights(plan, scoring.weights, sample if has_rows else columns)
    scored = aggregate(plan.tree, columns, Yardstick(_Distributions(sample), sample), plan.low_is_bad)
    ranks = tied_ranks(scored.scores)
    if not ranks.any():
        raise UserError(f"{table.source} has no value to score in {', '.join(columns)}. Choose other columns.")
    is_outlier = measures.outliers(scored.scores, _sample_size(sample))
    measured = Measures(
        sensitivity=measures.sensitivity(ranks),
        sensitivity_ratio=measures.sensitivity_ratio(ranks, columns.values()),
        outliers=int(is_outlier.sum()),
        largest_tie=measures.largest_tie(scored.scores),
        margin=margin(int(np.count_nonzero(ranks))),
    )
    agreement = _agreement(table, plan, scored.scores)
    notices = [*_table_notices(table, scoring, plan, ranks), *_tie_notices(plan, scored.scores)]
    if agreement and (agreement["spearman"] or 0) < 0 and plan.compare not in plan.low_is_bad:
        notices.append(f"High counts as bad in '{plan.compare}'. If 1 is its worst, name it in --low-is-bad.")
    return Score(
        schema_version=SCHEMA_VERSION,
        table=table.source,
        baseline=reference.source if reference else None,
        copula=plan.tree.copula,
        metrics=_metrics(plan, columns),
        measures=measured,
        agreement=agreement,
        notices=notices,
        rows=list(_rows(table.ids, scored, ranks, is_outlier.tolist())),
    )


class _Distributions(Mapping[str, Distribution]):
    """Made as they are needed: together they can take twice the memory of the table."""

    def __init__(self, sample: ColumnsByName) -> None:
        self._sample = sample

    def __getitem__(self, name: str) -> Distribution:
        return Distribution.of(self._sample[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._sample)

    def __len__(self) -> int:
        return len(self._sample)


def _reference_columns(reference: ColumnSource, plan: FittedModel) -> ColumnsByName:
    if plan.tree.needs_rows() and isinstance(reference, StoredDistributions):
        reference = reference.whole_rows()
    columns = plan.columns(reference)
    for name, column in columns.items():
        if np.isnan(column).all():
            raise UserError(f"{reference.source} has no value for '{name}'. Leave that column out with --columns.")
    return columns


def _require_one_scale(table: Sheet, reference: Sheet, names: Iterable[str]) -> None:
    for name in names:
        bare, percent = sorted((table, reference), key=lambda sheet: sheet.is_percent(name))
        if percent.is_percent(name) and not bare.is_percent(name) and 0 < np.nanmax(bare.values(name), initial=0) <= 1:
            raise UserError(
                f"Column '{name}' is in percent in {percent.source}, but looks like fractions in {bare.source}. "
                "Write it with % in both, or in neither."
            )


def _sample_size(sample: ColumnsByName) -> int:
    return max(int(np.count_nonzero(~np.isnan(column))) for column in sample.values())


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value


def _metrics(plan: FittedModel, columns: ColumnsByName) -> list[ScoredMetric]:
    weights = dict.fromkeys(columns, 0.0)
    for name, share in shares(plan.tree):
        weights[name] += share
    return [
        ScoredMetric(
            name=name,
            bad="low" if name in plan.low_is_bad else "high",
            best=plan.best.get(name),
            weight=_known(weights[name]),
            unknown=int(np.isnan(column).sum()),
        )
        for name, column in columns.items()
    ]


def _rows(ids: list[str], scored: Scored, ranks: Ints, is_outlier: list[bool]) -> Iterator[ScoredRow]:
    characteristics = {part.node.name: part.scores for part in scored.parts if part.parts}
    records = zip(ids, scored.scores.tolist(), ranks.tolist(), is_outlier, _weakest(scored), strict=True)
    for row, (row_id, quality, rank, outlier, weakest) in enumerate(records):
        yield {
            "id": row_id,
            "quality": _known(quality),
            "rank": rank or None,
            "outlier": outlier,
            "weakest": weakest,
            "characteristics": {name: _known(scores.item(row)) for name, scores in characteristics.items()},
        }


def _weakest(scored: Scored) -> list[str | None]:
    lowest = np.ones(len(scored.scores))
    names = np.full(len(lowest), None)
    for metric in scored.walk():
        if not metric.parts:
            names[metric.scores < lowest] = metric.node.name
            lowest = np.fmin(lowest, metric.scores)
    return list(names)


def _agreement(table: MetricTable, plan: FittedModel, quality: Floats) -> Agreement | None:
    if plan.compare is None:
        return None
    other = table.values(plan.compare)
    high_is_bad = plan.compare not in plan.low_is_bad
    # A score from 0 to 1 is on the scale of quality already.
    if high_is_bad or ((other < 0) | (other > 1)).any():
        other = Distribution.of(other).score(other, high_is_bad=high_is_bad)
    limits = measures.bland_altman(quality, other)
    return Agreement(
        column=plan.compare,
        rows=int(np.count_nonzero(~np.isnan(quality + other))),
        spearman=_known(measures.spearman(quality, other)),
        kendall_distance=_known(measures.kendall_distance(quality, other)),
        bias=_known(limits.bias),
        low_limit=_known(limits.low),
        high_limit=_known(limits.high),
    )


def _table_notices(table: MetricTable, scoring: Scoring, plan: FittedModel, ranks: Ints) -> Iterator[str]:
    used = {*table.metrics(), table.id_name, plan.compare, ""}
    if not (scoring.columns or scoring.tree) and (left_out := [name for name in table.names if name not in used]):
        yield f"Not scored, as they hold no metric: {', '.join(left_out)}."
    if assumed := sorted(plan.low_is_bad - set(map(table.names.find, scoring.low_is_bad))):
        yield f"Low counts as bad in {', '.join(assumed)}, as in any coverage. If 0 is its best, say so with --best."
    if table.skipped_lines:
        yield f"Not scored, as units or totals: line {', '.join(map(str, table.skipped_lines))}."
    if unranked := np.count_nonzero(ranks == 0):
        yield f"No score for {unranked} of the {len(ranks)} rows: none of their metrics is known."


def _tie_notices(plan: FittedModel, quality: Floats) -> Iterator[str]:
    tied, rows = measures.largest_tie(quality), np.count_nonzero(~np.isnan(quality))
    if tied < max(FEWEST_TIES, MANY_TIES * rows):
        return
    advice = "Add a metric that tells them apart."
    if np.count_nonzero(quality == 0) == tied:
        advice = "They score 0, beyond the baseline's worst. Score them without --baseline to put them in order."
    if plan.tree.needs_rows():
        advice = (
            "The empirical copula ties more rows the more metrics it joins at once. Aggregate in two steps, "
            "with a --model file that puts a few metrics in each characteristic, or use --copula product."
        )
    yield f"{tied} of {rows} rows tie on one score. {advice}"
