"""Where the files and regions of a past commit lay: all that is needed to label them, in a fraction of its memory."""

from typing import NamedTuple

from quality_gate.collectors.files.regions import Region
from quality_gate.ranking.snapshot import Snapshot


class FileLayout(NamedTuple):
    path: str
    blob: str
    regions: list[Region]
    line_count: int


def layout_of(snapshot: Snapshot) -> list[FileLayout]:
    return [
        FileLayout(file.path, snapshot.tree.files[file.path], file.regions, len(file.measurement.code_lines))
        for file in snapshot.files
    ]
