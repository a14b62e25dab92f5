"""A person at a terminal may mean other edits than the ones that were judged. A hook's caller does not."""

from pathlib import Path

from quality_gate.analysis.gate.scope import Scope, in_a_hook, on_disk
from quality_gate.collectors.blobs import Blob
from quality_gate.collectors.selection import Selection
from quality_gate.git.changes import object_id
from quality_gate.git.repository import Repository

_EDITS = {
    "staged": ("Unstaged edits", "quality-gate check"),
    "range": ("Uncommitted edits", "quality-gate check"),
    "work tree": ("Staged edits that the work tree undoes", "quality-gate check --staged"),
}


def unseen_notices(repository: Repository, scope: Scope, selection: Selection, judged: list[Blob]) -> list[str]:
    if in_a_hook():
        return []
    notices = [
        f"{path} was left out: {reason}."
        for path in sorted(scope.named)
        if Path(repository.git.folder, path).is_file() and (reason := selection.why_left_out(path))
    ]
    unseen = [
        path for path in _unseen(repository, scope, judged) if scope.covers(path) and not selection.why_left_out(path)
    ]
    if unseen:
        edits, command = _EDITS[scope.mode]
        more = f" and {len(unseen) - 1:,} more" if unseen[1:] else ""
        notices.append(f"{edits} were not judged: {unseen[0]}{more}. `{command}` judges them.")
    elif not judged and not scope.named and scope.mode != "range":
        notices.append("No product code was added or edited. To judge commits, use `--base REF`.")
    return notices


def _unseen(repository: Repository, scope: Scope, judged: list[Blob]) -> list[str]:
    if scope.mode == "staged" and judged:
        # Asking git about the whole work tree would take time in proportion to the repository.
        return [blob.path for blob in judged if _differs(repository, blob)]
    seen = {diff.path for diff in scope.diffs[0]} if scope.mode == "work tree" else set()
    return [path for path in repository.uncommitted_paths() if path not in seen]


def _differs(repository: Repository, blob: Blob) -> bool:
    data = on_disk(repository, blob.path) or b""
    return all(object_id(repository, form) != blob.id for form in (data, data.replace(b"\r\n", b"\n")))
