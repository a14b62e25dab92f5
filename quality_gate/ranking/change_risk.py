"""How risky a whole change is, against the changes that this repository has seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.records import Change
from quality_gate.collectors.history.commits.timeline import YEAR, History
from quality_gate.collectors.history.metrics.process import Activity
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.config.model import Node
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.tabular.arrays import Floats, Ints

CHANGES_COMPARED = 1000
# Longer than any history, so that a file's number and a time fit in one sortable key.
_TIME_SPAN = 1 << 38


class FileChanges(NamedTuple):
    """A row for each product file whose code a change touched."""

    change: Ints
    fixes_that_year: Ints
    added: Floats
    deleted: Floats
    edits: Floats


class PastChanges:
    """A change is a step of the first-parent line: one commit, or all that a merge brought in."""

    def __init__(self, history: History, activity: Activity) -> None:
        self._history, self.mainline = history, Mainline(history)
        self._activity = activity
        self._versions = np.flatnonzero(activity.counted & activity.is_product & activity.changes_code)
        self._change = np.searchsorted(self.mainline.commits, activity.commit[self._versions])
        keys = activity.file[self._versions] * _TIME_SPAN + self.mainline.times[self._change]
        self._fix_keys = np.unique(keys[activity.fix[self._versions] >= 0])
        self.numbers = np.unique(self._change)
        """The places on the first-parent line of the changes that touched product code."""

    def metrics(self, numbers: Ints) -> dict[str, Floats]:
        chosen = np.isin(self._change, numbers)
        versions, activity = self._versions[chosen], self._activity
        links = (self._history.versions[number].links for number in versions.tolist())
        rows = FileChanges(
            np.searchsorted(numbers, self._change[chosen]),
            self._fixes_in_the_year_before(activity.file[versions], self.mainline.times[self._change[chosen]]),
            np.nan_to_num(activity.added[versions]),
            np.nan_to_num(activity.deleted[versions]),
            np.array([_edit_count(link[0][1] if link else None) for link in links], dtype=float),
        )
        return _metrics(rows, len(numbers))

    def fixes_in_the_last_year(self, path: str) -> int:
        history = self._history
        file = history.versions[history.current[path]].file
        return int(self._fixes_in_the_year_before(np.array([file]), np.array([history.now + 1]))[0])

    def _fixes_in_the_year_before(self, files: Ints, times: Ints) -> Ints:
        keys = files * _TIME_SPAN + times
        return np.searchsorted(self._fix_keys, keys) - np.searchsorted(self._fix_keys, keys - YEAR)


def _metrics(rows: FileChanges, count: int) -> dict[str, Floats]:
    columns = {
        "lines_added": rows.added,
        "lines_deleted": rows.deleted,
        "edits": rows.edits,
        "lines_near_fixes": np.sqrt(rows.added * (1 + rows.fixes_that_year)),
    }
    return {name: np.bincount(rows.change, column, count).astype(float).round(6) for name, column in columns.items()}


def risk_percentile(
    files: Sequence[Change], fixes: Sequence[int], earlier: Mapping[str, Sequence[float]], weights: Mapping[str, float]
) -> float:
    """The share of the earlier changes that were less risky than this one. `fixes` are its files' in the last year."""
    sizes = np.array([(file.added, file.deleted, _edit_count(file.edits)) for file in files], dtype=float)
    own = _metrics(FileChanges(np.zeros(len(files), dtype=np.int64), np.array(fixes), *sizes.T), 1)
    others = {name: np.array(column) for name, column in earlier.items()}
    return float(np.mean(change_risk(others, others, weights) < change_risk(own, others, weights)))


def change_risk(changes: Mapping[str, Floats], earlier: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """Higher is riskier."""
    model = Node("change", parts=tuple(Node(name, weight) for name, weight in weights.items() if weight))
    risk: Floats = -np.log(aggregate(model, changes, Yardstick.of(earlier), smooth=True).scores)
    return risk.round(9)


def _edit_count(packed: bytes | None) -> int:
    return max(len(unpack_edits(packed or b"")), 1)
