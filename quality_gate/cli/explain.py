from typing import Any

import click

from quality_gate.cli import options
from quality_gate.cli.output import Output, output_options
from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.explain.run import run_explain


@click.command("explain")
@click.argument("target", metavar="PATH[:LINE]")
@options.rev
@options.issues
@options.metrics
@options.author_names
@output_options("explain")
def command(output: Output, **chosen: Any) -> None:
    """Say why a folder, file or function ranks where it does.

    PATH is relative to the working folder. With a LINE, it is the function that holds that line.
    """
    with showing_progress():
        explanation = run_explain(**chosen)
    output.write(explanation)
