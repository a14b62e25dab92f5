"""One past commit: the ranking that the report would have given there, and what followed."""

from dataclasses import dataclass
from functools import cached_property

from quality_gate.past.cuts import Cut
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.layout import layout_of
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.scores import Ranking
from quality_gate.tabular.arrays import Floats


@dataclass
class PastRanking:
    hindsight: Hindsight
    cut: Cut
    szz: bool = False
    design: bool = False

    @cached_property
    def ranking(self) -> Ranking:
        """Given only the commit's id: its history is read anew, and no baseline is."""
        today = self.hindsight.today
        return rank_commit(self.hindsight.project, today.history.graph.ids[self.cut.commit], design=self.design)

    @cached_property
    def fix_versions(self) -> dict[int, int]:
        return self.hindsight.bugs_present(self.cut) if self.szz else self.hindsight.later_fixes(self.cut)

    @cached_property
    def labels(self) -> tuple[Floats, Floats]:
        """The fixes of each file, and of each region."""
        return self.hindsight.labels(self.cut, layout_of(self.ranking.tables.snapshot), self.fix_versions)

    def file_fixes_known_at(self, commit: int) -> Floats:
        """What a learner may be taught, if it is to be tested at that commit."""
        versions = self.hindsight.today.history.versions
        known = {number: group for number, group in self.fix_versions.items() if versions[number].commit <= commit}
        return self.hindsight.labels(self.cut, layout_of(self.ranking.tables.snapshot), known)[0]

    def commits(self) -> list[int]:
        """Those that followed, merges aside, and changed product code."""
        today = self.hindsight.today
        history = today.history
        return [
            number
            for number in range(self.cut.commit + 1, self.cut.end + 1)
            if history.commits[number].counted
            and any(today.is_product(history.versions[v].path) for v in history.versions_of(number))
        ]
