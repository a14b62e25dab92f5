"""Runs a trend from the options that the command and the Python API share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.paths import is_within
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from quality_gate.results.trend import Trend
from quality_gate.summary.teams import read_teams
from quality_gate.trend.measuring import USUAL_POINTS, TrendSubject, trend_of

MOST_POINTS = 120


@dataclass(frozen=True)
class TrendOptions:
    path: Path | None = None
    rev: str | None = None
    team: str | None = None
    since: str | None = None
    points: int = USUAL_POINTS
    issues: Sequence[Path] = ()


def run_trend(options: TrendOptions) -> Trend:
    if not 2 <= options.points <= MOST_POINTS:
        raise UserError(f"A trend has from 2 to {MOST_POINTS} points. Change --points.")
    with Project(options.path, on_disk=False, issues=options.issues) as project:
        commit = project.commit(options.rev)
        path, teams = project.folder(options.path, commit), read_teams(project, commit)
        team = None if options.team is None else teams.find(options.team)
        subject = TrendSubject(
            path,
            team and teams.shown_name(team, project.settings.author_names),
            lambda file: is_within(file, path) and teams.owns(team, file),
        )
        return trend_of(project, read_past(project, commit), subject, options.since, options.points)
