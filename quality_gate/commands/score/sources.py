"""What `score --baseline` compares with: another table, or the files of a project's baseline."""

from pathlib import Path

import numpy as np

from quality_gate.commands.score.columns import ColumnSource
from quality_gate.errors import UserError
from quality_gate.scoring.aggregate import ColumnsByName, Yardstick
from quality_gate.storage.files import read_input
from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.sheet import LARGEST_TABLE, Names, Sheet, is_json
lazy from quality_gate.baseline.file import parse_baseline
lazy from quality_gate.baseline.tables import yardsticks_of

MOST_FILES = 20_000_000


class StoredDistributions:
    """Each metric's values, apart from the rows that they came from."""

    def __init__(self, yardstick: Yardstick, source: str) -> None:
        self._yardstick = yardstick
        self.source = source
        self.names = Names(yardstick.distributions, source)

    def values(self, name: str) -> Floats:
        distribution = self._yardstick.distributions[self.names.find(name)]
        if distribution.size > MOST_FILES:
            raise UserError(f"{self.source} counts over {MOST_FILES:,} files, the limit. Pool fewer baselines.")
        return np.repeat(distribution.values, distribution.counts)

    def whole_rows(self) -> ColumnSource:
        if self._yardstick.rows is None:
            raise UserError(
                f"The empirical copula counts whole rows, and {self.source} keeps each metric apart. "
                "Use the product copula, or a table as the baseline."
            )
        return _StoredRows(self._yardstick.rows, self.source)


class _StoredRows:
    def __init__(self, rows: ColumnsByName, source: str) -> None:
        self._rows = rows
        self.source = source
        self.names = Names(rows, source)

    def values(self, name: str) -> Floats:
        return self._rows[self.names.find(name)]


def read_reference(path: Path, decimal: str | None = None) -> ColumnSource:
    data = read_input(path, LARGEST_TABLE)
    if not is_json(data):
        return Sheet(data, str(path), decimal=decimal)
    return StoredDistributions(yardsticks_of(parse_baseline(data, str(path)))["file"], str(path))
