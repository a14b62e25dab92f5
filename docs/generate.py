"""Writes the reference pages and the JSON Schemas from the code: `python -m docs.generate`."""

import json
from collections import Counter
from importlib import import_module
from pathlib import Path

import click
import msgspec

from quality_gate.catalogue import BUILT_IN
from quality_gate.cli.main import COMMANDS, cli

FOLDER = Path(__file__).parent
RESULTS = {
    "report": "Report",
    "review": "Review",
    "explain": "Explanation",
    "mark": "Marks",
    "trend": "Trend",
    "check": "Check",
    "bugs": "Bugs",
    "backtest": "Backtest",
    "score": "Score",
    "portfolio": "Portfolio",
}
START, END = "<!-- From the code: python -m docs.generate -->\n", "<!-- End -->\n"


def pages():
    """Each file, with what it should hold."""
    blocks = {"commands.md": commands(), "metrics.md": metrics()}
    for name, block in blocks.items():
        before, _, rest = (FOLDER / name).read_text("utf-8").partition(START)
        yield FOLDER / name, f"{before}{START}{block}\n{END}{rest.partition(END)[2]}"
    for command, name in RESULTS.items():
        schema = msgspec.json.schema(getattr(import_module(f"quality_gate.results.{command}"), name))
        document = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
        yield FOLDER / "schemas" / f"{command}.json", json.dumps(document, indent=1) + "\n"


def commands():
    """An option that several commands share is explained once, after them."""
    parent = click.Context(cli, info_name="quality-gate")
    contexts = {name: click.Context(cli.get_command(parent, name), parent, name) for name in COMMANDS}
    uses = Counter(option for context in contexts.values() for option in _options(context))
    shared = [option for option, count in uses.items() if count > 1 and not option[0].startswith("--format")]
    sections = [_command(name, context, shared) for name, context in contexts.items()]
    return "\n\n".join([*sections, "## Shared options", _listed(shared)])


def _options(context):
    records = (option.get_help_record(context) for option in context.command.params if isinstance(option, click.Option))
    return [(usage, " ".join(text.split())) for usage, text in filter(None, records)]


def _command(name, context, shared):
    arguments = [piece for piece in context.command.collect_usage_pieces(context) if piece != "[OPTIONS]"]
    options = _options(context)
    formats = [usage for usage, _ in options if usage.startswith("--format")]
    briefly = [*formats, *(usage.split()[0].rstrip(",") for usage, text in options if (usage, text) in shared)]
    own = [option for option in options if option not in shared and option[0] not in formats]
    parts = [f"## {' '.join([name, *arguments])}", " ".join(context.command.help.split()), _listed(own)]
    if briefly:
        parts.append("Also " + ", ".join(f"`{usage}`" for usage in briefly) + ".")
    return "\n\n".join(filter(None, parts))


def _listed(options):
    return "\n".join(f"- `{usage}`: {text}" for usage, text in options)


def metrics():
    sections = []
    for characteristic in ("code", "history", "outside"):
        by_levels = {}
        for metric in BUILT_IN.values():
            if metric.characteristic == characteristic:
                by_levels.setdefault(metric.levels, []).append(_metric(metric))
        sections.append(f"## {characteristic.capitalize()}")
        for levels, lines in by_levels.items():
            sections += [f"Of {' and '.join(f'{level}s' for level in levels)}:", "\n".join(lines)]
    return "\n\n".join(["High is bad unless it says otherwise.", *sections])


def _metric(metric):
    unit = (
        f" ({metric.unit})"
        if metric.unit not in ("", "count", "max") and metric.unit not in f"{metric.name} {metric.meaning.lower()}"
        else ""
    )
    return f"- `{metric.name}`: {metric.meaning}{unit}{'. Low is bad' if metric.bad == 'low' else ''}"


if __name__ == "__main__":
    (FOLDER / "schemas").mkdir(exist_ok=True)
    for path, text in list(pages()):
        path.write_text(text, encoding="utf-8", newline="\n")
