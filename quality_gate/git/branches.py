"""Where a branch left the main line, and all that it changed since."""

from collections.abc import Sequence

from quality_gate.git.diffs import FileDiff
from quality_gate.git.process import GitError, decode
from quality_gate.git.repository import LOCAL_MAIN_LINES, REMOTE_MAIN_LINES, REMOTES, Repository


def branch_point(repository: Repository, commit: str) -> str:
    """The latest commit that it shares with a branch that changes are merged into; else the commit itself."""
    local, remote = LOCAL_MAIN_LINES, REMOTE_MAIN_LINES
    listing = decode(repository.git.run("for-each-ref", "--format=%(objectname) %(refname) %(HEAD)", *local, *remote))
    refs = [line.split() for line in listing.split("\n")[:-1]]
    tips = {name: tip for tip, name, *_ in refs if name in local or name in remote}
    if own := next((name for _, name, *checked_out in refs if checked_out and name in local), None):
        # A main line is merged only into its copy on a remote.
        copies = [own.replace("refs/heads", f"refs/remotes/{remote}") for remote in REMOTES]
        tips = {name: tips[name] for name in copies if name in tips}
    if not tips or commit in tips.values():
        return commit
    try:
        return repository.objects.git.run("merge-base", commit, *tips.values()).decode().strip()
    except GitError:
        return commit


def composed(earlier: Sequence[FileDiff], later: Sequence[FileDiff]) -> list[FileDiff]:
    """Two changes, one after the other, as one."""
    by_path = {diff.path: diff for diff in earlier}
    firsts = [by_path.pop(diff.old_path, diff) for diff in later]
    joined = [
        FileDiff(last.path, last.blob, first.old_path, first.old_blob, None)
        for first, last in zip(firsts, later, strict=True)
    ]
    return [diff for diff in (*by_path.values(), *joined) if (diff.path, diff.blob) != (diff.old_path, diff.old_blob)]
