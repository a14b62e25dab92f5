"""A snapshot's metrics as columns: one table of files, and one of regions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from quality_gate.catalogue import HISTORY_METRICS
from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.files.regions import BETWEEN, Region
from quality_gate.collectors.files.vocabulary import END_OF_REGION
from quality_gate.collectors.history.commits.fixes import messages_tell
from quality_gate.collectors.history.metrics.process import Activity, Edits, nearby
from quality_gate.ranking.snapshot import Snapshot
from quality_gate.tabular.arrays import Floats, Ints


class Columns(dict[str, Floats]):
    """A metric that no row has reads as unknown."""

    def __init__(self, size: int, columns: Mapping[str, Floats]) -> None:
        super().__init__(columns)
        self.size = size

    def __missing__(self, name: str) -> Floats:
        return np.full(self.size, np.nan)


def columns_of(rows: list[Mapping[str, float]], names: Iterable[str] | None = None) -> dict[str, Floats]:
    names = dict.fromkeys(chain.from_iterable(rows)) if names is None else names
    return {name: np.array([row.get(name) for row in rows], dtype=float) for name in names}


@dataclass(frozen=True)
class Tables:
    snapshot: Snapshot
    package_metrics: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    more_of_files: Mapping[str, Floats] = field(default_factory=dict)
    more_of_regions: Mapping[str, Floats] = field(default_factory=dict)
    """Columns that were measured only because they were asked for."""

    @cached_property
    def activity(self) -> Activity:
        return Activity(self.snapshot.history, self.snapshot.fixes, self.snapshot.is_product)

    @cached_property
    def has_history(self) -> bool:
        return bool(self.activity.counted.any())

    @cached_property
    def messages_tell(self) -> bool:
        return messages_tell(self.snapshot.history, self.snapshot.fixes)

    @cached_property
    def file_ids(self) -> Ints:
        current = self.snapshot.history.current
        return self.activity.file[[current[file.path] for file in self.snapshot.files]]

    @cached_property
    def cut_off(self) -> NDArray[np.bool_]:
        """The files whose history began before what this clone has."""
        return np.isin(self.file_ids, self.activity.file[self.activity.commit < 0])

    @cached_property
    def file_edits(self) -> Edits:
        """With those of the code that was moved in, from the time when it was elsewhere."""
        of_regions = self.region_edits
        by_file = of_regions._replace(unit_count=len(self.file_ids), unit=self.region_files[of_regions.unit])
        brought = self.activity.file[by_file.version] != self.file_ids[by_file.unit]
        if not brought.any():
            return self._edits_in_place
        return self._edits_in_place.joined(by_file.take(np.flatnonzero(brought)).summed())

    @cached_property
    def _edits_in_place(self) -> Edits:
        history = self.snapshot.history
        tips = [history.current[file.path] for file in self.snapshot.files]
        return self.activity.file_edits(self.file_ids, history.versions.of_siblings(tips))

    @cached_property
    def files(self) -> Columns:
        columns = columns_of([file.measurement.metrics for file in self.snapshot.files])
        if columns:
            columns["identifiers"] = np.array([file.vocabulary.size for file in self.snapshot.files], dtype=float)
        if self.has_history and columns:
            columns |= self.activity.file_metrics(self._edits_in_place, self.file_edits, columns["sloc"])
        return Columns(len(self.snapshot.files), {**columns, **self.more_of_files})

    def regions(self) -> Iterator[tuple[SourceFile, Region]]:
        return ((file, region) for file in self.snapshot.files for region in file.regions)

    def region(self, row: int) -> tuple[SourceFile, Region]:
        file_row = self.region_files[row]
        file = self.snapshot.files[file_row]
        return file, file.regions[row - self.first_regions[file_row]]

    def region_at(self, file_row: int, line: int) -> int | None:
        regions = enumerate(self.snapshot.files[file_row].regions, int(self.first_regions[file_row]))
        return next(
            (row for row, region in regions if any(first <= line <= last for first, last in region.lines)), None
        )

    @cached_property
    def first_regions(self) -> Ints:
        """The row of each file's first region, and then the number of regions."""
        return np.cumsum([0, *(len(file.regions) for file in self.snapshot.files)])

    @cached_property
    def is_function(self) -> NDArray[np.bool_]:
        return np.array([region.function != BETWEEN for _, region in self.regions()], dtype=bool)

    @cached_property
    def region_files(self) -> Ints:
        """The row of each region's file."""
        return np.repeat(np.arange(len(self.snapshot.files)), np.diff(self.first_regions))

    def identifier_hashes(self) -> NDArray[np.uint32]:
        """Those of each region in turn, with END_OF_REGION after each."""
        return np.frombuffer(b"".join([file.vocabulary.hashes for file in self.snapshot.files]), np.uint32)

    @cached_property
    def region_edits(self) -> Edits:
        version, unit, lines = self.snapshot.touches.T
        return Edits(len(self.region_files), unit.astype(np.int64), version.astype(np.int64), lines.astype(float))

    @cached_property
    def functions(self) -> Columns:
        """A row for each region."""
        columns = columns_of([code_metrics_of(file, region) for file, region in self.regions()])
        columns["sloc"] = np.array([region.sloc for _, region in self.regions()], dtype=float)
        columns["identifiers"] = np.diff(np.flatnonzero(self.identifier_hashes() == END_OF_REGION), prepend=-1) - 1.0
        if self.has_history:
            columns |= self.activity.shared_metrics(self.region_edits)
            columns["recent_activity"] = self.activity.recent_activity(self.region_edits)
            columns["nearby_revisions"] = nearby(columns["recent_revisions"], self.region_files)
            for metric in HISTORY_METRICS:
                if metric.of_file:
                    columns[metric.name] = self.files[metric.of_file][self.region_files]
        return Columns(len(self.region_files), {**columns, **self.more_of_regions})


def code_metrics_of(file: SourceFile, region: Region) -> Mapping[str, float]:
    """The code outside functions is measured as a whole, so a stretch of it gets a share in proportion to its lines."""
    if region.function != BETWEEN:
        return file.measurement.functions[region.function].metrics
    outside = file.measurement.outside.metrics
    share = min(region.sloc / max(outside.get("length", 1), 1), 1)
    return {
        "cyclomatic": 1 + round((outside.get("cyclomatic", 1) - 1) * share),
        "cognitive": round(outside.get("cognitive", 0) * share),
        "nesting": round(outside.get("nesting", 0) * share),
        "tokens": round(outside.get("tokens", 0) * share),
        "length": region.sloc,
        "parameters": 0,
    }
