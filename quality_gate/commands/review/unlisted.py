"""Accounts for the parts of a change that are not in the reading list."""

from collections.abc import Sequence

from quality_gate.changes.measured import Change
from quality_gate.changes.pieces import Piece, Split
from quality_gate.changes.units import is_anonymous
from quality_gate.changes.versions import ChangedFile
from quality_gate.collectors.files.selection import Selection
from quality_gate.git.diffs import FileDiff
from quality_gate.results.review import SetAside

SAFE_TO_SKIM = ("generated", "minified", "vendored", "renamed", "only its mode", "only comments or layout")


def why_unjudged(diff: FileDiff, file: ChangedFile, selection: Selection) -> str | None:
    """Why all of a file's edits must be read: what was not measured never counts as safe."""
    before, after = (version and version.measurement for version in file)
    if not diff.blob or diff.blob == diff.old_blob:
        return None
    if after and after.status == "skipped" and not after.left_out:
        return f"could not be analysed: {after.reason}"
    if after and after.status == "partial" and before and before.status == "analysed":
        return f"can now be analysed only in part: {after.reason}"
    reason = _why_left_out(diff, file, selection)
    if reason and reason.startswith(SAFE_TO_SKIM) and before and not before.left_out:
        return f"was product code, and this change makes it count as {reason}"
    return None


def set_aside(
    diffs: Sequence[FileDiff], change: Change, split: Split, selection: Selection
) -> tuple[list[SetAside], list[SetAside]]:
    """What is safe to skim, and what is merely not ranked."""
    files = {diff.path: file for diff, file in change}
    told = {piece.diff.path for piece in (*split.to_read, *split.to_skim)}
    shrunk = {unit.version.path for unit in split.deleted}
    skim = [SetAside(path=p.diff.path, function=p.match.after.name, reason=_how(p)) for p in split.to_skim]
    not_ranked = [SetAside(path=unit.version.path, function=unit.name, reason="deleted") for unit in split.deleted]
    for diff in diffs:
        if diff.path not in told and diff.old_path not in shrunk:
            reason = _reason(diff, files.get(diff.path, ChangedFile(None, None)), selection)
            entry = SetAside(path=diff.path, function=None, reason=reason)
            (skim if reason.startswith(SAFE_TO_SKIM) else not_ranked).append(entry)
    return sorted(skim, key=lambda entry: entry["path"]), not_ranked


def _how(piece: Piece) -> str:
    _, before, after = piece.match
    if not before or is_anonymous(after.function):
        return "moved or reformatted"
    if before.file != after.file:
        return f"moved from {before.version.path}"
    return f"renamed from {before.name}" if before.name != after.name else "moved or reformatted"


def _reason(diff: FileDiff, file: ChangedFile, selection: Selection) -> str:
    if not diff.blob:
        return "deleted" if diff.old_blob else "submodule or link"
    if diff.blob == diff.old_blob:
        return f"renamed from {diff.old_path}" if diff.old_path != diff.path else "only its mode changed"
    if reason := _why_left_out(diff, file, selection):
        return reason
    before, after = (version.measurement.metrics.get("functions", 0) if version else 0 for version in file)
    return "only loses functions" if before > after else "only comments or layout changed"


def _why_left_out(diff: FileDiff, file: ChangedFile, selection: Selection) -> str | None:
    if not file.after:
        return selection.why_left_out(diff.path)
    return file.after.measurement.reason if file.after.measurement.left_out else None
