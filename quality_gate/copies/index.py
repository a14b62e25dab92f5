"""Which files of a commit have a piece of skeleton, at a cost that does not grow with the repository.

The cache holds the index of one commit. Another commit is answered from that and from the files that differ, and the
answer is the same as from an index of its own, so an empty cache only takes longer.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import batched
from typing import Any, NamedTuple

from quality_gate.collectors.files.blobs import Blob
from quality_gate.git.changes import changed_blobs
from quality_gate.git.objects import Objects
from quality_gate.git.process import GitError
from quality_gate.languages import language_of
from quality_gate.progress import announce
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
from quality_gate.syntax.copies.skeleton import Skeleton, searched_language

LARGEST_FILE = 1 << 20
BLOBS_AT_ONCE = 2000
ENTRIES_A_BUCKET = 256
FILES_A_PAGE = 256
MOST_DIFFERING = 300
"""Files. Past this many, and a hundredth of all, the index is made anew."""


class _Stored(NamedTuple):
    """A bucket is sorted numbers, each a hash above a file's number. A page is the paths and blobs of those numbers."""

    commit: str
    files: int
    buckets: int
    absent: dict[str, str]
    """The files that this partial clone lacked."""


class _Incomplete(Exception):
    """The cache has lost a part of the index."""


class CopyIndex:
    def __init__(self, objects: Objects, cache: Cache) -> None:
        self.objects, self._cache = objects, cache
        self._space = digest("copies", code_digest(__name__))
        self.absent: list[str] = []
        """The files that the last search could not read."""

    def search(self, commit: str, queries: Sequence[set[int]]) -> list[Counter[Blob]]:
        """For each query, how many of its hashes each file has."""
        try:
            stored = _Stored(*self._load(["index"])["index"])
            differing = changed_blobs(self.objects, stored.commit, commit) if stored.commit != commit else {}
            if len(differing) <= max(MOST_DIFFERING, stored.files // 100):
                return self._search(stored, stored.absent | differing, queries)
        except _Incomplete, GitError:  # git no longer has the commit that was indexed.
            pass
        stored, parts = self.build(commit)
        return self._search(stored, stored.absent, queries, parts)

    def build(self, commit: str) -> tuple[_Stored, dict[str, Any]]:
        files = [Blob(*file) for file in self.objects.tree(commit).files.items() if searched_language(file[0])]
        hashes = dict(self._hashes(files))
        entries = sorted(
            value << 32 | number for number, file in enumerate(files) for value in array("I", hashes.get(file.key, b""))
        )
        absent = {file.path: file.id for file in files if file.key not in hashes}
        stored = _Stored(commit, len(files), len(entries) // ENTRIES_A_BUCKET + 1, absent)
        parts: dict[str, Any] = {"index": tuple(stored)}
        start = 0
        for bucket in range(stored.buckets):
            end = bisect_left(entries, bucket + 1, start, key=lambda entry: _bucket_of(stored, entry >> 32))
            parts[f"bucket {bucket}"] = (commit, array("Q", entries[start:end]).tobytes())
            start = end
        for page, own in enumerate(batched(files, FILES_A_PAGE, strict=False)):
            parts[f"page {page}"] = (commit, [(file.path, file.id) for file in own])
        self._cache.save(self._space, ((key, pack(value)) for key, value in parts.items()))
        return stored, parts

    def _search(
        self,
        stored: _Stored,
        edits: Mapping[str, str],
        queries: Sequence[set[int]],
        parts: dict[str, Any] | None = None,
    ) -> list[Counter[Blob]]:
        """`edits` has the blob of each path that the index does not answer for, or "" where the file is gone."""
        wanted: set[int] = set().union(*queries)
        holders = self._holders(stored, wanted, parts)
        for value, files in holders.items():
            holders[value] = [file for file in files if file.path not in edits]
        edited = [Blob(path, blob) for path, blob in edits.items() if blob and searched_language(path)]
        hashes = self._cached_hashes(edited)
        self.absent = sorted(file.path for file in edited if file.key not in hashes)
        for file in edited:
            for value in wanted.intersection(array("I", hashes.get(file.key, b""))):
                holders[value].append(file)
        return [Counter(file for value in query for file in holders.get(value, ())) for query in queries]

    def _holders(self, stored: _Stored, wanted: set[int], parts: dict[str, Any] | None) -> dict[int, list[Blob]]:
        buckets = self._parts(stored, "bucket", {_bucket_of(stored, value) for value in wanted}, parts)
        numbers = {}
        for value in wanted:
            entries = memoryview(buckets[_bucket_of(stored, value)]).cast("Q")
            own = entries[bisect_left(entries, value << 32) : bisect_left(entries, value + 1 << 32)]
            numbers[value] = [entry & 0xFFFFFFFF for entry in own]
        every = set().union(*numbers.values())
        pages = self._parts(stored, "page", {number // FILES_A_PAGE for number in every}, parts)
        files = {number: Blob(*pages[number // FILES_A_PAGE][number % FILES_A_PAGE]) for number in every}
        return defaultdict(list, {value: [files[number] for number in own] for value, own in numbers.items()})

    def _parts(self, stored: _Stored, kind: str, numbers: set[int], parts: dict[str, Any] | None) -> dict[int, Any]:
        """Another process may have indexed another commit meanwhile, so each part names its own."""
        keys = {number: f"{kind} {number}" for number in numbers}
        parts = parts or self._load(list(keys.values()))
        if any(parts[key][0] != stored.commit for key in keys.values()):
            raise _Incomplete
        return {number: parts[key][1] for number, key in keys.items()}

    def _load(self, keys: Sequence[str]) -> dict[str, Any]:
        found = {key: unpack(packed) for key, packed in self._cache.stream(self._space, keys)}
        if len(found) < len(keys):
            raise _Incomplete
        return found

    def _cached_hashes(self, files: Collection[Blob]) -> dict[str, bytes]:
        known = self._cache.load(self._space, [file.key for file in files])
        fresh = dict(self._hashes([file for file in files if file.key not in known]))
        self._cache.save(self._space, fresh.items())
        return known | fresh

    def _hashes(self, files: Collection[Blob]) -> Iterator[tuple[str, bytes]]:
        """By `Blob.key`, for each file that this clone has."""
        distinct = list({file.key: file for file in files}.values())
        for number, batch in enumerate(batched(distinct, BLOBS_AT_ONCE, strict=False)):
            announce("Indexing code", number * BLOBS_AT_ONCE, len(distinct))
            sizes = self.objects.sizes(file.id for file in batch)
            contents = self.objects.read([blob for blob, size in sizes.items() if size <= LARGEST_FILE])
            for file in batch:
                if file.id in sizes and (language := language_of(file.path)):
                    yield (
                        file.key,
                        array("I", Skeleton(contents.get(file.id, b""), language).indexed_hashes()).tobytes(),
                    )


def _bucket_of(stored: _Stored, value: int) -> int:
    return value * stored.buckets >> 32
