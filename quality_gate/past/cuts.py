"""Chooses the past commits to rank at, each with the end of the time that counts as its future."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import DAY, YEAR, History
from quality_gate.errors import UserError
from quality_gate.git.repository import Tag

LEAST_PAST = YEAR // 2


class Cut(NamedTuple):
    """What followed a commit is the commits numbered after it, up to `end`."""

    commit: int
    end: int
    name: str | None = None


def usual_horizon(mainline: Mainline, cuts: int) -> int:
    """A year, or less where the history is too short for even one."""
    span = int(mainline.times[-1] - mainline.times[0])
    return YEAR if span >= YEAR + LEAST_PAST else max(span // (cuts + 1) // DAY, 1) * DAY


def evenly_spaced(mainline: Mainline, count: int, horizon: int) -> list[Cut]:
    """Oldest first. Fewer than asked for where the history runs out or stood still."""
    now, earliest = int(mainline.times[-1]), int(mainline.times[0]) + min(LEAST_PAST, horizon // 2)
    moments = range(now, max(now - count * horizon, earliest) - 1, -horizon)
    commits = [commit for moment in reversed(moments) if (commit := mainline.last_by(moment)) is not None]
    return [Cut(commit, end) for commit, end in pairwise(commits) if commit < end]


def at_commits(history: History, mainline: Mainline, named: Sequence[Tag], horizon: int) -> list[Cut]:
    cuts = []
    for name, id in named:
        commit = history.graph.numbers.get(id)
        if commit is None or commit not in mainline.commits:
            raise UserError(f"'{name}' is not on the first-parent line of this history. Name a commit that is.")
        cuts.append(Cut(commit, mainline.last_by(mainline.time_of(commit) + horizon) or commit, name))
    return sorted(cuts)


def at_releases(history: History, mainline: Mainline, tags: Sequence[Tag], count: int, horizon: int) -> list[Cut]:
    """The latest tags that each have a full horizon before the next."""
    on_mainline = set(mainline.commits)
    tagged = {history.graph.numbers.get(tag.commit, -1): tag for tag in tags}
    chosen: list[Tag] = []
    latest = int(mainline.times[-1]) - horizon
    for commit in sorted(on_mainline.intersection(tagged), reverse=True):
        if len(chosen) < count and mainline.time_of(commit) <= latest:
            chosen.append(tagged[commit])
            latest = mainline.time_of(commit) - horizon
    return at_commits(history, mainline, chosen, horizon)
