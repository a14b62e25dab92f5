"""Writes the reference pages and the JSON Schemas from the code: `python -m docs.generate`."""

import json
from importlib import import_module
from pathlib import Path

import click
import msgspec

from quality_gate.catalogue import BUILT_IN
from quality_gate.cli.main import COMMANDS, cli
from quality_gate.config import defaults
from quality_gate.reporters.text import markdown_table

FOLDER = Path(__file__).parent
RESULTS = {
    "report": "Report",
    "review": "Review",
    "explain": "Explanation",
    "mark": "Marks",
    "check": "Check",
    "bugs": "Bugs",
    "backtest": "Backtest",
    "score": "Score",
    "portfolio": "Portfolio",
}
START, END = "<!-- From the code: python -m docs.generate -->\n", "<!-- End -->\n"


def pages():
    """Each file, with what it should hold."""
    blocks = {"commands.md": commands(), "metrics.md": metrics(), "scores.md": default_model()}
    for name, block in blocks.items():
        before, _, rest = (FOLDER / name).read_text("utf-8").partition(START)
        yield FOLDER / name, f"{before}{START}{block}\n{END}{rest.partition(END)[2]}"
    for command, name in RESULTS.items():
        schema = msgspec.json.schema(getattr(import_module(f"quality_gate.results.{command}"), name))
        document = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
        yield FOLDER / "schemas" / f"{command}.json", json.dumps(document, indent=1) + "\n"


def commands():
    parent = click.Context(cli, info_name="quality-gate")
    return "\n\n".join(_command(name, click.Context(cli.get_command(parent, name), parent, name)) for name in COMMANDS)


def _command(name, context):
    command = context.command
    records = (option.get_help_record(context) for option in command.params if isinstance(option, click.Option))
    rows = [[f"`{usage}`".replace("|", "\\|"), " ".join(text.split())] for usage, text in filter(None, records)]
    usage = " ".join(["quality-gate", name, *command.collect_usage_pieces(context)])
    text = "\n".join(line.strip() for line in command.help.split("\n")).strip()
    return f"## {name}\n\n`{usage}`\n\n{text}" + f"\n\n{markdown_table(['Option', 'Meaning'], rows)}" * bool(rows)


def metrics():
    sections = []
    for characteristic in ("code", "history", "outside"):
        rows = [
            [f"`{metric.name}`", metric.meaning, metric.unit, ", ".join(metric.levels), metric.bad]
            for metric in BUILT_IN.values()
            if metric.characteristic == characteristic
        ]
        table = markdown_table(["Metric", "Meaning", "Unit", "Of", "Bad when"], rows)
        sections.append(f"## {characteristic.capitalize()}\n\n{table}")
    return "\n\n".join(sections)


def default_model():
    return f"```text\n{Path(defaults.__file__).with_name('default_model.toml').read_text('utf-8')}```"


if __name__ == "__main__":
    (FOLDER / "schemas").mkdir(exist_ok=True)
    for path, text in list(pages()):
        path.write_text(text, encoding="utf-8", newline="\n")
