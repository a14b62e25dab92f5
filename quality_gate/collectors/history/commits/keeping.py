"""Keeps the history of the commit that is checked out, so that the next run has only newer commits to link."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

lazy import numpy as np

from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.history.commits.columns import CommitColumns, VersionColumns
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.timeline import Commit, History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.collectors.history.commits.versions import KeptVersions, Versions
from quality_gate.collectors.history.patches.moves import MovedLines, Moves
from quality_gate.storage.cache import Cache, pack, unpack
from quality_gate.storage.packed_list import NOTHING, PackedList, repacked

KEY = "latest"
# It is written as one value, and a larger one would add too much to the peak of memory.
MOST_VERSIONS = 500_000

_all_but_moves = attrgetter(*[field.name for field in fields(PastVersion)][:-1])
_READING = Commit._fields.index("reading")
_AS_THEY_ARE = ("current", "authors", "people", "names", "passed_through", "repeats", "read_again", "missing")


def keep(history: History, earlier: History | None, cache: Cache, space: str) -> None:
    """`earlier` is the kept history that this one was built on, whose records need no packing again."""
    versions = history.versions
    if len(versions) > MOST_VERSIONS:
        return
    old_commits, old_versions, count = NOTHING, NOTHING, 0
    if earlier and versions.kept and isinstance(earlier.commits, PackedList):
        old_commits, old_versions, count = earlier.commits.packed, versions.kept.versions.packed, len(earlier.commits)
    changed = versions.among(range(versions.unchanged, len(versions)))
    records = (
        repacked(old_commits, count, map(_plain_commit, history.commits[count:])),
        repacked(old_versions, versions.unchanged, map(_plain_version, changed)),
    )
    columns = _plain_arrays(history.columns), _plain_arrays(versions.columns)
    rest = {name: getattr(history, name) for name in _AS_THEY_ARE}
    cache.save(space, [(KEY, pack((*records, *columns, versions.paths, versions.unpatched, rest)))])


def kept(graph: Graph, cache: Cache, space: str) -> History | None:
    """The history of the graph's tip, or of a commit on its mainline. Its graph is the given one either way."""
    if (packed := cache.get(space, KEY)) is None:
        return None
    packed_commits, packed_versions, of_commits, of_versions, paths, unpatched, rest = unpack(packed)
    commits = PackedList(packed_commits, _commit)
    if graph.numbers.get(commits[-1].id) != len(commits) - 1 or len(commits) - 1 not in graph.mainline:
        return None
    columns = VersionColumns(*_arrays(of_versions))
    versions = Versions(graph, KeptVersions(PackedList(packed_versions, _version), paths, columns, unpatched))
    history = History("complete", graph, commits, versions, **rest)
    history.columns = CommitColumns(*_arrays(of_commits))
    return history


def _plain_commit(commit: Commit) -> tuple[Any, ...]:
    return *commit[:_READING], tuple(commit.reading), *commit[_READING + 1 :]


def _commit(plain: tuple[Any, ...]) -> Commit:
    return Commit._make((*plain[:_READING], Reading._make(plain[_READING]), *plain[_READING + 1 :]))


def _plain_version(version: PastVersion) -> tuple[Any, ...]:
    plain: tuple[Any, ...] = _all_but_moves(version)
    return (*plain, (list(map(tuple, version.moves.arrived)), version.moves.left)) if version.moves else plain


def _version(plain: tuple[Any, ...]) -> PastVersion:
    version = PastVersion(*plain)
    if version.moves:
        arrived, left = version.moves
        version.moves = Moves(list(map(MovedLines._make, arrived)), left)
    return version


def _plain_arrays(columns: CommitColumns | VersionColumns) -> list[tuple[bytes, str]]:
    return [(column.tobytes(), column.dtype.str) for column in columns]


def _arrays(plain: list[tuple[bytes, str]]) -> list[Any]:
    return [np.frombuffer(data, kind) for data, kind in plain]
