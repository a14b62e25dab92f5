"""The code that a trend is about, at any past commit. Today's rules and today's names decide what belongs."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.project import Project
from quality_gate.ranking.snapshot import Past


class FileEdit(NamedTuple):
    """Of one file, between two commits."""

    name: str
    """Its path today, or its last one."""
    before: Blob | None
    after: Blob | None


class TrendScope:
    def __init__(self, project: Project, past: Past, covers: Callable[[str], bool]) -> None:
        self._project, self._past, self._history = project, past, past.history
        self._covers = cache(lambda name: past.is_product(name) and covers(name))
        self._forces = cache(project.selection(past.tree.files).forces)
        self._earlier_names = self._history.earlier_names()
        self._blobs_of_renamed = cache(self._blobs_before_renaming)
        # Most files are the same at every point, and one copy of each serves them all.
        self._blob = cache(self._new_blob)

    def first_commit(self) -> int:
        """Of the first-parent line, the first that has any of this code."""
        versions, mainline = self._history.versions, self._history.graph.mainline
        held = np.array(
            [self._covers(path) or self._covers(self._earlier_names.get(path, path)) for path in versions.paths],
            dtype=bool,
        )
        oldest = versions.columns.commit[held[versions.columns.path]].min(initial=mainline[-1])
        return mainline[bisect_left(mainline, oldest)]

    def files_at(self, commit: int) -> dict[str, Blob]:
        """By name."""
        commit_id = self._history.graph.ids[commit]
        tree = self._past.tree if commit_id == self._past.commit else self._project.objects.tree(commit_id)
        files: dict[str, Blob] = {}
        for path, blob in tree.files.items():
            if self._covers(name := self._name(path, blob)):
                # A path can have been another file's before it was this one's.
                files[f"{path} {blob}" if name in files else sys.intern(name)] = self._blob(path, blob)
        return files

    def code_changes(self, commit: int) -> Iterator[tuple[FileEdit, int]]:
        """Each with its number of changed lines."""
        versions = self._history.versions
        for number in self._history.versions_of(commit):
            version = versions[number]
            earlier = versions[version.links[0][0]] if version.links else None
            if number not in self._history.repeats and self._holds(version if version.blob else earlier or version):
                before = self._blob(earlier.path, earlier.blob) if earlier else None
                after = self._blob(version.path, version.blob) if version.blob else None
                lines = (version.added or 0) + version.deleted if version.code or version.added is None else 0
                yield FileEdit(self._name(version.path, version.blob), before, after), lines

    def _holds(self, version: PastVersion) -> bool:
        return self._covers(self._name(version.path, version.blob))

    def _name(self, path: str, blob: str) -> str:
        """A path that is still in use may have been a renamed file's once, so there the content decides."""
        if path not in self._earlier_names or (
            path in self._past.tree.files and blob not in self._blobs_of_renamed(path)
        ):
            return path
        return self._earlier_names[path]

    def _blobs_before_renaming(self, path: str) -> set[str]:
        versions = self._history.versions
        file = versions.columns.file[self._history.current[self._earlier_names[path]]]
        own = map(versions.__getitem__, np.flatnonzero(versions.columns.file == file).tolist())
        return {version.blob for version in own if version.path == path} - {self._past.tree.files[path]}

    def _new_blob(self, path: str, blob: str) -> Blob:
        return Blob(path, blob, self._forces(self._name(path, blob)))


def edits_between(before: dict[str, Blob], after: dict[str, Blob]) -> list[FileEdit]:
    edits = (FileEdit(name, before.get(name), after.get(name)) for name in sorted(before.keys() | after.keys()))
    return [edit for edit in edits if edit.before != edit.after]
