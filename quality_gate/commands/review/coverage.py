"""Marks the changed lines that no test runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from quality_gate.changes.measured import measure_changes
from quality_gate.changes.splitting.pieces import ranges_of
from quality_gate.collectors.imported.line_coverage import not_run
from quality_gate.collectors.imported.outside import Codebase, read_outside_metrics
from quality_gate.commands.review.stops import NOTHING_STANDS_OUT
from quality_gate.commands.review.subject import ReviewedChange
from quality_gate.project import Project
from quality_gate.results.review import ReviewStop


def mark_not_run(
    project: Project, subject: ReviewedChange, reports: Sequence[Path], stops: Sequence[ReviewStop]
) -> list[str]:
    """The reports are of the code after the change. Returns what a reader must know of them."""
    tree = project.objects.tree(subject.base).files if subject.base else {}
    change = measure_changes(project, project.selection(tree), [subject.diffs])[0]
    measured = {diff.path: file.after.measurement for diff, file in change if file.after}
    gone = {diff.old_path for diff in subject.diffs}
    paths = sorted((tree.keys() - gone) | {diff.path for diff in subject.diffs if diff.blob})
    outside = read_outside_metrics(reports, Codebase(project.repository.root, paths, measured))
    missed = {path: not_run(lines, measured[path]) for path, lines in outside.lines.items()}
    for stop in stops:
        _mark(stop, missed)
    return outside.notices


def _mark(stop: ReviewStop, missed: Mapping[str, set[int]]) -> None:
    count = 0
    for place in (stop, *stop["also"]):
        written = {line for _, _, start, added in place["hunks"] for line in range(start, start + added)}
        own = sorted(written & missed.get(place["path"], set()))
        place["not_run"], count = ranges_of(own), count + len(own)
    if count:
        others = [reason for reason in stop["reasons"] if reason != NOTHING_STANDS_OUT]
        stop["reasons"] = [f"no test runs {count:,} of its changed lines", *others]
