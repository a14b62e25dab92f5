"""Gathers what is learnt from: each region's identifiers, and its recent fixes and changes."""

from dataclasses import dataclass

import numpy as np

from quality_gate.collectors.files.vocabulary import END_OF_REGION
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.collectors.history.metrics.process import NO_FIX
from quality_gate.ranking.tables import Tables
from quality_gate.scoring.ridge_poisson import Presence
from quality_gate.tabular.arrays import Floats, Ints

YEARS_OF_FIXES = 2


@dataclass(frozen=True)
class Evidence:
    """All that is learnt from. The table and `changes` have a row for each region."""

    identifiers: Presence
    hashes: Ints
    """Of each column's identifier."""
    changes: Floats
    """Its recent fixes and other changes. Fixes alone are too few, and code that is being changed is fixed next."""
    fixes: int
    """How many fixes the code has had lately."""


def evidence_of(tables: Tables) -> Evidence:
    activity, touched = tables.activity, tables.region_edits.version
    recent = activity.fix[touched[activity.age[touched] <= YEARS_OF_FIXES * YEAR]]
    fixes = np.count_nonzero(np.bincount(recent[recent != NO_FIX]))
    return Evidence(*_identifiers(tables), tables.functions["recent_activity"], int(fixes))


def _identifiers(tables: Tables) -> tuple[Presence, Ints]:
    """One that only a single region uses could only repeat that region's own history, which the model has."""
    every = tables.identifier_hashes()
    hashes, places, users = np.unique(every, return_inverse=True, return_counts=True)
    shared = (users > 1) & (hashes != END_OF_REGION)
    kept = shared[places]
    counts = np.diff(kept.cumsum()[every == END_OF_REGION], prepend=0)
    # Each row gets a length of 1, or the longest functions would move the most.
    table = Presence(counts, (shared.cumsum() - 1)[places[kept]], np.maximum(counts, 1) ** -0.5, int(shared.sum()))
    return table, hashes[shared].astype(np.int64)
