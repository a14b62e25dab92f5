"""Changes and fixes over time, in quarters of a year counted back from the commit, so that each is whole."""

from collections.abc import Callable

import numpy as np

from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.collectors.history.metrics.process import NO_FIX, Edits
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.tables import Tables
from quality_gate.results.explain import Period
from quality_gate.tabular.arrays import Ints

QUARTER = YEAR // 4
RECENT_QUARTERS = 12
MOST_QUARTERS = 40


def quarter_ends(tables: Tables, most: int = RECENT_QUARTERS) -> list[str]:
    """Oldest first, and none before the history began."""
    ages = tables.activity.age[tables.activity.counted]
    count = min(int(ages.max() // QUARTER) + 1, most) if len(ages) else 0
    return [day_of(tables.snapshot.history.now - back * QUARTER) for back in reversed(range(count))]


def by_quarter(tables: Tables, edits: Edits, count: int) -> tuple[Ints, Ints]:
    """Commits and fixes, each with a row a quarter and a column a unit."""
    activity = tables.activity
    quarter = count - 1 - (activity.age[edits.version] // QUARTER).astype(np.int64)
    recent = quarter >= 0
    cell = (quarter * edits.unit_count + edits.unit)[recent]
    cells = Edits(count * edits.unit_count, cell, edits.version[recent], edits.lines[recent])
    changes, fixes = (
        cells.distinct(keys[cells.version], np.ones(len(cell)))[0].astype(np.int64).reshape(count, edits.unit_count)
        for keys in (activity.commit, activity.fix)
    )
    return changes, fixes


def trend_of(tables: Tables, edits: Edits, most: int = RECENT_QUARTERS) -> list[Period]:
    """Of one unit."""
    ends = quarter_ends(tables, most)
    changes, fixes = (counts[:, 0].tolist() for counts in by_quarter(tables, edits, len(ends)))
    return [Period(end=end, changes=c, fixes=f) for end, c, f in zip(ends, changes, fixes, strict=True)]


def whole_trend(tables: Tables, wanted: Callable[[str], bool]) -> list[Period]:
    """Files that are gone count too, or the past would look calmer than it was."""
    versions, is_product = tables.snapshot.history.versions, tables.snapshot.is_product
    chosen = np.array([wanted(path) and is_product(path) for path in versions.paths], dtype=bool)[versions.columns.path]
    # A file's changes count under its earlier names too.
    numbers = np.flatnonzero(np.isin(tables.activity.file, tables.activity.file[chosen]) & tables.activity.counted)
    return trend_of(tables, Edits(1, np.zeros_like(numbers), numbers, np.ones(len(numbers))), MOST_QUARTERS)


def fixes_behind(tables: Tables, edits: Edits) -> tuple[Ints, Ints]:
    """Pairs of a unit and a commit, by unit and then newest first. A fix of several commits is there once."""
    activity = tables.activity
    fixing = activity.fix[edits.version] != NO_FIX
    unit, version = edits.unit[fixing], edits.version[fixing]
    order = np.lexsort((-activity.commit[version], activity.age[version], unit))
    unit, version = unit[order], version[order]
    _, first = np.unique(unit * len(tables.snapshot.history.commits) + activity.fix[version], return_index=True)
    first.sort()
    return unit[first], activity.fix_commit[version[first]]
