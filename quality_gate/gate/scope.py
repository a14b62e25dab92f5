"""What a run of `check` is about: the index, the work tree or a range of commits."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from quality_gate.collectors.files.blobs import LARGEST_BLOB
from quality_gate.errors import UserError
from quality_gate.git import changes
from quality_gate.git.diffs import FileDiff
from quality_gate.git.repository import Repository
from quality_gate.languages import language_of
from quality_gate.paths import folders_above
from quality_gate.results.check import Mode


@dataclass
class Scope:
    mode: Mode
    base: str | None
    diffs: list[list[FileDiff]]
    """The whole change against each parent. A rename is seen whichever files are named."""
    named: set[str]
    """The files and folders to give findings for. Empty means all of the change."""
    unchanged: dict[str, str] = field(default_factory=dict)
    """The blob of each named file that the change does not touch."""
    rules_from: Sequence[str | None] = ()
    """The commits (None is the index) whose config and baseline come before the work tree's."""
    tip: str | None = None
    """The last commit of a range."""
    notices: list[str] = field(default_factory=list)

    def covers(self, path: str) -> bool:
        return not self.named or any(place in self.named for place in (path, *folders_above(path)))

    def with_unchanged(self, files: Mapping[str, str]) -> Scope:
        changed = {path for diffs in self.diffs for diff in diffs for path in (diff.path, diff.old_path)}
        self.unchanged = {path: blob for path, blob in files.items() if path not in changed and self.covers(path)}
        return self


def in_a_hook() -> bool:
    return "PRE_COMMIT" in os.environ or "GIT_INDEX_FILE" in os.environ


def choose_scope(
    repository: Repository, files: Sequence[Path], staged: bool, base: str | None, tip: str | None
) -> Scope:
    named = {repository.relative(file) for file in files}
    if base is None and not staged and (pushed := os.environ.get("PRE_COMMIT_TO_REF")):
        base, tip = os.environ.get("PRE_COMMIT_FROM_REF"), pushed
        if os.environ.get("PRE_COMMIT_REMOTE_NAME"):
            return _push_scope(repository, named, base, repository.commit(pushed))
    if base is not None:
        scope = range_scope(repository, named, base, tip or "HEAD")
        _require_known(repository, files, scope)
        return scope
    if not repository.root:
        raise UserError("A bare repository has no index or work tree. Name a range with --base.")
    for file in files:
        if not os.path.lexists(file) and not in_a_hook() and not staged:
            raise UserError(f"{file} does not exist. Check the path.")
    if staged or in_a_hook():
        return staged_scope(repository, named, also_unchanged=not staged)
    return work_tree_scope(repository, named, repository.uncommitted_paths())


def range_scope(repository: Repository, named: set[str], base: str, tip: str) -> Scope:
    head = repository.commit(tip)
    fork = changes.merge_base_of(repository, base, head)
    diffs = changes.changes_between(repository.objects, fork, head)
    return Scope("range", fork, [diffs], named, rules_from=(fork, repository.commit(base)), tip=head)


def _push_scope(repository: Repository, named: set[str], theirs: str | None, ours: str) -> Scope:
    if (starts := changes.starts_of_push(repository, theirs, ours)) == [ours]:
        notice = f"{ours[:10]} is on a remote already, so it brings nothing new."
        return Scope("range", ours, [[]], named, rules_from=(ours,), tip=ours, notices=[notice])
    return scope_from_starts(repository, starts, ours, named)


def scope_from_starts(repository: Repository, starts: Sequence[str], tip: str, named: Iterable[str] = ()) -> Scope:
    """Like a merge, `tip` answers only for what none of the commits in `starts` has. With none, it answers for all."""
    sides = starts or [changes.object_id(repository, b"", "tree")]
    diffs = [changes.changes_between(repository.objects, side, tip) for side in sides]
    return Scope("range", next(iter(starts), None), diffs, set(named), rules_from=starts[:1] or [tip], tip=tip)


def _require_known(repository: Repository, files: Sequence[Path], scope: Scope) -> None:
    """A misspelt path would leave nothing to judge, and so pass."""
    for file in () if in_a_hook() else files:
        path = [repository.relative(file)]
        known = (changes.committed_files(repository.objects, commit, path) for commit in (scope.tip, scope.base))
        if not os.path.lexists(file) and not any(known):
            raise UserError(f"{file} does not exist. Check the path.")


def staged_scope(repository: Repository, named: set[str], also_unchanged: bool) -> Scope:
    head = repository.find_commit("HEAD")
    diffs = [changes.staged_changes(repository, parent) for parent in (head, *changes.merging(repository))]
    scope = Scope("staged", head, diffs, named, rules_from=(None,))
    rest = sorted(named - {diff.path for diff in diffs[0]}) if also_unchanged and len(diffs) == 1 else []
    return scope.with_unchanged(changes.indexed_files(repository, rest))


def work_tree_scope(
    repository: Repository, named: set[str], edited: Iterable[str], buffers: Mapping[str, bytes] = {}
) -> Scope:
    """`buffers` stand in for files on disk."""
    head = repository.find_commit("HEAD")
    paths = sorted(filter(language_of, {*edited, *named}))
    blobs = {path: _lend(repository, path, buffers) for path in paths}
    diffs = []
    for parent in (head, *changes.merging(repository)):
        old = changes.committed_files(repository.objects, parent, paths)
        pairs = (FileDiff(path, blob, path, old.get(path, ""), None) for path, blob in blobs.items())
        diffs.append([diff for diff in pairs if diff.blob != diff.old_blob])
    scope = Scope("work tree", head, diffs, named)
    return scope.with_unchanged(changes.indexed_files(repository, sorted(named)) | _present(blobs, named))


def _present(blobs: Mapping[str, str], named: set[str]) -> dict[str, str]:
    return {path: blob for path, blob in blobs.items() if blob and named}


def _lend(repository: Repository, path: str, buffers: Mapping[str, bytes]) -> str:
    data = buffers[path] if path in buffers else on_disk(repository, path)
    return "" if data is None else changes.lend_blob(repository, data)


def on_disk(repository: Repository, path: str) -> bytes | None:
    """None for anything but a regular file. One that is too large to measure is cut just past that size."""
    place = Path(repository.git.folder, path)
    if place.is_symlink() or not place.is_file():
        return None
    with place.open("rb") as file:
        return file.read(min(place.stat().st_size, LARGEST_BLOB + 1))
