"""Keeps a finished report, so that asking for it again costs neither the ranking nor its imports."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from quality_gate.collectors.product.plugins import engine_versions
from quality_gate.commands.report.run import open_project, report_with_digest, run_report
from quality_gate.project import Project
from quality_gate.ranking.notices import uncommitted_notices
from quality_gate.results.report import Report
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import installation_digest
from quality_gate.summary.from_options import ReportOptions, commit_and_folder

MOST_FUNCTIONS_KEPT = 20_000
"""A larger report is written piece by piece, and is never whole in memory."""
_SPACE = "reports"
_LONG_LISTS = ("files", "inspection")


def run_or_recall_report(options: ReportOptions) -> Report:
    """Only the latest report for each set of options is kept. One that reads files of the user's choice never is."""
    if options.issues or options.metrics or options.backtest or options.since is not None:
        return run_report(options)
    with open_project(options) as project:
        commit, folder = commit_and_folder(project, options)
        key, state = digest(folder, replace(options, path=None)), _state(project, commit)
        if packed := project.cache.get(_SPACE, key):
            kept_state, root_files, text, lengths = unpack(packed)
            if kept_state == state and all(digest(project.read_root_file(*at)) == was for at, was in root_files):
                return _revived(text, lengths)
        report = report_with_digest(project, options)[1]
        is_too_large = not options.shown and report["summary"]["functions"] > MOST_FUNCTIONS_KEPT
        # What a worker failed at is tried again on the next run.
        if is_too_large or project.workers.has_failed:
            return report
        text, lengths = _shown_part(report, options.shown)
        root_files = [(at, digest(data)) for at, data in project.root_files_read.items()]
        project.cache.save(_SPACE, [(key, pack((state, root_files, text, lengths)))])
        return _revived(text, lengths)


def _state(project: Project, commit: str | None) -> str:
    """A digest of all that a report depends on, apart from its options and the files at the root."""
    repository = project.repository
    return digest(
        (installation_digest(), engine_versions()),
        (commit, project.head, repository.name, repository.is_on_gitlab(), uncommitted_notices(project, commit)),
        # A fetch can bring what was missing: older history, or the commit of a baseline or a mark.
        (sorted(project.objects.shallow_boundary()), repository.object_counts()),
    )


def _shown_part(report: Mapping[str, Any], shown: Mapping[str, int]) -> tuple[str, dict[str, int]]:
    """As JSON, with the full length of each list that was cut."""
    cut = {name: report[name][: shown[name]] for name in _LONG_LISTS if name in shown}
    return json.dumps({**report, **cut}, default=list), {name: len(report[name]) for name in cut}


def _revived(text: str, lengths: Mapping[str, int]) -> Report:
    report = json.loads(text)
    return cast(Report, report | {name: _FirstItems(report[name], length) for name, length in lengths.items()})


class _FirstItems(Sequence[Any]):
    """A list of which only the start is known. To read further raises KeyError, which no loop takes for its end."""

    def __init__(self, items: list[Any], length: int) -> None:
        self._items, self._places = dict(enumerate(items)), range(length)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: int | slice) -> Any:
        if isinstance(place, slice):
            return [self._items[index] for index in self._places[place]]
        return self._items[self._places[place]]
