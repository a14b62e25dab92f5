"""Gathers what is learnt from: each region's identifiers, and its recent fixes and changes."""

from dataclasses import dataclass

import numpy as np

from quality_gate.collectors.files.vocabulary import END_OF_REGION
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.collectors.history.metrics.process import NO_FIX
from quality_gate.config.defaults import Learning
from quality_gate.ranking.tables import Tables
from quality_gate.scoring.ecdf import Floats, Ints
from quality_gate.scoring.ridge_poisson import Presence

MOST_FILES_IN_A_FIX = 10
"""A commit that changes the code of more files is a sweep, even if it says that it is a fix."""
YEARS_OF_FIXES = 2


@dataclass(frozen=True)
class Evidence:
    """All that is learnt from. The table and `changes` have a row for each region."""

    identifiers: Presence
    hashes: Ints
    """Of each column's identifier."""
    changes: Floats
    """Its recent changes, of which a fix counts for more."""
    fixes: int
    """How many recent fixes are among them."""


def evidence_of(tables: Tables, learning: Learning) -> Evidence:
    return Evidence(*_identifiers(tables), *_recent_changes(tables, learning))


def _identifiers(tables: Tables) -> tuple[Presence, Ints]:
    """One that only a single region uses could only repeat that region's own history, which the model has."""
    every = np.frombuffer(b"".join([file.vocabulary.hashes for file in tables.snapshot.files]), np.uint32)
    hashes, places, users = np.unique(every, return_inverse=True, return_counts=True)
    shared = (users > 1) & (hashes != END_OF_REGION)
    kept = shared[places]
    counts = np.diff(kept.cumsum()[every == END_OF_REGION], prepend=0)
    # Each row gets a length of 1, or the longest functions would move the most.
    table = Presence(counts, (shared.cumsum() - 1)[places[kept]], np.maximum(counts, 1) ** -0.5, int(shared.sum()))
    return table, hashes[shared].astype(np.int64)


def _recent_changes(tables: Tables, learning: Learning) -> tuple[Floats, int]:
    """Fixes alone are too few to learn much from, and code that is being changed is fixed next."""
    activity, edits = tables.activity, tables.region_edits
    # The commit before a shallow clone's first has the number -1.
    files_changed = np.bincount(activity.commit + 1, activity.is_product & activity.changes_code)[activity.commit + 1]
    counts = (activity.changes_code & (files_changed <= MOST_FILES_IN_A_FIX))[edits.version]
    version, unit = edits.version[counts], edits.unit[counts]
    years, fix = activity.age[version] / YEAR, activity.fix[version]
    weights = np.where(fix == NO_FIX, 1, learning.fix_weight) * 0.5 ** (years / learning.half_life)
    changes = np.bincount(unit, weights / np.bincount(version)[version], edits.unit_count).astype(float)
    return changes, len(np.unique(fix[(fix != NO_FIX) & (years <= YEARS_OF_FIXES)]))
