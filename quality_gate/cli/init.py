import click

from quality_gate.cli.progress import showing_progress


@click.command("init")
def command() -> None:
    """Make the baseline and install the git hook.

    A baseline or a hook that is there already is left as it is.
    """
    from quality_gate.analysis.init import set_up
    from quality_gate.reporters.text import printable

    with showing_progress():
        lines = set_up()
    for line in lines:
        click.echo(printable(line))
