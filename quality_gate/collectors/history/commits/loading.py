"""Builds the history as of a commit, reading from git only the commits that the cache lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass
from itertools import starmap
from typing import Any, NamedTuple

from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.history.commits.backports import find_repeats
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.keeping import keep, kept
from quality_gate.collectors.history.commits.people import authors_of, number_people
from quality_gate.collectors.history.commits.records import SECONDS_A_MESSAGE, CommitRecord, Recipe, read_records
from quality_gate.collectors.history.commits.reformats import ignored_commits, sweeping_reformats
from quality_gate.collectors.history.commits.timeline import Commit, History, wrongly_dated
from quality_gate.collectors.history.commits.versions import Versions
from quality_gate.errors import UserError
from quality_gate.git.commits import Identity, PatchScope
from quality_gate.git.objects import Objects
from quality_gate.languages import BY_EXTENSION
from quality_gate.progress import announce
from quality_gate.storage.cache import Cache, digest, unpack
from quality_gate.storage.code_digest import code_digest
from quality_gate.workers import WorkerDied, Workers

COMMITS_A_JOB = 1500
COMMITS_IN_MEMORY = 50_000
COMMITS_WITHOUT_A_WORKER = 100
DIED = "The process that read the history died, perhaps for lack of memory. Run this again; what was read is kept."
SLOW_PATTERN = (
    f"Reading a commit's message failed or took over {SECONDS_A_MESSAGE} seconds. Simplify `fixes.patterns` and "
    "`fixes.not-patterns`: a repeat inside a repeat, such as (a+)+, can take for ever."
)
# Half of all patch text is in tests, which are seldom ranked. Those that are get a second reading.
USUAL_SCOPE = PatchScope(
    tuple(f"*.{extension}" for extension in BY_EXTENSION),
    ("**/tests/**", "/test/**", "**/src/test/**", "/t/**", "/docs/**", "/examples/**", "*_test.go", "*.test.*"),
)


class _Wanted(NamedTuple):
    tree: dict[str, str]
    files: dict[str, str]
    """The part of the tree to follow."""
    is_product: Callable[[str], bool]


@dataclass
class HistoryLoader:
    objects: Objects
    cache: Cache
    workers: Workers
    recipe: Recipe

    def load(
        self,
        graph: Graph,
        tree: dict[str, str],
        paths: Iterable[str],
        is_product: Callable[[str], bool],
        *,
        is_head: bool = False,
    ) -> History:
        """`tree` holds the tip's files. `paths` are those to follow; they and all product code get line detail.

        The history of the commit that is checked out is kept, and the next one is built on top of it.
        """
        wanted = _Wanted(tree, {path: tree[path] for path in paths}, is_product)
        boundary = self.objects.shallow_boundary() & graph.numbers.keys()
        is_kept = is_head and not boundary
        space = digest("history", code_digest(__name__), self.recipe)
        earlier = kept(graph, self.cache, space) if is_kept else None
        if earlier and _answers(earlier, wanted):
            return earlier
        history = (earlier and self._build(graph, wanted, boundary, earlier)) or self._build(graph, wanted, boundary)
        assert history
        if redated := wrongly_dated(history.commits, graph):
            history.commits = [redated.get(number, commit) for number, commit in enumerate(history.commits)]
        elif is_kept and history.state == "complete":
            keep(history, earlier, self.cache, space)
        return history

    def _build(
        self, graph: Graph, wanted: _Wanted, boundary: set[str], earlier: History | None = None
    ) -> History | None:
        """None if `earlier` holds patches that a fresh reading would not, since they can change a result."""
        commits = list(earlier.commits) if earlier else []
        versions, had = (earlier.versions, earlier.read_again) if earlier else (Versions(graph), ())
        damaged = self._link_the_rest(graph, commits, versions, boundary)
        current = _current(len(commits) - 1, versions, wanted.files, earlier)
        lacking = versions.commits_lacking_patches(current.values(), wanted.is_product)
        if not lacking.issuperset(had):
            return None
        to_read = {graph.ids[commit] for commit in lacking.difference(had)} - damaged
        damaged |= self._fill_in(sorted(to_read), graph, commits, versions)
        versions.release_index()
        people, names = self._people(commits, wanted.tree.get(".mailmap"))
        ignored = ignored_commits(self.objects, graph, wanted.tree.get(".git-blame-ignore-revs"))
        return History(
            state="shallow" if boundary else "partial" if damaged else "complete" if commits else "none",
            graph=graph,
            commits=commits,
            versions=versions,
            current=current,
            authors=authors_of(commits, people),
            people=people,
            names=names,
            passed_through=frozenset(ignored | sweeping_reformats(commits, versions.columns)),
            repeats=find_repeats(graph, commits, versions),
            read_again=sorted(lacking),
            missing=sorted(damaged | boundary),
        )

    def _link_the_rest(self, graph: Graph, commits: list[Commit], versions: Versions, boundary: set[str]) -> set[str]:
        """Returns the ids of the commits that a partial clone left without their patches."""
        damaged: set[str] = set()
        shared: dict[Any, Any] = {}
        for start in range(len(commits), len(graph.ids), COMMITS_IN_MEMORY):
            ids = graph.ids[start : start + COMMITS_IN_MEMORY]
            records, gaps = self._records(graph, ids, self.recipe, boundary, (start, len(graph.ids)))
            commits += [_link(id, records.pop(id), versions, graph, id in boundary, shared) for id in ids]
            damaged |= gaps
            if len(ids) == COMMITS_IN_MEMORY:
                self.workers.renew()
        return damaged

    def _records(
        self, graph: Graph, ids: Sequence[str], recipe: Recipe, unsaved: set[str], progress: tuple[int, int]
    ) -> tuple[dict[str, bytes], set[str]]:
        """The packed records, and the ids of those that a partial clone left without their patches."""
        space = digest("commits", code_digest(read_records.__module__), recipe)
        records = self.cache.load(space, ids)
        batches: dict[tuple[bool, PatchScope], list[str]] = defaultdict(list)
        for id in reversed(ids):
            if id not in records:
                # A commit at a shallow clone's edge would be read as adding every file.
                scope = PatchScope(()) if id in unsaved else recipe.scope
                batches[len(graph.parents[graph.numbers[id]]) > 1, scope].append(id)
        damaged = set()
        for read in self._read(batches, recipe):
            records.update((id, record) for id, record, _ in read)
            damaged |= {id for id, _, whole in read if not whole}
            self.cache.save(space, [(id, record) for id, record, whole in read if whole and id not in unsaved])
            announce("Reading history", progress[0] + len(records), progress[1])
        return records, damaged

    def _read(
        self, batches: Mapping[tuple[bool, PatchScope], list[str]], recipe: Recipe
    ) -> Iterator[list[CommitRecord]]:
        """Each git process rebuilds the newest versions of the files that it meets, so few large jobs cost least."""
        total = sum(map(len, batches.values()))
        step = min(max(total // (2 * self.workers.count) + 1, COMMITS_A_JOB // 3), 3 * COMMITS_A_JOB)
        jobs = [
            (self.objects, ids[start : start + step], merges, recipe._replace(scope=scope))
            for (merges, scope), ids in batches.items()
            for start in range(0, len(ids), step)
        ]
        return self.run(jobs, total)

    def run(
        self, jobs: Sequence[tuple[Objects, Sequence[str], bool, Recipe]], commits: int
    ) -> Iterator[list[CommitRecord]]:
        """Only a worker can be stopped in the middle of a configured pattern."""
        if commits <= COMMITS_WITHOUT_A_WORKER and all(job[3].miner == "git" and not job[3].patterns for job in jobs):
            yield from starmap(read_records, jobs)
            return
        try:
            yield from map(Future.result, as_completed([self.workers.submit(read_records, *job) for job in jobs]))
        except WorkerDied:
            raise UserError(SLOW_PATTERN if self.recipe.patterns else DIED) from None

    def _fill_in(self, ids: Sequence[str], graph: Graph, commits: list[Commit], versions: Versions) -> set[str]:
        """Adds the patches of files that were tests, or not source files, when these commits changed them."""
        records, damaged = self._records(graph, ids, self.recipe._replace(scope=PatchScope()), set(), (0, len(ids)))
        for id, record in records.items():
            number = graph.numbers[id]
            versions.complete(number, commits[number].versions, unpack(record)[-1])
        return damaged

    def _people(self, commits: list[Commit], mailmap_blob: str | None) -> tuple[dict[Identity, int], list[str]]:
        authors = [commit.identity for commit in reversed(commits)]
        identities = list(dict.fromkeys(authors + [other for commit in commits for other in commit.co_authors]))
        mailmap = self.objects.mapped_identities(mailmap_blob, identities) if mailmap_blob else {}
        return number_people(identities, mailmap)


def _answers(history: History, wanted: _Wanted) -> bool:
    """Whether a kept history is the very one that is wanted."""
    if len(history.commits) < len(history.graph.ids) or list(history.current) != list(wanted.files):
        return False
    lacking = history.versions.commits_lacking_patches(history.current.values(), wanted.is_product)
    return sorted(lacking) == history.read_again


def _current(tip: int, versions: Versions, files: dict[str, str], earlier: History | None) -> dict[str, int]:
    """A path that no newer commit changed has the version that it had."""
    touched = {version.path for version in versions.among(range(versions.unchanged, len(versions)))}
    before = earlier.current if earlier else {}
    same = {
        path: before[path]
        for path in files.keys() & before.keys() - touched
        if versions[before[path]].blob == files[path]
    }
    found = same | versions.at(tip, {path: blob for path, blob in files.items() if path not in same})
    return {path: found[path] for path in files}


def _link(id: str, record: bytes, versions: Versions, graph: Graph, cut_off: bool, shared: dict[Any, Any]) -> Commit:
    """`shared` keeps one copy of the values that most commits repeat."""
    identity, co_authors, written, landed, reading, changes = unpack(record)
    number, first = graph.numbers[id], len(versions)
    if not cut_off:
        versions.add(number, changes)
    counted = not cut_off and len(graph.parents[number]) < 2
    made = first, len(versions) - first
    identity, said = shared.setdefault(identity, identity), shared.setdefault(reading[0], reading[0])
    landed = written if landed == written else landed
    reading = Reading(said, *reading[1:])
    return Commit(id, identity, co_authors, written, landed, reading, *made, len(changes), counted)
