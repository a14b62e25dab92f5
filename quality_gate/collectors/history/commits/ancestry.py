"""Reads the graph below a commit, asking git only for the commits that the last one read lacks."""

from concurrent.futures import Executor
from contextlib import suppress

from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.git.objects import Objects, parents_in
from quality_gate.git.process import GitError
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest

KEY = "latest"
# The graph is written whole, so only once it has grown by this share.
GROWTH_WORTH_SAVING = 0.02


class Ancestry:
    """Reads a commit graph in another thread. That starts at once, and `graph` waits for it."""

    def __init__(self, tip: str | None, objects: Objects, cache: Cache, meanwhile: Executor) -> None:
        # In a shallow clone, a commit's parents depend on how much has been fetched.
        self._cache = None if objects.shallow_boundary() else cache
        self._space = digest("ancestry", code_digest(Graph.__module__))
        known = self._cache.get(self._space, KEY) if self._cache else None
        self._job = meanwhile.submit(_read, tip, objects, known)

    def graph(self) -> Graph:
        graph, is_worth_saving = self._job.result()
        if self._cache and is_worth_saving:
            self._cache.save(self._space, [(KEY, pack((graph.ids, graph.parents)))])
        return graph


def _read(tip: str | None, objects: Objects, packed: bytes | None) -> tuple[Graph, bool]:
    if tip is None:
        return Graph({}), False
    if packed is not None:
        ids, parents = unpack(packed)
        # After a rebase, git may have pruned the commit that the known graph ends with.
        with suppress(GitError):
            new = {} if tip == ids[-1] else parents_in(objects.ancestry(tip, beyond=ids[-1]))
            return Graph(new, tip, known=(ids, parents)), len(new) > GROWTH_WORTH_SAVING * len(ids)
    return Graph(parents_in(objects.ancestry(tip)), tip), True
