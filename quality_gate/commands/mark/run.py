"""Changes and lists the marks. Lines are those of a commit, as the report gives them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.git.repository import nearest_folder
from quality_gate.paths import is_within, some_files
from quality_gate.project import Project
from quality_gate.ranking.snapshot import take_snapshot
from quality_gate.ranking.tables import Tables
from quality_gate.ranking.target import find_target, path_and_line
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.mark import Action, Marks
from quality_gate.results.report import MarkResult
from quality_gate.storage.marks import NAME, Mark, MarksFile
from quality_gate.summary.marks.placing import PlacedMark, Placer
from quality_gate.summary.marks.reading import ReadStops

LONGEST_NOTE = 2000


@dataclass(frozen=True)
class MarkOptions:
    places: Sequence[str] = ()
    action: Action = "mark"
    note: str | None = None
    rev: str | None = None


def run_mark(options: MarkOptions) -> Marks:
    _check(options)
    with Project(nearest_folder(Path(options.places[0])) if options.places else None) as project:
        if options.action != "list" and not project.repository.root:
            raise UserError("A bare repository has no place for marks. Run this in a clone with a work tree.")
        marker = _Marker(project, project.commit(options.rev))
        if options.action == "mark":
            marks = marker.add(options.places, options.note)
        else:
            marks = marker.remove(options.places) if options.action == "remove" else marker.find(options.places)
        notices = _about_edits(project, marks) if options.action == "mark" and options.rev is None else []
        return Marks(schema_version=SCHEMA_VERSION, action=options.action, file=NAME, notices=notices, marks=marks)


def _check(options: MarkOptions) -> None:
    if options.action != "list" and not options.places:
        raise UserError("Name a stop as PATH:LINE, or list the marks with --list.")
    if options.note is not None and options.action != "mark":
        raise UserError("--note belongs to a new mark. Leave it out to list or remove marks.")
    if len(options.note or "") > LONGEST_NOTE:
        raise UserError(f"A note holds at most {LONGEST_NOTE:,} characters. Shorten it.")


def _about_edits(project: Project, marks: list[MarkResult]) -> list[str]:
    edited = sorted({mark["path"] for mark in marks}.intersection(project.repository.uncommitted_paths()))
    advice = "The mark is for the committed code and its lines; to mark your edit, commit it first."
    return [f"There are uncommitted edits in {some_files(edited)}. {advice}"] if edited else []


class _Marker:
    def __init__(self, project: Project, commit: str) -> None:
        self._project, self._commit = project, commit
        marks = self._read().marks
        self._tables = Tables(take_snapshot(project, commit))
        self._placer = Placer(project, self._tables)
        self._stops = ReadStops(self._tables, self._placer.place(marks))

    def add(self, places: Sequence[str], note: str | None) -> list[MarkResult]:
        """A new mark takes the place of the stop's earlier ones, and keeps their note unless it has its own."""
        regions = list(dict.fromkeys(region for place in places for region in self._regions(place)))
        earlier = [each for each in self._stops.placed if each.region in regions and self._is_outdone(each)]
        notes = {each.region: each.mark["note"] for each in earlier if each.mark["note"]}
        added = []
        for region, code in zip(regions, self._placer.code_of(regions), strict=True):
            path = self._tables.region(region)[0].path
            mark = Mark(
                path=path,
                line=code.lines[0][0],
                function=code.function,
                date=date.today().isoformat(),
                note=(notes.get(region) if note is None else note) or None,
                id=os.urandom(6).hex(),
                commit=self._commit,
                blob=self._tables.snapshot.tree.files[path],
                shape=code.shape,
                digests=code.digests,
            )
            added.append(PlacedMark(mark, "read", region))
        self._write(added, earlier)
        return list(map(self._stops.result, added))

    def remove(self, places: Sequence[str]) -> list[MarkResult]:
        removed: dict[str, PlacedMark] = {}
        for place in places:
            found = [each for each in self._stops.placed if self._is_at(self._stops.result(each), place)]
            if not found:
                raise UserError(f"There is no mark at '{place}'. See where they are with `quality-gate mark --list`.")
            removed |= {each.mark["id"]: each for each in found}
        self._write([], list(removed.values()))
        return list(map(self._stops.result, removed.values()))

    def find(self, places: Sequence[str]) -> list[MarkResult]:
        marks = self._stops.results()
        return [mark for mark in marks if not places or any(self._is_at(mark, place) for place in places)]

    def _is_outdone(self, placed: PlacedMark) -> bool:
        """Seen from an older commit, a mark that differs may be of newer code."""
        return placed.status == "read" or placed.mark["commit"] in self._tables.snapshot.history.graph.numbers

    def _is_at(self, mark: MarkResult, place: str) -> bool:
        path, line = path_and_line(self._project.repository, place, [mark["path"]])
        if line is None:
            return is_within(mark["path"], path)
        return mark["path"] == path and any(first <= line <= last for first, last in mark["lines"])

    def _regions(self, place: str) -> list[int]:
        snapshot = self._tables.snapshot
        target = find_target(self._project.repository, snapshot, place)
        row = target.rows[0]
        if snapshot.files[row].path != target.path:
            raise UserError(f"'{target.path or '.'}' is a folder. Name a stop as PATH:LINE, or a whole file.")
        if target.line is None:
            if not snapshot.files[row].regions:
                raise UserError(f"'{target.path}' holds no code, so it has no stop to mark.")
            return list(range(*self._tables.first_regions[row : row + 2]))
        if (region := self._tables.region_at(row, target.line)) is None:
            raise UserError(f"Line {target.line} of '{target.path}' holds no code as committed. Name a stop's line.")
        return [region]

    def _read(self) -> MarksFile:
        return MarksFile.parse(self._project.read_root_file(NAME))

    def _write(self, added: Sequence[PlacedMark], removed: Sequence[PlacedMark]) -> None:
        """To the file as it is now, since measuring may have taken a while."""
        assert self._project.repository.root
        changed = self._read().changed((each.mark for each in added), (each.mark for each in removed))
        changed.write(self._project.repository.root)
