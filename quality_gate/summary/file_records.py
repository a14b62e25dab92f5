"""The report's records of files and their functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.history.metrics.knowledge import Knowledge
from quality_gate.ranking.reasons import Reasons
from quality_gate.ranking.scores import Ranking
from quality_gate.results.report import FileResult, FunctionResult, MetricValues
from quality_gate.scoring.ranks import tied_ranks
from quality_gate.scoring.rounding import significant
from quality_gate.summary.on_demand import OnDemand
from quality_gate.summary.plain_values import authors, plain, plain_rows
from quality_gate.tabular.arrays import Ints


@dataclass
class FileRecords:
    ranking: Ranking
    order: Ints
    """The rows to show, worst first."""
    reasons: Reasons
    knowledge: list[Knowledge]
    named: bool

    def all(self) -> Sequence[FileResult]:
        return OnDemand(len(self.order), self._block)

    def briefly(self, places: slice) -> list[FileResult]:
        """Without metrics and functions, which are most of a record."""
        rows, scores, snapshot = self.order[places], self.ranking.files, self.ranking.tables.snapshot
        quality, risk = (plain(significant(column[rows])) for column in (scores.quality, scores.risk))
        columns = zip(rows.tolist(), self.ranks[places].tolist(), quality, risk, strict=True)
        return [
            FileResult(
                path=file.path,
                language=file.language,
                status="partial" if file.measurement.status == "partial" else "analysed",
                problem=file.measurement.reason or None,
                rank=rank or None,
                quality=own_quality,
                risk=own_risk,
                reasons=self.reasons.of(row),
                metrics={},
                main_authors=authors(snapshot.history, self.knowledge[row].main, self.named),
                functions=[],
            )
            for row, rank, own_quality, own_risk in columns
            for file in (snapshot.files[row],)
        ]

    @cached_property
    def ranks(self) -> Ints:
        """In the order shown. 0 for a file without one."""
        return tied_ranks(significant(self.ranking.files.quality[self.order]))

    def _block(self, places: slice) -> list[FileResult]:
        rows, records = self.order[places], self.briefly(places)
        metrics = plain_rows(self.ranking.known("file", rows), len(rows))
        for record, own_metrics, functions in zip(records, metrics, self._functions(rows), strict=True):
            record["metrics"], record["functions"] = own_metrics, functions
        return records

    def _functions(self, file_rows: Ints) -> list[list[FunctionResult]]:
        tables = self.ranking.tables
        rows = np.concatenate([np.arange(*tables.first_regions[row : row + 2]) for row in file_rows.tolist()])
        columns = {n: c for n, c in self.ranking.known("function", rows).items() if not self.ranking.metrics[n].of_file}
        scored = zip(plain(significant(self.ranking.functions.risk[rows])), plain_rows(columns, len(rows)), strict=True)
        unknown: MetricValues = dict.fromkeys(columns)
        found = []
        for file in map(tables.snapshot.files.__getitem__, file_rows.tolist()):
            own = {region.function: next(scored) for region in file.regions}
            found.append(_with_scores(file, own, unknown))
        return found


def _with_scores(
    file: SourceFile, scored: dict[int, tuple[float | None, MetricValues]], unknown: MetricValues
) -> list[FunctionResult]:
    return [
        FunctionResult(name=function.name, start=function.start, end=function.end, risk=risk, metrics=metrics)
        for index, function in enumerate(file.measurement.functions)
        for risk, metrics in (scored.get(index) or (None, {**unknown, **function.metrics}),)
    ]
