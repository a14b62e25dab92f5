from functools import partial
from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
from quality_gate.errors import UserError
lazy from quality_gate.commands.backtest.run import BacktestOptions, backtest_of
lazy from quality_gate.commands.report.page import run_page
lazy from quality_gate.summary.from_options import ReportOptions, run_report


@click.command("report")
@click.argument("path", required=False, type=options.ANY_PATH)
@options.rev
@options.budget
@options.team
@click.option(
    "--unit", type=click.Choice(["function", "file"]), default="function", help="What the inspection list holds."
)
@options.issues
@options.metrics
@click.option("--low-is-bad", multiple=True, metavar="A,B", help="Columns of --metrics where more is better.")
@click.option("--design", is_flag=True, help="Also measure the design of Python and Java code.")
@click.option(
    "--model",
    type=click.Choice(["copula", "forest"]),
    default="copula",
    help="Rank with the quality model, or with a forest trained on this repository's past.",
)
@click.option("--backtest", is_flag=True, help="Measure the HTML page's lift curve on this repository's past.")
@click.option("--miner", type=click.Choice(["git", "pydriller"]), default="git", help="What reads the history.")
@options.author_names
@output_options("report")
def command(output: Output, backtest: bool, low_is_bad: tuple[str, ...], **chosen: Any) -> None:
    """Rank files by the bugs to expect, and list what to read first.

    PATH is a repository, or a folder in one. Without it, the whole of the current repository is ranked.
    """
    wanted = ReportOptions(low_is_bad=options.items(low_is_bad), **chosen)
    if backtest and ("html" not in output.formats or wanted.model != "copula" or wanted.unit != "function"):
        raise UserError("--backtest needs `-o report.html`, and the usual --model and --unit. Or run `backtest`.")
    if "html" in output.formats:
        return _write_with_page(output, wanted, backtest)
    with showing_progress():
        report = run_report(wanted)
    return output.write(report)


def _write_with_page(output: Output, chosen: ReportOptions, backtest: bool) -> None:
    """The page needs more than the report holds, and no other format may get that."""
    with showing_progress():
        page, report = run_page(chosen, partial(backtest_of, options=BacktestOptions()) if backtest else None)
    for target in output.targets:
        output._replace(targets=[target]).write(page if target[0] == "html" else report)
