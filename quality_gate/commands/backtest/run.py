"""Puts a backtest together."""

import pickle
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import DAY, YEAR
from quality_gate.commands.backtest.contenders import LEVELS, Forecast, contests, forecast_of
from quality_gate.commands.backtest.gate_replay import replay_gate
from quality_gate.commands.backtest.review_replay import replay_review
from quality_gate.commands.backtest.standings import Standings
from quality_gate.commands.backtest.study import run_study
from quality_gate.commands.backtest.verdict import verdict_of
from quality_gate.config.budget import parse_budget
from quality_gate.config.defaults import review_constants
from quality_gate.errors import require_extra
from quality_gate.git.repository import Repository, Tag
from quality_gate.past.cuts import Cut, at_commits, at_releases, evenly_spaced, usual_horizon
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.past_ranking import PastRanking
from quality_gate.progress import announce
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.notices import history_notices
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.snapshot import Past, read_past
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.backtest import Backtest, CutResult

MOST_FILES_BESIDE_WORKERS = 20_000
"""A larger ranking needs their memory more than it would lose by starting them again."""


@dataclass(frozen=True)
class BacktestOptions:
    path: Path | None = None
    rev: str | None = None
    cuts: int = 3
    horizon: int | None = None
    """In days."""
    at: Sequence[str] = ()
    releases: bool = False
    labels: str = "fixes"
    budget: str | None = None
    gate: bool = False
    review: bool = False
    study: bool = False
    commits: int = 200
    issues: Sequence[Path] = ()


class _Plan(NamedTuple):
    horizon: int
    cuts: list[Cut]
    commit_ids: list[str]
    notices: list[str]


def run_backtest(options: BacktestOptions) -> Backtest:
    if options.study:
        require_extra("analysis", "--study", "sklearn")
    with Project(options.path, issues=options.issues) as project:
        backtest = _backtest_of(project, project.commit(options.rev), options)
        if options.path and (folder := project.repository.relative(options.path)):
            backtest["notices"].append(f"This is a backtest of the whole repository, not of '{folder}' alone.")
        return backtest


def _backtest_of(project: Project, commit: str, options: BacktestOptions) -> Backtest:
    """Today's history is read twice, so that it is never in memory beside a past ranking."""
    budget = parse_budget(options.budget or "20%")
    szz = options.labels == "szz"
    horizon, cuts, ids, notices = _plan(project.repository, read_past(project, commit), options)
    forecasts = _forecasts(project, ids)
    today = read_past(project, commit)
    mainline, hindsight = Mainline(today.history), Hindsight(project, today)
    past_rankings = [PastRanking(hindsight, cut, szz, design=options.study) for cut in cuts]
    held, used, results = [], [], []
    for past_ranking, forecast in zip(past_rankings, forecasts, strict=True):
        labels = hindsight.labels(past_ranking.cut, forecast.layout, past_ranking.fix_versions)
        results.append(_cut_result(past_ranking, mainline, len(forecast.layout), used=bool(labels[1].any())))
        if results[-1]["used"]:
            held.append(contests(forecast, *labels))
            used.append(past_ranking)
    shares = [budget.share(int(each["functions"].units.lines.sum()), project.settings.lines_an_hour) for each in held]
    standings = {level: Standings([each[level] for each in held], shares) for level in LEVELS}
    fixes = len({group for past_ranking in used for group in past_ranking.fix_versions.values()})
    verdict = verdict_of(standings["functions"], fixes, _label_words(szz, horizon, cuts, mainline))
    return Backtest(
        schema_version=SCHEMA_VERSION,
        repository=project.repository.name,
        commit=str(today.commit),
        history=today.history.state,
        labels="szz" if szz else "fixes",
        budget=budget.amount / 100 if budget.unit == "percent" else standings["functions"].mean_share,
        horizon_days=horizon // DAY,
        notices=[*history_notices(today), *notices],
        cuts=results,
        functions=standings["functions"].contenders(),
        files=standings["files"].contenders(),
        packages=standings["packages"].contenders(),
        gate=replay_gate(past_rankings, options.commits) if options.gate else None,
        review=replay_review(past_rankings, options.commits, review_constants()) if options.review else None,
        study=run_study(used, project.workers) if options.study else None,
        against_size=verdict.against_size,
        against_best_rule=verdict.against_best_rule,
        outcome=verdict.outcome,
        verdict=verdict.words,
    )


def _forecasts(project: Project, commits: Sequence[str]) -> Iterator[Forecast]:
    """All are made at once, and wait compressed. The latest is made first, since it is the largest."""
    packed: list[bytes] = []
    for commit in reversed(commits):
        announce("Standing in the past", len(packed), len(commits))
        packed.append(zlib.compress(pickle.dumps(_forecast(project, commit)), level=1))
    return (pickle.loads(zlib.decompress(packed.pop())) for _ in commits)


def _forecast(project: Project, commit: str) -> Forecast:
    ranking = rank_commit(project, commit)
    if len(ranking.tables.snapshot.files) > MOST_FILES_BESIDE_WORKERS:
        project.workers.retire()
    return forecast_of(ranking)


def _plan(repository: Repository, today: Past, options: BacktestOptions) -> _Plan:
    mainline = Mainline(today.history)
    horizon = options.horizon * DAY if options.horizon else usual_horizon(mainline, options.cuts)
    cuts, notices = _cuts(repository, today, mainline, options, horizon)
    return _Plan(horizon, cuts, [today.history.graph.ids[cut.commit] for cut in cuts], notices)


def _label_words(szz: bool, horizon: int, cuts: Sequence[Cut], mainline: Mainline) -> str:
    if szz:
        return "the bugs that were there"
    if any(mainline.time_of(cut.commit) + horizon > mainline.times[-1] for cut in cuts):
        return "the fixes that have followed so far"
    return "the next year's fixes" if horizon == YEAR else f"the fixes of the next {horizon // DAY:,} days"


def _cuts(
    repository: Repository, today: Past, mainline: Mainline, options: BacktestOptions, horizon: int
) -> tuple[list[Cut], list[str]]:
    if options.at:
        return at_commits(
            today.history, mainline, [Tag(name, repository.commit(name)) for name in options.at], horizon
        ), []
    notices = []
    if options.releases or options.study:
        cuts = at_releases(today.history, mainline, repository.tags(), options.cuts, horizon)
        if len(cuts) >= min(options.cuts, 2):
            return cuts, []
        notices.append("Too few tags lie on the first-parent line, a horizon apart, so the cuts are spaced by time.")
    cuts = evenly_spaced(mainline, options.cuts, horizon)
    if len(cuts) < options.cuts:
        notices.append(
            f"The history has room for {len(cuts)} of the {options.cuts} cuts. "
            "Try a shorter --horizon, or a longer one if commits are rare."
        )
    return cuts, notices


def _cut_result(past_ranking: PastRanking, mainline: Mainline, files: int, used: bool) -> CutResult:
    return CutResult(
        commit=past_ranking.hindsight.today.history.graph.ids[past_ranking.cut.commit],
        name=past_ranking.cut.name,
        date=day_of(mainline.time_of(past_ranking.cut.commit)),
        until=day_of(mainline.time_of(mainline.commits[-1] if past_ranking.szz else past_ranking.cut.end)),
        files=files,
        fixes=len(set(past_ranking.fix_versions.values())),
        used=used,
    )
