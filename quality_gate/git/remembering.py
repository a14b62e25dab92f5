"""For a process that lives on: keeps git's answers, and tells without starting git when they may be out of date."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from quality_gate.git.process import Git, decode
from quality_gate.git.repository import LOCAL_MAIN_LINES, REMOTE_MAIN_LINES, Repository

ANSWERS_KEPT = 128
_QUESTIONS = ("cat-file", "diff-tree", "for-each-ref", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse")
_OF_THE_WORK_TREE = ("HEAD", "index", "MERGE_HEAD", "reftable/tables.list")
_SHARED = (
    "config",
    "shallow",
    "packed-refs",
    "reftable/tables.list",
    *LOCAL_MAIN_LINES,
    *REMOTE_MAIN_LINES,
)

type Stamp = tuple[tuple[int, ...], ...]


class _RememberingGit(Git):
    def __init__(self, *_: object) -> None:
        self._remembered = lru_cache(ANSWERS_KEPT)(Git(*self).run)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        ask = self._remembered if arguments[0] in _QUESTIONS else super().run
        return ask(*arguments, stdin=stdin)

    def _replace(self, **changes: object) -> Git:  # type: ignore[override]
        return Git(*self)._replace(**changes)  # type: ignore[arg-type]

    def __reduce__(self) -> tuple[type[Git], tuple[object, ...]]:
        """A worker is sent none of the answers."""
        return Git, tuple(self)


def remember_answers(repository: Repository) -> None:
    """From now on git is asked each question once. Drop the repository when its stamp changes."""
    repository.git = _RememberingGit(*repository.git)
    repository.objects = repository.objects._replace(git=_RememberingGit(*repository.objects.git))


def stamp_of(repository: Repository, root_files: Iterable[str]) -> Stamp:
    """Differs after a commit, a checkout, a fetch, `git add`, or an edit to one of these files."""
    own, common = repository.own_folder, repository.common_folder
    files = [
        *(f"{own}/{name}" for name in _OF_THE_WORK_TREE),
        *(f"{common}/{name}" for name in (*_SHARED, _branch(own))),
        *(f"{repository.git.folder}/{name}" for name in root_files),
    ]
    return tuple(map(_stamp, files))


def _branch(own_folder: Path) -> str:
    try:
        return decode((own_folder / "HEAD").read_bytes()).removeprefix("ref:").strip()
    except OSError:
        return "HEAD"


def _stamp(file: str) -> tuple[int, ...]:
    try:
        status = Path(file).lstat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
