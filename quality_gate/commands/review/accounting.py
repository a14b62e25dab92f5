"""Says what became of every changed file, so that none goes missing and none is called safe without proof."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from quality_gate.changes.versions import ChangedFile, measure_blobs
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.product.records import Measurement
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import FILE_MODES
from quality_gate.languages import language_of
from quality_gate.project import Project
from quality_gate.results.review import FileStatus, Handling, ReviewedFile
from quality_gate.syntax.same_code import same_code

PRODUCT = "product code"
NOT_READ = ("generated", "minified", "vendored", "binary")
COMPARED_THOUGH_NOT_RANKED = ("test", "benchmark", "example", "documentation", "type declarations")
_ABSENT = b"000000"


class Roles(NamedTuple):
    """What a file counts as on each side: product code, or why it is left out. Empty where there is no file."""

    before: str
    after: str


def roles_of(diff: FileDiff, file: ChangedFile, selection: Selection) -> Roles:
    roles = []
    for path, blob, version in ((diff.old_path, diff.old_blob, file.before), (diff.path, diff.blob, file.after)):
        by_content = version.measurement.reason if version and version.measurement.left_out else PRODUCT
        roles.append((selection.why_left_out(path) or by_content) if blob else "")
    return Roles(*roles)


def why_read_whole(diff: FileDiff, file: ChangedFile, roles: Roles) -> str | None:
    """What was not measured never counts as safe, and a change cannot put a file out of sight."""
    before, after = (version.measurement if version else None for version in file)
    if roles.before == PRODUCT and roles.after not in (PRODUCT, ""):
        return f"was product code, and this change makes it count as {_with_article(roles.after)}"
    if diff.blob == diff.old_blob or not after or after.left_out:
        return None
    if after.status == "skipped":
        return f"could not be analysed: {after.reason}"
    if after.status == "partial" and before and before.status == "analysed":
        return f"can now be analysed only in part: {after.reason}"
    return None


def _with_article(role: str) -> str:
    return {"test": "a test", "benchmark": "a benchmark", "example": "an example"}.get(role, role)


def same_though_not_ranked(project: Project, diffs: Sequence[FileDiff], roles: Mapping[str, Roles]) -> set[str]:
    """The tests and the like that are the same code as before. Measuring them first shows that they can be parsed."""
    edited = [
        (Blob(diff.path, diff.old_blob), Blob(diff.path, diff.blob))
        for diff in diffs
        if diff.old_blob not in ("", diff.blob) and roles[diff.path].after in COMPARED_THOUGH_NOT_RANKED
    ]
    measured = measure_blobs(
        [blob for pair in edited for blob in pair], project.objects, project.cache, project.workers
    )
    alike = [(old, new) for old, new in edited if _may_be_same(measured[old.key], measured[new.key])]
    contents = project.objects.read([blob.id for pair in alike for blob in pair])
    return {new.path for old, new in alike if same_code(new.path, contents[old.id], contents[new.id])}


def _may_be_same(old: Measurement, new: Measurement) -> bool:
    return old.status == new.status == "analysed" and len(old.functions) == len(new.functions)


class Seen(NamedTuple):
    """The new paths of the files that are in stops, that are the same code, and that functions moved to or from."""

    to_read: Collection[str]
    same: Collection[str]
    moved: Collection[str]


def reviewed_file(diff: FileDiff, roles: Roles, seen: Seen) -> ReviewedFile:
    outcome, reason = _outcome(diff, roles, seen)
    if _changes_mode(diff):
        reason = ", ".join(
            filter(None, (reason, f"mode {diff.modes[0][-3:].decode()} to {diff.modes[1][-3:].decode()}"))
        )
    return ReviewedFile(
        path=diff.path,
        old_path=diff.old_path if diff.old_path != diff.path else None,
        status=_status(diff),
        outcome=outcome,
        reason=reason,
        added=sum(hunk[3] for hunk in diff.hunks or ()),
        deleted=sum(hunk[1] for hunk in diff.hunks or ()),
    )


def _status(diff: FileDiff) -> FileStatus:
    if _ABSENT in diff.modes:
        return "added" if diff.modes[0] == _ABSENT else "deleted"
    return "edited" if diff.old_path == diff.path else "renamed"


def _changes_mode(diff: FileDiff) -> bool:
    return diff.modes[0] != diff.modes[1] and all(mode in FILE_MODES for mode in diff.modes)


def _outcome(diff: FileDiff, roles: Roles, seen: Seen) -> tuple[Handling, str]:
    if diff.path in seen.to_read:
        return "to read", PRODUCT if roles.after == PRODUCT else f"no longer {PRODUCT}"
    if not diff.blob:
        return _outcome_without_a_file(diff, roles)
    if roles.after in NOT_READ:
        return "not read", roles.after
    if diff.path in seen.same or diff.blob == diff.old_blob:
        return _outcome_of_same_code(diff)
    if diff.path in seen.moved:
        return "moved", "only functions moved or were renamed"
    if roles.after == PRODUCT:
        return "not ranked", "holds no code"
    return "not ranked", roles.after if language_of(diff.path) else "not in a language that is measured"


def _outcome_without_a_file(diff: FileDiff, roles: Roles) -> tuple[Handling, str]:
    if diff.old_blob and diff.modes[1] == _ABSENT:
        return "not read" if roles.before in NOT_READ else "not ranked", "deleted"
    return "not ranked", "submodule or link"


def _outcome_of_same_code(diff: FileDiff) -> tuple[Handling, str]:
    if diff.old_path != diff.path:
        return "moved", "the same content" if diff.blob == diff.old_blob else "the same code"
    if _changes_mode(diff):
        return "not ranked", ""
    return "safe to skim", "only comments or layout changed"
