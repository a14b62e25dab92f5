"""Finds the command, and runs it."""

from importlib import import_module

import click

from quality_gate import __version__
from quality_gate.cli.exits import BAD_INPUT, INTERRUPTED, exit_code_of, pipe_closed

COMMANDS = (
    "report",
    "review",
    "explain",
    "mark",
    "trend",
    "check",
    "baseline",
    "init",
    "ci",
    "agent-hook",
    "lsp",
    "mcp",
    "bugs",
    "backtest",
    "score",
    "portfolio",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"quality_gate.cli.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Left to click, this would exit with the code of a failed gate.
            ctx.exit(pipe_closed())


# click reads `commands` only to suggest the nearest to a misspelt name.
@click.group(cls=_Commands, commands=dict.fromkeys(COMMANDS), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="quality-gate")
def cli() -> None:
    """Find where the next bugs will be, which lines to read, and whether a change made things worse.

    Start with `quality-gate report` in any git repository.
    """


def main() -> int:
    return exit_code_of(_run)


def _run() -> object:
    try:
        return cli.main(prog_name="quality-gate", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
