"""`report --model forest`: ranks with Kamei's random forest, trained on the repository's own past."""

from dataclasses import replace

import numpy as np

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.errors import UserError, require_extra
from quality_gate.past.cuts import evenly_spaced, usual_horizon
from quality_gate.past.hindsight import LEAST_FIXES, Hindsight
from quality_gate.past.past_ranking import PastRanking
from quality_gate.project import Project
from quality_gate.ranking.scores import Ranking
from quality_gate.scoring.learners import predict_density

TRAINING_CUTS = 3


def rank_with_forest(project: Project, ranking: Ranking) -> Ranking:
    """The same ranking, with each file's risk as the forest predicts it."""
    require_extra("analysis", "--model forest", "sklearn")
    tables, history = ranking.tables, ranking.tables.snapshot.history
    hindsight, mainline = Hindsight(project, tables.snapshot), Mainline(history)
    cuts = evenly_spaced(mainline, TRAINING_CUTS, usual_horizon(mainline, TRAINING_CUTS)) if history.commits else []
    past_rankings = [PastRanking(hindsight, cut) for cut in cuts]
    fixes = sum(
        len(set(past_ranking.fix_versions.values())) for past_ranking in past_rankings if past_ranking.labels[0].any()
    )
    if fixes < LEAST_FIXES or not tables.snapshot.files:
        raise UserError(f"There are {fixes} past fixes to learn from, and {LEAST_FIXES} are needed. Leave out --model.")
    known = {
        name: np.concatenate([past_ranking.ranking.tables.files[name] for past_ranking in past_rankings])
        for name in tables.files
    }
    density = predict_density(
        "forest", known, np.concatenate([past_ranking.labels[0] for past_ranking in past_rankings]), tables.files
    )
    notice = (
        f"Ranked by a forest that learned from {fixes:,} past fixes. Reasons say what stands out, not why it chose."
    )
    return replace(ranking, learnt_file_risk=density * tables.files["sloc"], notices=(*ranking.notices, notice))
