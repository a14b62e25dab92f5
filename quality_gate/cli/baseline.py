from collections.abc import Sequence
from pathlib import Path

import click

from quality_gate.cli import options
from quality_gate.cli.progress import showing_progress
from quality_gate.errors import UserError
lazy from quality_gate.baseline.making import write_baseline
lazy from quality_gate.reporters.text import printable
lazy from quality_gate.reporters.wording import counted


@click.command("baseline")
@click.option("--from", "pooled", is_flag=True, help="Pool the baselines in FILES into one yardstick.")
@click.argument("files", nargs=-1, type=options.ANY_PATH)
@click.option("-o", "--output", type=options.ANY_PATH, metavar="FILE", help="Where to write it instead.")
def command(pooled: bool, files: Sequence[Path], output: Path | None) -> None:
    """Record the code at HEAD as the yardstick for reports and the gate.

    It writes .quality-gate-baseline.json, which you commit.
    """
    if pooled != bool(files):
        raise UserError("To pool baselines, name them after --from: quality-gate baseline --from A.json B.json")
    if output == Path("-"):
        raise UserError("A baseline is not written to the screen. Name a file with -o.")
    with showing_progress():
        path, baseline, notices = write_baseline(files, output)
    for notice in notices:
        click.echo(f"Note: {printable(notice)}", err=True)
    accepted = len(baseline.records("accepted"))
    click.echo(
        f"Wrote {printable(str(path))}: a yardstick of {counted(baseline.function_count(), 'function')}"
        + (f", with {counted(accepted, 'complex one')} accepted." if accepted else ".")
        + ("" if output else " Commit it."),
        err=True,
    )
