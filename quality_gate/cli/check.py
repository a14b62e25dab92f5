from collections.abc import Sequence
from pathlib import Path

import click

from quality_gate.cli import options
from quality_gate.cli.hook import check
from quality_gate.cli.output import Output, output_options
from quality_gate.errors import UserError


class _TakesAnyFileName(click.Command):
    """pre-commit passes a file named `-x.py` with no `--` before it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def is_file(word: str) -> bool:
            return word.startswith("-") and "." in word and "=" not in word and Path(word).is_file()

        return super().parse_args(ctx, [f"./{word}" if is_file(word) else word for word in args])


@click.command("check", cls=_TakesAnyFileName)
@click.argument("paths", metavar="[FILES]...", nargs=-1, type=options.ANY_PATH)
@click.option("--staged", is_flag=True, help="Judge what is staged for the next commit.")
@click.option("--base", metavar="REF", help="Judge the commits since the merge base with REF.")
@click.option("--rev", "tip", metavar="REV", help="With --base: the last commit to judge, instead of HEAD.")
@click.option("--warn-only", is_flag=True, help="Report every finding as a warning.")
@output_options("check")
def command(
    paths: Sequence[Path], staged: bool, base: str | None, tip: str | None, warn_only: bool, output: Output
) -> int:
    """Fail if a change made tangled code clearly worse.

    With no option it judges your uncommitted edits. FILES narrow it down, and one of them that has no edits is
    compared with what the baseline accepted.
    """
    if staged and base is not None:
        raise UserError("--staged and --base name different changes. Give one of them.")
    if tip is not None and base is None:
        raise UserError("--rev ends a range, so it needs --base.")
    return check(output, paths, staged=staged, base=base, tip=tip, warn_only=warn_only)
