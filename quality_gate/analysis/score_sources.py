"""What `score --baseline` compares with."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from quality_gate.analysis.score_plan import Source
from quality_gate.scoring.ecdf import Distribution, Floats
from quality_gate.storage.files import read_input
from quality_gate.storage.sheet import LARGEST_TABLE, Names, Sheet


class StoredDistributions:
    """Each metric's values, without the rows that they came from."""

    def __init__(self, distributions: Mapping[str, Distribution], source: str) -> None:
        self._distributions = distributions
        self.source = source
        self.names = Names(distributions, source)

    def values(self, name: str) -> Floats:
        distribution = self._distributions[self.names.find(name)]
        return np.repeat(distribution.values, distribution.counts)


def read_reference(path: Path, decimal: str | None = None) -> Source:
    data = read_input(path, LARGEST_TABLE)
    return Sheet(data, str(path), decimal=decimal)
