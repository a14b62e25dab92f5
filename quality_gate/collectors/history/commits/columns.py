"""The fields of all commits and versions as arrays, for the work that goes over a whole history. They are read-only."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

lazy import numpy as np
lazy from numpy.typing import NDArray

type Column = NDArray[Any]


class CommitColumns(NamedTuple):
    written: Column
    size: Column
    counted: Column
    refactoring: Column


class VersionColumns(NamedTuple):
    commit: Column
    file: Column
    path: Column
    """Places in `Versions.paths`."""
    added: Column
    """NaN where the patch is unknown."""
    deleted: Column
    moved_in: Column
    changes_code: Column
    """Also true where the patch is unknown."""


def column_of(records: Sequence[object], field: str, kind: type = int) -> Column:
    return np.fromiter(map(attrgetter(field), records), kind, len(records))
