"""Links each version of a file to the versions it was made from, and so follows files through renames.

A new file on an old path has no link to the file that was there.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

lazy import numpy as np

from quality_gate.collectors.history.commits.columns import VersionColumns, column_of
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.records import Change, PlainMoves
from quality_gate.collectors.history.patches.moves import Moves, Span

UNKNOWN = -1
Links = tuple[tuple[int, bytes | None], ...]


@dataclass(slots=True)
class Version:
    commit: int
    """UNKNOWN for a version from before the history that this clone has."""
    path: str
    blob: str
    """Empty for a deletion."""
    file: int
    """The same for all versions of one file."""
    added: int | None = 0
    deleted: int = 0
    code: int = 0
    """0 if no code changed."""
    # Nearly every version has one link, and two tuples for each would be a tenth of a history's memory.
    _earlier: int | Links = ()
    _edits: bytes | None = None
    moves: Moves | None = None
    """The source of each span is the number of a version."""

    @property
    def links(self) -> Links:
        """Each version that it was made from, with the edits since; in the order of the commit's parents."""
        return ((self._earlier, self._edits),) if isinstance(self._earlier, int) else self._earlier

    @links.setter
    def links(self, links: Links) -> None:
        self._earlier, self._edits = links[0] if len(links) == 1 else (links, None)

    @property
    def lines_moved_in(self) -> int:
        moved = sum(span.new_count for span in self.moves.arrived if not span.edited) if self.moves else 0
        return min(moved, self.added or 0)

    @property
    def sources(self) -> set[int]:
        """The versions that code was moved in from."""
        return {span.source for span in self.moves.arrived} if self.moves else set()


class Versions:
    """In the order of their commits."""

    def __init__(self, graph: Graph, earlier: Sequence[Version] = (), unpatched: Sequence[int] = ()) -> None:
        self._graph, self._all = graph, earlier
        self.unpatched = list(unpatched)
        """The versions that were first read without their patch."""
        # Nearly always one version has a given path and content; only reverts and cherry-picks make a list.
        self._by_content: dict[str, dict[str, int | list[int]]] = {}
        self._same_file: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Version]:
        return iter(self._all)

    def __getitem__(self, number: int) -> Version:
        return self._all[number]

    def among(self, numbers: range) -> Sequence[Version]:
        return self._all[numbers.start : numbers.stop]

    @cached_property
    def paths(self) -> list[str]:
        """Every path that a version has."""
        return list(dict.fromkeys(map(attrgetter("path"), self._all)))

    @cached_property
    def columns(self) -> VersionColumns:
        every, places = self._all, {path: place for place, path in enumerate(self.paths)}
        added = np.array(list(map(attrgetter("added"), every)), dtype=float)
        return VersionColumns(
            commit=column_of(every, "commit"),
            file=column_of(every, "file"),
            path=np.fromiter(map(places.__getitem__, map(attrgetter("path"), every)), np.int32),
            added=added,
            deleted=column_of(every, "deleted", np.int32),
            moved_in=np.array([version.lines_moved_in if version.moves else 0 for version in every], np.int32),
            changes_code=(column_of(every, "code") != 0) | np.isnan(added),
        )

    def add(self, commit: int, changes: Iterable[Change]) -> None:
        self._prepare_to_change()
        first = len(self._all)
        version = None
        for path, blob, old_path, old_blob, edits, added, deleted, code, moves in changes:
            earlier = self._find(commit, old_path, old_blob, before=first) if old_blob else None
            if version is None or version.path != path:
                moved = self._resolved(moves, commit, first) if moves else None
                file, link = (len(self._all), ()) if earlier is None else (self._all[earlier].file, earlier)
                known = None if edits is None else added
                version = Version(commit, sys.intern(path), blob, file, known, deleted, code, link, edits, moved)
                self._append(version)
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
        self._prepare_to_change()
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
        self._prepare_to_change()
        found = {path: self._find(commit, path, blob, before=sys.maxsize) for path, blob in files.items()}
        for version in self._all if self._same_file else ():
            if version.file in self._same_file:
                version.file = self._root(version.file)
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
        self._by_content = {}

    def _prepare_to_change(self) -> None:
        for derived in ("paths", "columns"):
            vars(self).pop(derived, None)
        if not self._by_content:
            self._all = every = list(self._all)
            self._append = every.append
            for number in range(len(every)):
                self._index(number)

    def _index(self, number: int) -> None:
        version = self._all[number]
        blobs = self._by_content.setdefault(version.path, {})
        known = blobs.setdefault(version.blob, number)
        if isinstance(known, list):
            known.append(number)
        elif known != number:
            blobs[version.blob] = [known, number]

    def _resolved(self, moves: PlainMoves, commit: int, before: int) -> Moves:
        arrived, left = moves
        return Moves([Span(self._find(commit, span[0], span[1], before), *span[2:]) for span in arrived], left)

    def _find(self, commit: int, path: str, blob: str, before: int) -> int:
        known = self._by_content.get(path, {}).get(blob)
        if isinstance(known, int) and (known < before or self._all[known].commit == UNKNOWN):
            return known
        found = self._choose(commit, known, before) if isinstance(known, list) else None
        if found is None:
            found = len(self._all)
            self._append(Version(UNKNOWN, path, blob, found, added=None))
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
