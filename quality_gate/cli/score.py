"""`quality-gate score`."""

from collections.abc import Sequence
from pathlib import Path

import click

from quality_gate.cli.options import ANY_PATH, items
from quality_gate.cli.output import Output, output_options
from quality_gate.config.model import COPULAS
from quality_gate.errors import UserError
lazy from quality_gate.commands.score.run import score_file
lazy from quality_gate.config.score import Scoring
lazy from quality_gate.reporters.text import printable


@click.command("score")
@click.argument("table", type=ANY_PATH)
@click.option("--id", "id_column", metavar="COL", help="The column that names the rows. Default: the first of text.")
@click.option("--columns", multiple=True, metavar="A,B", help="The metrics. Default: every column of numbers.")
@click.option("--copula", type=click.Choice(COPULAS), help="How scores are joined. Default: product.")
@click.option("--low-is-bad", multiple=True, metavar="A,B", help="Columns where more is better.")
@click.option("--best", multiple=True, metavar="A=0.5", help="Score a column by its distance from this value.")
@click.option("--weights", multiple=True, metavar="A=2,B=1|RULE", help="Or derive them: distinct, or consensus.")
@click.option("--model", type=ANY_PATH, metavar="FILE", help="A TOML file with these settings and a tree of metrics.")
@click.option("--baseline", type=ANY_PATH, metavar="FILE", help="Compare with this table or baseline file.")
@click.option("--compare", metavar="COL", help="Measure the agreement with the ranking in this column.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, where the table leaves it in doubt.")
@output_options("score")
def command(
    table: Path,
    id_column: str | None,
    columns: Sequence[str],
    copula: str | None,
    low_is_bad: Sequence[str],
    best: Sequence[str],
    weights: Sequence[str],
    model: Path | None,
    baseline: Path | None,
    compare: str | None,
    decimal: str | None,
    output: Output,
) -> None:
    """Score and rank the rows of any table of metrics.

    TABLE is CSV or TSV, with a column for each metric. High values are bad unless told. Quality runs from 0
    (worst) to 1 (best), and rank 1 is the worst row.
    """
    is_rule = len(weights) == 1 and "=" not in weights[0]
    scoring = Scoring(
        columns=items(columns),
        copula=copula,
        low_is_bad=items(low_is_bad),
        best=_numbers(best, "--best"),
        weights=weights[0] if is_rule else _numbers(weights, "--weights"),
        compare=compare,
    )
    result = score_file(table, scoring, id_column=id_column, model=model, baseline=baseline, decimal=decimal)
    output.write(result)
    for notice in result["notices"]:
        click.echo(f"Note: {printable(notice)}", err=True)


def _numbers(options: Sequence[str], option: str) -> dict[str, float]:
    numbers = {}
    for item in items(options):
        try:
            name, value = item.rsplit("=", 1)
            numbers[name.strip()] = float(value.strip().removesuffix("%"))
        except ValueError:
            raise UserError(f"{option} takes COLUMN=NUMBER, as in size=0.5, not '{item}'.") from None
    return numbers
