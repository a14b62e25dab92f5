"""The history of only those files that one commit changed, which is quick to read in a repository of any size."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.history.commits.fixes import code_changes
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.loading import USUAL_SCOPE, HistoryLoader
from quality_gate.collectors.history.commits.records import Change
from quality_gate.collectors.history.commits.reformats import SWEEPING_FILES
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import UNKNOWN, PastVersion
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.szz.introducers import gather_evidence
from quality_gate.git.commits import LONGEST_PATHSPEC, PatchScope, read_commits
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of
from quality_gate.storage.cache import unpack


class TracedCommit(NamedTuple):
    """The fix whose bug is looked for."""

    id: str
    parents: list[str]
    reading: Reading
    changes: list[Change]
    """Against its first parent: of product code or, if it changes none, of any other code."""


def read_subject(loader: HistoryLoader, id: str, is_product: Callable[[str], bool]) -> TracedCommit:
    parents = loader.objects.own_parents([id])[id]
    recipe = loader.recipe._replace(scope=PatchScope(USUAL_SCOPE.wanted if parents else ()))
    # Given a parent after the commit, git compares with that one alone.
    [[(_, record, _)]] = loader.run([(loader.objects, [" ".join([id, *parents[:1]])], False, recipe)], 1)
    *_, reading, listed = unpack(record)
    changes = [c for c in map(Change._make, listed) if parents and language_of(c.path) and (c.code or c.edits is None)]
    return TracedCommit(id, parents, Reading._make(reading), [c for c in changes if is_product(c.path)] or changes)


def load_below(
    loader: HistoryLoader, subject: TracedCommit, also: Sequence[str], tree: dict[str, str]
) -> tuple[History, list[PastVersion]]:
    """A history that ends with the subject and holds the ancestors in `also`, and the versions of its changes."""
    sources: set[str] = set()
    while True:
        paths, shaping = _lineage(loader.objects, subject, sources)
        history, versions = _load_files(loader, subject, paths, [*shaping, *also], tree)
        [evidence] = gather_evidence(history, {len(history.commits) - 1: versions}, loader.objects).values()
        found = _sources(loader, [history.graph.ids[n] for n in evidence.suspects if n != UNKNOWN], paths)
        if found <= paths:
            return history, versions
        sources |= found


def _sources(loader: HistoryLoader, commits: list[str], paths: set[str]) -> set[str]:
    """The paths, before and after, of the files from which these commits moved code to one of `paths`."""
    whole = loader.load(Graph(_chain(loader.objects, commits)), {}, (), lambda path: False).versions
    sources = {source for version in whole if version.path in paths for source in version.sources}
    after = {version.path for version in whole if version.links and version.links[0][0] in sources}
    return after | {whole[source].path for source in sources}


def _load_files(
    loader: HistoryLoader, subject: TracedCommit, paths: set[str], ancestors: list[str], tree: dict[str, str]
) -> tuple[History, list[PastVersion]]:
    ids = list(dict.fromkeys([*ancestors, subject.id]))
    narrow = replace(loader, recipe=loader.recipe._replace(scope=PatchScope.around(paths)))
    history = narrow.load(Graph(_chain(loader.objects, ids)), tree, (), paths.__contains__)
    align_as_blame(history, loader, paths.__contains__)
    history.passed_through |= _sweeping(loader, history, paths)
    last, known = len(history.commits) - 1, len(history.versions)
    if len(subject.parents) < 2:
        return history, code_changes(history, last, {change.path for change in subject.changes}.__contains__)
    history.versions.add(last, subject.changes)
    return history, [
        version for version in history.versions.among(range(known, len(history.versions))) if version.commit == last
    ]


def _lineage(objects: Objects, subject: TracedCommit, sources: set[str]) -> tuple[set[str], list[str]]:
    """Every path that the changed files and the sources had, and the commits that shaped them, parents first."""
    paths = {change.old_path for change in subject.changes if change.old_blob} | sources
    shaping = latest = _shaping(objects, subject.parents[:1], paths)
    newest, renamed = paths, False
    while latest and (renames := _renames(objects, latest, newest)):
        newest = {old for _, old in renames} - paths
        latest = _shaping(objects, sorted({commit for commit, _ in renames}), newest)
        paths, renamed = paths | newest, True
    if renamed:
        shaping = _shaping(objects, subject.parents[:1], paths)
    return paths | {change.path for change in subject.changes}, shaping


def _shaping(objects: Objects, tips: list[str], paths: set[str]) -> list[str]:
    if not paths:
        return []
    # Most merges of the pruned graph only join changes to different files.
    return objects.changing(objects.oldest_first(tips, _pathspec(paths)), _pathspec(paths))


def _renames(objects: Objects, commits: list[str], paths: set[str]) -> list[tuple[str, str]]:
    """Each commit that gave a file one of these paths, with the path that the file had before."""
    adding = objects.changing(commits, _pathspec(paths), added=True)
    return [
        (commit.id, diff.old_path)
        for commit in read_commits(objects, adding, False, PatchScope(()))
        for diff in commit.diffs
        if diff.path in paths and diff.old_path != diff.path
    ]


def _pathspec(paths: set[str]) -> list[str]:
    return sorted(paths) if sum(map(len, paths)) <= LONGEST_PATHSPEC else []


def _chain(objects: Objects, ids: list[str]) -> dict[str, list[str]]:
    """Each commit on top of the one before it, since versions are linked by content. A merge stays a merge."""
    own = objects.own_parents(ids) if ids else {}
    links = [(id, ids[index - 1 : index] * (2 if len(own[id]) > 1 else 1)) for index, id in enumerate(ids)]
    return dict(reversed(links))


def _sweeping(loader: HistoryLoader, history: History, paths: set[str]) -> set[int]:
    """A reformat shows only in the whole of a commit, so those that look like one from here are read in full."""
    candidates = {
        commit.id: None
        for version in history.versions
        if version.path in paths and version.commit != UNKNOWN and version.added and version.deleted
        if (commit := history.commits[version.commit]).counted and commit.size >= SWEEPING_FILES
        if commit.reading.reformat or not version.code
    }
    whole = loader.load(Graph(_chain(loader.objects, list(candidates))), {}, (), lambda path: False)
    return {history.graph.numbers[whole.commits[number].id] for number in whole.passed_through}
