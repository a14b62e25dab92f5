from contextlib import chdir

from markdown_it import MarkdownIt

from quality_gate.commands.check.run import run_check
from quality_gate.commands.review.run import ReviewOptions, run_review
from quality_gate.reporters import job_markdown
from tests.commands.check.samples import nested

ADDRESS = "https://github.example.com/team/app/blob/1"


def test_the_comment_and_the_summary_stay_within_the_services_limits(repo):
    repo.commit("Start", {"a.py": ""})
    tip = repo.commit(files={f"{'é' * 100}.py": nested()})
    with chdir(repo.path):
        check, review = run_check(base="HEAD^"), run_review(ReviewOptions(base="HEAD^"))
    check["findings"] *= 3_000
    check["notices"] = ["é" * 500] * 3_000
    review["inspection"] *= 1_000
    comment = job_markdown.comment(check, review, tip, ADDRESS)
    assert len(comment.encode()) <= 65_536
    page = MarkdownIt().render(comment)
    assert "<h2>Quality gate failed</h2>" in page and "<h3>What to read first</h3>" in page
    assert "deep is new" in page
    assert len(job_markdown.summary(check, review, tip, ADDRESS).encode()) <= 1 << 20
