"""The cycles of a directed graph, by Kosaraju's two searches."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping


def cycles_in[T](successors: Mapping[T, Collection[T]]) -> Iterator[set[T]]:
    """Each largest set of nodes that all lead to one another. One node is such a set if it leads to itself."""
    predecessors = defaultdict[T, list[T]](list)
    for node, targets in successors.items():
        for target in targets:
            predecessors[target].append(node)
    seen: set[T] = set()
    finished = [node for start in successors for node in _depth_first(successors, start, seen)]
    seen.clear()
    for start in reversed(finished):
        members = set(_depth_first(predecessors, start, seen))
        if not members.isdisjoint(predecessors[start]):
            yield members


def _depth_first[T](successors: Mapping[T, Collection[T]], start: T, seen: set[T]) -> Iterator[T]:
    """The nodes not yet seen that `start` leads to, each after those that it leads to."""
    path = [] if start in seen else [(start, iter(successors.get(start, ())))]
    seen.add(start)
    while path:
        for node in path[-1][1]:
            if node not in seen:
                seen.add(node)
                path.append((node, iter(successors.get(node, ()))))
                break
        else:
            yield path.pop()[0]
