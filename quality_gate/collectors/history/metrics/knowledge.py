"""Who knows each unit of code, by how much of it they wrote and how lately."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from quality_gate.collectors.history.commits.timeline import YEAR, History
from quality_gate.collectors.history.metrics.process import Activity, Edits

ACTIVE_WITHIN = YEAR
MEMORY_HALF_LIFE = 3 * YEAR
MAIN_AUTHORS = 3
DOMINANT_SHARE = 0.8

type Concern = Literal["one person", "no longer active"]


class Expert(NamedTuple):
    person: int
    share: float
    active: bool


class Knowledge(NamedTuple):
    """The main authors of some code, and whether too few of them are left."""

    main: list[Expert]
    concern: Concern | None


def active_people(history: History) -> set[int]:
    recent = np.flatnonzero(history.columns.written >= history.now - ACTIVE_WITHIN)
    return {person for commit in recent.tolist() for person in history.authors[commit]}


def work_of(history: History, activity: Activity, edits: Edits) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Units, people, and how much of the one the other wrote.

    An edit counts by the root of its lines, so one large drop does not outweigh years of care.
    """
    rows, author = activity.authors_of(edits)
    edits = edits.take(rows)
    commit = activity.commit[edits.version]
    weight = np.sqrt(np.nan_to_num(edits.lines, nan=1)) * 0.5 ** (activity.age[edits.version] / MEMORY_HALF_LIFE)
    weight /= activity.author_count[edits.version]
    known = (weight > 0) & ~np.isin(commit, list(history.passed_through))
    known &= activity.changes_code[edits.version]
    span = max(len(history.names), 1)
    pairs, pair = np.unique(edits.unit[known] * span + author[known], return_inverse=True)
    unit, person = np.divmod(pairs, span)
    return unit, person, np.bincount(pair, weight[known], len(pairs))


def knowledge_of(history: History, activity: Activity, edits: Edits) -> list[Knowledge]:
    """For each unit."""
    unit, person, written = work_of(history, activity, edits)
    share = written / np.bincount(unit, written)[unit]
    active = np.isin(person, list(active_people(history)))
    departed = np.bincount(unit, share * ~active, edits.unit_count).tolist()
    order = np.lexsort((-share, unit))
    order = order[np.arange(len(order)) - np.searchsorted(unit, unit) < MAIN_AUTHORS]
    main: list[list[Expert]] = [[] for _ in range(edits.unit_count)]
    one_of_each = cache(Expert)
    for row, *expert in zip(*(c[order].tolist() for c in (unit, person, share.round(2), active)), strict=True):
        main[row].append(one_of_each(*expert))
    return [Knowledge(experts, _concern(experts, gone)) for experts, gone in zip(main, departed, strict=True)]


def _concern(main: list[Expert], departed_share: float) -> Concern | None:
    if departed_share >= DOMINANT_SHARE:
        return "no longer active"
    return "one person" if main and main[0].share >= DOMINANT_SHARE else None
