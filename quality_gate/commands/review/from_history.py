"""Ranks the commit that a change starts from, and takes from it what a review needs."""

from array import array
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from quality_gate.collectors.history.lines.touches import touches_of
from quality_gate.collectors.history.metrics.coupling import Partner, partners
from quality_gate.collectors.history.metrics.knowledge import active_people, work_of
from quality_gate.commands.review.records import Dossier, HistoryOverview
from quality_gate.project import Project
from quality_gate.ranking.background import Background
from quality_gate.ranking.change_risk import CHANGES_COMPARED, PastChanges
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.ranking.notices import history_notices
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.reasons import Reasons
from quality_gate.ranking.scores import Ranking
from quality_gate.results.common import CommitNote


def gather(project: Project, base: str | None, paths: Collection[str]) -> tuple[HistoryOverview, dict[str, Dossier]]:
    archive = _Archive(rank_commit(project, base))
    found = archive.partners_of(paths)
    return archive.overview(), {path: archive.dossier(path, found.get(path, [])) for path in paths}


class _Archive:
    def __init__(self, ranking: Ranking) -> None:
        self._tables, self._snapshot = ranking.tables, ranking.tables.snapshot
        self._history = self._snapshot.history
        self._background = Background(ranking)
        self._files, self._functions = Reasons(ranking.files, "files"), Reasons(ranking.functions, "functions")
        self._changes = PastChanges(self._history, self._tables.activity) if self._tables.has_history else None
        self._work = work_of(self._history, self._tables.activity, self._tables.file_edits)

    def overview(self) -> HistoryOverview:
        history, changes = self._history, self._changes
        earlier = changes.metrics(changes.numbers[-CHANGES_COMPARED:]) if changes else {}
        active = active_people(history)
        return HistoryOverview(
            history.state,
            history_notices(self._snapshot) if self._snapshot.commit else [],
            {name: column.tolist() for name, column in earlier.items()},
            [(*identity, person) for identity, person in history.people.items() if person in active],
            {person: history.names[person] for person in active},
        )

    def partners_of(self, paths: Collection[str]) -> dict[str, list[Partner]]:
        """Tests and docs count too."""
        history = self._history
        current = history.versions.at(len(history.commits) - 1, self._snapshot.tree.files)
        return partners(history, {history.versions[number].file: path for path, number in current.items()}, paths)

    def dossier(self, path: str, own_partners: list[Partner]) -> Dossier:
        background = self._background
        if (row := background.file_rows.get(path)) is None:
            return Dossier(background.file_risk(path), None, {}, [], 0, [], {})
        functions = {
            name: (background.function_fixes(path, name), _told(self._functions, function))
            for name, function in background.function_rows[path].items()
        }
        unit, person, written = self._work
        own = np.flatnonzero(unit == row)
        return Dossier(
            background.file_risk(path),
            _told(self._files, row),
            functions,
            self._fixes(path, len(self._snapshot.files[row].measurement.code_lines)),
            self._changes.fixes_in_the_last_year(path) if self._changes else 0,
            [(other.path, other.together, other.share) for other in own_partners],
            dict(zip(person[own].tolist(), written[own].tolist(), strict=True)),
        )

    def _fixes(self, path: str, line_count: int) -> list[tuple[CommitNote, int, list[int]]]:
        history, fixes = self._history, self._snapshot.fixes
        lines = defaultdict(list)
        for number, line, _ in touches_of(history, history.current[path], array("i", range(line_count))):
            if (version := history.versions[number]).code and version.commit in fixes:
                lines[version.commit].append(line + 1)
        return [(commit_note(history, commit, fixes[commit].title), commit, own) for commit, own in lines.items()]


def _told(reasons: Reasons, row: int) -> str | None:
    return reasons.telling("recent_fixes", row) or reasons.telling("recent_revisions", row)
