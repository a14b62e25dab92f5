"""A repository with its settings, cache and workers: where every analysis starts."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from quality_gate.collectors.product.plugins import metrics_of
from quality_gate.config.settings import find_config, read_settings
from quality_gate.errors import UserError, require_extra
from quality_gate.git.repository import Repository, require_existing
from quality_gate.storage.cache import Cache
from quality_gate.storage.files import read_inside
from quality_gate.workers import Workers
lazy from quality_gate.collectors.files.selection import Selection, selection_of
lazy from quality_gate.collectors.fixes.tracker import Tracker, read_tracker
lazy from quality_gate.collectors.history.commits.loading import USUAL_SCOPE, HistoryLoader
lazy from quality_gate.collectors.history.commits.records import Recipe


class Project:
    def __init__(
        self,
        path: Path | None = None,
        *,
        on_disk: bool = True,
        miner: str = "git",
        issues: Sequence[Path] = (),
        cores: int | None = None,
    ) -> None:
        if miner == "pydriller":
            require_extra("pydriller", "--miner pydriller", "pydriller")
        self.repository = Repository(path, on_disk=on_disk)
        self.head = self.repository.find_commit("HEAD")
        self._miner = miner
        self.root_files_read: dict[tuple[str, str | None], bytes | None] = {}
        """What `read_root_file` first gave, by its arguments."""
        self.settings = read_settings(find_config(self.read_root_file), metrics_of)
        self.tracker: Tracker | None = None
        if issues:
            self.tracker = read_tracker(issues, self.repository.hosted_name())
        self.objects = self.repository.objects
        self.cache = Cache(self.repository.common_folder)
        self.workers = Workers(cores)

    @cached_property
    def histories(self) -> HistoryLoader:
        recipe = Recipe(USUAL_SCOPE, self.settings.fix_patterns, self.settings.not_fix_patterns, self._miner)
        return HistoryLoader(self.objects, self.cache, self.workers, recipe)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.__exit__()
        self.cache.__exit__()

    def commit(self, revision: str | None) -> str:
        if revision is None and self.head is None:
            raise UserError("This branch has no commits yet. Commit your code, or switch to a branch that has some.")
        return self.repository.commit(revision) if revision is not None else str(self.head)

    def folder(self, path: Path | None, commit: str | None) -> str:
        """`path` from the root, once it is known that the commit has something there."""
        folder = self.repository.relative(path) if path else ""
        if folder and not (commit and self.objects.tree(commit, [folder]).files):
            require_existing(path)
            raise UserError(f"Nothing under '{folder}' is committed. Commit it, or name another folder.")
        return folder

    def read_root_file(self, name: str, commit: str | None = None) -> bytes | None:
        """From the work tree; from the commit if that is not the one checked out, or if there is no work tree."""
        data = self._root_file(name, commit)
        self.root_files_read.setdefault((name, commit), data)
        return data

    def _root_file(self, name: str, commit: str | None) -> bytes | None:
        commit = commit or self.head
        if self.repository.root and commit == self.head:
            return read_inside(self.repository.root, name)
        return self.repository.objects.read([f"{commit}:{name}"]).get(f"{commit}:{name}") if commit else None

    def selection(self, files: Mapping[str, str]) -> Selection:
        """The rules for a tree, given as path and blob."""
        return selection_of(self.settings.include, self.settings.exclude, self.objects, files)


def product_test(selection: Selection) -> Callable[[str], bool]:
    """Whether a path is product code. History asks about the same paths again and again."""
    return cache(lambda path: selection.why_left_out(path) is None)
