"""Process metrics, for files and for regions alike: each is a sum over the edits that touched it."""

from collections.abc import Callable, Mapping, Set
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quality_gate.collectors.files.selection import is_test
from quality_gate.collectors.history.commits.fixes import Fix
from quality_gate.collectors.history.commits.timeline import DAY, YEAR, History
from quality_gate.tabular.arrays import Floats, Ints

WEEK = 7 * DAY
# Half-lives in years: activity is soon stale, and a record of fixes is not.
FAST, STEADY, SLOW = 0.5, 2.0, 4.0
# A file counts as this much longer, so that a tiny one is not dense by accident.
DENSITY_PRIOR_LINES = 100
ACTIVITY_HALF_LIFE = 0.75
FIX_WEIGHT = 2
MOST_FILES_IN_A_FIX = 10
"""A commit that changes the code of more files is a sweep, even if it says that it is a fix."""
NEIGHBOURS = 3
NO_FIX = -1


class Edits(NamedTuple):
    """A row for each time that a commit changed a unit (a file or a region)."""

    unit_count: int
    unit: Ints
    version: Ints
    lines: Floats
    """NaN where a partial clone lacks the patch."""

    def take(self, rows: Ints) -> Edits:
        return Edits(self.unit_count, self.unit[rows], self.version[rows], self.lines[rows])

    def joined(self, more: Edits) -> Edits:
        return Edits(self.unit_count, *(np.concatenate(pair) for pair in zip(self[1:], more[1:], strict=True)))

    def summed(self) -> Edits:
        """With one row for each unit and version."""
        span = int(self.version.max(initial=0)) + 1
        pairs, pair = np.unique(self.unit * span + self.version, return_inverse=True)
        return Edits(self.unit_count, *np.divmod(pairs, span), np.bincount(pair, self.lines, len(pairs)).astype(float))

    def total(self, weights: Floats | NDArray[np.bool_] | None = None) -> Floats:
        return np.bincount(self.unit, weights, self.unit_count).astype(float)

    def largest(self, values: Floats, default: float = np.nan) -> Floats:
        return _largest(self.unit, values, self.unit_count, default)

    def distinct(self, keys: Ints, *weights: Floats | NDArray[np.bool_]) -> list[Floats]:
        """Totals in which each key (an author, a fix) counts once a unit, at its largest weight. -1 is no key."""
        keyed = keys >= 0
        span = int(keys.max(initial=0)) + 1
        pairs, pair = np.unique(self.unit[keyed] * span + keys[keyed], return_inverse=True)
        each = (_largest(pair, weight[keyed].astype(float), len(pairs), 0) for weight in weights)
        return [np.bincount(pairs // span, largest, self.unit_count).astype(float) for largest in each]


class Activity:
    """What is known of each version's commit, as arrays."""

    def __init__(self, history: History, fixes: dict[int, Fix], is_product: Callable[[str], bool]) -> None:
        of_versions, of_commits, paths = history.versions.columns, history.columns, history.versions.paths
        self.commit, self.file, self.added = of_versions.commit, of_versions.file, of_versions.added
        self.is_product = np.array(list(map(is_product, paths)), dtype=bool)[of_versions.path]
        self.deleted = np.where(np.isnan(self.added), np.nan, of_versions.deleted)
        self.moved_in, self.changes_code = of_versions.moved_in, (of_versions.code != 0) | np.isnan(self.added)

        def by_version(column: Ints, of_unknown: int) -> Ints:
            return np.append(column, of_unknown)[self.commit]

        self.counted = by_version(of_commits.counted, False) > 0
        self.counted[list(history.repeats)] = False
        self.age = np.maximum(history.now - by_version(of_commits.written, 0), 0).astype(float)
        self.size = by_version(of_commits.size, 1).astype(float)
        self._people = np.fromiter(chain.from_iterable(history.authors), np.int64)
        sizes = np.array([*map(len, history.authors), 0])
        self._first_person = (np.cumsum(sizes) - sizes)[self.commit]
        self.author_count = sizes[self.commit]
        self.refactors = by_version(of_commits.refactoring, False) > 0
        tests = np.array([not is_product(path) and is_test(path) for path in paths], dtype=bool)[of_versions.path]
        self.with_tests = np.isin(self.commit, self.commit[tests])
        groups = np.full(len(history.commits) + 1, NO_FIX)
        groups[list(fixes)] = [fix.group for fix in fixes.values()]
        self.fix_commit = np.where(self.changes_code & (groups[self.commit] != NO_FIX), self.commit, NO_FIX)
        """The commit that makes a version a fix: its own, or else a backport's, if only that says so."""
        for repeat, original in history.repeats.items():
            if self.fix_commit[original] == NO_FIX:
                self.fix_commit[original] = self.fix_commit[repeat]
        self.fix = groups[self.fix_commit]

    def authors_of(self, edits: Edits) -> tuple[Ints, Ints]:
        """A pair for each person who had a hand in an edit: the edit's row, and the person."""
        counts = self.author_count[edits.version]
        rows = np.repeat(np.arange(len(counts)), counts)
        places = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
        return rows, self._people[self._first_person[edits.version][rows] + places]

    def file_edits(self, files: Ints, foreign: Mapping[int, Set[int]]) -> Edits:
        """`files` are the ids that `PastVersion.file` holds. Rows that share one leave out their `foreign` versions."""
        counted = np.flatnonzero(self.counted)
        by_file = counted[np.argsort(self.file[counted], kind="stable")]
        first, end = (np.searchsorted(self.file[by_file], files, side) for side in ("left", "right"))
        unit = np.repeat(np.arange(len(files)), end - first)
        version = by_file[np.arange(len(unit)) + np.repeat(end - np.cumsum(end - first), end - first)]
        if foreign:
            span = len(self.file)
            own = ~np.isin(unit * span + version, [row * span + other for row in foreign for other in foreign[row]])
            unit, version = unit[own], version[own]
        return Edits(len(files), unit, version, (self.added + self.deleted)[version])

    def weights(self, edits: Edits, half_life: float, damping: float = 0.5) -> Floats:
        """Each edit's weight: 0 unless it changes code, halved every `half_life` years, and divided by the
        number of units that its commit changed, to the power of `damping`."""
        commit, code = self.commit[edits.version], self.changes_code[edits.version]
        spread = np.maximum(np.bincount(commit, code)[commit], 1)
        weights: Floats = code * 0.5 ** (self.age[edits.version] / (half_life * YEAR)) / spread**damping
        return weights

    def recent_activity(self, edits: Edits) -> Floats:
        """Of regions. A commit counts once in each file, shared among the regions that it changed there."""
        # The commit before a shallow clone's first has the number -1.
        files_changed = np.bincount(self.commit + 1, self.is_product & self.changes_code)[self.commit + 1]
        weights = np.where(files_changed > MOST_FILES_IN_A_FIX, 0, np.where(self.fix == NO_FIX, 1, FIX_WEIGHT))
        shares = weights[edits.version] / np.bincount(edits.version)[edits.version]
        return rounded(edits.total(shares * self.weights(edits, ACTIVITY_HALF_LIFE, damping=0)))

    def shared_metrics(self, edits: Edits) -> dict[str, Floats]:
        """The metrics that both files and regions have."""
        return self._totals(edits) | self._fixes_and_weights(edits)

    def _totals(self, edits: Edits) -> dict[str, Floats]:
        last_year = self.age[edits.version] <= YEAR
        rows, people = self.authors_of(edits)
        authors = edits.take(rows).distinct(people, np.ones(len(rows)), last_year[rows])
        return {
            "revisions": edits.total(),
            "authors": authors[0],
            "revisions_last_year": edits.total(last_year),
            "authors_last_year": authors[1],
            "churn_last_year": edits.total(np.where(last_year, edits.lines, 0)),
        }

    def _fixes_and_weights(self, edits: Edits) -> dict[str, Floats]:
        age = self.age[edits.version]
        fast, steady, slow = (self.weights(edits, years) for years in (FAST, STEADY, SLOW))
        fixes = edits.distinct(self.fix[edits.version], np.ones(len(age)), age <= YEAR, slow)
        rows, people = self.authors_of(edits)
        # Where no change to its code is known, its first commit stands in.
        since_change = -edits.largest(-np.where(fast > 0, age, edits.largest(age)[edits.unit]))
        return {
            "bug_fixes": fixes[0],
            "fixes_last_year": fixes[1],
            "days_since_change": np.floor(since_change / DAY),
            "recent_revisions": rounded(edits.total(fast)),
            "focused_revisions": rounded(edits.total(self.weights(edits, STEADY, damping=1))),
            "tested_revisions": rounded(edits.total(steady * self.with_tests[edits.version])),
            "recent_fixes": rounded(fixes[2]),
            "recent_authors": rounded(edits.take(rows).distinct(people, steady[rows])[0]),
            "recent_churn": rounded(edits.total(fast * np.log1p(edits.lines))),
        }

    def file_metrics(self, edits: Edits, with_brought: Edits, sloc: Floats) -> dict[str, Floats]:
        """`with_brought` starts with the rows of `edits`. Plain totals are of the file's own commits, as in its log."""
        age, size, added = (column[edits.version] for column in (self.age, self.size, self.added))
        revisions, lines_added, churn = edits.total(), edits.total(added), edits.total(edits.lines)
        written = np.append(added - self.moved_in[edits.version], with_brought.lines[len(added) :])
        total_age = with_brought.total(self.age[with_brought.version] * written) / WEEK
        recent_changes = with_brought.total(self.weights(with_brought, 1))
        weighted = self._fixes_and_weights(with_brought)
        with np.errstate(invalid="ignore"):
            return {
                **self._totals(edits),
                **weighted,
                "refactorings": edits.total(self.refactors[edits.version]),
                "lines_added": lines_added,
                "lines_deleted": churn - lines_added,
                "net_lines": 2 * lines_added - churn,
                "churn": churn,
                "churn_max": edits.largest(edits.lines, 0),
                "churn_mean": np.round(churn / revisions, 1),
                "changeset_max": edits.largest(size),
                "changeset_mean": np.round(edits.total(size) / revisions, 1),
                "age": np.round(edits.largest(age) / WEEK, 1),
                "weighted_age": np.round(total_age / with_brought.total(written), 1),
                "ownership": self._ownership(with_brought),
                "revision_density": rounded(1000 * recent_changes / (sloc + DENSITY_PRIOR_LINES)),
                "fix_density": rounded(1000 * weighted["recent_fixes"] / (sloc + DENSITY_PRIOR_LINES)),
            }

    def _ownership(self, edits: Edits) -> Floats:
        rows, people = self.authors_of(edits)
        span = int(people.max(initial=0)) + 1
        pairs, commits = np.unique(edits.unit[rows] * span + people, return_counts=True)
        most = _largest(pairs // span, commits.astype(float), edits.unit_count, np.nan)
        return np.ceil(100 * most / edits.total(self.author_count[edits.version] > 0))


def nearby(values: Floats, file: Ints) -> Floats:
    """For each region, the values of its neighbours in the file, the nearest counting most."""
    total = np.zeros(len(values))
    for step in range(1, NEIGHBOURS + 1):
        weight = (file[step:] == file[:-step]) / step
        total[step:] += values[:-step] * weight
        total[:-step] += values[step:] * weight
    return rounded(total)


def _largest(groups: Ints, values: Floats, count: int, default: float) -> Floats:
    largest = np.full(count, -np.inf)
    with np.errstate(invalid="ignore"):
        np.maximum.at(largest, groups, values)
    return np.where(largest == -np.inf, default, largest)


def rounded(values: Floats) -> Floats:
    """Three digits: a baseline's tables stay small, and the last bits of a sum cannot differ between machines."""
    scale = 10.0 ** np.minimum(2 - np.floor(np.log10(np.maximum(values, 1e-9))), 5).clip(0)
    rounded: Floats = np.round(values * scale) / scale
    return rounded
