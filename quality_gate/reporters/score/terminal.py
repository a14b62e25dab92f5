"""The worst rows, the model and the measures."""

import heapq
import math

from quality_gate.reporters.screen import Screen
from quality_gate.results.score import Agreement, Score, ScoredMetric, ScoredRow

SHOWN = 50


def render(result: Score) -> str:
    screen = Screen()
    count = len(result["rows"])
    against = f", against {result['baseline']}" if result["baseline"] else ""
    screen.line(f"{result['table']}, scored with the {result['copula']} copula{against}", "bold")
    screen.line("Quality runs from 0 (worst) to 1 (best).")
    screen.line(f"Rank 1 is the worst; rows within {result['measures']['margin']:g} of a group's worst share its rank.")
    screen.line()
    _worst_rows(screen, result["rows"])
    if count > SHOWN:
        screen.line(f"These are the worst {SHOWN} of {count:,} rows. For all of them, add -o scores.csv.", "dim")
    screen.line()
    screen.table(["Metric", "Bad when", ">Weight", ">Unknown"], map(_metric, result["metrics"]))
    measures = result["measures"]
    screen.line()
    screen.line(f"Sensitivity: {measures['sensitivity']:.0%} as many ranks as rows")
    screen.line(f"Sensitivity ratio: {measures['sensitivity_ratio']:.0%} as many ranks as different rows")
    screen.line(f"Outliers, with the worst possible score: {measures['outliers']:,}")
    if result["agreement"]:
        _agreement(screen, result["agreement"])
    return screen.text()


def _worst_rows(screen: Screen, rows: list[ScoredRow]) -> None:
    worst = heapq.nsmallest(SHOWN, rows, key=lambda row: math.inf if row["quality"] is None else row["quality"])
    screen.table(
        [">Rank", "Row", ">Quality", *(f">{name}" for name in rows[0]["characteristics"]), "Weakest metric"],
        (
            [
                row["rank"] or "-",
                row["id"],
                *map(_number, (row["quality"], *row["characteristics"].values())),
                row["weakest"] or "",
            ]
            for row in worst
        ),
    )


def _metric(metric: ScoredMetric) -> list[object]:
    bad: str = metric["bad"]
    if metric["best"] is not None:
        bad = f"{'far from' if bad == 'high' else 'near'} {metric['best']:g}"
    return [metric["name"], bad, "-" if metric["weight"] is None else f"{metric['weight']:.1%}", metric["unknown"]]


def _agreement(screen: Screen, agreement: Agreement) -> None:
    screen.heading(f"Agreement with {agreement['column']}, on {agreement['rows']:,} rows")
    screen.line(f"Spearman: {_number(agreement['spearman'])} (1 is the same order)")
    screen.line(f"Kendall distance: {_number(agreement['kendall_distance'])} of pairs are in opposite order")
    limits = f"{_number(agreement['low_limit'])} to {_number(agreement['high_limit'])}"
    screen.line(f"Bland-Altman: mean difference {_number(agreement['bias'])}, 95% limits {limits}")


def _number(value: float | None) -> str:
    if value is None:
        return "unknown"
    return f"{value:.1e}" if 0 < value < 0.001 else f"{value:.3f}"
