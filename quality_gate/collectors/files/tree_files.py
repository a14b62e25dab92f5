"""The other files of a tree, for the selection to look at where a name alone proves nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property

from quality_gate.git.objects import Objects

LARGEST_READ_FILE = 4_000_000


class TreeFiles:
    """The files of `commit`, with `files` (path and blob) laid over them.

    A commit's folders are listed only when asked for, so a hook does not pay for a large repository.
    """

    def __init__(self, objects: Objects, files: Mapping[str, str], commit: str | None = None) -> None:
        self._objects, self._files, self._commit = objects, files, commit
        self._listed: dict[str, str] = {}
        self._under: dict[str, list[str]] = {}
        self._names: dict[str, set[str]] = {}
        self._contents: dict[str, bytes | None] = {}

    def with_files(self, files: Mapping[str, str]) -> TreeFiles:
        return TreeFiles(self._objects, {**self._files, **files}, self._commit)

    def files_under(self, folder: str) -> list[str]:
        """At any depth, in order."""
        if folder not in self._under:
            # "0" is the character after "/".
            first, end = (bisect_left(self._paths, folder + sign) for sign in "/0")
            paths = self._paths[first:end] if folder else self._paths
            if self._commit:
                listed = self._objects.tree(self._commit, [folder] if folder else []).files
                self._listed |= listed
                paths = sorted({*paths, *listed})
            self._under[folder] = paths
        return self._under[folder]

    def names_in(self, folder: str) -> set[str]:
        """Of its own files and folders."""
        if folder not in self._names:
            start = len(folder) + 1 if folder else 0
            self._names[folder] = {path[start:].partition("/")[0] for path in self.files_under(folder)}
        return self._names[folder]

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Those that are there. One call for many files is much quicker than a call for each."""
        paths = list(paths)
        names = {path: self._object_name(path) for path in paths if path not in self._contents}
        found = self._objects.read([name for name in names.values() if name])
        self._contents |= {
            path: found[name][:LARGEST_READ_FILE] if name in found else None for path, name in names.items()
        }
        return {path: data for path in paths if (data := self._contents[path]) is not None}

    def _object_name(self, path: str) -> str:
        if path in self._files:
            return self._files[path]
        if path in self._listed:
            return self._listed[path]
        return f"{self._commit}:{path}" if self._commit and "\n" not in path else ""

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self._files)
