"""The whole way from a commit to its ranking."""

from collections.abc import Mapping

from quality_gate.project import Project
from quality_gate.ranking.optional_metrics import join_design_metrics
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.snapshot import take_snapshot
from quality_gate.ranking.tables import Tables
from quality_gate.scoring.aggregate import Yardstick


def rank_commit(
    project: Project, commit: str | None, stored: Mapping[str, Yardstick] | None = None, *, design: bool = False
) -> Ranking:
    """Against a baseline's yardsticks if there are any, else against the commit itself."""
    ranking = Ranking(Tables(take_snapshot(project, commit)), stored or {})
    if design or any(ranking.metrics[name].characteristic == "design" for name in ranking.file_model.metrics()):
        join_design_metrics(ranking.tables)
    return ranking
