from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
from quality_gate.errors import UserError
lazy from quality_gate.commands.mark.run import MarkOptions, run_mark


@click.command("mark")
@click.argument("places", nargs=-1, metavar="[PATH[:LINE]]...")
@click.option("--note", metavar="TEXT", help="What you found, for whoever reads it next.")
@click.option("--list", "listing", is_flag=True, help="List the marks, or those at the places named.")
@click.option("--remove", is_flag=True, help="Remove the marks at the places named.")
@options.rev
@output_options("mark")
def command(output: Output, listing: bool, remove: bool, **chosen: Any) -> None:
    """Record that a stop was read, so that it leaves the list until its code changes.

    LINE is any of the stop's lines, as committed. Without it, the whole file is marked.
    """
    if listing and remove:
        raise UserError("Give either --list or --remove.")
    with showing_progress():
        marks = run_mark(MarkOptions(action="list" if listing else "remove" if remove else "mark", **chosen))
    output.write(marks)
