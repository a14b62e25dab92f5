"""Whether two functions of a commit are copies of each other, and where they differ."""

from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.syntax.copies.alignment import shared_runs
lazy from quality_gate.syntax.copies.clauses import Clause, ClauseReader
lazy from quality_gate.syntax.parsing import parse_file


class Extent(NamedTuple):
    """Where a function lies in its file."""

    blob: Blob
    first_line: int
    last_line: int
    others: list[tuple[int, int]]
    """The lines of the file's functions that lie wholly apart from it."""


class Likeness(NamedTuple):
    """How much two functions share."""

    statements: int
    """Those that do work, in the longest run that the two share."""
    lines: list[tuple[int, int]]
    """That run's, for each of the two."""
    own_lines: list[list[int]]
    """For each, the lines within the run that the other has no counterpart of."""


class FunctionComparer:
    """Compares two functions clause by clause, and caches the result by the content of their files."""

    def __init__(self, objects: Objects, cache: Cache) -> None:
        self._objects, self._cache = objects, cache
        self._space = digest("likeness", code_digest(__name__))

    def likeness(self, first: Extent, second: Extent) -> Likeness:
        key = digest(first, second)
        if known := self._cache.get(self._space, key):
            return Likeness(*unpack(known))
        contents = self._objects.read([first.blob.id, second.blob.id])
        ours, theirs = (_clauses(extent, contents[extent.blob.id]) for extent in (first, second))
        found = _likeness(ours, theirs, same_file=first.blob == second.blob)
        self._cache.save(self._space, [(key, pack(tuple(found)))])
        return found


def _clauses(extent: Extent, data: bytes) -> list[Clause]:
    """The other functions are emptied first, as parsing them would be nearly all of the time."""
    lines = data.split(b"\n")
    for first, last in extent.others:
        lines[first - 1 : last] = [b""] * (last - first + 1)
    parsed = parse_file(extent.blob.path, b"\n".join(lines))
    clauses = ClauseReader(parsed).around([extent.first_line, extent.last_line]) if parsed else []
    return [clause for clause in clauses if extent.first_line <= clause.first_line <= extent.last_line]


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
