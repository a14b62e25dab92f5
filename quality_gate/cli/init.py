import click

from quality_gate.cli.progress import showing_progress
lazy from quality_gate.commands.init.run import set_up
lazy from quality_gate.reporters.text import printable


@click.command("init")
def command() -> None:
    """Make the baseline and install the git hook.

    A baseline or a hook that is there already is left as it is.
    """
    with showing_progress():
        lines = set_up()
    for line in lines:
        click.echo(printable(line))
