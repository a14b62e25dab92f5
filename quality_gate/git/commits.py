"""Streams commits with their patches."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from quality_gate.git.diffs import PATCH, RAW, RENAMES, FileDiff, parse_diffs
from quality_gate.git.objects import Objects, one_a_line
from quality_gate.git.process import GitError
from quality_gate.paths import name_of

_FIELDS = "%H%x00%an%x00%ae%x00%at%x00%ct%x00%B"
# Exact renames are found from the trees alone.
_WITHOUT_CONTENT = ("-M100%",)
# More paths would not fit on every system's command line.
LONGEST_PATHSPEC = 20_000
# With no context, a combined patch hides an unchanged line that lies between two edits.
_MERGE_PATCH = (*PATCH, "-U1")
_CO_AUTHOR = re.compile(r"\n[ \t]*co-(?:authored|developed)-by:[ \t]*([^<>\n]{1,200})<([^<>\n]{0,200})>", re.IGNORECASE)
MOST_CO_AUTHORS = 30

type Identity = tuple[str, str]
"""A name and an address."""


class RawCommit(NamedTuple):
    id: str
    name: str
    email: str
    written: int
    landed: int
    message: str
    diffs: list[FileDiff]
    whole: bool = True
    """False when this clone lacks the content, or even the trees, to tell what changed."""


class PatchScope(NamedTuple):
    """The files worth a patch, as attribute patterns. Others are listed without one, which costs git nothing."""

    wanted: tuple[str, ...] = ("*",)
    unwanted: tuple[str, ...] = ()

    @classmethod
    def around(cls, paths: Iterable[str]) -> Self:
        """These files and their namesakes. A sign that would need quoting becomes a wildcard."""
        return cls(tuple(sorted({re.sub(r"[^A-Za-z0-9_.-]+", "*", name_of(path)) for path in paths})))

    def attributes(self) -> str:
        lines = ["* -diff", *(f"{p} !diff" for p in self.wanted), *(f"{p} -diff" for p in self.unwanted)]
        return "\n".join(lines) + "\n"


def read_commits(objects: Objects, ids: Sequence[str], merges: bool, scope: PatchScope) -> Iterator[RawCommit]:
    """In no set order. A merge lists only the files that differ from all its parents."""
    with _reader(objects, scope) as reader:
        if not merges:
            yield from reader.read(ids, (*RENAMES, *PATCH))
            return
        # Looking for renames makes a merge six times dearer, so it waits until a file is missing from a parent.
        again = []
        for commit in reader.read(ids, _MERGE_PATCH):
            if any(not diff.old_blob for diff in commit.diffs):
                again.append(commit.id)
            else:
                yield commit
        yield from reader.read(again, (*RENAMES, *_MERGE_PATCH))


def read_without_white_space(objects: Objects, ids: Sequence[str], scope: PatchScope) -> Iterator[RawCommit]:
    """As `git blame -w` sees them. A file that changed only in white space has no patch."""
    with _reader(objects, scope) as reader:
        yield from reader.read(ids, (*RENAMES, *PATCH, "-w"))


@contextmanager
def _reader(objects: Objects, scope: PatchScope) -> Iterator[_CommitReader]:
    with tempfile.TemporaryDirectory(dir=objects.git.folder) as folder:
        attributes = Path(folder, "attributes")
        attributes.write_text(scope.attributes(), "utf-8")
        yield _CommitReader(objects, attributes)


class _CommitReader(NamedTuple):
    objects: Objects
    attributes: Path

    def read(self, ids: Sequence[str], options: tuple[str, ...]) -> Iterator[RawCommit]:
        """git stops at the first object that a partial clone lacks; the rest is then read with more care."""
        done = 0
        try:
            for commit in self._stream(ids, options):
                done += 1
                yield commit
        except GitError:
            yield from self._read_around_gaps(ids[done:], options)

    def _read_around_gaps(self, ids: Sequence[str], options: tuple[str, ...]) -> Iterator[RawCommit]:
        try:
            listed = list(self._stream(ids, _WITHOUT_CONTENT))
        except GitError:
            yield from (commit._replace(whole=False) for commit in self._stream(ids, ("--no-walk",), "rev-list"))
            return
        blobs = [{blob for diff in c.diffs for blob in (diff.blob, diff.old_blob) if blob} for c in listed]
        present = self.objects.sizes(set().union(*blobs)).keys()
        readable = [present >= needed for needed in blobs]
        yield from (self._salvage(c, present, options) for c, ok in zip(listed, readable, strict=True) if not ok)
        rest = [commit for commit, ok in zip(listed, readable, strict=True) if ok]
        try:
            yield from list(self._stream([commit.id for commit in rest], options))
        except GitError:
            yield from (commit._replace(whole=False) for commit in rest)

    def _salvage(self, commit: RawCommit, present: Set[str], options: tuple[str, ...]) -> RawCommit:
        """One lost blob need not cost the patches of a commit's other files. A blobless clone has few to save."""
        lost = {diff.path for diff in commit.diffs if not present >= {diff.blob, diff.old_blob} - {""}}
        paths = sorted({path for diff in commit.diffs if diff.path not in lost for path in (diff.path, diff.old_path)})
        if len(paths) > 2 * len(lost) and sum(map(len, paths)) <= LONGEST_PATHSPEC:
            with suppress(GitError):
                [read] = self._stream([commit.id], options, paths=paths)
                commit = commit._replace(diffs=read.diffs + [diff for diff in commit.diffs if diff.path in lost])
        return commit._replace(whole=False)

    def _stream(
        self, ids: Sequence[str], options: tuple[str, ...], command: str = "diff-tree", paths: Sequence[str] = ()
    ) -> Iterator[RawCommit]:
        if not ids:
            return
        # No message or file can hold a mark that is drawn anew for each run.
        mark = os.urandom(12).hex()
        if command == "diff-tree":
            options = ("--root", "--always", "-c", "--combined-all-paths", *RAW, *options)
        blocks = self.objects.git.stream(
            *("-c", f"core.attributesFile={self.attributes}", command, "--stdin", *options),
            *(f"--format={mark}{_FIELDS}%x00", "--", *paths),
            stdin=one_a_line(ids),
        )
        yield from map(parse_commit, _records(blocks, mark.encode()))


def _records(blocks: Iterator[bytes], mark: bytes) -> Iterator[bytes]:
    """What follows each mark. A record counts only once git has gone on past it, or has ended well."""
    pending = bytearray()
    for block in blocks:
        searched = max(len(pending) - len(mark), 0)
        pending += block
        if (last := pending.rfind(mark, searched)) > 0:
            yield from bytes(pending[:last]).split(mark)[1:]
            del pending[:last]
    yield from bytes(pending).split(mark)[1:]


def parse_commit(record: bytes) -> RawCommit:
    *header, changes = record.split(b"\0", 6)
    id, name, email, written, landed, message = (field.decode(errors="replace") for field in header)
    return RawCommit(id, name, email, _time(written), _time(landed), message, parse_diffs(changes.lstrip(b"\0\n")))


def _time(text: str) -> int:
    """git keeps dates that are broken or absurd; they count as the oldest."""
    return int(text) if text.isdecimal() and len(text) <= 11 else 0


def co_authors_in(message: str) -> tuple[Identity, ...]:
    named = _CO_AUTHOR.findall(message) if "<" in message else ()
    return tuple(dict.fromkeys((name.strip(), address.strip()) for name, address in named))[:MOST_CO_AUTHORS]


def identities_between(objects: Objects, old: str, new: str) -> list[Identity]:
    """The authors and co-authors of the commits that `new` has and `old` lacks, merges aside."""
    listing = objects.git.run("rev-list", "--no-merges", "--format=%x00%an%x00%ae%x00%B%x00", new, f"^{old}")
    fields = listing.decode(errors="replace").split("\0")
    authors = zip(fields[1::4], fields[2::4], strict=True)
    return sorted({*authors, *(identity for message in fields[3::4] for identity in co_authors_in(message))})
