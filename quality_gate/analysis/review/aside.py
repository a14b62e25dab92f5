"""Accounts for the parts of a change that are not in the reading list."""

from collections.abc import Sequence

from quality_gate.analysis.gate.versions import ChangedFile
from quality_gate.analysis.review.measured import Change
from quality_gate.analysis.review.pieces import Piece
from quality_gate.collectors.selection import Selection
from quality_gate.git.diffs import FileDiff
from quality_gate.results.review import SetAside

SAFE_TO_SKIM = ("generated", "minified", "vendored", "renamed", "only its mode", "only comments or layout")


def set_aside(
    diffs: Sequence[FileDiff], change: Change, to_read: Sequence[Piece], moved: Sequence[Piece], selection: Selection
) -> tuple[list[SetAside], list[SetAside]]:
    """What is safe to skim, and what is merely not ranked."""
    files = {diff.path: file for diff, file in change}
    in_pieces = {piece.diff.path for piece in (*to_read, *moved)}
    skim = [SetAside(path=piece.diff.path, function=piece.match.after.name, reason=_how(piece)) for piece in moved]
    not_ranked: list[SetAside] = []
    for diff in diffs:
        if diff.path not in in_pieces and (reason := _reason(diff, files.get(diff.path), selection)):
            entry = SetAside(path=diff.path, function=None, reason=reason)
            (skim if reason.startswith(SAFE_TO_SKIM) else not_ranked).append(entry)
    return sorted(skim, key=lambda entry: entry["path"]), not_ranked


def _how(piece: Piece) -> str:
    _, before, after = piece.match
    assert before
    if before.file != after.file:
        return f"moved from {before.version.path}"
    return f"renamed from {before.name}" if before.name != after.name else "moved or reformatted"


def _reason(diff: FileDiff, file: ChangedFile | None, selection: Selection) -> str | None:
    """None for product code that could not be analysed: that heads the reading list."""
    if not diff.blob:
        return "deleted"
    if diff.blob == diff.old_blob:
        return f"renamed from {diff.old_path}" if diff.old_path != diff.path else "only its mode changed"
    if not (file and file.after):
        return selection.why_left_out(diff.path)
    measurement = file.after.measurement
    if measurement.status == "skipped":
        return measurement.reason if measurement.left_out else None
    lost = file.before and file.before.measurement.metrics.get("functions", 0) > measurement.metrics["functions"]
    return "only loses functions" if lost else "only comments or layout changed"
