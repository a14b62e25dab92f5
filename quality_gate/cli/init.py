from collections.abc import Sequence

import click

from quality_gate.cli.progress import showing_progress
from quality_gate.config.agents import AGENTS
lazy from quality_gate.commands.init.run import set_up
lazy from quality_gate.reporters.text import printable


@click.command("init")
@click.option(
    "--agent", "agents", multiple=True, type=click.Choice(list(AGENTS)), help="Also judge this agent's edits."
)
def command(agents: Sequence[str]) -> None:
    """Make the baseline, and add the gate to the project's git hooks.

    A baseline that is there already is kept.
    """
    with showing_progress():
        lines = set_up(agents)
    for line in lines:
        click.echo(printable(line))
