"""The whole way from a commit to its ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from quality_gate.project import Project
from quality_gate.ranking.optional_metrics import with_design_metrics
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.snapshot import take_snapshot
from quality_gate.ranking.tables import Tables
from quality_gate.scoring.aggregate import Yardstick
lazy from quality_gate.ranking.outside_metrics import with_outside_metrics


def rank_commit(
    project: Project,
    commit: str | None,
    stored: Mapping[str, Yardstick] | None = None,
    *,
    design: bool = False,
    outside_files: Sequence[Path] = (),
    low_is_bad: Sequence[str] = (),
) -> Ranking:
    """Against a baseline's yardsticks if there are any, else against the commit itself."""
    ranking = Ranking(Tables(take_snapshot(project, commit)), stored or {})
    if design or any(ranking.metrics[name].characteristic == "design" for name in ranking.file_model.metrics()):
        ranking = replace(ranking, tables=with_design_metrics(project, ranking.tables))
    return with_outside_metrics(project, ranking, outside_files, low_is_bad) if outside_files else ranking
