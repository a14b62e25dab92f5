"""The commits below a tip, numbered so that parents come first and ancestry is quick to ask."""

from collections.abc import Mapping, Sequence


class Graph:
    """The order depends on the tip's ancestry alone, and a first-parent ancestor's order is a prefix of it."""

    def __init__(self, parents_by_id: Mapping[str, Sequence[str]], tip: str | None = None) -> None:
        """Unless it is named, the tip comes first in the mapping."""
        self.ids: list[str] = []
        self.numbers: dict[str, int] = {}
        self.parents: list[tuple[int, ...]] = []
        waiting = [tip] if tip else list(parents_by_id)[:1]
        while waiting:
            parents = parents_by_id[waiting[-1]]
            for parent in parents:
                if parent not in self.numbers:
                    waiting.append(parent)
                    break
            else:
                self.numbers[waiting[-1]] = len(self.ids)
                self.ids.append(waiting.pop())
                self.parents.append(tuple([self.numbers[parent] for parent in parents]))
        self.mainline = self._first_parent_chain()
        # Every commit up to a mainline commit is its ancestor; this is the latest one below each commit.
        self._sure_up_to = [-1] * len(self.ids)
        for commit in self.mainline:
            self._sure_up_to[commit] = commit
        for commit, numbers in enumerate(self.parents):
            if numbers and self._sure_up_to[commit] < 0:
                self._sure_up_to[commit] = max([self._sure_up_to[parent] for parent in numbers])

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

    def _first_parent_chain(self) -> list[int]:
        chain = [len(self.ids) - 1] if self.ids else []
        while chain and self.parents[chain[-1]]:
            chain.append(self.parents[chain[-1]][0])
        return chain[::-1]
