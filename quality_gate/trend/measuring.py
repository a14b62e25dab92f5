"""Puts a trend together."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from quality_gate.baseline.making import read_baseline
from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.config.gate import GateSettings
from quality_gate.gate.criteria import Criteria
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.notices import history_notices
from quality_gate.ranking.snapshot import Past
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.trend import Trend, TrendPoint
from quality_gate.trend.gauge import Gauge, Totals
from quality_gate.trend.movers import DIGITS, Interval, MoverFinder
from quality_gate.trend.points import choose_points, commits_between, find_start
from quality_gate.trend.scope import FileEdit, TrendScope, edits_between

USUAL_POINTS = 12


class TrendSubject(NamedTuple):
    """What a trend is about."""

    path: str
    team: str | None
    covers: Callable[[str], bool]


def trend_of(
    project: Project, past: Past, subject: TrendSubject, since: str | None, points: int = USUAL_POINTS
) -> Trend:
    """The yardstick is the gate's with its default settings, so that no override moves the line when a file moves."""
    history, scope = past.history, TrendScope(project, past, subject.covers)
    criteria = Criteria(GateSettings(), read_baseline(project, past.commit))
    gauge = Gauge(project, criteria, may_lack_content=history.state == "partial")
    mainline = Mainline(history)
    start = max(scope.first_commit(), -1 if since is None else find_start(project.repository, history, mainline, since))
    files = {commit: scope.files_at(commit) for commit in choose_points(mainline, start, points, since is not None)}
    measured = zip(files, gauge.totals([list(each.values()) for each in files.values()]), strict=True)
    totals = {commit: total for commit, total in measured if total.files}
    pairs = list(pairwise(totals))
    shifts = gauge.shifts([edits_between(files[older], files[newer]) for older, newer in pairs])
    steps = {
        newer: Interval(totals[older], totals[newer], own, _commits_of(past, scope, older, newer))
        for (older, newer), own in zip(pairs, shifts, strict=True)
    }
    finder = MoverFinder(history, gauge, list(steps.values()), files[history.graph.mainline[-1]])
    return Trend(
        schema_version=SCHEMA_VERSION,
        repository=project.repository.name,
        path=subject.path or ".",
        team=subject.team,
        history=history.state,
        yardstick="built-in" if criteria.is_built_in else "baseline",
        notices=[*history_notices(past), *_notices(totals)],
        points=[_point(past, mainline, commit, total, steps.get(commit)) for commit, total in totals.items()],
        worse=finder.movers(-1),
        better=finder.movers(1),
    )


def _commits_of(past: Past, scope: TrendScope, older: int, newer: int) -> dict[int, list[tuple[FileEdit, int]]]:
    commits = (each for each in commits_between(past.history, older, newer) if past.history.commits[each].counted)
    return {commit: edits for commit in commits if (edits := list(scope.code_changes(commit)))}


def _point(past: Past, mainline: Mainline, commit: int, totals: Totals, step: Interval | None) -> TrendPoint:
    changes = [each for each, edits in step.commits.items() if any(lines for _, lines in edits)] if step else []
    return TrendPoint(
        commit=past.history.graph.ids[commit],
        date=day_of(min(mainline.time_of(commit), past.history.commits[commit].landed)),
        quality=round(totals.quality, DIGITS),
        tail_share=round(totals.tail_tokens / (totals.tokens or 1), DIGITS),
        fixes=len({past.fixes[each].group for each in changes if each in past.fixes}) if step else None,
        files=totals.files,
        functions=totals.functions,
        sloc=totals.sloc,
        not_measured=totals.not_measured,
    )


def _notices(totals: Mapping[int, Totals]) -> list[str]:
    if not totals:
        return [
            "No product code could be measured here. Tests, examples and docs are left out unless `include` names them."
        ]
    if most := max(total.not_measured for total in totals.values()):
        files = "one file" if most == 1 else f"up to {most:,} files"
        return [f"At some points {files} could not be analysed in full, so the code may be worse than the trend shows."]
    return []
