"""Measures both sides of the product code in some changes."""

from collections.abc import Sequence

from quality_gate.changes.versions import ChangedFile, changed_files, measure_blobs, sides_of
from quality_gate.collectors.files.selection import Selection
from quality_gate.git.diffs import FileDiff
from quality_gate.project import Project

type MeasuredChange = list[tuple[FileDiff, ChangedFile]]


def measure_changes(
    project: Project, selection: Selection, changes: Sequence[Sequence[FileDiff]]
) -> list[MeasuredChange]:
    sides = [
        [(diff, pair) for diff in diffs if any(pair := sides_of(diff, seeing))]
        for diffs, seeing in zip(changes, map(selection.after, changes), strict=True)
    ]
    blobs = [blob for change in sides for _, pair in change for blob in pair if blob]
    measured = measure_blobs(blobs, project.objects, project.cache, project.workers)
    return [[(diff, changed_files([pair], measured)[0]) for diff, pair in change] for change in sides]
