"""The same commits from pydriller. It rewrites the config of what it opens, so it gets a throw-away clone."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pydriller
from git import GitError as GitPythonError

from quality_gate.errors import UserError
from quality_gate.git.commits import RawCommit
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import FILE_MODES, Objects
from quality_gate.git.patches import Hunk

OLDEST_GIT = (2, 52)


def read_commits_with_pydriller(objects: Objects, ids: Sequence[str]) -> Iterator[RawCommit]:
    """Only for a worker process, since GitPython takes its environment from the process."""
    _require_a_new_git(objects)
    os.environ.clear()
    os.environ.update({name: value for name, value in objects.git.env.items() if name != "GIT_DIR"})
    with tempfile.TemporaryDirectory() as folder:
        clone = shutil.copytree(objects.git.folder, Path(folder, "clone.git"), ignore=shutil.ignore_patterns("tmp*"))
        try:
            miner = pydriller.Git(str(clone))
            try:
                yield from (_raw_commit(miner.get_commit(id)) for id in ids)
            finally:
                miner.clear()
        except (GitPythonError, ValueError) as error:
            raise UserError(f"pydriller cannot read this repository ({error}). Run without --miner.") from None


def _require_a_new_git(objects: Objects) -> None:
    """GitPython fails on an older one in ways that differ from release to release."""
    major, minor = re.findall(rb"\d+", objects.git.run("version"))[:2]
    if (int(major), int(minor)) < OLDEST_GIT:
        advice = "Put a newer git on the PATH, or run without --miner."
        raise UserError(f"--miner pydriller needs git 2.52 or later, as GitPython does. {advice}")


def _raw_commit(commit: Any) -> RawCommit:
    diffs = [diff for file in commit.modified_files if (diff := _file_diff(file, commit)).blob or diff.old_blob]
    times = (int(commit.author_date.timestamp()), int(commit.committer_date.timestamp()))
    return RawCommit(commit.hash, commit.author.name or "", commit.author.email or "", *times, commit.msg, diffs)


def _file_diff(file: Any, commit: Any) -> FileDiff:
    # pydriller shows neither blob ids nor modes, and GitPython leaves them out where the content is the same.
    diff, tree = file._c_diff, commit._c_object.tree
    path, old_path = diff.b_path or diff.a_path, diff.a_path or diff.b_path
    blob = "" if diff.deleted_file else _blob(tree / path)
    old_blob = "" if diff.new_file else _blob(commit._c_object.parents[0].tree / old_path)
    return FileDiff(path, blob, old_path, old_blob, None if diff.diff.startswith(b"Binary") else _hunks(file))


def _blob(entry: Any) -> str:
    return str(entry.hexsha) if b"%o" % entry.mode in FILE_MODES else ""


def _hunks(file: Any) -> list[Hunk]:
    """pydriller gives numbered lines; each run of them between unchanged lines is a hunk."""
    parsed = file.diff_parsed
    deleted, added = dict(parsed["deleted"]), dict(parsed["added"])
    hunks = []
    old = new = 1
    last_old, last_new = max(deleted, default=0), max(added, default=0)
    while old <= last_old or new <= last_new:
        old_start, new_start = old, new
        old_text = new_text = ""
        while old in deleted:
            old_text, old = f"{old_text}\n-{deleted.pop(old)}", old + 1
        while new in added:
            new_text, new = f"{new_text}\n+{added.pop(new)}", new + 1
        if old_text or new_text:
            counts = (old_start - 1, old - old_start, new_start - 1, new - new_start)
            hunks.append((*counts, old_text.encode(), new_text.encode()))
        old, new = old + 1, new + 1
    return hunks
