from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
from quality_gate.errors import UserError
lazy from quality_gate.commands.backtest.run import BacktestOptions, run_backtest
lazy from quality_gate.commands.report.keeping import run_or_recall_report
lazy from quality_gate.commands.report.page import run_page
lazy from quality_gate.reporters.report.terminal import SHOWN
lazy from quality_gate.summary.from_options import ReportOptions


@click.command("report")
@click.argument("path", required=False, type=options.ANY_PATH)
@options.rev
@options.budget
@options.team
@click.option("--since", metavar="REF", help="Write a digest since a commit, a date, or an age such as 7d.")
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
@click.option("--backtest", is_flag=True, help="Run a backtest too, and say how far to trust the list here.")
@click.option(
    "--backtest-from", type=options.ANY_PATH, metavar="FILE", help="The same, from the JSON of an earlier `backtest`."
)
@click.option("--miner", type=click.Choice(["git", "pydriller"]), default="git", help="What reads the history.")
@options.author_names
@output_options("report")
def command(
    output: Output, backtest: bool, backtest_from: Path | None, low_is_bad: tuple[str, ...], **chosen: Any
) -> None:
    """Rank files by the bugs to expect, and list what to read first.

    PATH is a repository, or a folder in one. Without it, the whole of the current repository is ranked.
    """
    wanted = ReportOptions(low_is_bad=options.items(low_is_bad), backtest=backtest_from, **chosen)
    if backtest and backtest_from:
        raise UserError("--backtest runs a backtest, and --backtest-from reads one. Give only one of them.")
    if output.formats == {"terminal"} and wanted.since is None:
        wanted = replace(wanted, shown=SHOWN)
    if backtest:
        with showing_progress():
            result = run_backtest(BacktestOptions(wanted.path, wanted.rev, issues=wanted.issues))
        wanted = replace(wanted, backtest=result)
    with showing_progress():
        page, report = run_page(wanted) if "html" in output.formats else (None, run_or_recall_report(wanted))
    output.write(report, page)
