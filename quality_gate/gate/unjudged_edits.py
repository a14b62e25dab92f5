"""Says which edits and patterns a run did not reach, since a person may have meant those."""

from collections.abc import Iterable

from quality_gate.collectors.files.selection import Selection
from quality_gate.config.settings import CONFIG_FILES, Settings, unmatched_patterns
from quality_gate.gate.scope import Scope, in_a_hook, paths_in
from quality_gate.git.changes import changed_in_index, indexed_files
from quality_gate.git.objects import LARGEST_BLOB
from quality_gate.git.repository import Repository
from quality_gate.git.work_tree import is_checkout_of, on_disk
from quality_gate.results.check import FileOutcome

_EDITS = {
    "staged": ("Unstaged edits", "quality-gate check"),
    "range": ("Uncommitted edits", "quality-gate check"),
    "work tree": ("Staged edits that the work tree undoes", "quality-gate check --staged"),
}


def unseen_notices(
    repository: Repository, scope: Scope, selection: Selection, files: Iterable[FileOutcome]
) -> list[str]:
    judged = [file["path"] for file in files if file["outcome"] != "left-out"]
    unseen = [
        path for path in _unseen(repository, scope, judged) if scope.covers(path) and not selection.why_left_out(path)
    ]
    if unseen:
        edits, command = _EDITS[scope.mode]
        more = f" and {len(unseen) - 1:,} more" if unseen[1:] else ""
        return [f"{edits} were not judged: {unseen[0]}{more}. `{command}` judges them."]
    if judged or scope.named or in_a_hook() or scope.mode == "range":
        return []
    return ["No product code was added or edited. To judge commits, use `--base REF`."]


def unmatched_notices(repository: Repository, scope: Scope, settings: Settings) -> list[str]:
    """It takes a list of all files, so a commit is held up for that only if it edits the config."""
    changed = paths_in(scope.diffs[0])
    if not settings.path_patterns or (scope.mode == "staged" and changed.isdisjoint(CONFIG_FILES)):
        return []
    return unmatched_patterns(settings, changed.union(repository.objects.tree(scope.base).files if scope.base else ()))


def _unseen(repository: Repository, scope: Scope, judged: list[str]) -> list[str]:
    if scope.mode == "staged" and (judged or in_a_hook()):
        # Asking git about the whole work tree would take time in proportion to the repository.
        blobs = scope.unchanged | {diff.path: diff.blob for diff in scope.diffs[0]}
        differing = [path for path in judged if path in blobs and _differs(repository, path, blobs[path])]
        return differing + _untracked(repository, scope)
    if in_a_hook():
        return []
    if scope.mode == "work tree":
        edited = set(changed_in_index(repository, scope.base))
    else:
        edited = set(repository.uncommitted_paths())
    return sorted(edited if scope.mode == "range" else edited - paths_in(scope.diffs[0]))


def _untracked(repository: Repository, scope: Scope) -> list[str]:
    """A hook can name a file that git does not know."""
    rest = sorted(scope.named - {*scope.unchanged, *(diff.path for diff in scope.diffs[0])})
    indexed = indexed_files(repository, rest)
    return [path for path in rest if path not in indexed and on_disk(repository, path, 0)]


def _differs(repository: Repository, path: str, blob: str) -> bool:
    return not is_checkout_of(repository, on_disk(repository, path, LARGEST_BLOB) or b"", blob)
