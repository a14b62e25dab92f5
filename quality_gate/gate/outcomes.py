"""Sorts the files of a change into those to judge and those that are left out, so that each has one outcome."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from quality_gate.changes.versions import ChangedFile, Measurer, changed_files, sides_of
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.product.records import Measurement
from quality_gate.git.diffs import FileDiff
from quality_gate.languages import NOT_SOURCE, language_of
from quality_gate.results.check import FileOutcome
from quality_gate.syntax.content import GENERATED

type Sides = tuple[Blob | None, Blob | None]

LINK_MODE = b"120000"


class SortedFiles(NamedTuple):
    files: list[ChangedFile]
    """Each with a side that is product code."""
    outcomes: dict[str, FileOutcome]
    """One for each file. Rules may yet find that one of those to judge cannot be."""
    doubted: list[str]
    """Files that are judged although their header says that they are generated."""


def sort_files(diffs: Sequence[FileDiff], selection: Selection, own: Selection, measurer: Measurer) -> SortedFiles:
    """`own` is the selection by the change's own config and attributes."""
    reasons = selection.why_each_is_left_out(diff.path for diff in diffs if diff.blob)
    sides = [sides_of(diff, selection) for diff in diffs]
    claimed = measurer.measure_present(_blobs(sides))
    believed = [_as_the_base_decides(pair, claimed, own) for pair in sides]
    measured = claimed | measurer.measure_present(_blobs(believed))
    outcomes = {}
    for diff, (old, new) in zip(diffs, believed, strict=True):
        reason = _why_left_out(diff, reasons.get(diff.path), measured[new.key] if new else None)
        if reason and diff.blob and old and not new:
            reason += f"; it was {old.path}" if old.path != diff.path else "; it was product code"
        outcomes[diff.path] = FileOutcome(path=diff.path, outcome="left-out" if reason else "judged", reason=reason)
    doubted = [
        new.path
        for (_, new), (_, kept) in zip(sides, believed, strict=True)
        if new and new != kept and _says_generated(claimed[new.key])
    ]
    return SortedFiles(changed_files(believed, measured), outcomes, doubted)


def _blobs(sides: Iterable[Sides]) -> list[Blob]:
    return [blob for pair in sides for blob in pair if blob]


def _says_generated(measurement: Measurement) -> bool:
    return measurement.left_out and measurement.reason == GENERATED


def _as_the_base_decides(sides: Sides, claimed: Mapping[str, Measurement], own: Selection) -> Sides:
    """Content leaves a file out if the base's did. In a new file, a header is only prose until an attribute agrees."""
    old, new = sides
    if new is None:
        return sides
    if old is None:
        is_prose = _says_generated(claimed[new.key]) and own.why_left_out(new.path) != GENERATED
        return None, new._replace(forced=True) if is_prose else new
    if claimed[old.key].left_out == claimed[new.key].left_out:
        return sides
    return old._replace(forced=old.forced or claimed[old.key].left_out), new._replace(
        forced=new.forced or claimed[new.key].left_out
    )


def _why_left_out(diff: FileDiff, by_selection: str | None, measurement: Measurement | None) -> str | None:
    if not language_of(diff.path):
        return NOT_SOURCE
    if not diff.blob:
        return "deleted" if diff.old_blob and diff.modes[1] != LINK_MODE else "not a regular file"
    return measurement.reason if measurement and measurement.left_out else by_selection
