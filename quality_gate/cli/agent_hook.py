import json
import sys

import click

from quality_gate.config.agents import AGENTS
from quality_gate.errors import UserError
lazy from quality_gate.commands.agent_hook.run import judge_edit
lazy from quality_gate.reporters import agent_text


@click.command("agent-hook")
@click.argument("agent", metavar="AGENT", type=click.Choice(list(AGENTS)))
def command(agent: str) -> None:
    """Tell a coding agent whether its last edit passes.

    `init --agent` sets it up. It reads and answers in the agent's JSON, and exits 0 whatever the verdict.
    """
    try:
        check = judge_edit(sys.stdin.buffer.read())
        text = agent_text.objection(check) if check and check["verdict"] != "pass" else None
    except UserError as error:
        # Exit code 2 means something else to each agent, and some show the model nothing of it.
        text = agent_text.refusal(str(error))
    click.echo(json.dumps(AGENTS[agent].answer(text) if text else {}))
