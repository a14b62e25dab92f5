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
from quality_gate.scoring.ecdf import Floats, Ints

CHANGES_COMPARED = 1000
# Longer than any history, so that a file's number and a time fit in one sortable key.
_TIME_SPAN = 1 << 38


class FileChanges(NamedTuple):
    """A row for each product file whose code a change touched."""

    change: Ints
    file: Ints
    time: Ints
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
            activity.file[versions],
            self.mainline.times[self._change[chosen]],
            np.nan_to_num(activity.added[versions]),
            np.nan_to_num(activity.deleted[versions]),
            np.array([_edit_count(link[0][1] if link else None) for link in links], dtype=float),
        )
        return self._metrics(rows, len(numbers))

    def metrics_of_new(self, changes: Sequence[Change]) -> dict[str, Floats]:
        current, versions = self._history.current, self._history.versions
        files = [versions[current[c.old_path]].file if c.old_path in current else -1 for c in changes]
        rows = FileChanges(
            np.zeros(len(changes), dtype=np.int64),
            np.array(files, dtype=np.int64),
            np.full(len(changes), self._history.now + 1),
            *np.array([(c.added, c.deleted, _edit_count(c.edits)) for c in changes], dtype=float).reshape(-1, 3).T,
        )
        return self._metrics(rows, 1)

    def _metrics(self, rows: FileChanges, count: int) -> dict[str, Floats]:
        keys = rows.file * _TIME_SPAN + rows.time
        fixes_that_year = np.searchsorted(self._fix_keys, keys) - np.searchsorted(self._fix_keys, keys - YEAR)
        columns = {
            "lines_added": rows.added,
            "lines_deleted": rows.deleted,
            "edits": rows.edits,
            "lines_near_fixes": np.sqrt(rows.added * (1 + fixes_that_year)),
        }
        return {
            name: np.bincount(rows.change, column, count).astype(float).round(6) for name, column in columns.items()
        }


def change_risk(changes: Mapping[str, Floats], earlier: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """Higher is riskier."""
    model = Node("change", parts=tuple(Node(name, weight) for name, weight in weights.items() if weight))
    risk: Floats = -np.log(aggregate(model, changes, Yardstick.of(earlier), smooth=True).scores)
    return risk.round(9)


def _edit_count(packed: bytes | None) -> int:
    return max(len(unpack_edits(packed or b"")), 1)
