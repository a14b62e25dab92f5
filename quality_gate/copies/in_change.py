"""The copies that a change adds, of code in the repository or in the change itself."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from quality_gate.changes.versions import Version
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.selection import Selection
from quality_gate.copies.added_code import AddedCode, Addition
from quality_gate.copies.comparing import Copy, SourceText, copies_between
from quality_gate.copies.index import CopyIndex
from quality_gate.syntax.content import why_not_hand_written
from quality_gate.syntax.copies.skeleton import GRAM, STRIDE, Skeleton, searched_language

SIGNS_A_QUERY = 300
"""A long addition is searched for in parts, since each may be from another file."""
FILES_A_QUERY = 3


class _Query(NamedTuple):
    version: Version
    hashes: set[int]


class CopyFinder:
    def __init__(self, added: AddedCode, selection: Selection, index: CopyIndex) -> None:
        self._added, self._selection, self._index = added, selection, index
        self._contents: dict[str, bytes] = {}
        self._touched = added.paths
        self._changed = {Blob(version.path, version.blob): version for version in self._added.versions}
        self._text_of = cache(self._read_text)

    def find(self, base: str | None, additions: list[Addition], least_size: Callable[[str], float]) -> list[Copy]:
        """`least_size` gives the statements of the smallest copy that counts in a file."""
        suspects = self._suspects(base, additions)
        unread = set().union(*suspects.values()) - self._changed.keys()
        self._contents = self._index.objects.read([blob.id for blob in unread])
        found = [
            copy
            for addition in additions
            for copy in self._copies_in(addition, suspects[addition.version])
            if copy.size >= least_size(addition.version.path)
        ]
        others = {copy.original["path"] for copy in found} - self._touched
        # The gate has so far read only the attributes that bear on the changed files.
        selection = self._selection.with_attributes_of(others) if others else self._selection
        left_out = set(filter(selection.why_left_out, others))
        return _once_each(copy for copy in found if copy.original["path"] not in left_out)

    def _suspects(self, base: str | None, additions: list[Addition]) -> dict[Version, set[Blob]]:
        """For each file that grew, itself and the files that have the most of what it gained."""
        queries = [query for addition in additions for query in self._queries(addition)]
        in_base = (
            self._index.search(base, [query.hashes for query in queries]) if base else [Counter() for _ in queries]
        )
        suspects = {addition.version: {Blob(addition.version.path, addition.version.blob)} for addition in additions}
        for query, counted in zip(queries, in_base, strict=True):
            suspects[query.version].update(self._likeliest(query, counted))
        return suspects

    def _likeliest(self, query: _Query, in_base: Counter[Blob]) -> Iterator[Blob]:
        hits = Counter({blob: count for blob, count in in_base.items() if blob.path not in self._touched})
        in_change = (blob for value in query.hashes for blob in self._changed_holders.get(value, ()))
        hits.update(blob for blob in in_change if blob.path != query.version.path)
        # Code that repeats itself has few grams, and the index may hold just one of them.
        least = 1 if len(query.hashes) < 2 * STRIDE else 2
        ranked = sorted((-count, blob) for blob, count in hits.items() if count >= least)
        return islice((blob for _, blob in ranked if not self._selection.why_left_out(blob.path)), FILES_A_QUERY)

    @cached_property
    def _changed_holders(self) -> dict[int, list[Blob]]:
        """An index of the files that the change touched, as it leaves them."""
        holders = defaultdict(list)
        for blob, version in self._changed.items():
            for value in self._added.skeleton_of(version).indexed_hashes():
                holders[value].append(blob)
        return holders

    def _queries(self, addition: Addition) -> Iterator[_Query]:
        skeleton = self._added.skeleton_of(addition.version)
        for stretch in addition.stretches:
            # They overlap by half, so that a short copy lies whole in one of them.
            for start in stretch[: max(len(stretch) - SIGNS_A_QUERY // 2, 1) : SIGNS_A_QUERY // 2]:
                grams = skeleton.grams(start, min(start + SIGNS_A_QUERY + GRAM, stretch.stop))
                yield _Query(addition.version, set(map(crc32, grams)))

    def _copies_in(self, addition: Addition, suspects: set[Blob]) -> Iterator[Copy]:
        ours = self._text_of(Blob(addition.version.path, addition.version.blob))
        for theirs in map(self._text_of, sorted(suspects)):
            if ours and theirs:
                yield from copies_between(ours, addition.stretches, theirs)

    def _read_text(self, blob: Blob) -> SourceText | None:
        """None for generated code."""
        if version := self._changed.get(blob):
            return SourceText(blob.path, self._added.texts.content(version), self._added.skeleton_of(version))
        data, language = self._contents.get(blob.id, b""), searched_language(blob.path)
        if not language or (why_not_hand_written(data, language) and not self._selection.forces(blob.path)):
            return None
        return SourceText(blob.path, data, Skeleton(data, language))


def _once_each(copies: Iterable[Copy]) -> list[Copy]:
    """The longest for each place. Of two new places that are copies of each other, the later one is the copy."""
    kept: list[Copy] = []
    places: dict[str, list[Copy]] = defaultdict(list)

    def overlapping(path: str, lines: tuple[int, int]) -> list[Copy]:
        return [each for each in places[path] if _overlap(each.place["lines"], lines)]

    latest_first = sorted(copies, key=lambda copy: (copy.place["path"], copy.place["lines"]), reverse=True)
    for copy in sorted(latest_first, key=lambda copy: (-copy.statements, not copy.is_exact)):
        path, lines = copy.place["path"], copy.place["lines"]
        mirrored = any(
            each.original["path"] == path and _overlap(each.original["lines"], lines)
            for each in overlapping(copy.original["path"], copy.original["lines"])
        )
        if not mirrored and not overlapping(path, lines):
            kept.append(copy)
            places[path].append(copy)
    return sorted(kept, key=lambda copy: (copy.place["path"], copy.place["lines"]))


def _overlap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]
