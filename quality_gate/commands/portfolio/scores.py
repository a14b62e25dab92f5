"""Scores the files of many repositories on one yardstick, and lifts them to systems."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from quality_gate.baseline.file import Baseline, compose_baseline
from quality_gate.baseline.format import About
from quality_gate.baseline.tables import pool_baselines, table_records, yardsticks_of
from quality_gate.catalogue import BUILT_IN
from quality_gate.commands.portfolio.member import Facts, needed_metrics
from quality_gate.config.defaults import default_constants
from quality_gate.ranking.reasons import Reasons
from quality_gate.ranking.scores import Scores
from quality_gate.ranking.tables import Columns
from quality_gate.results.portfolio import WorstFile
from quality_gate.scoring.aggregate import Yardstick
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.ranks import tied_ranks
from quality_gate.scoring.rounding import significant
from quality_gate.summary.plain_values import plain
from quality_gate.tabular.arrays import Floats

WORST_FILES = 5


class Systems:
    """All files stand in one table, repository after repository. Each list has an entry for each repository."""

    def __init__(self, members: Sequence[Facts], stored: Mapping[str, Distribution]) -> None:
        constants, tables = default_constants(), list(map(_table, members))
        self._members, self._sizes = members, [table.size for table in tables]
        self._starts = np.cumsum([0, *self._sizes])
        columns = {name: np.concatenate([table[name] for table in tables]) for name in needed_metrics()}
        pooled = yardsticks_of(pool_baselines(list(map(_baseline, tables))))["file"].distributions
        empty = Distribution.of(np.empty(0))
        yardstick = Yardstick({n: stored.get(n) or pooled.get(n, empty) for n in constants.file_model.metrics()})
        self._scores = Scores(
            constants.file_model, Columns(sum(self._sizes), columns), yardstick, BUILT_IN, constants.file_risk
        )
        self._reasons = Reasons(self._scores, "files")
        self._file_quality = significant(self._scores.quality)
        self.sloc = [int(table["sloc"].sum()) for table in tables]
        self.characteristics = {
            part.name: plain(self._means(replace(self._scores, model=part).quality))
            for part in constants.file_model.parts
        }
        # On its code alone, a repository with simple code and a stormy past would pass for the best.
        complete = np.array([member.history == "complete" for member in members])
        quality = np.where(complete | ~complete.any(), self._means(self._scores.quality), np.nan)
        self.quality, self.ranks = plain(quality), _ranks(quality, self._sizes)

    def worst_files(self, number: int) -> list[WorstFile]:
        start, end = self._starts[number : number + 2].tolist()
        quality, lines = self._file_quality[start:end], self._scores.columns["sloc"][start:end]
        return [
            WorstFile(
                path=self._members[number].paths[row],
                quality=float(quality[row]),
                sloc=int(lines[row]),
                reasons=self._reasons.of(start + row),
            )
            for row in np.lexsort((-significant(self._scores.risk[start:end]), quality))[:WORST_FILES].tolist()
        ]

    def _means(self, scores: Floats) -> Floats:
        known = ~np.isnan(scores)
        sums, counts = (
            np.add.reduceat(column, self._starts[:-1]) for column in (np.nan_to_num(scores), known.astype(int))
        )
        with np.errstate(invalid="ignore"):
            return significant(sums / counts)


def stored_distributions(baseline: Baseline) -> tuple[dict[str, Distribution], list[str]]:
    """What a baseline has for the default model, and the metrics that it lacks."""
    tables = yardsticks_of(baseline)["file"].distributions
    # As in the report, a metric that rises with time alone is compared with today's files.
    wanted = [name for name in default_constants().file_model.metrics() if not BUILT_IN[name].grows]
    kept = {name: tables[name] for name in wanted if name in tables and tables[name].size}
    return kept, [name for name in wanted if name not in kept]


def _table(facts: Facts) -> Columns:
    return Columns(len(facts.paths), {name: np.frombuffer(data, "<f8") for name, data in facts.columns.items()})


def _baseline(table: Columns) -> Baseline:
    """The part of a repository's baseline that scores files. What history a table holds is complete."""
    tables = {name: Distribution.of(table[name]) for name in default_constants().file_model.metrics()}
    about = About(commit=None, date=None, history="complete", engines={}, models={}, columns={})
    return compose_baseline(about, {"distributions": table_records("file", tables)})


def _ranks(quality: Floats, sizes: Sequence[int]) -> list[int | None]:
    """The margin of a tie follows the number of files behind the means. By repositories, nearly all would tie."""
    groups = tied_ranks(np.repeat(quality, sizes))[np.cumsum(sizes) - 1]
    ranks = np.searchsorted(np.sort(groups[groups > 0]), groups) + 1
    return [rank if group else None for rank, group in zip(ranks.tolist(), groups.tolist(), strict=True)]
