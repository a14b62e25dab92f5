"""`report --model forest`: ranks with Kamei's random forest, trained on the repository's own past."""

import numpy as np

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.errors import UserError, require_extra
from quality_gate.past.cuts import evenly_spaced, usual_horizon
from quality_gate.past.hindsight import LEAST_FIXES, Hindsight
from quality_gate.past.past_ranking import PastRanking
from quality_gate.ranking.scores import Ranking
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.learners import predict_density

TRAINING_CUTS = 3


def rank_with_forest(ranking: Ranking) -> list[str]:
    """Replaces each file's risk and quality; its functions share the new risk as they shared the old. Gives notices."""
    require_extra("analysis", "--model forest", "sklearn")
    tables, history = ranking.tables, ranking.tables.snapshot.history
    hindsight, mainline = Hindsight(tables.snapshot), Mainline(history)
    cuts = evenly_spaced(mainline, TRAINING_CUTS, usual_horizon(mainline, TRAINING_CUTS)) if history.commits else []
    stands = [PastRanking(hindsight, cut) for cut in cuts]
    fixes = sum(len(set(stand.fix_versions.values())) for stand in stands if stand.labels[0].any())
    if fixes < LEAST_FIXES or not tables.snapshot.files:
        raise UserError(f"There are {fixes} past fixes to learn from, and {LEAST_FIXES} are needed. Leave out --model.")
    known = {name: np.concatenate([stand.ranking.tables.files[name] for stand in stands]) for name in tables.files}
    density = predict_density("forest", known, np.concatenate([stand.labels[0] for stand in stands]), tables.files)
    risk = density * tables.files["sloc"]
    old = np.nan_to_num(ranking.functions.risk)
    totals = np.bincount(tables.region_files, old, len(risk))
    ranking.functions.risk = old * (risk / np.maximum(totals, 1e-300))[tables.region_files]
    ranking.files.risk, ranking.files.quality = risk, Distribution.of(risk).score(risk)
    return [
        f"Ranked by a forest that learned from {fixes:,} past fixes. Reasons say what stands out, not why it chose."
    ]
