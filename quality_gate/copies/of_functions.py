"""Whether two functions of a commit are copies of each other, and where they differ."""

from functools import cache
from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.syntax.copies.alignment import shared_runs
lazy from quality_gate.syntax.copies.clauses import Clause, ClauseReader
lazy from quality_gate.syntax.parsing import parse_file


class Extent(NamedTuple):
    blob: Blob
    first_line: int
    last_line: int


class Likeness(NamedTuple):
    statements: int
    """Those that do work, in the longest run that the two share."""
    lines: list[tuple[int, int]]
    """That run's, for each of the two."""
    own_lines: list[list[int]]
    """For each, the lines within the run that the other has no counterpart of."""


class FunctionComparer:
    """Results are cached by the content of the two files."""

    def __init__(self, objects: Objects, store: Cache) -> None:
        self._objects, self._cache = objects, store
        self._space = digest("likeness", code_digest(__name__))
        self._reader_of = cache(self._parse)

    def likeness(self, first: Extent, second: Extent) -> Likeness:
        key = digest(first, second)
        if known := self._cache.load(self._space, [key]):
            return Likeness(*unpack(known[key]))
        found = _likeness(self._clauses(first), self._clauses(second), same_file=first.blob == second.blob)
        self._cache.save(self._space, [(key, pack(tuple(found)))])
        return found

    def _clauses(self, extent: Extent) -> list[Clause]:
        reader = self._reader_of(extent.blob)
        clauses = reader.around([extent.first_line, extent.last_line]) if reader else []
        return [clause for clause in clauses if extent.first_line <= clause.first_line <= extent.last_line]

    def _parse(self, blob: Blob) -> ClauseReader | None:
        parsed = parse_file(blob.path, self._objects.read([blob.id])[blob.id])
        return ClauseReader(parsed) if parsed else None


def _likeness(ours: list[Clause], theirs: list[Clause], same_file: bool) -> Likeness:
    run = max(shared_runs(ours, theirs, same_file), key=lambda run: run.statements, default=None)
    if run is None:
        return Likeness(0, [], [])
    return Likeness(
        run.statements,
        [(side[0].first_line, side[-1].last_line) for side in run],
        [_lines_between(every, shared) for every, shared in zip((ours, theirs), run, strict=True)],
    )


def _lines_between(every: list[Clause], shared: list[Clause]) -> list[int]:
    matched = set(shared)
    between = (each for each in every if shared[0].first_line < each.first_line < shared[-1].first_line)
    return [line for each in between if each not in matched for line in range(each.first_line, each.last_line + 1)]
