"""Which of a repository's past commits the gate would have blocked."""

from collections.abc import Sequence
from itertools import batched
from typing import NamedTuple

from quality_gate.baseline.file import Baseline
from quality_gate.changes.versions import Measurer, sides_of
from quality_gate.collectors.files.selection import Selection
from quality_gate.gate.checking import verdict_of
from quality_gate.gate.criteria import Criteria
from quality_gate.gate.judging import judge_change
from quality_gate.gate.outcomes import sort_files
from quality_gate.git.commits import PatchScope, read_commits
from quality_gate.git.diffs import FileDiff
from quality_gate.project import Project
from quality_gate.results.check import Finding

COMMITS_AT_ONCE = 200


class Replayed(NamedTuple):
    """What the gate would have said of one past commit."""

    commit: str
    files: int
    """The files of product code that it added or edited."""
    findings: list[Finding]
    is_unjudged: bool = False

    @property
    def blocked(self) -> bool:
        return self.is_unjudged or any(finding["level"] == "error" for finding in self.findings)


def replay(project: Project, baseline: Baseline, commits: Sequence[str]) -> list[Replayed]:
    """Judges each commit against its parent, as the hook would have. Make the baseline with `baseline_of`.

    A file with a side that a partial clone lacks is left out.
    """
    criteria = Criteria(project.settings.gate, baseline)
    start = baseline.about["commit"]
    selection = project.selection(project.objects.tree(start).files if start else {})
    replayed = []
    for batch in batched(commits, COMMITS_AT_ONCE, strict=False):
        measurer = Measurer(project.objects, project.repository.common_folder)
        parents = project.objects.own_parents(batch)
        for commit, (diffs, seeing) in _measured_changes(measurer, selection, batch).items():
            files = sort_files(diffs, seeing, seeing, measurer).files
            ledger = judge_change(next(iter(parents[commit]), None), files, criteria, seeing, measurer)
            unjudged = verdict_of(ledger.outcomes.values(), ledger.findings) == "not-judged"
            replayed.append(Replayed(commit, sum(file.after is not None for file in files), ledger.findings, unjudged))
    return replayed


def _measured_changes(
    measurer: Measurer, selection: Selection, commits: Sequence[str]
) -> dict[str, tuple[list[FileDiff], Selection]]:
    """Each commit's diffs, and the selection that sees its files. Measuring them all at once is much quicker."""
    diffs = {each.id: each.diffs for each in read_commits(measurer.objects, commits, False, PatchScope(()))}
    ids = {blob for own in diffs.values() for diff in own for blob in (diff.blob, diff.old_blob) if blob}
    absent = ids - measurer.objects.sizes(ids).keys()
    whole = {
        commit: [diff for diff in diffs[commit] if absent.isdisjoint((diff.blob, diff.old_blob))] for commit in commits
    }
    changes = {commit: (own, selection.after(own)) for commit, own in whole.items()}
    sides = (sides_of(diff, seeing) for own, seeing in changes.values() for diff in own)
    measurer.measure([blob for pair in sides for blob in pair if blob])
    return changes
