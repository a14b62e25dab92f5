"""What a baseline holds, and whether a parsed document is one. docs/baseline.md describes each record."""

import json
import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypedDict, get_args

from quality_gate.changes.verdict import GATED
from quality_gate.results.common import HistoryState

FORMAT = 1
LEVELS = ("file", "function")


class About(TypedDict):
    """Of which commit a baseline was made, and with which models and engines."""

    commit: str | None
    date: str | None
    """The commit's. Both are None in a pool of several repositories."""
    history: HistoryState
    engines: dict[str, str]
    models: dict[str, Any]
    columns: dict[str, list[str]]
    """For each level that has whole rows, the metrics in them."""


type Test = Callable[[Any], bool]


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def _is_size(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 1e12


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 < value < 1e12


def _optional(test: Test) -> Test:
    return lambda value: value is None or test(value)


def _list_of(test: Test) -> Test:
    return lambda values: isinstance(values, list) and all(map(test, values))


def _map_of(test: Test) -> Test:
    return lambda values: isinstance(values, dict) and all(map(test, values.values()))


def _record(*tests: Test) -> Test:
    return lambda fields: (
        isinstance(fields, list)
        and len(fields) == len(tests)
        and all(test(field) for test, field in zip(tests, fields, strict=True))
    )


def _is_table(record: Any) -> bool:
    return (
        _record(_is_text, _is_text, _list_of(_is_number), _list_of(_is_count))(record)
        and len(record[2]) == len(record[3]) > 0
        and all(low < high for low, high in pairwise(record[2]))
    )


_SIZES = (_is_size,) * len(GATED)
_ABOUT: dict[str, Test] = {
    "commit": _optional(_is_text),
    "date": _optional(lambda day: _is_text(day) and bool(re.fullmatch(r"\d+-\d\d-\d\d", day))),
    "history": get_args(HistoryState).__contains__,
    "engines": _map_of(_is_text),
    "models": _map_of(lambda model: isinstance(model, dict)),
    "columns": _map_of(_list_of(_is_text)),
}
SECTIONS: dict[str, Test] = {
    "gate": lambda record: _is_table(record) and all(_is_size(value) and value % 1 == 0 for value in record[2]),
    "ladders": _record(_is_text, _list_of(_record(_is_count, *_SIZES))),
    "unlisted": _record(_is_text, _is_size, _is_size),
    "distributions": _is_table,
    "rows": _record(LEVELS.__contains__, _list_of(_optional(_is_number))),
    "risky": _record(_is_text, _is_size),
    "accepted": _record(_is_text, _is_text, _is_text, *_SIZES),
}


def find_damage(document: Any) -> str | None:
    if not isinstance(document, dict) or not _is_count(document.get("format")):
        return "it has no format number"
    if unknown := document.keys() - {"format", "checksum", "about", *SECTIONS}:
        return f"'{min(unknown)}' is no part of a baseline"
    return _damage_in_about(document.get("about")) or _damage_in_sections(document) or _disagreement(document)


def _damage_in_about(about: Any) -> str | None:
    if not isinstance(about, dict) or about.keys() != _ABOUT.keys():
        return f"'about' must hold {', '.join(_ABOUT)}"
    try:
        # The models are only a record, so any content will do that can be written again.
        json.dumps(about, allow_nan=False)
    except ValueError, RecursionError:
        return "'about' holds a value that is not a number"
    return next((f"'{key}' has a wrong value" for key, test in _ABOUT.items() if not test(about[key])), None)


def _damage_in_sections(document: dict[str, Any]) -> str | None:
    for section, test in SECTIONS.items():
        if not isinstance(document.get(section), list):
            return f"the list '{section}' is missing"
        for number, record in enumerate(document[section], 1):
            if not test(record):
                return f"record {number} of '{section}' has a wrong value"
    return None


def _disagreement(document: dict[str, Any]) -> str | None:
    sizes = sorted((language, name, sum(counts)) for language, name, _, counts in document["gate"])
    ladders = [(language, sum(rung[0] for rung in rungs)) for language, rungs in document["ladders"]]
    if sizes != sorted((language, name, size) for language, size in ladders for name in GATED):
        return "'gate' and 'ladders' do not count the same functions"
    columns = document["about"]["columns"]
    if any(len(row) != len(columns.get(level, ())) for level, row in document["rows"]):
        return "'rows' and 'columns' do not agree"
    return None
