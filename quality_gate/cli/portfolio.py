from collections.abc import Sequence
from pathlib import Path

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
from quality_gate.errors import UserError
lazy from quality_gate.commands.portfolio.run import run_portfolio


@click.command("portfolio")
@click.argument("repositories", nargs=-1, required=True, type=options.ANY_PATH, metavar="REPO...")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster. Needs the [cluster] extra.")
@click.option(
    "--baseline", type=options.ANY_PATH, metavar="FILE", help="Score against this baseline, not against each other."
)
@output_options("portfolio")
def command(output: Output, repositories: Sequence[Path], scheduler: str | None, baseline: Path | None) -> None:
    """Rank many repositories on one yardstick.

    One that cannot be scored is listed with its reason. The exit code is 2 only if none could be.
    """
    with showing_progress():
        portfolio = run_portfolio(repositories, scheduler, baseline)
    output.write(portfolio)
    if not portfolio["repositories"]:
        raise UserError("No repository could be scored. The output gives the reason for each.")
