"""Which of a repository's past commits the gate would have blocked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quality_gate.baseline.file import Baseline
from quality_gate.changes.versions import ChangedFile, Measurer, changed_files, measure_blobs, sides_of
from quality_gate.collectors.files.selection import Selection
from quality_gate.gate.criteria import Standard
from quality_gate.gate.judging import judge_change
from quality_gate.git.commits import PatchScope, read_commits
from quality_gate.project import Project
from quality_gate.results.check import Finding

COMMITS_AT_ONCE = 200


class Replayed(NamedTuple):
    commit: str
    files: int
    """The files of product code that it added or edited."""
    findings: list[Finding]

    @property
    def blocked(self) -> bool:
        return any(finding["level"] == "error" for finding in self.findings)


def replay(project: Project, baseline: Baseline, commits: Sequence[str]) -> list[Replayed]:
    """Judges each commit against its parent, as the hook would have. Make the baseline with `baseline_of`.

    A file with a side that a partial clone lacks is left out.
    """
    standard = Standard(project.settings.gate, baseline)
    start = baseline.about["commit"]
    selection = project.selection(project.objects.tree(start).files if start else {})
    measurer = Measurer(project.objects, project.repository.common_folder)
    parents = project.objects.own_parents(commits)
    replayed = []
    for commit, files in measured_commits(project, selection, commits):
        ledger = judge_change(next(iter(parents[commit]), None), files, standard, selection, measurer)
        replayed.append(Replayed(commit, sum(file.after is not None for file in files), ledger.findings))
    return replayed


def measured_commits(
    project: Project, selection: Selection, commits: Sequence[str]
) -> Iterator[tuple[str, list[ChangedFile]]]:
    for first in range(0, len(commits), COMMITS_AT_ONCE):
        batch = commits[first : first + COMMITS_AT_ONCE]
        diffs = {each.id: each.diffs for each in read_commits(project.objects, batch, False, PatchScope(()))}
        seeing = {commit: selection.after(diffs[commit]) for commit in batch}
        sides = {commit: [sides_of(diff, seeing[commit]) for diff in diffs[commit]] for commit in batch}
        blobs = [blob for pairs in sides.values() for pair in pairs for blob in pair if blob]
        measured = measure_blobs(blobs, project.objects, project.cache, project.workers)
        present = project.objects.sizes(blob.id for blob in blobs)
        for commit, pairs in sides.items():
            whole = (pair for pair in pairs if all(blob.id in present for blob in pair if blob))
            yield commit, changed_files(whole, measured)
