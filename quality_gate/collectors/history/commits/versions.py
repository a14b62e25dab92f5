"""Links each version of a file to the versions it was made from, and so follows files through renames.

A new file on an old path has no link to the file that was there.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

lazy import numpy as np

from quality_gate.collectors.history.commits.columns import Column, VersionColumns, version_columns
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.records import Change, PlainMoves
from quality_gate.collectors.history.commits.version import UNKNOWN, PastVersion
from quality_gate.collectors.history.patches.moves import MovedLines, Moves
from quality_gate.storage.packed_list import PackedList


class KeptVersions(NamedTuple):
    """The versions that an earlier run left in the cache."""

    versions: PackedList[PastVersion]
    paths: list[str]
    columns: VersionColumns
    unpatched: list[int]


class _ByPath:
    """Finds the versions that have a path, without unpacking the others."""

    def __init__(self, paths: list[str], columns: VersionColumns) -> None:
        self._paths, self._column = paths, columns.path

    @cached_property
    def _numbers(self) -> dict[str, Column]:
        ends = np.cumsum(np.bincount(self._column, minlength=len(self._paths)))
        return dict(zip(self._paths, np.split(np.argsort(self._column, kind="stable"), ends), strict=False))

    def numbers(self, path: str) -> list[int]:
        return self._numbers[path].tolist() if path in self._numbers else []


class Versions:
    """Every version of every file, numbered in the order of their commits."""

    def __init__(self, graph: Graph, kept: KeptVersions | None = None) -> None:
        self._graph, self.kept = graph, kept
        self._all: list[PastVersion] | PackedList[PastVersion] = kept.versions if kept else []
        self.unchanged = len(self._all)
        """So many of the first versions are still as they were kept."""
        self.unpatched = list(kept.unpatched) if kept else []
        """The versions that were first read without their patch."""
        # Nearly always one version has a given path and content; only reverts and cherry-picks make a list.
        self._by_content: dict[str, dict[str, int | list[int]]] = {}
        self._not_indexed = _ByPath(kept.paths, kept.columns) if kept else None
        self._same_file: dict[int, int] = {}
        self._shared_edits: dict[bytes | None, bytes | None] = {}
        """Small edits recur, and one copy serves all the versions that made them."""

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[PastVersion]:
        return iter(self._all)

    def __getitem__(self, number: int) -> PastVersion:
        return self._all[number]

    def among(self, numbers: range) -> Sequence[PastVersion]:
        return self._all[numbers.start : numbers.stop]

    @cached_property
    def paths(self) -> list[str]:
        """Every path that a version has."""
        later = (version.path for version in self._all[self.unchanged :])
        return list(dict.fromkeys(chain(self.kept.paths if self.kept else (), later)))

    @cached_property
    def columns(self) -> VersionColumns:
        later = version_columns(self._all[self.unchanged :], self.paths)
        if not self.kept:
            return later
        pairs = zip(self.kept.columns, later, strict=True)
        return VersionColumns(*(np.concatenate([old[: self.unchanged], new]) for old, new in pairs))

    def add(self, commit: int, changes: Iterable[Change]) -> None:
        self._changed_from(len(self._all))
        first = len(self._all)
        version = None
        for path, blob, old_path, old_blob, edits, added, deleted, code, moves in changes:
            earlier = self._find(commit, old_path, old_blob, before=first) if old_blob else None
            if version is None or version.path != path:
                moved = self._resolved(moves, commit, first) if moves else None
                file, link = (len(self._all), ()) if earlier is None else (self._all[earlier].file, earlier)
                known = None if edits is None else added
                shared = self._shared_edits.setdefault(edits, edits)
                version = PastVersion(commit, sys.intern(path), blob, file, known, deleted, code, link, shared, moved)
                self._all.append(version)
                self._index(number := len(self._all) - 1)
            elif earlier is not None:
                version.links += ((earlier, edits),)
                self._join(version.file, self._all[earlier].file)
            if edits is None:
                self.unpatched.append(number)

    def commits_lacking_patches(self, current: Iterable[int], is_wanted: Callable[[str], bool]) -> set[int]:
        """Those that changed a wanted path, or the file of a current version, and were first read without its patch."""
        columns, unpatched = self.columns, np.array(self.unpatched, dtype=np.int64)
        followed = np.zeros(len(self), dtype=bool)
        followed[columns.file[list(current)]] = True
        wanted = np.array(list(map(is_wanted, self.paths)), dtype=bool)
        return set(
            columns.commit[unpatched[followed[columns.file[unpatched]] | wanted[columns.path[unpatched]]]].tolist()
        )

    def complete(self, commit: int, numbers: range, changes: Iterable[Change]) -> None:
        """Gives a commit's versions the patches from a second reading of it."""
        self._changed_from(numbers.start)
        patched = {change[:4]: change[4:] for change in changes if change[4] is not None}
        for version in (self._all[number] for number in numbers if self._all[number].commit == commit):
            olds = [(self._all[earlier].path, self._all[earlier].blob) for earlier, _ in version.links] or [
                (version.path, "")
            ]
            found = [patched[key] for old in olds if (key := (version.path, version.blob, *old)) in patched]
            if len(found) == len(olds):
                _, version.added, version.deleted, version.code, moves = found[0]
                version.moves = self._resolved(moves, commit, numbers.start) if moves else None
                version.links = tuple((link[0], change[0]) for link, change in zip(version.links, found, strict=False))

    def at(self, commit: int, files: dict[str, str]) -> dict[str, int]:
        """The version of each of a commit's files, given as path and blob."""
        found = {path: self._find(commit, path, blob, before=sys.maxsize) for path, blob in files.items()}
        if self._same_file:
            self._changed_from(0)
            for version in self._all:
                version.file = self._root(version.file)
            self._same_file = {}
        return found

    def of_siblings(self, tips: Sequence[int]) -> dict[int, set[int]]:
        """Branches can fork a file into several. For the place of each such tip, what led only to the others."""
        shared = Counter(self._all[tip].file for tip in tips)
        pasts = {place: self.leading_to([tip]) for place, tip in enumerate(tips) if shared[self._all[tip].file] > 1}
        whole: dict[int, set[int]] = {}
        for place, past in pasts.items():
            whole.setdefault(self._all[tips[place]].file, set()).update(past)
        return {place: whole[self._all[tips[place]].file] - past for place, past in pasts.items()}

    def leading_to(self, tips: Iterable[int], *, through_moves: bool = False) -> set[int]:
        """These versions, and all that they were made from."""
        seen = set(tips)
        waiting = list(seen)
        while waiting:
            version = self._all[waiting.pop()]
            unseen = {earlier for earlier, _ in version.links}.union(version.sources if through_moves else ()) - seen
            seen |= unseen
            waiting += unseen
        return seen

    def release_index(self) -> None:
        """It is a sixth of a history's memory, and a report has no more use for it."""
        self._by_content, self._not_indexed = {}, _ByPath(self.paths, self.columns)
        self._shared_edits = {}

    def _changed_from(self, number: int) -> None:
        self.unchanged = min(self.unchanged, number)
        vars(self).pop("paths", None)
        vars(self).pop("columns", None)

    def _blobs_of(self, path: str) -> dict[str, int | list[int]]:
        if path not in self._by_content:
            self._by_content[path] = {}
            for number in self._not_indexed.numbers(path) if self._not_indexed else ():
                self._index(number)
        return self._by_content[path]

    def _index(self, number: int) -> None:
        version = self._all[number]
        blobs = self._by_content.get(version.path) or self._blobs_of(version.path)
        known = blobs.setdefault(version.blob, number)
        if isinstance(known, list):
            known.append(number)
        elif known != number:
            blobs[version.blob] = [known, number]

    def _resolved(self, moves: PlainMoves, commit: int, before: int) -> Moves:
        arrived, left = moves
        return Moves([MovedLines(self._find(commit, span[0], span[1], before), *span[2:]) for span in arrived], left)

    def _find(self, commit: int, path: str, blob: str, before: int) -> int:
        known = (self._by_content.get(path) or self._blobs_of(path)).get(blob)
        if isinstance(known, int) and (known < before or self._all[known].commit == UNKNOWN):
            return known
        found = self._choose(commit, known, before) if isinstance(known, list) else None
        if found is None:
            self._changed_from(found := len(self._all))
            self._all.append(PastVersion(UNKNOWN, path, blob, found, added=None))
            self._index(found)
        return found

    def _choose(self, commit: int, candidates: list[int], before: int) -> int | None:
        """The latest among the commit's ancestors; of twins on two branches, the first parent's, as git blames."""
        best = None
        for number in reversed(candidates):
            made = self._all[number].commit
            if best is not None and self._graph.follows_all_up_to(made, self._all[best].commit):
                break
            if (number >= before and made != UNKNOWN) or not self._graph.is_ancestor(made, commit):
                continue
            if best is None:
                best = number
            elif not self._graph.is_ancestor(made, self._all[best].commit):
                self._join(self._all[best].file, self._all[number].file)
                best = number
        return best

    def _join(self, first: int, second: int) -> None:
        if first != second:
            older, newer = sorted((self._root(first), self._root(second)))
            if older != newer:
                self._same_file[newer] = older

    def _root(self, file: int) -> int:
        while file in self._same_file:
            file = self._same_file[file]
        return file
