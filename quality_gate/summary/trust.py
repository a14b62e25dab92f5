"""What a backtest says of the promise of a report. It is an input that the user names, never one that we remember."""

import json
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.snapshot import Past
from quality_gate.results.backtest import INSPECTION, Backtest
from quality_gate.results.report import Trust
from quality_gate.storage.files import MEGABYTE, read_input

LARGEST_BACKTEST = 20 * MEGABYTE
_REMEDY = "Run `quality-gate backtest -o backtest.json` here, and give that file."


def trust_of(given: Backtest | Path, past: Past) -> Trust:
    """`given` is the result of `backtest`, or a file that holds it as JSON."""
    try:
        backtest = json.loads(read_input(given, LARGEST_BACKTEST)) if isinstance(given, Path) else given
        return _trust_of(backtest, past)
    except ValueError, LookupError, TypeError, OverflowError, RecursionError:
        name = given if isinstance(given, Path) else "That"
        raise UserError(f"{name} is not the JSON of a backtest by this release. {_REMEDY}") from None


def _trust_of(backtest: Backtest, past: Past) -> Trust:
    size, commit = backtest["against_size"], backtest["commit"]
    curves = {contender["name"]: contender["curve"] for contender in backtest["functions"]}
    if (number := past.history.graph.numbers.get(commit)) is None:
        raise UserError(f"The backtest is of commit {commit[:10]}, which is not in the history reported on. {_REMEDY}")
    return Trust(
        commit=commit,
        date=day_of(past.history.commits[number].landed),
        against_size=size["result"] if size else None,
        verdict=str(backtest["verdict"]),
        curve=[(_share(lines), _share(fixes)) for lines, fixes in curves[INSPECTION]] if size else [],
    )


def _share(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(value)
    return value
