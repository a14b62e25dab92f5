"""Finds the changes that were made on two branches, so that each counts once."""

import re
from collections.abc import Iterator, Sequence

lazy import numpy as np

from quality_gate.collectors.history.commits.columns import VersionColumns
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.timeline import Commit
from quality_gate.collectors.history.commits.version import UNKNOWN
from quality_gate.collectors.history.commits.versions import Versions

SHORTEST_HASH = 7
# A backport's title keeps the number of the first pull request, between a tag and a number of its own.
_PULL_REQUEST = re.compile(r"(?:\[[^\]]*\]:? ?)*(.+?\([#!]\d+\))")


def find_repeats(graph: Graph, commits: Sequence[Commit], versions: Versions) -> dict[int, int]:
    """Each version that repeats the change of a version on another branch, with that earlier version."""
    if len(graph.mainline) == len(commits):
        return {}
    picks = _picks(commits)
    originals = set(picks.values())
    first_with: dict[tuple[int, ...], int] = {}
    repeats: dict[int, int] = {}
    for number in _candidates(versions.columns, picks.keys() | originals):
        commit = (version := versions[number]).commit
        if commit == UNKNOWN or not commits[commit].counted:
            continue
        marks: list[tuple[int, ...]] = []
        if version.code:
            marks.append((version.file, version.code, version.added or 0, version.deleted))
        if commit in picks or commit in originals:
            marks.append((version.file, picks.get(commit, commit)))
        for mark in marks:
            twin = first_with.get(mark)
            # The same change on top of the first was undone in between, and is new work.
            if twin is not None and not graph.is_ancestor(versions[twin].commit, commit):
                repeats[number] = twin
        for mark in marks:
            first_with[mark] = repeats.get(number, number)
    return repeats


def _candidates(versions: VersionColumns, picked: set[int]) -> list[int]:
    """The versions of these commits, and those whose file has another change with the same signature."""
    _, group, sizes = np.unique(versions.file << 32 | versions.code, return_inverse=True, return_counts=True)
    has_a_twin = (sizes[group] > 1) & (versions.code != 0)
    numbers: list[int] = np.flatnonzero(has_a_twin | np.isin(versions.commit, list(picked))).tolist()
    return numbers


def _picks(commits: Sequence[Commit]) -> dict[int, int]:
    """Each commit that says or shows that it is a copy, with the first commit of which it is one."""
    sources = {commit.reading.picked_from[:SHORTEST_HASH] for commit in commits}
    first_with: dict[object, int] = {}
    picks: dict[int, int] = {}
    for number, commit in enumerate(commits):
        for mark in _marks(commit, sources) if commit.counted else ():
            twin = first_with.setdefault(mark, number)
            # A script can make different commits within one second, under one title.
            if twin != number and (isinstance(mark, str) or commits[twin].landed != commit.landed):
                picks[number] = picks.get(twin, twin)
    return picks


def _marks(commit: Commit, sources: set[str]) -> Iterator[object]:
    title = commit.reading.title
    # A pick keeps the author and the date, however the patch was adapted.
    yield commit.identity, commit.written, title
    if commit.reading.picked_from:
        yield commit.reading.picked_from[:SHORTEST_HASH]
    if commit.id[:SHORTEST_HASH] in sources:
        yield commit.id[:SHORTEST_HASH]
    if title.endswith(")") and (request := _PULL_REQUEST.match(title)):
        yield request[1]
