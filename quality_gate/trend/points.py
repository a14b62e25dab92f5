"""Chooses the commits at which a trend is measured."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import count, islice, pairwise

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import DAY, History
from quality_gate.errors import UserError
from quality_gate.git.repository import Repository

_DAYS = frozendict(d=1, w=7, m=30, y=365)
_AGE = re.compile(r"(\d{1,4})[ .]?(d|days?|w|weeks?|months?|y|years?)(?:[ .]ago)?")
_FIRST_MONDAY = 4 * DAY
_STEPS = ((1, "days"), (7, "days"), (1, "months"), (3, "months"), (12, "months"))
FEWEST_COMMITS_SHOWN = 200


def find_start(repository: Repository, history: History, mainline: Mainline, since: str) -> int:
    """The commit that `--since` means. For one on another branch, that is where the two parted."""
    tip = history.graph.ids[-1]
    if commit := repository.find_commit(since):
        if base := repository.merge_base(commit, tip):
            return history.graph.numbers[base]
        raise UserError(f"'{since}' shares no history with this commit here. Name another, or fetch more history.")
    if age := _AGE.fullmatch(since):
        return mainline.last_by(history.now - int(age[1]) * _DAYS[age[2][0]] * DAY) or mainline.commits[0]
    with suppress(ValueError):
        midnight = datetime.combine(date.fromisoformat(since), datetime.min.time(), UTC)
        return mainline.last_by(int(midnight.timestamp()) - 1) or mainline.commits[0]
    raise UserError(
        f"'{since}' is not a commit here, a date such as 2026-01-31, or an age such as 7d, 6months or 2y. "
        "Check or fetch it."
    )


def choose_points(mainline: Mainline, start: int, wanted: int, reach_start: bool) -> list[int]:
    """The tip, and before it the last commit of each day, week, month, quarter or year.

    It is the shortest period that reaches `start`; without `reach_start`, months or longer do if they hold enough
    commits. The calendar keeps the points in place, so that next week's run finds them measured.
    """
    tip = mainline.commits[-1]
    for size, unit in _STEPS:
        ends = islice(_ends_before(int(mainline.times[-1]), size, unit), wanted - 1)
        points = [max(mainline.last_by(end) or 0, start) for end in ends]
        is_enough = not reach_start and unit == "months" and tip - points[-1] >= FEWEST_COMMITS_SHOWN
        if points[-1] == start or is_enough:
            break
    else:
        points = [start]
    return _filled(sorted({*points, tip}), mainline.commits, wanted)


def commits_between(history: History, older: int, newer: int) -> list[int]:
    """Those that `newer`, a commit of the first-parent line, has and `older` has not."""
    graph = history.graph
    shared = next((each for each in reversed(graph.mainline) if each <= older and graph.is_ancestor(each, older)), -1)
    return [each for each in range(shared + 1, newer + 1) if each > older or not graph.is_ancestor(each, older)]


def _ends_before(moment: int, size: int, unit: str) -> Iterator[int]:
    """The last second of each earlier period, latest first."""
    if unit == "days":
        yield from count(moment - (moment - _FIRST_MONDAY) % (size * DAY) - 1, -size * DAY)
    day = datetime.fromtimestamp(moment, UTC)
    for months in count((12 * day.year + day.month - 1) // size * size, -size):
        yield int(datetime(months // 12, months % 12 + 1, 1, tzinfo=UTC).timestamp()) - 1


def _filled(points: list[int], line: list[int], wanted: int) -> list[int]:
    """Where periods were empty or too few, halves the gaps that hold the most commits."""
    while 1 < len(points) < wanted:
        first, last = max(pairwise(bisect_left(line, point) for point in points), key=lambda gap: gap[1] - gap[0])
        if last - first < 2:
            break
        points = sorted([*points, line[(first + last) // 2]])
    return points
