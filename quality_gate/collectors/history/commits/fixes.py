"""Which commits are fixes: the message or a tracker says so, and the diff changes product code."""

from collections.abc import Callable
from typing import NamedTuple

from quality_gate.collectors.history.commits.people import is_upkeep
from quality_gate.collectors.history.commits.timeline import Commit, History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.collectors.fixes.tracker import Tracker

# A longer branch is more than a fix, whatever its title says.
LONGEST_FIX_BRANCH = 5
# With fewer fixes than this share of commits, the messages are not telling.
LEAST_SHARE_OF_FIXES = 0.02

_LOADING = "quality_gate.collectors.history.commits.loading"


class Fix(NamedTuple):
    """Why a commit counts as a fix, and the issue that confirms it, if any."""

    reason: str
    title: str
    group: int
    """The commits of one merged branch are one fix, and share the number of its first."""
    issue: str | None = None
    opened: int | None = None


def code_changes(history: History, commit: int, is_product: Callable[[str], bool]) -> list[PastVersion]:
    versions = map(history.versions.__getitem__, history.versions_of(commit))
    return [v for v in versions if v.may_change_code and is_product(v.path)]


def find_fixes(
    history: History, is_product: Callable[[str], bool], tracker: Tracker | None, cache: Cache, recipe: object
) -> dict[int, Fix]:
    """By commit, in order. `recipe` is what the history was read by."""
    if tracker or history.state != "complete":
        return FixFinder(history, is_product, tracker).find()
    space = digest("fixes", code_digest(__name__, _LOADING), recipe)
    inputs = digest(history.graph.ids[-1], history.read_again, bytes(map(is_product, history.versions.paths)))
    # Each commit has a list of its own, so only the latest is kept.
    if (packed := cache.get(space, "latest")) and (known := unpack(packed))[0] == inputs:
        return {number: Fix._make(fix) for number, fix in known[1]}
    fixes = FixFinder(history, is_product, None).find()
    cache.save(space, [("latest", pack((inputs, [(number, tuple(fix)) for number, fix in fixes.items()])))])
    return fixes


class FixFinder:
    def __init__(self, history: History, is_product: Callable[[str], bool], tracker: Tracker | None) -> None:
        self._history, self._is_product, self._tracker = history, is_product, tracker

    def find(self) -> dict[int, Fix]:
        """By commit, in order."""
        told = {n: fix for n, commit in enumerate(self._history.commits) if (fix := self._told(n, commit))}
        told = {n: fix for n, fix in told.items() if not self._is_upkeep(n, fix.title)}
        fixes = {n: fix for n, fix in told.items() if self._history.commits[n].counted and self.changes_code(n)}
        for merge, fix in told.items():
            branch = self._branch(merge)
            if fixes.keys().isdisjoint(branch):
                members = [n for n in branch if self.changes_code(n) and not self._is_upkeep(n, fix.title)]
                shared = fix._replace(reason=f"its merge {fix.reason}", group=min(members, default=merge))
                fixes |= dict.fromkeys(members, shared)
        return self._once_each(dict(sorted(fixes.items())))

    def changes_code(self, commit: int) -> bool:
        return bool(self._code_changes(commit))

    def _code_changes(self, commit: int) -> list[PastVersion]:
        return code_changes(self._history, commit, self._is_product)

    def _is_upkeep(self, commit: int, title: str) -> bool:
        return is_upkeep(*self._history.commits[commit].identity, title)

    def _told(self, number: int, commit: Commit) -> Fix | None:
        reading = commit.reading
        if self._tracker and (link := self._tracker.judge(reading, *commit.identity, commit.landed)):
            reason = f"links to bug {link.issue}"
            return Fix(reason, reading.title, number, link.issue, link.opened) if link.is_fix else None
        return Fix(reading.fix, reading.title, number) if reading.fix else None

    def _branch(self, merge: int) -> list[int]:
        """The commits that a merge brought in; none if there are too many, or if it is no merge."""
        graph = self._history.graph
        if len(graph.parents[merge]) != 2:
            return []
        target, commit = graph.parents[merge]
        branch: list[int] = []
        while not graph.is_ancestor(commit, target):
            if self._history.commits[commit].counted:
                branch.append(commit)
            if len(branch) > LONGEST_FIX_BRANCH or not graph.parents[commit]:
                return []
            commit = graph.parents[commit][0]
        return branch

    def _once_each(self, fixes: dict[int, Fix]) -> dict[int, Fix]:
        """Drops a fix that only repeats one from another branch."""
        history = self._history
        copies = {n for n, first in history.repeats.items() if history.versions[first].commit in fixes}
        for commit in {history.versions[number].commit for number in copies} & fixes.keys():
            repeated = [history.versions[number] for number in history.versions_of(commit) if number in copies]
            if all(version in repeated for version in self._code_changes(commit)):
                del fixes[commit]
        return fixes


def messages_tell(history: History, fixes: dict[int, Fix]) -> bool:
    return len(fixes) > LEAST_SHARE_OF_FIXES * int(history.columns.counted.sum())
