"""The earlier versions of a function, for the few verdicts that turn on how it came to be as it is."""

from collections.abc import Iterator, Mapping

from quality_gate.changes.units import Unit, units_of
from quality_gate.changes.versions import Measurer, Version
from quality_gate.collectors.files.blobs import Blob
from quality_gate.git.changes import committed_files

MOST_VERSIONS = 100


class EarlierVersions:
    """Steps back through the files of `commit`, with `files` (path and blob) laid over them, only as far as asked."""

    def __init__(self, measurer: Measurer, commit: str | None, files: Mapping[str, str] = {}) -> None:
        self._measurer, self._commit, self._files = measurer, commit, files
        self._steps: dict[tuple[str, str], tuple[str, Version] | None] = {}
        self._named: dict[Version, dict[str, Unit]] = {}

    def current(self, path: str) -> Version | None:
        blob = self._files.get(path) or committed_files(self._measurer.objects, self._commit, [path]).get(path)
        return self._version(path, blob) if blob else None

    def of(self, unit: Unit) -> Iterator[Unit]:
        """The latest first, back to where it got its name and file."""
        for version in self.of_file(unit.version.path):
            if not (earlier := self._named[version].get(unit.function.name)):
                return
            yield earlier

    def of_file(self, path: str) -> Iterator[Version]:
        commit = self._commit
        for _ in range(MOST_VERSIONS):
            if not commit or not (step := self._step_back(commit, path)):
                return
            commit, version = step
            yield version

    def _step_back(self, commit: str, path: str) -> tuple[str, Version] | None:
        """The parent of the last commit that changed the file, and the file there."""
        if (commit, path) not in self._steps:
            parent = self._measurer.objects.parent_of_last_change(commit, path)
            blob = committed_files(self._measurer.objects, parent, [path]).get(path)
            self._steps[commit, path] = (parent, self._version(path, blob)) if parent and blob else None
        return self._steps[commit, path]

    def _version(self, path: str, blob: str) -> Version:
        wanted = Blob(path, blob, forced=True)
        version = Version(path, blob, self._measurer.measure([wanted])[wanted.key])
        self._named[version] = {unit.function.name: unit for unit in units_of(version)}
        return version
