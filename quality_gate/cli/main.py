"""The entry point: finds the command, and turns every failure into a message and an exit code."""

import gc
import os
import signal
import sys
from importlib import import_module

import click

from quality_gate import __version__
from quality_gate.errors import UserError
lazy from quality_gate.reporters.text import printable

COMMANDS = (
    "report",
    "review",
    "explain",
    "mark",
    "check",
    "baseline",
    "init",
    "ci",
    "agent-hook",
    "bugs",
    "backtest",
    "score",
    "portfolio",
)

GATE_FAILED = 1
BAD_INPUT = 2
OUR_BUG = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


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
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)


# click reads `commands` only to suggest the nearest to a misspelt name.
@click.group(cls=_Commands, commands=dict.fromkeys(COMMANDS), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="quality-gate")
def cli() -> None:
    """Find where the next bugs will be, which lines to read, and whether a change made things worse.

    Start with `quality-gate report` in any git repository.
    """


def main() -> int:
    """A command returns False when its gate failed."""
    # numpy would start threads for linear algebra that is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Histories are millions of small records without cycles: looking for cycles costs a third of a run.
    gc.set_threshold(1_000_000)
    # A cancelled CI job ends as cleanly as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A stream that the caller closed is None.
    sys.stdout, sys.stderr = (stream or open(os.devnull, "w") for stream in (sys.stdout, sys.stderr))  # noqa: PTH123, SIM115
    try:
        outcome = cli.main(prog_name="quality-gate", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except UserError as error:
        return _fail(str(error), BAD_INPUT)
    except OSError as error:
        return _fail(f"The system refused: {error}. Mend that and run again.", BAD_INPUT)
    except click.Abort, KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("QUALITY_GATE_DEBUG"):
            raise
        advice = "Please report it, with the output of a run under QUALITY_GATE_DEBUG=1."
        return _fail(f"This is a bug in quality-gate: {error!r}. {advice}", OUR_BUG)
    # Or Python would search all that it holds for garbage on its way out.
    gc.freeze()
    return GATE_FAILED if outcome is False else outcome if type(outcome) is int else 0


def _fail(message: str, code: int) -> int:
    click.echo("Error: " + "\n".join(map(printable, message.split("\n"))), err=True)
    return code
