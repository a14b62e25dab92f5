"""What followed a cut, in terms of its files and regions. Only labels are made here, never a ranking."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quality_gate.collectors.files.regions import line_marks
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.lines.labels import later_touches
from quality_gate.collectors.history.metrics.process import MOST_FILES_IN_A_FIX
from quality_gate.collectors.history.szz.introducers import Bug, find_bugs
from quality_gate.collectors.history.szz.spans import bugs_at
from quality_gate.past.cuts import Cut
from quality_gate.past.layout import FileLayout
from quality_gate.project import Project
from quality_gate.ranking.snapshot import Past
from quality_gate.tabular.arrays import Floats

LEAST_FIXES = 20
"""With fewer, nothing can be learnt or told from them."""


@dataclass
class Hindsight:
    project: Project
    today: Past

    @cached_property
    def fix_versions(self) -> dict[int, int]:
        """Each version in which a fix changed code, with the fix's group."""
        history = self.today.history
        found: dict[int, int] = {}
        for commit, fix in self.today.fixes.items():
            versions = {number: history.versions[number] for number in history.versions_of(commit)}
            changed = [n for n, v in versions.items() if v.may_change_code and self.today.is_product(v.path)]
            if len(changed) <= MOST_FILES_IN_A_FIX:
                found |= dict.fromkeys(changed, fix.group)
        return found

    @cached_property
    def _by_file(self) -> dict[int, list[int]]:
        return self.today.history.versions_by_file()

    def later_fixes(self, cut: Cut) -> dict[int, int]:
        """The part of `fix_versions` that followed the cut within its horizon."""
        versions = self.today.history.versions
        return {n: group for n, group in self.fix_versions.items() if cut.commit < versions[n].commit <= cut.end}

    @cached_property
    def bugs(self) -> list[Bug]:
        today = self.today
        align_as_blame(today.history, self.project.histories, today.is_product)
        return find_bugs(today.history, today.fixes, self.project.objects, today.is_product)

    def bugs_present(self, cut: Cut) -> dict[int, int]:
        """The part of `fix_versions` that mended, at any later time, a bug that was there at the cut."""
        history = self.today.history
        present = {bug.fix for bug in bugs_at(history, self.bugs, cut.commit)}
        return {n: group for n, group in self.fix_versions.items() if history.versions[n].commit in present}

    def labels(self, cut: Cut, then: Sequence[FileLayout], fix_versions: dict[int, int]) -> tuple[Floats, Floats]:
        """The fixes of each file, and of each region. In a file, a fix is shared among the regions it touches."""
        first_regions = np.cumsum([0, *(len(file.regions) for file in then)])
        files, regions = np.zeros(len(then)), np.zeros(first_regions[-1])
        for row, touched_by_fix in self._fixes_by_file(cut, then, fix_versions):
            files[row] = len(touched_by_fix)
            first = first_regions[row]
            for touched in filter(None, touched_by_fix.values()):
                regions[[first + region for region in touched]] += 1 / len(touched)
        return files, regions

    def _fixes_by_file(
        self, cut: Cut, then: Sequence[FileLayout], fix_versions: dict[int, int]
    ) -> Iterator[tuple[int, dict[int, Counter[int]]]]:
        history = self.today.history
        starts = history.versions.at(cut.commit, {file.path: file.blob for file in then})
        wanted: dict[int, set[int]] = defaultdict(set)
        for number in fix_versions:
            wanted[history.versions[number].file].add(number)
        for row, file in enumerate(then):
            start = starts[file.path]
            if fixed := wanted.get(history.versions[start].file):
                lineage = self._by_file[history.versions[start].file]
                later = [n for n in lineage if history.versions[n].commit > cut.commit and n <= max(fixed)]
                touched: dict[int, Counter[int]] = {fix_versions[number]: Counter() for number in sorted(fixed)}
                marks = line_marks(file.regions, file.line_count)
                for number, regions in later_touches(history, start, marks, later, fixed):
                    touched[fix_versions[number]] += regions
                yield row, touched
