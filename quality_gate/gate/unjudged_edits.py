"""Says which edits were not judged, since a person may have meant those."""

from collections.abc import Mapping
from pathlib import Path

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.product.records import Measurement
from quality_gate.gate.scope import Scope, in_a_hook, on_disk
from quality_gate.git.changes import indexed_files, object_id
from quality_gate.git.repository import Repository

_EDITS = {
    "staged": ("Unstaged edits", "quality-gate check"),
    "range": ("Uncommitted edits", "quality-gate check"),
    "work tree": ("Staged edits that the work tree undoes", "quality-gate check --staged"),
}


def unseen_notices(repository: Repository, scope: Scope, selection: Selection, judged: list[Blob]) -> list[str]:
    notices = [] if in_a_hook() else _left_out(repository, scope, selection)
    unseen = [
        path for path in _unseen(repository, scope, judged) if scope.covers(path) and not selection.why_left_out(path)
    ]
    if unseen:
        edits, command = _EDITS[scope.mode]
        notices.append(f"{edits} were not judged: {_first_of(unseen)}. `{command}` judges them.")
    if not (judged or notices or in_a_hook() or scope.mode == "range"):
        notices.append("No product code was added or edited. To judge commits, use `--base REF`.")
    return notices


def left_out_notices(blobs: list[Blob], measured: Mapping[str, Measurement]) -> list[str]:
    """These files have the path of product code, so nobody expects them to be passed over."""
    files = [f"{blob.path} ({found.reason})" for blob in blobs if (found := measured[blob.key]).left_out]
    return [f"Left out for its content: {_first_of(files)}."] if files else []


def _first_of(items: list[str]) -> str:
    return items[0] + (f" and {len(items) - 1:,} more" if items[1:] else "")


def _left_out(repository: Repository, scope: Scope, selection: Selection) -> list[str]:
    files = (path for path in sorted(scope.named) if Path(repository.git.folder, path).is_file())
    return [f"{path} was left out: {reason}." for path in files if (reason := selection.why_left_out(path))]


def _unseen(repository: Repository, scope: Scope, judged: list[Blob]) -> list[str]:
    if scope.mode == "staged" and (judged or in_a_hook()):
        # Asking git about the whole work tree would take time in proportion to the repository.
        return [blob.path for blob in judged if _differs(repository, blob)] + _untracked(repository, scope)
    if in_a_hook():
        return []
    seen = {path for diff in scope.diffs[0] for path in (diff.path, diff.old_path) if scope.mode != "range"}
    return [path for path in repository.uncommitted_paths() if path not in seen]


def _untracked(repository: Repository, scope: Scope) -> list[str]:
    """`pre-commit run --files` can name a file that git does not know."""
    rest = sorted(scope.named - {*scope.unchanged, *(diff.path for diff in scope.diffs[0])})
    indexed = indexed_files(repository, rest)
    return [path for path in rest if path not in indexed and on_disk(repository, path)]


def _differs(repository: Repository, blob: Blob) -> bool:
    data = on_disk(repository, blob.path) or b""
    return all(object_id(repository, form) != blob.id for form in (data, data.replace(b"\r\n", b"\n")))
