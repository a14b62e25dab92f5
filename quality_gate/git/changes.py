"""Lists the files that a change touched: in the index, in the work tree, or between two commits."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.git.diffs import PATCH, RAW, RENAMES, FileDiff, parse_diffs
from quality_gate.git.objects import FILE_MODES, Objects
from quality_gate.git.process import decode
from quality_gate.git.repository import Repository

PATHS_A_COMMAND = 100


def staged_changes(repository: Repository, parent: str | None, in_full: bool = False) -> list[FileDiff]:
    """The index against a commit, or against nothing before the first one."""
    since = parent or object_id(repository, b"", "tree")
    options = PATCH if in_full else ()
    output = repository.git.run(
        "diff-index", "--cached", "--ita-invisible-in-index", *RAW, *RENAMES, *options, since, "--"
    )
    if b" U\0" in output and repository.git.run("ls-files", "--unmerged"):
        raise UserError(
            "The index has unresolved conflicts. Resolve them and `git add` the files, then run this again."
        )
    return parse_diffs(output, links=True)


def changed_in_index(repository: Repository, parent: str | None) -> list[str]:
    """The files that the index adds or edits. Unlike `staged_changes`, it works amid a conflict."""
    since = parent or object_id(repository, b"", "tree")
    diffs = parse_diffs(repository.git.run("diff-index", "--cached", "--ita-invisible-in-index", *RAW, since, "--"))
    return [diff.path for diff in diffs if diff.blob]


def changes_between(objects: Objects, old: str, new: str, in_full: bool = False) -> list[FileDiff]:
    """`in_full` adds each file's hunks."""
    options = PATCH if in_full else ()
    return parse_diffs(objects.git.run("diff-tree", *RAW, *RENAMES, *options, old, new, "--"), links=True)


def recent_changes(objects: Objects, commit: str, path: str, days: int, most: int) -> list[tuple[str, str]]:
    """Each commit, after its parent, that changed the file on the line of first parents to `commit`. Latest first."""
    now = int(objects.git.run("rev-list", "-1", "--timestamp", commit, "--").split()[0])
    since = f"--max-age={max(now - days * 24 * 60 * 60, 0)}"
    found = objects.git.run("rev-list", "--first-parent", f"-{most}", since, commit, "--", path).decode().split()
    parents = objects.own_parents(found) if found else {}
    return [(parents[each][0], each) for each in found if parents[each]]


def changed_blobs(objects: Objects, old: str, new: str) -> dict[str, str]:
    """The new blob of each path that differs, or "" where no file is left. It reads no file, so it is quick."""
    diffs = parse_diffs(objects.git.run("diff-tree", *RAW, "--no-renames", old, new, "--"))
    return {diff.path: diff.blob for diff in diffs}


def merge_base_of(repository: Repository, base: str, tip: str) -> str:
    """Where `tip` left `base`. Without that point, a change cannot be told from other people's."""
    remedy = "fetch the whole history (`git fetch --unshallow`; in GitHub Actions, `fetch-depth: 0`)"
    if not (commit := repository.find_commit(base)):
        raise UserError(f"'{base}' is not a commit here. Check the name, which may need `origin/`, or {remedy}.")
    if not (found := repository.merge_base(commit, tip)):
        raise UserError(f"There is no merge base with '{base}'. Name another base, or {remedy}.")
    return found


def starts_of_push(repository: Repository, theirs: str | None, ours: str) -> list[str]:
    """The commits that a remote has, and that this push builds on. `theirs` is what the pushed branch was."""
    # On the server, the repository's own branches are what it has already.
    had = "--branches" if "GIT_QUARANTINE_PATH" in os.environ else "--remotes"
    return starts_beyond(repository, ours, [had, *filter(None, [theirs and repository.find_commit(theirs)])])


def starts_beyond(repository: Repository, tip: str, known: Sequence[str]) -> list[str]:
    """The latest commits of `known`, as rev-list takes it, that `tip` builds on; `tip` itself if it is one of them."""
    git = repository.git
    listed = git.run("rev-list", "--boundary", tip, "--not", *known, "--").decode().split()
    if not listed:
        return [tip]
    edge = [commit[1:] for commit in listed if commit.startswith("-")]
    return git.run("merge-base", "--independent", *edge).decode().split() if edge else []


def merging(repository: Repository) -> list[str]:
    """The other parents of the merge commit that is being made."""
    # While pre-merge-commit runs there is no MERGE_HEAD yet; git names the heads in the environment.
    if heads := [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]:
        return [commit for commit in map(repository.find_commit, sorted(heads)) if commit]
    listing = repository.own_folder / "MERGE_HEAD"
    return listing.read_text("ascii").split() if listing.is_file() else []


def indexed_files(repository: Repository, paths: Sequence[str]) -> dict[str, str]:
    """The blob of each regular file of the index that is, or is under, one of the paths."""
    # A long list would not fit a command line; the caller picks from the whole index instead.
    wanted = [path or "." for path in paths] if len(paths) <= PATHS_A_COMMAND else []
    entries = repository.git.run("ls-files", "--stage", "-z", "--", *wanted).split(b"\0")[:-1] if paths else []
    split = (entry.partition(b"\t") for entry in entries)
    return {decode(path): details.split()[1].decode() for details, _, path in split if details[:6] in FILE_MODES}


def committed_files(objects: Objects, commit: str | None, paths: Sequence[str]) -> dict[str, str]:
    wanted = paths if len(paths) <= PATHS_A_COMMAND else ()
    return objects.tree(commit, wanted).files if commit and paths else {}


def root_and_files(
    repository: Repository, commit: str, paths: Iterable[str]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """The blob of each file at a commit's root, and the content of those of the paths that it has. One process."""
    names = {f"{commit}:{path}": path for path in paths if "\n" not in path}
    contents = repository.objects.read([f"{commit}:", *names])
    entry = rb"(?s)(\d+) ([^\0]+)\0(.{%d})" % (len(commit) // 2)
    entries = re.findall(entry, contents.pop(f"{commit}:", b""))
    listed = {decode(name): blob.hex() for mode, name, blob in entries if mode in FILE_MODES}
    return listed, {names[name]: data for name, data in contents.items()}


def object_id(repository: Repository, data: bytes, kind: str = "blob") -> str:
    hashed = hashlib.new(repository.hash_name, object_header(data, kind), usedforsecurity=False)
    hashed.update(data)
    return hashed.hexdigest()


def hooks_folder(repository: Repository) -> Path:
    """Where git looks for hooks, `core.hooksPath` included."""
    return Path(repository.git.folder, decode(repository.git.run("rev-parse", "--git-path", "hooks"))[:-1])


def object_header(data: bytes, kind: str) -> bytes:
    return f"{kind} {len(data)}\0".encode()
