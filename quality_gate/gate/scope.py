"""What a run of `check` is about: the index, the work tree or a range of commits."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from quality_gate.config.settings import RULE_FILES
from quality_gate.errors import UserError
from quality_gate.git import changes, work_tree
from quality_gate.git.branches import branch_point
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import LARGEST_BLOB
from quality_gate.git.repository import Repository
from quality_gate.languages import language_of
from quality_gate.paths import folders_above
from quality_gate.results.check import Mode
from quality_gate.storage.files import LARGEST_ROOT_FILE

LARGEST_OTHER_FILE = 256 << 10
"""Of a file that is not source, only the start can matter: it may be a manifest that says what is product code."""


class Scope:
    """The change to judge, and which of its files findings are wanted for."""

    def __init__(
        self, mode: Mode, base: str | None, diffs: list[list[FileDiff]], named: Iterable[str], tip: str | None = None
    ) -> None:
        self.mode, self.base = mode, base
        self.diffs = diffs
        """The whole change against each parent. A rename is seen whichever files are named."""
        self.named = set(named)
        """The files and folders to give findings for. Empty means all of the change."""
        self.tip = tip
        """The last commit of a range."""
        self.unchanged: dict[str, str] = {}
        """The blob of each named file that the change does not touch."""
        self.fork = base
        """Where the change's branch left the main line. CI will judge from there."""
        self.earlier: list[FileDiff] = []
        """What that branch changed before this change."""
        self.target: str | None = None
        """The commit that the change is to be merged into, if it was named."""
        self.trusts_untracked_rules = False
        """Whether a config or baseline that git does not track yet is being tried out, and so holds."""
        self.notices: list[str] = []

    def covers(self, path: str) -> bool:
        return not self.named or any(place in self.named for place in (path, *folders_above(path)))

    def with_unchanged(self, files: Mapping[str, str]) -> Scope:
        changed = paths_in(diff for diffs in self.diffs for diff in diffs)
        self.unchanged = {path: blob for path, blob in files.items() if path not in changed and self.covers(path)}
        return self

    def with_its_branch(self, repository: Repository) -> Scope:
        if self.base and (fork := branch_point(repository, self.base)) != self.base:
            self.fork, self.earlier = fork, changes.changes_between(repository.objects, fork, self.base)
        return self


def paths_in(diffs: Iterable[FileDiff]) -> set[str]:
    return {path for diff in diffs for path in (diff.path, diff.old_path)}


def in_a_hook() -> bool:
    return "PRE_COMMIT" in os.environ or "GIT_INDEX_FILE" in os.environ


def choose_scope(
    repository: Repository, files: Sequence[Path], staged: bool, base: str | None, tip: str | None
) -> Scope:
    named = {repository.relative(file) for file in files}
    if base is not None:
        scope = _given_range(repository, named, base, tip or "HEAD")
    elif not staged and (told := _scope_from_pre_commit(repository, named)):
        return told
    elif not repository.root:
        raise UserError("A bare repository has no index or work tree. Name a range with --base.")
    elif staged or "GIT_INDEX_FILE" in os.environ or (in_a_hook() and not files):
        scope = staged_scope(repository, named, also_unchanged=not staged)
    else:
        # This is also `pre-commit run`, which hides the edits that it does not mean.
        scope = work_tree_scope(repository, named, repository.uncommitted_paths())
        scope.trusts_untracked_rules = True
    _require_known(repository, files, scope)
    return scope


def _given_range(repository: Repository, named: set[str], base: str, tip: str) -> Scope:
    """To a hook on the server, git gives a name of zeros for a branch that is new or is deleted."""
    if _is_zeros(tip):
        return Scope("range", None, [[]], named)
    if _is_zeros(base):
        return _push_scope(repository, None, repository.commit(tip))
    return range_scope(repository, named, base, tip)


def _is_zeros(name: str) -> bool:
    return len(name) >= 40 and not name.strip("0")


def _scope_from_pre_commit(repository: Repository, named: set[str]) -> Scope | None:
    """The range or the push that pre-commit or prek tells of."""
    first, last = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if os.environ.get("PRE_COMMIT_REMOTE_NAME"):
        # For a push that holds a first commit, they give no range, and name the files of whatever is checked out.
        pushed = last or os.environ.get("PRE_COMMIT_LOCAL_BRANCH") or "HEAD"
        scope = _push_scope(repository, first, repository.commit(pushed))
    elif first and last:
        scope = range_scope(repository, set(), first, last)
    else:
        return None
    if named and last:
        # They drop the names of files that the work tree lacks.
        scope.named = named | {diff.path for diff in scope.diffs[0] if not _is_file(repository, diff.path)}
    return scope


def _is_file(repository: Repository, path: str) -> bool:
    place = Path(repository.git.folder, path)
    return place.is_file() and not place.is_symlink()


def range_scope(repository: Repository, named: set[str], base: str, tip: str) -> Scope:
    head = repository.commit(tip)
    scope = scope_from_starts(repository, [changes.merge_base_of(repository, base, head)], head, named)
    scope.target = repository.commit(base)
    return scope


def _push_scope(repository: Repository, theirs: str | None, ours: str) -> Scope:
    starts = changes.starts_of_push(repository, theirs, ours)
    scope = scope_from_starts(repository, starts, ours)
    if starts == [ours]:
        scope.notices.append(f"{ours[:10]} is on a remote already, so it brings nothing new.")
        return scope
    if not starts:
        held_to = (name and repository.find_commit(name) for name in (theirs, _remote_default(repository)))
        scope.target = next(filter(None, held_to), None)
    return scope.with_its_branch(repository)


def _remote_default(repository: Repository) -> str | None:
    name = repository.default_branch()
    return name and f"refs/remotes/{name}"


def scope_from_starts(repository: Repository, starts: Sequence[str], tip: str, named: Iterable[str] = ()) -> Scope:
    """Like a merge, `tip` answers only for what none of the commits in `starts` has. With none, it answers for all."""
    sides = starts or [changes.object_id(repository, b"", "tree")]
    diffs = [changes.changes_between(repository.objects, side, tip) for side in sides]
    return Scope("range", next(iter(starts), None), diffs, named, tip)


def staged_scope(repository: Repository, named: set[str], also_unchanged: bool) -> Scope:
    head = repository.find_commit("HEAD")
    diffs = [changes.staged_changes(repository, parent) for parent in (head, *changes.merging(repository))]
    rest = sorted(named - {diff.path for diff in diffs[0]}) if also_unchanged and len(diffs) == 1 else []
    scope = Scope("staged", head, diffs, named).with_its_branch(repository)
    return scope.with_unchanged(changes.indexed_files(repository, rest))


def work_tree_scope(
    repository: Repository, named: set[str], edited: Iterable[str], buffers: Mapping[str, bytes] = {}
) -> Scope:
    """`edited` are the paths that may differ from HEAD. `buffers` stand in for files on disk."""
    head = repository.find_commit("HEAD")
    indexed = changes.indexed_files(repository, sorted(named - buffers.keys()))
    untracked = [path for path in named - indexed.keys() if _is_file(repository, path)]
    paths = sorted({*edited, *untracked} - buffers.keys())
    contents = {path: work_tree.on_disk(repository, path, _most_read(path)) for path in paths} | dict(buffers)
    parents = (head, *changes.merging(repository))
    committed = [changes.committed_files(repository.objects, parent, list(contents)) for parent in parents]
    diffs = [work_tree.changes_to(repository, files, contents) for files in committed]
    scope = Scope("work tree", head, diffs, named).with_its_branch(repository)
    return scope.with_unchanged(indexed | committed[0] if named else {})


def _most_read(path: str) -> int:
    return LARGEST_ROOT_FILE if path in RULE_FILES else LARGEST_BLOB if language_of(path) else LARGEST_OTHER_FILE


def _require_known(repository: Repository, files: Sequence[Path], scope: Scope) -> None:
    """A misspelt path would leave nothing to judge, and so pass."""
    paths = paths_in(scope.diffs[0]) | scope.unchanged.keys() if files else set()
    reached = paths | {folder for path in paths for folder in folders_above(path)}
    for file in files:
        if (path := repository.relative(file)) in reached:
            continue
        if not os.path.lexists(file) and not changes.committed_files(repository.objects, scope.base, [path]):
            raise UserError(f"{file} does not exist. Check the path.")
        if not in_a_hook():
            scope.notices.append(f"{file} matches no file of this change.")
