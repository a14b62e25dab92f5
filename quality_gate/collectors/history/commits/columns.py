"""The fields of all commits and versions as arrays, for the work that goes over a whole history. They are read-only."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

lazy import numpy as np
lazy from numpy.typing import NDArray

from quality_gate.collectors.history.commits.version import PastVersion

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
    code: Column


def version_columns(versions: Sequence[PastVersion], paths: list[str]) -> VersionColumns:
    places = {path: place for place, path in enumerate(paths)} if versions else {}
    return VersionColumns(
        commit=column_of(versions, "commit"),
        file=column_of(versions, "file"),
        path=np.fromiter(map(places.__getitem__, map(attrgetter("path"), versions)), np.int32),
        added=np.array(list(map(attrgetter("added"), versions)), dtype=float),
        deleted=column_of(versions, "deleted", np.int32),
        moved_in=np.array([version.lines_moved_in if version.moves else 0 for version in versions], np.int32),
        code=column_of(versions, "code", np.uint32),
    )


def column_of(records: Sequence[object], field: str, kind: type = int) -> Column:
    return np.fromiter(map(attrgetter(field), records), kind, len(records))
