import os
from pathlib import Path

import click

from quality_gate.cli import options
from quality_gate.cli.exits import EXIT_CODES
from quality_gate.cli.output import Output, output_options
lazy from quality_gate.commands.ci.run import JudgedEvent, judge_event
lazy from quality_gate.commands.review.run import ReviewOptions, run_review
lazy from quality_gate.reporters import job_markdown
lazy from quality_gate.reporters.text import printable
lazy from quality_gate.results.review import Review
lazy from quality_gate.storage.files import write_atomically


@click.command("ci")
@click.option("--base", metavar="REF", help="Judge from the merge base with REF, whatever the event.")
@click.option("--warn-only", is_flag=True, help="Report every finding as a warning.")
@click.option("--summary", type=options.ANY_PATH, metavar="FILE", help="Write the verdict and the review as Markdown.")
@click.option("--comment", type=options.ANY_PATH, metavar="FILE", help="Write a pull request's comment.")
@output_options("check")
def command(base: str | None, warn_only: bool, summary: Path | None, comment: Path | None, output: Output) -> int:
    """Run `check` on the commits that this GitHub Actions or GitLab CI job is about."""
    wanted = [(summary, job_markdown.summary), (comment, job_markdown.comment)]
    pages = [(path, render) for path, render in wanted if path]
    try:
        judged = judge_event(os.environ, base, warn_only)
    except Exception as error:
        # Or the comment would go on showing the last push's verdict.
        for path, _ in pages:
            write_atomically(path, [job_markdown.refusal(str(error))])
        raise
    output.write(judged.check)
    review = _review(judged) if pages else None
    for path, render in pages:
        write_atomically(path, [render(judged.check, review, judged.tip, judged.web_address)])
    return EXIT_CODES[judged.check["verdict"]]


def _review(judged: JudgedEvent) -> Review | None:
    base = judged.check["base"]
    if base in (None, judged.tip):
        return None
    try:
        review = run_review(ReviewOptions(base=base, rev=judged.tip))
    except Exception as error:
        # Only the gate decides whether the job fails.
        click.echo(f"Could not list what to read first: {printable(str(error))} The verdict stands.", err=True)
        return None
    review["change"] = f"{judged.tip[:10]} against {str(base)[:10]}"
    review["web_address"] = judged.web_address
    return review
