"""The marks of a report: which stops are read, and why the others came back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from quality_gate.ranking.commit_notes import commit_note
from quality_gate.ranking.tables import Tables
from quality_gate.results.report import MarkResult
from quality_gate.summary.marks.placing import PlacedMark


@dataclass
class ReadStops:
    tables: Tables
    placed: Sequence[PlacedMark]

    @cached_property
    def regions(self) -> NDArray[np.bool_]:
        read = np.zeros(len(self.tables.region_files), dtype=bool)
        read[[each.region for each in self.placed if each.status == "read" and each.region is not None]] = True
        read[[region for each in self.placed for region in each.inner]] = True
        return read

    @cached_property
    def files(self) -> NDArray[np.bool_]:
        """Those of which every stop is read."""
        read = np.bincount(self.tables.region_files, self.regions, len(self.tables.snapshot.files))
        is_read: NDArray[np.bool_] = (read > 0) & (read == np.diff(self.tables.first_regions))
        return is_read

    def why_back(self, whole_files: bool) -> dict[int, str]:
        """By the row of the file or of the region, from its latest mark."""
        return {
            int(self.tables.region_files[each.region]) if whole_files else each.region: self._why_changed(each)
            for each in sorted(self.placed, key=lambda each: each.mark["date"])
            if each.region is not None and not self.regions[each.region]
        }

    def results(self) -> list[MarkResult]:
        """An old mark on a stop that was read again says nothing more."""
        current = (each for each in self.placed if each.status != "changed" or not self.regions[each.region])
        return sorted(map(self.result, current), key=lambda mark: (mark["path"], mark["lines"], mark["date"]))

    def result(self, placed: PlacedMark) -> MarkResult:
        mark = placed.mark
        path, function, lines = mark["path"], mark["function"], [(mark["line"], mark["line"])]
        if placed.region is not None:
            file, region = self.tables.region(placed.region)
            path, lines = file.path, list(region.lines)
            function = file.name_of(region)
        return MarkResult(
            path=path,
            function=function,
            lines=lines,
            status=placed.status,
            reason=self._why_changed(placed) if placed.status == "changed" else None,
            date=mark["date"],
            commit=mark["commit"],
            note=mark["note"],
        )

    def _why_changed(self, placed: PlacedMark) -> str:
        words = f"its code changed since it was read on {placed.mark['date']}"
        history, edits, activity = self.tables.snapshot.history, self.tables.region_edits, self.tables.activity
        versions = edits.version[edits.unit == placed.region]
        latest = int(activity.commit[versions[activity.changes_code[versions]]].max(initial=-1))
        read_at = history.graph.numbers.get(placed.mark["commit"])
        if latest < 0 or read_at is None or history.graph.is_ancestor(latest, read_at):
            return words
        note = commit_note(history, latest)
        return f"{words}, last in {note['commit'][:8]} ({note['title']})"
