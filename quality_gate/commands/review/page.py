"""Adds the code to a review, for the page that shows it."""

from quality_gate.commands.review.run import ReviewOptions, review_of
from quality_gate.commands.review.stops import hunks_of
from quality_gate.commands.review.subject import find_subject
from quality_gate.git.diffs import FileDiff
from quality_gate.project import Project
from quality_gate.results.review import FileText, ReviewedFile, ReviewPage

LARGEST_SHOWN = 4_000_000
LARGEST_SHOWN_UNREAD = 50_000


def run_review_page(options: ReviewOptions) -> ReviewPage:
    with Project(options.path, issues=options.issues) as project:
        subject = find_subject(project, options.base, options.rev, options.staged)
        review = review_of(project, subject, options)
        files = list(zip(subject.diffs, review["changed_files"], strict=True))
        sizes = project.objects.sizes(blob for diff in subject.diffs for blob in (diff.old_blob, diff.blob) if blob)
        reasons = [_why_not_shown(diff, file, sizes) for diff, file in files]
        shown = (diff for diff, reason in zip(subject.diffs, reasons, strict=True) if not reason)
        contents = project.objects.read([blob for diff in shown for blob in (diff.old_blob, diff.blob) if blob])
    texts = [_text(diff, reason, contents) for diff, reason in zip(subject.diffs, reasons, strict=True)]
    return ReviewPage(review=review, texts=texts)


def _why_not_shown(diff: FileDiff, file: ReviewedFile, sizes: dict[str, int]) -> str | None:
    if diff.blob == diff.old_blob and file["outcome"] != "to read":
        return "Its content is the same." if diff.blob else "It is a submodule or a link."
    if diff.hunks is None:
        return "It is binary to git."
    size = max(sizes.get(diff.blob, 0), sizes.get(diff.old_blob, 0))
    if file["outcome"] == "not read" and size > LARGEST_SHOWN_UNREAD:
        return f"It seems not to be hand-written, and is larger than {LARGEST_SHOWN_UNREAD // 1000} kB."
    if size > LARGEST_SHOWN:
        return f"It is larger than {LARGEST_SHOWN // 1_000_000} MB."
    return None


def _text(diff: FileDiff, reason: str | None, contents: dict[str, bytes]) -> FileText:
    old, new = (
        contents[blob].decode("utf-8-sig", "replace") if blob in contents and not reason else None
        for blob in (diff.old_blob, diff.blob)
    )
    return FileText(old=old, new=new, hunks=[] if reason else hunks_of(diff), why_not_shown=reason)
