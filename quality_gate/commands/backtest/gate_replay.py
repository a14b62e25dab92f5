"""Replays past commits through the gate, and asks whether those it blocks were the ones that brought bugs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quality_gate.baseline.making import baseline_of
from quality_gate.commands.backtest.standings import figure
from quality_gate.gate.replay import replay
from quality_gate.past.past_ranking import PastRanking
from quality_gate.results.backtest import GateReplay
from quality_gate.tabular.arrays import Floats

PEERS_IN_SIZE = 10


def replay_gate(past_rankings: Sequence[PastRanking], commits_a_cut: int) -> GateReplay:
    """Each cut makes a baseline, against which the commits that followed it are judged."""
    rows = [row for past_ranking in past_rankings for row in _replayed(past_ranking, commits_a_cut)]
    blocked, buggy = (np.array([row[column] for row in rows], dtype=bool) for column in (0, 1))
    expected = _expected_by_size(blocked, buggy, np.log1p([row[2] for row in rows]))
    return gate_figures(len(rows), int(blocked.sum()), int(buggy[blocked].sum()), int(buggy[~blocked].sum()), expected)


def gate_figures(
    commits: int, blocked: int, blocked_with_bug: int, passed_with_bug: int, expected: float
) -> GateReplay:
    comparable = blocked and passed_with_bug
    return GateReplay(
        commits=commits,
        blocked=blocked,
        blocked_with_bug=blocked_with_bug,
        passed_with_bug=passed_with_bug,
        expected_by_size=round(expected, 2),
        times_the_rest=figure(blocked_with_bug / blocked * (commits - blocked) / passed_with_bug)
        if comparable
        else None,
        times_the_same_size=figure(blocked_with_bug / expected) if expected else None,
    )


def _replayed(past_ranking: PastRanking, most: int) -> list[tuple[bool, bool, int]]:
    """For each commit: whether it was blocked, whether it introduced a bug, and the lines of product code it added."""
    today = past_ranking.hindsight.today
    history, numbers = today.history, past_ranking.commits()[:most]
    guilty = {commit for bug in past_ranking.hindsight.bugs for commit in bug.introduced_by}
    judged = replay(
        past_ranking.hindsight.project,
        baseline_of(past_ranking.ranking),
        [history.graph.ids[number] for number in numbers],
    )
    blocked = {each.commit for each in judged if each.blocked}

    def size(commit: int) -> int:
        versions = (history.versions[number] for number in history.versions_of(commit))
        return sum(version.added or 0 for version in versions if today.is_product(version.path))

    return [(history.graph.ids[number] in blocked, number in guilty, size(number)) for number in numbers]


def _expected_by_size(blocked: NDArray[np.bool_], buggy: NDArray[np.bool_], size: Floats) -> float:
    if blocked.all():
        return 0.0
    distances = (np.abs(size[~blocked] - own) for own in size[blocked])
    return float(sum(buggy[~blocked][far <= np.sort(far)[:PEERS_IN_SIZE][-1]].mean() for far in distances))
