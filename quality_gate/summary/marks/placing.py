"""Finds the code of each mark in a commit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.regions import BETWEEN
from quality_gate.collectors.files.stop_code import StopCode, read_stop_code, shape_text
from quality_gate.collectors.product.records import without_numbers
from quality_gate.project import Project
from quality_gate.ranking.tables import Tables
from quality_gate.results.report import MarkStatus
from quality_gate.storage.marks import Mark

MOST_FILES_SEARCHED = 10
"""For a function that is no longer in its file, by its shape and again by its name."""


class PlacedMark(NamedTuple):
    """A mark, with where its code is today and whether that has changed."""

    mark: Mark
    status: MarkStatus
    region: int | None = None
    """A row of the table of regions, unless it is gone."""
    inner: tuple[int, ...] = ()
    """Functions that were read as part of it, and that reformatting has since made long enough to be stops."""


class Placer:
    def __init__(self, project: Project, tables: Tables) -> None:
        self._project, self._tables, self._snapshot = project, tables, tables.snapshot
        self._rows = {file.path: row for row, file in enumerate(self._snapshot.files)}
        self._code: dict[str, list[StopCode]] = {}

    def place(self, marks: Sequence[Mark]) -> list[PlacedMark]:
        """Reads only the files that have changed since, and others only for code that has left its file."""
        placed = {mark["id"]: found for mark in marks if (found := self._in_unchanged_file(mark))}
        waiting = [mark for mark in marks if mark["id"] not in placed]
        self._read([*map(_blob_read, waiting), *(self._blob(row) for mark in waiting for row in self._homes(mark))])
        placed |= {mark["id"]: found for mark in waiting if (found := self._at_home(mark))}
        waiting = [mark for mark in waiting if mark["id"] not in placed]
        self._read(self._blob(row) for mark in waiting for row in self._other_files(mark))
        return [placed.get(mark["id"]) or self._elsewhere(mark) for mark in marks]

    def code_of(self, regions: Sequence[int]) -> list[StopCode]:
        rows = self._tables.region_files[list(regions)].tolist()
        self._read(map(self._blob, rows))
        stops = {region: stop for row in set(rows) for region, stop in self._stops([row]).items()}
        return [stops[region] for region in regions]

    def _in_unchanged_file(self, mark: Mark) -> PlacedMark | None:
        row = self._rows.get(mark["path"])
        if row is None or self._snapshot.tree.files[mark["path"]] != mark["blob"]:
            return None
        region = self._tables.region_at(row, mark["line"])
        return None if region is None else PlacedMark(mark, "read", region)

    def _at_home(self, mark: Mark) -> PlacedMark | None:
        """The number after a name shifts when an overload or an anonymous function is added."""
        read, stops = self._as_read(mark), self._stops(self._homes(mark))
        alike = {region: stop for region, stop in stops.items() if _stem(stop.function) == _stem(read.function)}
        same = [region for region, stop in alike.items() if _is_same(stop, read)]
        if same:
            return self._still_read(mark, same, stops)
        # A stop that was there already, as it is now, is not what became of this one.
        before = self._code[_blob_read(mark).key]
        edited = [region for region, stop in alike.items() if not any(_is_same(stop, old) for old in before)]
        if edited:
            return PlacedMark(mark, "changed", min(edited, key=lambda region: _distance(stops[region], read)))
        return None

    def _elsewhere(self, mark: Mark) -> PlacedMark:
        read, stops = self._as_read(mark), self._stops([*self._homes(mark), *self._other_files(mark)])
        if same := [region for region, stop in stops.items() if _is_same(stop, read)]:
            return self._still_read(mark, same, stops)
        renamed = [region for region, stop in stops.items() if read.shape and stop.shape == read.shape]
        moved = [region for region, stop in stops.items() if read.function and stop.function == read.function]
        heirs = renamed or moved
        return PlacedMark(mark, "changed", heirs[0]) if len(heirs) == 1 else PlacedMark(mark, "gone")

    def _still_read(self, mark: Mark, candidates: list[int], stops: dict[int, StopCode]) -> PlacedMark:
        read, before = self._as_read(mark), self._code[_blob_read(mark).key]
        region = min(candidates, key=lambda region: _distance(stops[region], read))
        # Without the file as it was read, only a stop that held no others is known to have been read whole.
        if stops[region].digests[0] != read.digests[0] or (read.digests[1:] and not before):
            return PlacedMark(mark, "read", region)
        file, own = self._tables.region(region)
        if own.function == BETWEEN:
            return PlacedMark(mark, "read", region)
        function, home = file.measurement.functions[own.function], self._tables.region_files[region]
        inner = (
            other
            for other, stop in self._stops([int(home)]).items()
            if other != region and function.start <= stop.lines[0][0] <= function.end
            if not any(_is_same(stop, old) for old in before)
        )
        return PlacedMark(mark, "read", region, tuple(inner))

    def _as_read(self, mark: Mark) -> StopCode:
        """Worked out anew if git still has the file, so that no release's digests are compared with another's."""
        line = mark["line"]
        for stop in self._code[_blob_read(mark).key]:
            if any(first <= line <= last for first, last in stop.lines):
                return stop
        return StopCode(mark["function"], ((line, line),), mark["shape"], mark["digests"])

    def _homes(self, mark: Mark) -> list[int]:
        """Its file's row, under its old name or a new one."""
        row = self._rows.get(mark["path"])
        row = self._rows_by_old_path.get(mark["path"]) if row is None else row
        return [] if row is None else [row]

    @cached_property
    def _rows_by_old_path(self) -> dict[str, int]:
        names = self._snapshot.history.earlier_names()
        return {old: self._rows[new] for old, new in names.items() if new in self._rows}

    def _other_files(self, mark: Mark) -> list[int]:
        read = self._as_read(mark)
        by_shape, by_name = self._holders
        namesakes = by_name.get(read.function, [])
        # Code between functions goes where most of its file's functions went.
        neighbours = [] if read.function else self._code[_blob_read(mark).key]
        votes = Counter(row for stop in neighbours for row in by_shape.get(stop.shape, [])[:MOST_FILES_SEARCHED])
        return [
            *(row for row, _ in votes.most_common(1)),
            *self._rows_by_blob.get(mark["blob"], []),
            *by_shape.get(read.shape, [])[:MOST_FILES_SEARCHED],
            *(namesakes if len(namesakes) <= MOST_FILES_SEARCHED else ()),
        ]

    @cached_property
    def _rows_by_blob(self) -> dict[str, list[int]]:
        """A shallow clone has no history in which to follow a renamed file."""
        return {self._snapshot.tree.files[path]: [row] for path, row in self._rows.items()}

    @cached_property
    def _holders(self) -> tuple[dict[str, list[int]], dict[str | None, list[int]]]:
        """The files that hold a function of each shape, and of each name."""
        by_shape, by_name = defaultdict(list), defaultdict[str | None, list[int]](list)
        for row, file in enumerate(self._snapshot.files):
            for function in file.measurement.functions:
                by_shape[shape_text(function.fingerprint)].append(row)
                by_name[function.name].append(row)
        return by_shape, by_name

    def _stops(self, rows: Iterable[int]) -> dict[int, StopCode]:
        """By their rows among the regions."""
        return {
            region: stop
            for row in rows
            for region, stop in enumerate(self._code[self._blob(row).key], int(self._tables.first_regions[row]))
        }

    def _blob(self, row: int) -> Blob:
        path = self._snapshot.files[row].path
        return Blob(path, self._snapshot.tree.files[path])

    def _read(self, blobs: Iterable[Blob]) -> None:
        if unread := [blob for blob in blobs if blob.key not in self._code]:
            self._code |= read_stop_code(unread, self._project.objects, self._project.cache, self._project.workers)


def _blob_read(mark: Mark) -> Blob:
    return Blob(mark["path"], mark["blob"])


def _is_same(first: StopCode, second: StopCode) -> bool:
    return not set(first.digests).isdisjoint(second.digests)


def _stem(name: str | None) -> str | None:
    return name and without_numbers(name)


def _distance(stop: StopCode, read: StopCode) -> tuple[bool, int]:
    return stop.function != read.function, abs(stop.lines[0][0] - read.lines[0][0])
