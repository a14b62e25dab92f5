"""The commits below a tip, numbered so that parents come first and ancestry is quick to ask."""

from collections.abc import Mapping, Sequence
from functools import cached_property

type Numbered = tuple[Sequence[str], Sequence[tuple[int, ...]]]
"""The ids and the parents of a graph."""


class Graph:
    """Commits and their parents, by number. A commit on the mainline has the same numbers below it under any tip."""

    def __init__(
        self, parents_by_id: Mapping[str, Sequence[str]], tip: str | None = None, known: Numbered = ((), ())
    ) -> None:
        """Unless it is named, the tip comes first in the mapping. What `known` holds may be missing from that."""
        start = tip or next(iter(parents_by_id), None)
        numbers = dict(zip(known[0], range(len(known[0])), strict=True))
        shared = _shared_start(start, parents_by_id, numbers, known)
        self.ids, self.parents = list(known[0][:shared]), list(known[1][:shared])
        self.numbers = numbers if shared == len(numbers) else dict(zip(self.ids, range(shared), strict=True))
        waiting = [start] if start and start not in self.numbers else []
        while waiting:
            id = waiting[-1]
            parents = parents_by_id[id] if id in parents_by_id else [known[0][n] for n in known[1][numbers[id]]]
            for parent in parents:
                if parent not in self.numbers:
                    waiting.append(parent)
                    break
            else:
                self.numbers[id] = len(self.ids)
                self.ids.append(waiting.pop())
                self.parents.append(tuple([self.numbers[parent] for parent in parents]))
        self.mainline = _first_parent_chain(self.parents)

    @cached_property
    def _sure_up_to(self) -> list[int]:
        """Every commit up to a mainline commit is its ancestor; this is the latest one below each commit."""
        sure = [-1] * len(self.ids)
        for commit in self.mainline:
            sure[commit] = commit
        for commit, numbers in enumerate(self.parents):
            if numbers and sure[commit] < 0:
                sure[commit] = sure[numbers[0]] if len(numbers) == 1 else max([sure[parent] for parent in numbers])
        return sure

    def is_ancestor(self, older: int, newer: int) -> bool:
        """A commit counts as its own ancestor."""
        if older <= self._sure_up_to[newer]:
            return True
        waiting, seen = [newer], {newer}
        while waiting and older not in seen:
            unseen = [parent for parent in self.parents[waiting.pop()] if parent >= older and parent not in seen]
            seen.update(unseen)
            waiting += unseen
        return older in seen

    def follows_all_up_to(self, older: int, newer: int) -> bool:
        """True only if `older` and every commit numbered before it are ancestors of `newer`."""
        return older <= self._sure_up_to[newer]


def _first_parent_chain(parents: Sequence[tuple[int, ...]]) -> list[int]:
    chain = [len(parents) - 1] if parents else []
    while chain and parents[chain[-1]]:
        chain.append(parents[chain[-1]][0])
    return chain[::-1]


def _shared_start(
    tip: str | None, parents_by_id: Mapping[str, Sequence[str]], numbers: Mapping[str, int], known: Numbered
) -> int:
    """How many commits of a known graph keep their numbers: those up to where the two mainlines meet."""
    if not numbers:
        return 0
    while tip is not None and tip in parents_by_id:
        tip = next(iter(parents_by_id[tip]), None)
    commit, mainline = -1 if tip is None else numbers[tip], set(_first_parent_chain(known[1]))
    while commit >= 0 and commit not in mainline:
        commit = next(iter(known[1][commit]), -1)
    return commit + 1
