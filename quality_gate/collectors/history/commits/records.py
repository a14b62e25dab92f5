"""What is kept of each commit. The reading is done in worker processes, and the result is cached by commit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from quality_gate.collectors.history.patches.edits import pack_edits
from quality_gate.collectors.history.patches.moves import Moves, Patch, find_moves, without_moved_definitions
from quality_gate.git.commits import PatchScope, RawCommit, co_authors_in, read_commits
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of
from quality_gate.storage.cache import pack
from quality_gate.workers import limits
lazy from quality_gate.collectors.fixes.messages import Classifier
lazy from quality_gate.collectors.history.patches.patch_changes_code import code_signature
lazy from quality_gate.collectors.history.patches.second_look import is_doubtful, settled_signature
lazy from quality_gate.git.pydriller_miner import read_commits_with_pydriller

SECONDS_A_MESSAGE = 5
MEMORY_A_MESSAGE = 8 << 30

type PlainMoves = tuple[list[tuple[str, str, int, int, int, int, bool]], Sequence[tuple[int, int]]]
"""`Moves`, with a path and a blob as the source of each span."""
type CommitRecord = tuple[str, bytes, bool]
"""A commit's id, its packed record, and whether that is whole."""


class Change(NamedTuple):
    """What a commit did to one file. A blob is empty where there is no file."""

    path: str
    blob: str
    old_path: str
    old_blob: str
    edits: bytes | None
    """None if unknown."""
    added: int
    deleted: int
    code: int
    """A signature of the change to its code, or 0 for none."""
    moves: PlainMoves | None = None


class Recipe(NamedTuple):
    """All that a record depends on, apart from its commit."""

    scope: PatchScope
    fix_patterns: tuple[str, ...]
    not_fix_patterns: tuple[str, ...]
    miner: str

    @property
    def patterns(self) -> tuple[str, ...]:
        return self.fix_patterns + self.not_fix_patterns


def read_records(objects: Objects, ids: Sequence[str], merges: bool, recipe: Recipe) -> list[CommitRecord]:
    classifier = Classifier(recipe.fix_patterns, recipe.not_fix_patterns)
    records = []
    with objects.reader() as read:
        for commit in _mine(objects, ids, merges, recipe):
            with limits(SECONDS_A_MESSAGE, MEMORY_A_MESSAGE) if recipe.patterns else nullcontext():
                reading = classifier.read(commit.message)
            changes = changes_of(commit.diffs, merges)
            # Whether a commit is a fix hangs on this, which is worth reading a few whole files.
            if reading.fix and not merges:
                changes = [_settled(*pair, read) for pair in zip(changes, commit.diffs, strict=True)]
            people = (commit.name, commit.email), co_authors_in(commit.message)
            record = *people, commit.written, commit.landed, tuple(reading), list(map(tuple, changes))
            records.append((commit.id, pack(record), commit.whole))
    return records


def _settled(change: Change, diff: FileDiff, read: Callable[[str], bytes | None]) -> Change:
    if not (diff.hunks and diff.blob and diff.old_blob) or change.moves:
        return change
    language = language_of(diff.path)
    if not (language and is_doubtful(diff.hunks, language, change.code)):
        return change
    old, new = read(diff.old_blob) or b"", read(diff.blob) or b""
    return change._replace(code=settled_signature(old, new, language, change.code))


def _mine(objects: Objects, ids: Sequence[str], merges: bool, recipe: Recipe) -> Iterator[RawCommit]:
    # pydriller lists no files for a merge, and fails at a shallow clone's edge, where no patch is wanted.
    if recipe.miner == "pydriller" and not merges and recipe.scope.wanted:
        return read_commits_with_pydriller(objects, ids)
    return read_commits(objects, ids, merges, recipe.scope)


def changes_of(diffs: Sequence[FileDiff], merge: bool) -> list[Change]:
    changes = [_change_of(diff, merge) for diff in diffs]
    patches = {
        place: Patch(diff.hunks, change.edits)
        for place, (diff, change) in enumerate(zip(diffs, changes, strict=True))
        if change.code and change.edits and diff.hunks and language_of(diff.path)
    }
    for place, moves in find_moves(patches).items():
        changes[place] = _with_moves(changes[place], patches[place], moves, diffs)
    return changes


def _change_of(diff: FileDiff, merge: bool) -> Change:
    path, blob, old_path, old_blob, hunks, _ = diff
    if hunks is None:
        return Change(path, blob, old_path, old_blob, None, 0, 0, 0)
    added = sum([hunk[3] for hunk in hunks])
    deleted = sum([hunk[1] for hunk in hunks])
    language = language_of(path)
    # A file of no known language is read only if it later became source, so its edits count as code.
    signature = 0 if merge else code_signature(hunks, language) if language else added + deleted
    return Change(path, blob, old_path, old_blob, pack_edits(hunks), added, deleted, signature)


def _with_moves(change: Change, patch: Patch, moves: Moves, diffs: Sequence[FileDiff]) -> Change:
    language = language_of(change.path)
    assert language
    changes_code = code_signature(without_moved_definitions(patch.hunks, moves), language)
    arrived = [(diffs[span.source].old_path, diffs[span.source].old_blob, *span[1:]) for span in moves.arrived]
    return change._replace(code=change.code if changes_code else 0, moves=(arrived, moves.left))
