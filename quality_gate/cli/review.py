from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.review.page import run_review_page
lazy from quality_gate.commands.review.run import ReviewOptions, run_review


@click.command("review")
@click.option("--base", metavar="REF", help="The branch that the change goes into; the default branch if not given.")
@click.option("--rev", metavar="REV", help="The tip of the change, instead of HEAD.")
@click.option("--staged", is_flag=True, help="Review what is staged.")
@click.option(
    "--budget", metavar="2h|20%|LINES", help="How many changed lines there is time to read; 400 if not given."
)
@options.issues
@options.metrics
@options.author_names
@output_options("review")
def command(output: Output, **chosen: Any) -> None:
    """List what to read first in a branch or the staged change."""
    with showing_progress():
        page = run_review_page(ReviewOptions(**chosen)) if "html" in output.formats else None
        review = page["review"] if page else run_review(ReviewOptions(**chosen))
    output.write(review, page)
