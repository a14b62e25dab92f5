"""Replays past changes through the review: its risk for each change, and its order within those that brought bugs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quality_gate.changes.measured import MeasuredChange, measure_changes
from quality_gate.changes.splitting.groups import group_pieces
from quality_gate.changes.splitting.pieces import SMALL
from quality_gate.changes.splitting.split import split_change
from quality_gate.changes.units import Texts
from quality_gate.collectors.history.commits.loading import USUAL_SCOPE
from quality_gate.collectors.history.metrics.process import Activity
from quality_gate.collectors.history.szz.spans import guilty_lines
from quality_gate.commands.backtest.standings import figure
from quality_gate.config.defaults import ReviewConstants
from quality_gate.git.commits import PatchScope, RawCommit, read_commits
from quality_gate.git.diffs import FileDiff
from quality_gate.past.past_ranking import PastRanking
from quality_gate.project import Project
from quality_gate.ranking.background import Background
from quality_gate.ranking.change_risk import CHANGES_COMPARED, PastChanges, change_risk
from quality_gate.ranking.reading_order import Terms, reading_order, terms_of
from quality_gate.results.backtest import ReviewReplay
from quality_gate.scoring.evaluation import auc
from quality_gate.tabular.arrays import Floats

FIRST_SHARE = 0.2
OPENING_STOPS = 3

type Line = tuple[str, int]


class Changes(NamedTuple):
    """Those that followed a cut, with the ones before it that they are scored against."""

    metrics: dict[str, Floats]
    earlier: dict[str, Floats]
    lines_added: Floats
    buggy: Floats


class GuiltyCommit(NamedTuple):
    stops: list[list[Line]]
    terms: list[list[Terms]]
    unlisted: list[Line]
    """The added lines of product code that are in no stop: they only moved, or were laid out anew."""
    all_lines: list[Line]
    """Every added line of every source file, in the order of the diff."""
    guilty: set[Line]


def replay_review(past_rankings: Sequence[PastRanking], commits_a_cut: int, constants: ReviewConstants) -> ReviewReplay:
    commits = [commit for past_ranking in past_rankings for commit in guilty_commits(past_ranking, commits_a_cut)]
    return review_figures(list(later_changes(past_rankings)), commits, constants)


def review_figures(
    changes: Sequence[Changes], commits: Sequence[GuiltyCommit], constants: ReviewConstants
) -> ReviewReplay:
    telling = [each for each in changes if 0 < each.buggy.sum() < len(each.buggy)]
    ordered = [(commit, reading_order(commit.terms, constants)) for commit in commits]
    found = np.array([_found(*each) for each in ordered]).reshape(-1, 4).T
    return ReviewReplay(
        changes=sum(len(each.buggy) for each in changes),
        with_bug=int(sum(each.buggy.sum() for each in changes)),
        auc=_mean([auc(change_risk(c.metrics, c.earlier, constants.change_weights), c.buggy) for c in telling]),
        auc_of_lines_added=_mean([auc(each.lines_added, each.buggy) for each in telling]),
        commits_ordered=len(commits),
        found=_mean(found[0]),
        found_in_diff_order=_mean(found[1]),
        found_of_all_lines=_mean(found[2]),
        found_of_all_lines_in_diff_order=_mean(found[3]),
        small_openings=_mean([small for each in ordered for small in _small_openings(*each)]),
    )


def later_changes(past_rankings: Sequence[PastRanking]) -> Iterator[Changes]:
    if not past_rankings:
        return
    hindsight = past_rankings[0].hindsight
    today = hindsight.today
    activity = Activity(today.history, today.fixes, today.is_product)
    past = PastChanges(today.history, activity)
    line = np.array(past.mainline.commits)
    product = activity.counted & activity.is_product
    added = np.bincount(np.searchsorted(line, activity.commit[product]), np.nan_to_num(activity.added[product]))
    steps = np.searchsorted(line, [(c, bug.fix) for bug in hindsight.bugs for c in bug.introduced_by]).reshape(-1, 2)
    # A slip that was mended before its branch was merged never reached anyone.
    buggy = steps[steps[:, 0] != steps[:, 1], 0]
    for past_ranking in past_rankings:
        before = line[past.numbers] <= past_ranking.cut.commit
        later = past.numbers[~before & (line[past.numbers] <= past_ranking.cut.end)]
        if before.any() and len(later):
            earlier = past.metrics(past.numbers[before][-CHANGES_COMPARED:])
            yield Changes(past.metrics(later), earlier, added[later].astype(float), np.isin(later, buggy).astype(float))


def guilty_commits(past_ranking: PastRanking, most: int) -> Iterator[GuiltyCommit]:
    """Their history terms are as of the cut, so up to a horizon older than a real review's."""
    today = past_ranking.hindsight.today
    history, project = today.history, past_ranking.hindsight.project
    guilty: dict[str, set[Line]] = defaultdict(set)
    for bug in past_ranking.hindsight.bugs:
        if any(past_ranking.cut.commit < commit <= past_ranking.cut.end for commit in bug.introduced_by):
            for number, lines in guilty_lines(history, bug).items():
                version = history.versions[number]
                guilty[history.graph.ids[version.commit]].update((version.path, line) for line in lines)
    ids = [history.graph.ids[number] for number in past_ranking.commits() if history.graph.ids[number] in guilty][:most]
    commits = [c for c in read_commits(project.objects, ids, False, PatchScope(USUAL_SCOPE.wanted)) if c.whole]
    selection = project.selection(past_ranking.ranking.tables.snapshot.tree.files)
    changes = measure_changes(project, selection, [commit.diffs for commit in commits])
    background = Background(past_ranking.ranking)
    for commit, change in zip(commits, changes, strict=True):
        found = _guilty_commit(project, commit, change, background, guilty[commit.id])
        if found.guilty:
            yield found


def _guilty_commit(
    project: Project, commit: RawCommit, change: MeasuredChange, background: Background, guilty: set[Line]
) -> GuiltyCommit:
    groups = group_pieces(split_change(change, Texts(project.objects.read)).pieces)
    stops = [[(piece.diff.path, line) for piece in group.pieces for line in piece.lines] for group in groups]
    terms = terms_of(groups, background.known_of)
    listed = {line for stop in stops for line in stop}
    added = {line for diff in commit.diffs for line in _added_lines(diff)}
    code = {
        (diff.path, line)
        for diff, (_, after) in change
        for _, line in _added_lines(diff)
        if after and after.measurement.holds_code(line)
    }
    return GuiltyCommit(stops, terms, sorted(code - listed), sorted(added | listed), guilty & (listed | code))


def _added_lines(diff: FileDiff) -> Iterator[Line]:
    return ((diff.path, start + step + 1) for _, _, start, count, *_ in diff.hunks or () for step in range(count))


def _found(commit: GuiltyCommit, order: list[int]) -> list[float]:
    read = (line for stop in order for line in commit.stops[stop])
    ours = list(dict.fromkeys([*read, *commit.unlisted]))
    everything = list(dict.fromkeys([*ours, *commit.all_lines]))
    return [_first_share(lines, commit.guilty) for lines in (ours, sorted(ours), everything, commit.all_lines)]


def _small_openings(commit: GuiltyCommit, order: list[int]) -> list[float]:
    """For each of the first stops, 1 if it is small. Nothing if the change has no larger one."""
    small = [float(len(commit.stops[stop]) <= SMALL) for stop in order]
    return [] if all(small) else small[:OPENING_STOPS]


def _first_share(lines: list[Line], guilty: set[Line]) -> float:
    """The line on the edge counts in part, so that chance finds exactly its share of the shortest change."""
    read = np.clip(FIRST_SHARE * len(lines) - np.arange(len(lines)), 0, 1)
    return float(read[[line in guilty for line in lines]].sum() / len(guilty))


def _mean(values: Sequence[float] | Floats) -> float | None:
    return figure(float(np.mean(values))) if len(values) else None
