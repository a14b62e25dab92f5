"""The projects that a background process keeps open, each with its ranking, until a commit or a setting changes."""

import gc
from functools import cached_property
from pathlib import Path

from quality_gate.commands.explain.run import Explainer
from quality_gate.config.settings import RULE_FILES
from quality_gate.git.remembering import stamp_of
from quality_gate.git.repository import Repository
from quality_gate.project import Project
from quality_gate.ranking.notices import uncommitted_notices
from quality_gate.results.report import Report
from quality_gate.storage.marks import NAME as MARKS
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.from_options import ReportOptions, report_on

PROJECTS_KEPT = 8
_WATCHED = (*RULE_FILES, MARKS)
_open: dict[Path, OpenProject] = {}


class OpenProject:
    def __init__(self, folder: Path) -> None:
        self.stamp = stamp_of(Repository(folder), _WATCHED)
        self.project = Project(folder)
        self._inputs = self._read_inputs()

    def is_current(self) -> bool:
        """`git add` changes the stamp too, but no ranking."""
        stamp = stamp_of(self.project.repository, _WATCHED)
        if stamp != self.stamp and self._inputs == self._read_inputs():
            self.stamp = stamp
        return stamp == self.stamp

    def _read_inputs(self) -> tuple[object, ...]:
        repository = self.project.repository
        is_shallow = (repository.common_folder / "shallow").exists()
        return repository.find_commit("HEAD"), is_shallow, *map(self.project.read_root_file, _WATCHED)

    @cached_property
    def ranked(self) -> tuple[ReportBuilder, Report]:
        commit = self.project.commit(None)
        builder, report = report_on(self.project, ReportOptions(rev=commit, budget="1"), with_plans=False)
        passing = uncommitted_notices(self.project, commit)
        report["notices"] = [notice for notice in report["notices"] if notice not in passing]
        return builder, report

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.project, *self.ranked)


def open_project(folder: Path) -> OpenProject:
    if folder in _open and not _open[folder].is_current():
        _close(folder)
    _open[folder] = _open.pop(folder) if folder in _open else OpenProject(folder)
    if len(_open) > PROJECTS_KEPT:
        _close(next(iter(_open)))
    return _open[folder]


def _close(folder: Path) -> None:
    _open.pop(folder).project.__exit__()
    gc.collect()  # A ranking is a few large arrays, which would never add up to a collection.
