"""Turns yardsticks into a baseline's records and back, and pools several baselines into one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from quality_gate.baseline.file import Baseline, compose_baseline
from quality_gate.baseline.format import LEVELS, About
from quality_gate.baseline.percentile_tables import Tail, distributions_of, thin
from quality_gate.catalogue import Metric
from quality_gate.changes.verdict import GATED
from quality_gate.collectors.product.plugins import known_metrics
from quality_gate.scoring.aggregate import Yardstick
from quality_gate.scoring.ecdf import Distribution

type Records = list[list[Any]]

LONGEST_EXACT_TABLE = 1000
TABLE_GROWTH = 0.01
OWN_SECTIONS = ("unlisted", "risky", "accepted")


def yardsticks_of(baseline: Baseline) -> dict[str, Yardstick]:
    """For "file" and "function", as `rank_commit` takes them."""
    metrics, yardsticks = known_metrics(), {}
    for level in LEVELS:
        tables = distributions_of(baseline, "distributions", level)
        # Against a history that was cut short, every file of a full clone would look busy.
        if baseline.about["history"] == "shallow":
            tables = {name: table for name, table in tables.items() if not is_history(metrics.get(name))}
        rows = np.array([row for _, row in baseline.records("rows", level)], dtype=float)
        columns = dict(zip(baseline.about["columns"][level], rows.T, strict=True)) if len(rows) else None
        yardsticks[level] = Yardstick(tables, columns)
    return yardsticks


def is_history(metric: Metric | None) -> bool:
    return metric is not None and metric.characteristic == "history"


def table_records(group: str, tables: Mapping[str, Distribution]) -> Records:
    metrics = known_metrics()
    return [
        [group, name, *_compact(table, name not in metrics or metrics[name].bad == "high")]
        for name, table in tables.items()
        if table.size
    ]


def gate_sections(tails: Mapping[str, Tail]) -> dict[str, Records]:
    return {
        "gate": [record for language, tail in tails.items() for record in table_records(language, tail.distributions)],
        "ladders": [[language, tail.ladder()] for language, tail in tails.items()],
    }


def plain_numbers(values: Iterable[float]) -> list[float | None]:
    return [None if value != value else int(value) if value == int(value) else float(value) for value in values]


def pool_baselines(baselines: Sequence[Baseline], own: Baseline | None = None) -> Baseline:
    """One yardstick from all their code, in whatever order they are given.

    What a baseline says of particular files means nothing in another repository, so that comes from `own` alone.
    """
    baselines = sorted(baselines, key=lambda baseline: baseline.data)
    sections, columns = _pool_report_sections(baselines)
    sections |= gate_sections(_pool_tails(baselines))
    lead = (own or baselines[0]).about
    about = About(
        commit=lead["commit"] if own else None,
        date=lead["date"] if own else None,
        history="shallow" if all(each.about["history"] == "shallow" for each in baselines) else "complete",
        engines=next((each.about for each in baselines if not each.counts_as_today), lead)["engines"],
        models=lead["models"],
        columns=columns,
    )
    return compose_baseline(about, sections | ({name: own.records(name) for name in OWN_SECTIONS} if own else {}))


def _pool_report_sections(baselines: Sequence[Baseline]) -> tuple[dict[str, Records], dict[str, list[str]]]:
    """With the names of the columns of each level's rows. Rows are pooled only if all have the same columns."""
    sections: dict[str, Records] = {"distributions": [], "rows": []}
    yardsticks, columns = list(map(yardsticks_of, baselines)), {}
    for level in LEVELS:
        sections["distributions"] += table_records(level, _pool([each[level].distributions for each in yardsticks]))
        names = {tuple(baseline.about["columns"].get(level, ())) for baseline in baselines}
        if len(names) == 1 and (shared := names.pop()):
            columns[level] = list(shared)
            sections["rows"] += [record for baseline in baselines for record in baseline.records("rows", level)]
    return sections, columns


def _pool_tails(baselines: Sequence[Baseline]) -> dict[str, Tail]:
    found: dict[str, list[Tail]] = {}
    for baseline in baselines:
        for language, _ in baseline.records("ladders"):
            found.setdefault(language, []).append(Tail.stored(baseline, language))
    return {
        language: Tail(
            _pool([tail.distributions for tail in tails]),
            np.concatenate([tail.rungs for tail in tails]).reshape(-1, len(GATED)),
            np.concatenate([tail.counts for tail in tails]),
        )
        for language, tails in found.items()
    }


def _pool(groups: Sequence[Mapping[str, Distribution]]) -> dict[str, Distribution]:
    pooled = {}
    for name in {name for group in groups for name in group}:
        tables = [group[name] for group in groups if name in group]
        values, positions = np.unique(np.concatenate([table.values for table in tables]), return_inverse=True)
        counts = np.bincount(positions, np.concatenate([table.counts for table in tables]))
        pooled[name] = Distribution(values, counts.astype(np.int64))
    return pooled


def _compact(table: Distribution, high_is_bad: bool) -> tuple[list[float | None], list[int]]:
    values, counts = table.values, table.counts
    if len(values) > LONGEST_EXACT_TABLE:
        worst_first = slice(None, None, -1 if high_is_bad else 1)
        kept, joined = thin(counts[worst_first], TABLE_GROWTH)
        values, counts = values[worst_first][kept][worst_first], joined[worst_first]
    return plain_numbers(values.tolist()), counts.tolist()
