"""Keeps the history of the commit that is checked out, so that the next run has only newer commits to link."""

from dataclasses import fields
from functools import partial
from itertools import repeat
from operator import attrgetter
from typing import Any

from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.timeline import Commit, History
from quality_gate.collectors.history.commits.versions import Version, Versions
from quality_gate.collectors.history.patches.moves import Moves, Span
from quality_gate.storage.cache import Cache, pack, unpack

KEY = "latest"
# It is written as one value, and a larger one would add too much to the peak of memory.
MOST_VERSIONS = 500_000

_PLAIN_FIELDS = [field.name for field in fields(Version) if field.name != "moves"]
_READING = Commit._fields.index("reading")


def keep(history: History, cache: Cache, space: str) -> None:
    """By column, which is several times as quick to write and read as by record."""
    versions = history.versions
    if len(versions) > MOST_VERSIONS:
        return
    commits: list[Any] = list(zip(*history.commits, strict=True))
    commits[_READING] = list(map(tuple, commits[_READING]))
    columns = [list(map(attrgetter(name), versions)) for name in _PLAIN_FIELDS]
    moves = {n: (list(map(tuple, v.moves.arrived)), v.moves.left) for n, v in enumerate(versions) if v.moves}
    whole = (history.current, history.authors, history.people, history.names, history.passed_through)
    cache.save(
        space, [(KEY, pack((commits, columns, moves, versions.unpatched, whole, history.repeats, history.read_again)))]
    )


def kept(graph: Graph, cache: Cache, space: str) -> History | None:
    """The history of the graph's tip, or of a commit on its mainline. Its graph is the given one either way."""
    if (packed := cache.load(space, [KEY]).get(KEY)) is None:
        return None
    commits, columns, moves, unpatched, whole, repeats, read_again = unpack(packed)
    last = len(commits[0]) - 1
    if graph.numbers.get(commits[0][last]) != last or last not in graph.mainline:
        return None
    # This is what `_make` does, without a call of Python code for each.
    commits[_READING] = map(partial(tuple.__new__, Reading), commits[_READING])
    records = list(map(tuple.__new__, repeat(Commit), zip(*commits, strict=True)))
    versions = Versions(graph)
    versions += map(Version, *columns, strict=True)
    versions.unpatched = unpatched
    for number, (arrived, left) in moves.items():
        versions[number].moves = Moves(list(map(Span._make, arrived)), left)
    current, authors, people, names, passed = whole
    return History(
        "complete", graph, records, versions, current, authors, people, names, passed, repeats, read_again, []
    )
