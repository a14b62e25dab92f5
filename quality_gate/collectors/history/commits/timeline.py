"""A repository's history as of one commit."""

import zlib
from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quality_gate.collectors.fixes.messages import Reading
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.versions import Versions
from quality_gate.git.commits import Identity
from quality_gate.git.process import encode
from quality_gate.results.common import HistoryState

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
    commits: list[Commit]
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

    @property
    def now(self) -> int:
        return max(self.commits[-1].landed, self.commits[-1].written) if self.commits else 0

    @cached_property
    def seals(self) -> array[int]:
        """For each version, a hash of all that a trace from it reads. Unlike its number, it holds for any tip."""
        commits = [hash((int(id[:15], 16), number in self.passed_through)) for number, id in enumerate(self.graph.ids)]
        seals = array("q", bytes(8 * len(self.versions)))
        for number, version in enumerate(self.versions):
            if version.commit >= 0:
                earlier = [*(link[0] for link in version.links), *sorted(version.sources), self.repeats.get(number)]
                own = commits[version.commit], zlib.crc32(encode(version.path)), version.added is None
                seals[number] = hash((*own, *(seals[other] for other in earlier if other is not None)))
        return seals

    def versions_of(self, commit: int) -> list[int]:
        return [number for number in self.commits[commit].versions if self.versions[number].commit == commit]

    def versions_by_file(self) -> dict[int, list[int]]:
        grouped: dict[int, list[int]] = {}
        for number, version in enumerate(self.versions):
            grouped.setdefault(version.file, []).append(number)
        return grouped
