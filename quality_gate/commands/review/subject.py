"""Finds the change to review."""

from typing import NamedTuple

from quality_gate.changes.versions import missing_content
from quality_gate.errors import UserError
from quality_gate.git.changes import changes_between, merge_base_of, staged_changes
from quality_gate.git.commits import identities_between
from quality_gate.git.diffs import FileDiff
from quality_gate.git.process import GitError
from quality_gate.project import Project
from quality_gate.storage.cache import digest


class ReviewedChange(NamedTuple):
    words: str
    base: str | None
    commit: str | None
    diffs: list[FileDiff]
    authors: list[tuple[str, str]]
    against: str | None
    """The tip of the branch that it goes into; None for the staged change."""

    @property
    def key(self) -> str:
        """Names the change, given its base."""
        return digest([diff._replace(hunks=None) for diff in self.diffs])


def find_subject(project: Project, base: str | None, revision: str | None, staged: bool) -> ReviewedChange:
    """With no base: what the branch adds to the default branch or, if that is nothing, what is staged."""
    if staged and (base or revision):
        raise UserError("--staged reviews the index against HEAD. Leave out either it, or --base and --rev.")
    repository = project.repository
    if staged or not (project.head or base or revision):
        return _staged(project)
    commit = project.commit(revision)
    against = base or repository.default_branch()
    fork = merge_base_of(repository, against, commit) if against else commit
    if fork == commit and not base and not revision and repository.root and (found := _staged(project)).diffs:
        return found
    if not against:
        raise UserError("No default branch was found (main, master, trunk, develop). Name one with --base.")
    try:
        diffs = changes_between(project.objects, fork, commit, in_full=True)
    except GitError as error:
        raise missing_content("a changed file") if "unable to read" in str(error) else error from None
    words = f"{revision or 'HEAD'} against {against}"
    return ReviewedChange(
        words, fork, commit, diffs, identities_between(project.objects, fork, commit), repository.commit(against)
    )


def _staged(project: Project) -> ReviewedChange:
    if not project.repository.root:
        raise UserError("A bare repository has nothing staged. Name a change with --base and --rev.")
    diffs = staged_changes(project.repository, project.head, in_full=True)
    return ReviewedChange("the staged change", project.head, None, diffs, project.repository.own_identity(), None)
