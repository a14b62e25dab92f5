"""The Python API. Each function returns what its command prints with `--format json`, and takes its options.

A mistake in the input or the set-up raises `UserError`.
"""

import gc
import inspect
import json
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import batched
from pathlib import Path
from typing import Any, cast

from quality_gate.commands.backtest.run import BacktestOptions, run_backtest
from quality_gate.commands.bugs.run import BugsOptions, run_bugs
from quality_gate.commands.explain.run import run_explain
from quality_gate.commands.mark.run import MarkOptions, run_mark
from quality_gate.commands.report.run import run_report
from quality_gate.commands.review.run import ReviewOptions, run_review
from quality_gate.commands.trend.run import TrendOptions, run_trend
from quality_gate.errors import UserError, suggestion
from quality_gate.reporters import json_text
from quality_gate.results.backtest import Backtest
from quality_gate.results.bugs import Bugs
from quality_gate.results.explain import Explanation
from quality_gate.results.mark import Marks
from quality_gate.results.report import Report
from quality_gate.results.review import Review
from quality_gate.results.trend import Trend
from quality_gate.summary.from_options import ReportOptions

__all__ = ["UserError", "backtest", "bugs", "explain", "mark", "report", "review", "trend"]

AnyPath = str | os.PathLike[str]

RECORDS_A_BATCH = 1000
_CHOICES = {
    "unit": ("function", "file"),
    "miner": ("git", "pydriller"),
    "model": ("copula", "forest"),
    "action": ("mark", "list", "remove"),
    "labels": ("fixes", "szz"),
}


def report(path: AnyPath | None = None, **options: Any) -> Report:
    return _as_json(run_report(ReportOptions(**_typed(ReportOptions, options | {"path": path}))))


def review(path: AnyPath | None = None, **options: Any) -> Review:
    # It holds no history, so it is spared the collection of garbage that the others need.
    result = run_review(ReviewOptions(**_typed(ReviewOptions, options | {"path": path})))
    return cast(Review, json.loads(json.dumps(result)))


def bugs(path: AnyPath | None = None, **options: Any) -> Bugs:
    return _as_json(run_bugs(BugsOptions(**_typed(BugsOptions, options | {"path": path}))))


def backtest(path: AnyPath | None = None, **options: Any) -> Backtest:
    return _as_json(run_backtest(BacktestOptions(**_typed(BacktestOptions, options | {"path": path}))))


def explain(target: AnyPath, **options: Any) -> Explanation:
    return _as_json(run_explain(os.fspath(target), **_typed(run_explain, options)))


def trend(path: AnyPath | None = None, **options: Any) -> Trend:
    return _as_json(run_trend(TrendOptions(**_typed(TrendOptions, options | {"path": path}))))


def mark(*places: AnyPath, **options: Any) -> Marks:
    """`action` is "mark", "list" or "remove"."""
    return _as_json(
        run_mark(MarkOptions(**_typed(MarkOptions, options | {"places": [os.fspath(each) for each in places]})))
    )


def _typed(taker: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    known = inspect.signature(taker).parameters
    if unknown := options.keys() - known.keys():
        raise UserError(f"There is no option {min(unknown)!r}. {suggestion(min(unknown), known)}")
    return {name: _value(name, value) for name, value in options.items() if value is not None}


def _value(name: str, value: Any) -> Any:
    """As the command line would pass it."""
    if name in _CHOICES and value not in _CHOICES[name]:
        raise UserError(f"{name}={value!r} is unknown. {suggestion(str(value), _CHOICES[name])}")
    if name in ("cuts", "horizon", "commits", "points") and not (isinstance(value, int) and value >= 1):
        raise UserError(f"{name}={value!r} is no count. Give a whole number from 1.")
    if name in ("issues", "metrics", "at", "low_is_bad"):
        values = (value,) if isinstance(value, str | os.PathLike) else tuple(value)
        return tuple(map(Path, values)) if name in ("issues", "metrics") else values
    if name in ("path", "backtest") and not isinstance(value, Mapping):
        return Path(value)
    return str(value) if name == "budget" else value


def _as_json[Result: Mapping[str, Any]](result: Result) -> Result:
    """Lists for tuples, and no value shared between two places."""
    packed = {key: _packed(value) for key, value in result.items()}
    # A result holds on to the whole history, which need not be in memory beside its copy.
    del result
    gc.collect()
    return cast(Result, {key: _unpacked(pieces) for key, pieces in packed.items()})


def _packed(value: object) -> bytes | list[bytes]:
    """A list goes in batches, since the text of a large report is as large as its records."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_compressed(batch) for batch in batched(value, RECORDS_A_BATCH, strict=False)]
    return _compressed(value)


def _compressed(value: object) -> bytes:
    return zlib.compress(json_text.encode(value).encode(), level=1)


def _unpacked(packed: bytes | list[bytes]) -> Any:
    if isinstance(packed, list):
        return [record for batch in packed for record in _unpacked(batch)]
    return json.loads(zlib.decompress(packed))
