from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.bugs.run import BugsOptions, run_bugs


@click.command("bugs")
@click.argument("path", required=False, type=options.ANY_PATH)
@click.option("--commit", metavar="SHA", help="Treat this one commit as a fix, whatever its message says.")
@click.option("--blame-only", is_flag=True, help="Go by the lines alone, even if a message names the commit at fault.")
@options.issues
@options.rev
@output_options("bugs")
def command(output: Output, **chosen: Any) -> None:
    """List each fix with the commit that introduced its bug.

    PATH is a repository, or a folder or file in one to list the fixes of.
    """
    with showing_progress():
        bugs = run_bugs(BugsOptions(**chosen))
    output.write(bugs)
