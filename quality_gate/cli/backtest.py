from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.backtest.run import BacktestOptions, run_backtest


@click.command("backtest")
@click.argument("path", required=False, type=options.ANY_PATH)
@options.rev
@click.option(
    "--cuts", type=click.IntRange(1, 50), default=3, help="How many past commits to stand at; 3 if not given."
)
@click.option(
    "--horizon",
    type=click.IntRange(1, 36_500),
    metavar="DAYS",
    help="How far to look ahead from each; a year if there is room.",
)
@click.option("--at", multiple=True, metavar="REV", help="Stand at this commit. Repeat for several.")
@click.option("--releases", is_flag=True, help="Stand at tags.")
@click.option(
    "--labels",
    type=click.Choice(["fixes", "szz"]),
    default="fixes",
    help="Count the later fixes, or the bugs present by SZZ.",
)
@click.option("--budget", metavar="2h|20%|LINES", help="How much there is time to read at each cut; 20% if not given.")
@click.option("--gate", is_flag=True, help="Also replay past commits through the gate.")
@click.option("--review", is_flag=True, help="Also replay past changes through the review.")
@click.option(
    "--commits",
    type=click.IntRange(1),
    default=200,
    help="The most commits after each cut to gate or to put in order; 200 if not given.",
)
@click.option("--study", is_flag=True, help="Also compare the learners of Kamei et al. Needs the [analysis] extra.")
@options.issues
@output_options("backtest")
def command(output: Output, **chosen: Any) -> None:
    """Show how well the ranking would have done on this repository's past."""
    with showing_progress():
        backtest = run_backtest(BacktestOptions(**chosen))
    output.write(backtest)
