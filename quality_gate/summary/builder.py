"""The report: the ranking, the inspection list and the packages of a repository or of a folder in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.groups.workspace import Workspace
from quality_gate.collectors.history.metrics.coupling import partners
from quality_gate.collectors.history.metrics.knowledge import Knowledge, knowledge_of
from quality_gate.config.budget import Budget, minutes_to_read
from quality_gate.paths import is_within
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.learning.words import LessonWords
from quality_gate.ranking.notices import code_notices, history_notices
from quality_gate.ranking.reasons import Reasons
from quality_gate.ranking.scores import Ranking
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.report import (
    Coupling,
    KnowledgeConcern,
    Report,
    Stop,
    Summary,
)
from quality_gate.scoring.effort import reading_order, within_budget
from quality_gate.scoring.rounding import significant
from quality_gate.summary.file_records import FileRecords
from quality_gate.summary.groups import FileRisk, Groups
from quality_gate.summary.marks.placing import PlacedMark
from quality_gate.summary.marks.reading import ReadStops
from quality_gate.summary.on_demand import OnDemand
from quality_gate.summary.plain_values import plain
from quality_gate.summary.teams import Teams
from quality_gate.tabular.arrays import Floats, Ints


@dataclass
class ReportBuilder:
    """Files are scored against the whole repository, and then only those of the folder and the team are shown."""

    ranking: Ranking
    folder: str = ""
    named: bool = True
    whole_files: bool = False
    teams: Teams = field(default_factory=Teams)
    team: str | None = None
    workspace: Workspace | None = None
    marks: Sequence[PlacedMark] = ()

    def __post_init__(self) -> None:
        self.tables = self.ranking.tables
        self.snapshot = self.tables.snapshot
        self.shown = np.array([self.covers(file.path) for file in self.snapshot.files], dtype=bool)
        self.lines_an_hour = self.snapshot.settings.lines_an_hour

    def covers(self, path: str) -> bool:
        return is_within(path, self.folder) and self.teams.owns(self.team, path)

    def report(self, budget: Budget) -> Report:
        snapshot, history = self.snapshot, self.snapshot.history
        sloc = int(np.nansum(self.tables.files["sloc"][self.shown]))
        files = self.file_records.all()
        allowed = budget.lines(sloc, self.lines_an_hour)
        stops = within_budget(self.stop_order, self.stop_lines, allowed)
        effort = int(self.stop_lines[stops].sum())
        summary = Summary(
            files=len(files),
            functions=int(np.nansum(self.tables.files["functions"][self.shown])),
            sloc=sloc,
            commits=len(history.commits),
            fixes=len({fix.group for fix in snapshot.fixes.values()}),
            budget=allowed,
            risk=round(float(np.nansum(self._file_risk[self.shown])), 6),
            effort=effort,
            minutes=minutes_to_read(effort, self.lines_an_hour),
            lines_an_hour=self.lines_an_hour,
            read=len(self.read_stops),
            read_share=round(float(self.stop_shares[self.read_stops].sum()), 6),
            expected_share=round(float(self.stop_shares[stops].sum()), 3),
        )
        return Report(
            schema_version=SCHEMA_VERSION,
            repository=snapshot.repository_name,
            folder=self.folder or ".",
            team=self.team and self.teams.shown_name(self.team, self.named),
            commit=snapshot.commit,
            date=day_of(history.now) if snapshot.commit else None,
            history=history.state,
            engines=snapshot.engines,
            notices=[*history_notices(snapshot), *code_notices(snapshot), *self.teams.notices],
            baseline=None,
            since=None,
            summary=summary,
            files=files,
            packages=self.groups.packages(self.workspace),
            folders=self.groups.folders,
            teams=self.groups.teams(self.teams, self.named),
            unowned=self.groups.unowned(self.teams),
            inspection=OnDemand(len(stops), lambda places: list(map(self.stop, stops[places].tolist()))),
            backtest=None,
            plans=[],
            marks=[mark for mark in self._read.results() if self.covers(mark["path"])],
            coupling=self.coupling(),
            copies=[],
            knowledge=self.knowledge_concerns(),
            skipped=[entry for entry in snapshot.skipped if self.covers(entry["path"])],
        )

    @cached_property
    def file_records(self) -> FileRecords:
        return FileRecords(self.ranking, self.file_order, self.file_reasons, self.knowledge, self.named)

    @cached_property
    def file_order(self) -> Ints:
        """The shown rows, worst first."""
        rows = np.flatnonzero(self.shown)
        return rows[np.lexsort((-self._file_risk[rows], significant(self.ranking.files.quality[rows])))]

    @cached_property
    def ranked_files(self) -> list[SourceFile]:
        return [self.snapshot.files[row] for row in self.file_order.tolist()]

    @cached_property
    def file_reasons(self) -> Reasons:
        return Reasons(self.ranking.files, "files")

    @cached_property
    def function_reasons(self) -> Reasons:
        return Reasons(self.ranking.functions, "functions", self.file_reasons, self.lesson_words)

    @cached_property
    def lesson_words(self) -> LessonWords | None:
        lessons = self.ranking.functions.lessons
        return LessonWords(lessons, self.tables) if lessons else None

    @cached_property
    def knowledge(self) -> list[Knowledge]:
        return knowledge_of(self.snapshot.history, self.tables.activity, self.tables.file_edits)

    @cached_property
    def groups(self) -> Groups:
        rows = self.file_order
        paths = [file.path for file in self.ranked_files]
        risk, sloc = (np.nan_to_num(column[rows]) for column in (self._file_risk, self.tables.files["sloc"]))
        files = list(map(FileRisk, paths, risk.tolist(), sloc.astype(int).tolist(), strict=True))
        return Groups(files, self.folder, self.tables.package_metrics, self.ranking.constants.file_cost)

    def coupling(self) -> list[Coupling]:
        paths = [file.path for file in self.snapshot.files]
        shown = {file.path for file in self.groups.files}
        found = partners(self.snapshot.history, dict(zip(self.tables.file_ids.tolist(), paths, strict=True)), shown)
        pairs = [
            Coupling(path=path, partner=other.path, together=other.together, share=other.share)
            for path, others in found.items()
            for other in others
        ]
        return sorted(pairs, key=lambda pair: (-pair["together"], -pair["share"], pair["path"], pair["partner"]))

    def knowledge_concerns(self) -> list[KnowledgeConcern]:
        """Riskiest file first. Nothing is claimed of a file whose history is cut off."""
        return [
            KnowledgeConcern(path=self.snapshot.files[row].path, concern=concern)
            for row in self.file_order.tolist()
            if (concern := self.knowledge[row].concern) and not self.tables.cut_off[row]
        ]

    @cached_property
    def _file_risk(self) -> Floats:
        return significant(self.ranking.files.risk)

    @cached_property
    def stop_risk(self) -> Floats:
        return np.nan_to_num(self._file_risk if self.whole_files else significant(self.ranking.functions.risk))

    @cached_property
    def stop_shares(self) -> Floats:
        """Of the fixes to expect in all the shown code, read or not."""
        shares: Floats = self.stop_risk / (self.stop_risk[self._all_stops].sum() or 1)
        return shares

    @cached_property
    def stop_order(self) -> Ints:
        """The stops that are still to be read."""
        return self._all_stops[~self._is_read[self._all_stops]]

    @cached_property
    def read_stops(self) -> Ints:
        return self._all_stops[self._is_read[self._all_stops]]

    @cached_property
    def _read(self) -> ReadStops:
        return ReadStops(self.tables, self.marks)

    @cached_property
    def _is_read(self) -> NDArray[np.bool_]:
        return self._read.files if self.whole_files else self._read.regions

    @cached_property
    def _why_back(self) -> dict[int, str]:
        return self._read.why_back(self.whole_files)

    @cached_property
    def _all_stops(self) -> Ints:
        if self.whole_files:
            return reading_order(significant(self.ranking.file_worth), self.tables.files["sloc"] * self.shown)
        lines = self.tables.functions["sloc"] * self.shown[self.tables.region_files]
        return reading_order(significant(self.ranking.function_worth), lines)

    @cached_property
    def stop_lines(self) -> Floats:
        return (self.tables.files if self.whole_files else self.tables.functions)["sloc"]

    def stop(self, row: int) -> Stop:
        risk, effort = float(self.stop_risk[row]), int(self.stop_lines[row])
        if self.whole_files:
            file = self.snapshot.files[row]
            name, lines, reasons = None, [(1, len(file.measurement.code_lines))], self.file_reasons.of(row)
        else:
            file, region = self.tables.region(row)
            name = file.name_of(region)
            lines, reasons = list(region.lines), self.function_reasons.of(row, int(self.tables.region_files[row]))
        coverage = self._coverage_of(row)
        reasons = reasons or ["nothing stands out; it is next by expected fixes per line"]
        if row in self._why_back:
            reasons = [self._why_back[row], *reasons]
        return Stop(
            path=file.path,
            function=name,
            lines=lines,
            effort=effort,
            minutes=minutes_to_read(effort, self.lines_an_hour),
            risk=risk,
            coverage=coverage,
            reasons=reasons,
        )

    def _coverage_of(self, row: int) -> float | None:
        measured = self.tables.more_of_files if self.whole_files else self.tables.more_of_regions
        return plain(np.round(measured["coverage"][row : row + 1], 1))[0] if "coverage" in measured else None
