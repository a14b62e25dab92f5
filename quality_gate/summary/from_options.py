"""Runs a report from the options that the command and the Python API share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from quality_gate.config.budget import Budget, parse_budget
from quality_gate.config.settings import unmatched_patterns
from quality_gate.errors import UserError
from quality_gate.paths import some_files
from quality_gate.project import Project
from quality_gate.results.backtest import Backtest
lazy from quality_gate.baseline.making import read_baseline
lazy from quality_gate.baseline.tables import yardsticks_of
lazy from quality_gate.collectors.groups.workspace import Workspace
lazy from quality_gate.past.forest import rank_with_forest
lazy from quality_gate.ranking.notices import uncommitted_notices
lazy from quality_gate.ranking.optional_metrics import model_notices
lazy from quality_gate.ranking.pipeline import rank_commit
lazy from quality_gate.results.report import Report
lazy from quality_gate.storage.marks import NAME as MARKS
lazy from quality_gate.storage.marks import MarksFile
lazy from quality_gate.summary.builder import ReportBuilder
lazy from quality_gate.summary.copies import copies_that_matter
lazy from quality_gate.summary.marks.placing import Placer
lazy from quality_gate.summary.plans import FUNCTIONS_PLANNED, Planner
lazy from quality_gate.summary.since_baseline import since_baseline
lazy from quality_gate.summary.teams import read_teams
lazy from quality_gate.summary.trust import trust_of


@dataclass(frozen=True)
class ReportOptions:
    path: Path | None = None
    rev: str | None = None
    budget: str | None = None
    team: str | None = None
    since: str | None = None
    unit: str = "function"
    miner: str = "git"
    issues: Sequence[Path] = ()
    metrics: Sequence[Path] = ()
    low_is_bad: tuple[str, ...] = ()
    design: bool = False
    model: str = "copula"
    author_names: bool = True
    backtest: Backtest | Path | None = None
    """The result of one, or its JSON file, to show beside what the list promises."""
    shown: frozendict[str, int] = frozendict()
    """For those of the report's lists that are not read to their end, how many items are."""

    def __post_init__(self) -> None:
        if self.backtest is not None and (self.model, self.unit) != ("copula", "function"):
            raise UserError("A backtest's verdict is on the usual list. Leave out --model and --unit, or the backtest.")

    def budget_in(self, project: Project) -> Budget:
        return project.settings.budget if self.budget is None else parse_budget(self.budget)


def commit_and_folder(project: Project, options: ReportOptions) -> tuple[str | None, str]:
    commit = project.head if options.rev is None else project.commit(options.rev)
    return commit, project.folder(options.path, commit)


def report_on(project: Project, options: ReportOptions, with_plans: bool = True) -> tuple[ReportBuilder, Report]:
    """Without plans, it has no copies either."""
    budget = options.budget_in(project)
    if options.low_is_bad and not options.metrics:
        raise UserError("--low-is-bad names a column of a table. Give the table with --metrics.")
    commit, folder = commit_and_folder(project, options)
    baseline = read_baseline(project, commit)
    marks = MarksFile.parse(project.read_root_file(MARKS, commit)).marks
    teams = read_teams(project, commit)
    team = None if options.team is None else teams.find(options.team)
    ranking = rank_commit(
        project,
        commit,
        yardsticks_of(baseline) if baseline else None,
        design=options.design,
        outside_files=options.metrics,
        low_is_bad=options.low_is_bad,
    )
    if options.model == "forest":
        ranking = rank_with_forest(project, ranking)
    placed = Placer(project, ranking.tables).place(marks)
    project.workers.retire()
    snapshot = ranking.tables.snapshot
    workspace = Workspace(snapshot.tree.files, [file.path for file in snapshot.files], project.objects, project.cache)
    builder = ReportBuilder(
        ranking,
        folder=folder,
        named=options.author_names and project.settings.author_names,
        whole_files=options.unit == "file",
        teams=teams,
        team=team,
        workspace=workspace,
        marks=placed,
    )
    report = builder.report(budget)
    since, about_baseline = since_baseline(baseline, snapshot, builder.covers) if baseline else (None, [])
    report["baseline"] = since
    if options.backtest is not None:
        report["backtest"] = trust_of(options.backtest, snapshot)
    if with_plans:
        report["copies"] = copies_that_matter(project, ranking.tables, builder.covers)
        report["plans"] = Planner(project, builder, baseline).riskiest(options.shown.get("plans", FUNCTIONS_PLANNED))
    report["notices"] += [
        *uncommitted_notices(project, commit),
        *ranking.notices,
        *model_notices(ranking),
        *about_baseline,
        *unmatched_patterns(project.settings, snapshot.tree.files),
    ]
    if workspace.damaged:
        report["notices"].append(f"{some_files(workspace.damaged)} could not be read, so a package may be missing.")
    return builder, report
