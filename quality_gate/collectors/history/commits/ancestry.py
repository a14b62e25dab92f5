"""Reads the graph below a commit, asking git only for the commits that an earlier listing lacks."""

from concurrent.futures import Executor
from contextlib import suppress

from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.git.objects import Objects, parents_in
from quality_gate.git.process import GitError
from quality_gate.storage.cache import Cache

SPACE, KEY = "ancestry", "listing"
# The listing is written whole, so only once it has grown by this share.
GROWTH_WORTH_SAVING = 0.02


class Ancestry:
    """The work starts at once; `graph` waits for it."""

    def __init__(self, tip: str | None, objects: Objects, cache: Cache, meanwhile: Executor) -> None:
        # In a shallow clone, a commit's parents depend on how much has been fetched.
        self._cache = None if objects.shallow_boundary() else cache
        known = self._cache.load(SPACE, [KEY]).get(KEY, b"") if self._cache else b""
        self._job = meanwhile.submit(_read, tip, objects, known)

    def graph(self) -> Graph:
        graph, listing = self._job.result()
        # Or the listing would stay in memory for as long as this does.
        del self._job
        if self._cache and listing:
            self._cache.save(SPACE, [(KEY, listing)])
        return graph


def _read(tip: str | None, objects: Objects, known: bytes) -> tuple[Graph, bytes | None]:
    """With a listing to keep. It holds all the ancestors of its first commit."""
    if tip is None:
        return Graph({}), None
    new = None
    # After a rebase, git may have pruned the commit that the listing starts with.
    with suppress(GitError):
        new = objects.ancestry(tip, beyond=known[:100].split()[0].decode()) if known else None
    if new is None:
        new, known = objects.ancestry(tip), b""
    listing = new + known
    return Graph(parents_in(listing), tip), listing if len(new) > GROWTH_WORTH_SAVING * len(known) else None
