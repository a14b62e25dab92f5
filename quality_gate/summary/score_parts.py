"""Takes the scores of a whole table apart. `explain` reads one row of this, and the HTML report all of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quality_gate.ranking.reasons import percentiles, phrase
from quality_gate.ranking.scores import Scores
from quality_gate.ranking.tables import Columns
from quality_gate.scoring.ecdf import Distribution
from quality_gate.summary.builder import ReportBuilder
from quality_gate.tabular.arrays import Floats, Ints


class TextColumn(NamedTuple):
    """A column of text. Values repeat, so each is worded once."""

    texts: list[str]
    rows: Ints


@dataclass
class Breakdown:
    """The share that each metric has in the score of each row."""

    scores: Scores
    known: Columns
    """The values as the report shows them."""
    of_file: tuple[Breakdown, Ints] | None = None
    """For regions: the files' breakdown, and each region's row in it."""

    @cached_property
    def shares(self) -> dict[str, Floats]:
        """Each model metric's part of -log(quality)."""
        total = np.maximum(sum(self.penalties.values()), 1e-300)
        return {name: penalty / total for name, penalty in self.penalties.items()}

    @cached_property
    def penalties(self) -> dict[str, Floats]:
        return {name: np.abs(penalty) for name, penalty in self.scores.smooth.penalties().items()}

    def mendable(self, name: str) -> bool:
        return self.scores.metrics[name].characteristic != "history"

    def distribution(self, name: str) -> Distribution:
        return self.scores.yardstick.distributions.get(name) or Distribution.of(self.scores.columns[name])

    def percentiles(self, name: str, values: Floats) -> Floats:
        """Rounded down, as in the reasons."""
        shares = percentiles(values, self.scores.metrics[name], self.distribution(name))
        return np.minimum(np.floor(100 * shares + 1e-9), 99)

    def plainly(self, name: str) -> tuple[str, ...]:
        """The metrics whose values can speak for this one. A plainer one speaks only once for the whole model."""
        metric = self.scores.metrics[name]
        if metric.phrase or not metric.told_by:
            return () if metric.of_file or metric.of_neighbours else (name,)
        first = next((other for other in self.penalties if self.scores.metrics[other].told_by == metric.told_by), None)
        return metric.told_by if name == first else ()

    def meaning(self, name: str) -> str:
        text = self.scores.metrics[name].meaning.replace("`", "")
        return text[:1].lower() + text[1:]

    def words(self, name: str, speakers: tuple[str, ...] = ()) -> TextColumn:
        """`speakers` are the metrics to put it in, if not those of `plainly`."""
        if self.of_file and (of_file := self.scores.metrics[name].of_file):
            files, file_rows = self.of_file
            texts, rows = files.words(of_file, self.scores.metrics[of_file].told_by)
            return TextColumn([f"its file: {text}" for text in texts], rows[file_rows])
        speakers = speakers or self.plainly(name)
        texts, rows = [self.meaning(name)], np.zeros(self.known.size, dtype=np.int64)
        # The first that is above 0 speaks, so it is written last.
        for plain in reversed(speakers):
            column = self.known[plain]
            speaks = ~np.isnan(column) & ((column > 0) | (rows == 0))
            values, places = np.unique(column[speaks], return_inverse=True)
            rows[speaks] = len(texts) + places
            texts += [phrase(self.scores.metrics[plain], value) for value in values.tolist()]
        return TextColumn(texts, rows)


def breakdowns(builder: ReportBuilder) -> tuple[Breakdown, Breakdown]:
    """Of the files, and of the regions."""
    tables, ranking = builder.tables, builder.ranking
    files = Breakdown(ranking.files, Columns(tables.files.size, ranking.known("file")))
    regions = Columns(tables.functions.size, ranking.known("function"))
    return files, Breakdown(ranking.functions, regions, (files, tables.region_files))
