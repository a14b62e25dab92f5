"""A repository's history as of one commit."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

lazy import numpy as np

from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.history.commits.columns import Column, CommitColumns, column_of
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.versions import Versions
from quality_gate.git.commits import Identity
from quality_gate.results.common import HistoryState
from quality_gate.storage.cache import digest

DAY = 86_400
YEAR = 365 * DAY


class Commit(NamedTuple):
    id: str
    identity: Identity
    """The name and address as written. Only for matching: no output holds an address."""
    co_authors: tuple[Identity, ...]
    written: int
    landed: int
    reading: Reading
    first_version: int
    version_count: int
    size: int
    """How many files it changed, source or not."""
    counted: bool
    """False for a merge, and for a commit whose parents a shallow clone cut off."""

    @property
    def versions(self) -> range:
        """Where its versions lie in the list. Versions of an unknown commit may lie among them."""
        return range(self.first_version, self.first_version + self.version_count)


@dataclass
class History:
    state: HistoryState
    graph: Graph
    commits: Sequence[Commit]
    versions: Versions
    current: Mapping[str, int]
    """The version of each file that was asked for, at the tip."""
    authors: list[tuple[int, ...]]
    """Each commit's author and co-authors, bots aside, as indexes into `names`."""
    people: Mapping[Identity, int]
    names: list[str]
    passed_through: frozenset[int]
    """Commits that only reformat: the lines they rewrite keep their history."""
    repeats: Mapping[int, int]
    """Each version that repeats a change from another branch, as a backport does, with the version that counts."""
    read_again: Sequence[int] = ()
    """The commits, in order, that have patches for more files than the usual ones."""
    missing: Sequence[str] = ()
    """The ids of the commits that this clone lacks a part of."""

    @property
    def now(self) -> int:
        return max(self.commits[-1].landed, self.commits[-1].written) if self.commits else 0

    @cached_property
    def columns(self) -> CommitColumns:
        fields = (("written", int), ("size", int), ("counted", bool), ("reading.refactoring", bool))
        return CommitColumns(*(column_of(self.commits, *field) for field in fields))

    @cached_property
    def stands_for(self) -> Column:
        """For each version, the one that counts in its place: itself, a backport's original, or -1 for a reformat."""
        numbers = np.arange(len(self.versions), dtype=np.int32)
        numbers[list(self.repeats)] = list(self.repeats.values())
        is_reformat = np.zeros(len(self.commits) + 1, dtype=bool)
        is_reformat[list(self.passed_through)] = True
        return np.where(is_reformat[self.versions.columns.commit], -1, numbers)

    def name_of(self, number: int) -> str:
        """A key for what is traced back from a version. Unlike its number, it holds under any tip."""
        version = self.versions[number]
        second_readings = self._second_readings[bisect_right(self.read_again, version.commit)]
        return digest(
            version.commit >= 0 and self.graph.ids[version.commit], version.path, version.blob, second_readings
        )

    @cached_property
    def _second_readings(self) -> list[str]:
        """A digest of `missing` and of the first so many commits that were read again."""
        return list(
            accumulate((self.graph.ids[commit] for commit in self.read_again), digest, initial=digest(*self.missing))
        )

    def earlier_names(self) -> dict[str, str]:
        """Each path that one of today's files once had, with its path today."""
        columns, paths = self.versions.columns, self.versions.paths
        today = {int(columns.file[number]): path for path, number in self.current.items()}
        pairs = dict.fromkeys(zip(columns.path.tolist(), columns.file.tolist(), strict=True))
        return {paths[place]: today[file] for place, file in pairs if file in today and today[file] != paths[place]}

    def versions_of(self, commit: int) -> list[int]:
        return [number for number in self.commits[commit].versions if self.versions[number].commit == commit]

    def versions_by_file(self) -> dict[int, list[int]]:
        grouped: dict[int, list[int]] = {}
        for number, version in enumerate(self.versions):
            grouped.setdefault(version.file, []).append(number)
        return grouped


def wrongly_dated(commits: Sequence[Commit], graph: Graph) -> dict[int, Commit]:
    """The commits dated long after the tip, which would count as recent for ever, each with a likelier date."""
    latest = max(commits[-1].written, commits[-1].landed) + YEAR if commits else 0
    redated: dict[int, Commit] = {}
    for number, commit in enumerate(commits):
        if commit.written > latest or commit.landed > latest:
            parents = (redated.get(parent, commits[parent]) for parent in graph.parents[number])
            dates = (commit.written, commit.landed, *(parent.landed for parent in parents))
            if sane := [date for date in dates if date <= latest]:
                redated[number] = commit._replace(written=sane[0], landed=sane[0])
    return redated
