"""Reads the JSON or CSV export of GitHub, GitLab, Jira or Bugzilla into records of one shape."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from quality_gate.decoding import text_of
from quality_gate.errors import UserError
from quality_gate.storage.files import MEGABYTE, read_input
from quality_gate.tabular.rows import read_rows

LARGEST_EXPORT = 500 * MEGABYTE

_ADDRESSES = ("url", "htmlurl", "weburl")
# The names that trackers give each field, without case, spaces or marks.
# The first name of an id that has a value wins: most exports also hold a database id, which no commit cites.
_IDS = ("issuekey", "workitemkey", "key", "iid", "number", "bugid", *_ADDRESSES, "issueid", "id")
_FIELDS = {
    "type": ("issuetype", "type", "worktype", "workitemtype", "bugtype"),
    "labels": ("labels", "label", "keywords"),
    "severity": ("severity", "bugseverity"),
    "resolution": ("resolution", "statereason"),
    "assignees": ("assignee", "assignees", "assignedto", "assigneerealname", "assignedtorealname"),
    "usernames": ("assigneeusername",),
    "opened": ("created", "createdat", "createddate", "creationdate", "creationtime", "opened", "opendate"),
    "opened_utc": ("createdatutc",),
}
_FIELD_OF = {name: field for field, names in _FIELDS.items() for name in names} | {name: name for name in _IDS}
_NAMING_KEYS = ("name", "login", "username", "displayName", "emailAddress")
_LIST_KEYS = ("issues", "items", "bugs", "nodes")
_BUGZILLA_KEYS = frozenset(("summary", "product", "component", "creation_time", "assigned_to", "severity"))
_ID = re.compile(r"#?0{0,9}(\d{1,12})(?:\.0)?|([A-Za-z]\w{0,30}-\d{1,12})", re.ASCII)
_ISSUE_URL = re.compile(r"/(?:issues|work_items)/(\d{1,12})/?$", re.ASCII)
_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[\[\]{]|$))")
_SPACE = re.compile(r"\s*")

type Fields = dict[str, list[str]]


class ExportedIssue(NamedTuple):
    place: str
    id: str
    fields: Fields


def read_export(path: Path) -> list[ExportedIssue]:
    data = read_input(path, LARGEST_EXPORT)
    entries = _json_entries(data, path) if _JSON_START.match(text_of(data[:4096])) else _table_entries(data, path)
    return [ExportedIssue(place, _id(place, fields), fields) for place, fields in entries]


@lru_cache(maxsize=1024)
def _field(name: str) -> str | None:
    return _FIELD_OF.get("".join(filter(str.isalnum, name.lower())))


def _id(place: str, fields: Fields) -> str:
    for name in _IDS:
        for value in fields.get(name, ()):
            found = _ISSUE_URL.search(value) if name in _ADDRESSES else _ID.fullmatch(value)
            if found:
                return found[found.lastindex or 0].upper()
    raise UserError(
        f"{place} has no issue number or key, such as 123 or PROJ-123. "
        "Export that field too (with gh: --json number,labels,assignees,createdAt), or delete the entry."
    )


def _is_header(cells: list[str]) -> bool:
    return any(_field(cell) in _IDS for cell in cells)


def _table_entries(data: bytes, path: Path) -> Iterator[tuple[str, Fields]]:
    header, rows = read_rows(data, str(path), _is_header)
    if not _is_header(header):
        raise UserError(
            f"{path} has no column that identifies an issue. Export it as CSV or JSON, in English, "
            "with 'Issue key' (Jira), 'Issue ID' (GitLab), 'Bug ID' (Bugzilla) or 'number' (GitHub)."
        )
    # Jira repeats a column for each of its values.
    columns = [(index, field) for index, name in enumerate(header) if (field := _field(name))]
    for line, cells in rows:
        fields: Fields = {}
        for index, field in columns:
            if cells[index]:
                fields.setdefault(field, []).append(cells[index])
        # Exports that were joined end to end repeat their header.
        if fields and cells != header:
            yield f"{path}, line {line}", fields


def _json_entries(data: bytes, path: Path) -> Iterator[tuple[str, Fields]]:
    try:
        issues = [issue for value in _json_values(data.decode()) for issue in _issues(value)]
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid JSON: {error}. Export it again.") from None
    for position, issue in enumerate(issues, 1):
        # GitHub's REST API lists pull requests among the issues.
        if not issue.get("pull_request"):
            yield f"{path}, entry {position}", _json_fields(issue)


def _json_values(text: str) -> Iterator[object]:
    """Paging writes several documents end to end, and `--jq` one on each line."""
    decoder, position = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        yield value


def _issues(value: object) -> Iterator[dict[str, object]]:
    if isinstance(value, list):
        for item in value:
            yield from _issues(item)
    elif not isinstance(value, dict):
        yield {}
    elif key := next((key for key in _LIST_KEYS if isinstance(value.get(key), list)), None):
        yield from _issues(value[key])
    else:
        # Jira's REST API keeps all but the key one level down.
        yield value | value["fields"] if isinstance(value.get("fields"), dict) else value


def _json_fields(issue: dict[str, object]) -> Fields:
    fields: Fields = {}
    for name, value in issue.items():
        if (field := _field(name)) and (texts := _texts(value)):
            fields.setdefault(field, []).extend(texts)
    # In Bugzilla, `id` is the bug's number, and `url` is whatever link the reporter gave.
    if "id" in fields and not _BUGZILLA_KEYS.isdisjoint(issue):
        fields.pop("url", None)
    return fields


def _texts(value: object) -> list[str]:
    """A field is a plain value, an object with names, or a list of either."""
    items = value.get("nodes", value) if isinstance(value, dict) else value
    names: list[object] = []
    for item in items if isinstance(items, list) else [items]:
        names += map(item.get, _NAMING_KEYS) if isinstance(item, dict) else [item]
    return [text for name in names if type(name) in (str, int, float) and (text := str(name).strip())]
