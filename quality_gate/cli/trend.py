from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.trend.run import TrendOptions, run_trend


@click.command("trend")
@click.argument("path", required=False, type=options.ANY_PATH)
@options.rev
@options.team
@click.option("--since", metavar="REF", help="Where to start: a commit, a date, or an age such as 2y.")
@click.option("--points", type=int, default=12, metavar="N", help="How many commits to measure; 12 if not given.")
@options.issues
@output_options("trend")
def command(output: Output, **chosen: Any) -> None:
    """Show quality over time, and the functions and commits that moved it.

    PATH is a repository, or a folder or file in one.
    """
    with showing_progress():
        trend = run_trend(TrendOptions(**chosen))
    output.write(trend)
