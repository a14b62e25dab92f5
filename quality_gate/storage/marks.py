"""The file of marks: one JSON object a line, in any order. Every later release must read format 1 whole.

Git merges it by keeping the lines of both sides, which can bring a deleted line back. So a removal is a line too.
"""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self, TypedDict, cast

from quality_gate.decoding import text_of
from quality_gate.errors import UserError
from quality_gate.storage.files import write_atomically

NAME = ".quality-gate/marks.jsonl"
FORMAT = 1
_HEADER = {"format": FORMAT, "about": "The code that was read. Change this with `quality-gate mark`."}
_MERGE_RULE = "marks.jsonl merge=union"
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_OBJECT_ID = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")


class Mark(TypedDict):
    path: str
    line: int
    function: str | None
    date: str
    note: str | None
    id: str
    commit: str
    blob: str
    """The file as it was read. While git has it, any release can work out the two fields below anew."""
    shape: str
    digests: list[str]
    """As in `StopCode`."""


_TEXT_OR_NULL = (str, type(None))
_TYPES: frozendict[str, type | tuple[type, ...]] = frozendict(
    dict.fromkeys(Mark.__required_keys__, str), line=int, function=_TEXT_OR_NULL, note=_TEXT_OR_NULL, digests=list
)


class MarksFile(NamedTuple):
    marks: tuple[Mark, ...] = ()
    removed: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, data: bytes | None) -> Self:
        records = _records(text_of(data or b""))
        formats = [record["format"] for record in records.values() if isinstance(record.get("format"), int)]
        if unknown := [number for number in formats if number != FORMAT]:
            raise UserError(f"{NAME} has format {unknown[0]}, and this release reads {FORMAT}. Upgrade quality-gate.")
        if records and not formats:
            raise UserError(f'{NAME} does not say its format. Restore its first line, {{"format": {FORMAT}}}.')
        removed = frozenset(str(record["removed"]) for record in records.values() if "removed" in record)
        marks = [
            _checked(record, line) for line, record in records.items() if not record.keys() & {"format", "removed"}
        ]
        return cls(tuple({mark["id"]: mark for mark in marks if mark["id"] not in removed}.values()), removed)

    def changed(self, added: Iterable[Mark], removed: Iterable[Mark]) -> Self:
        gone = self.removed | {mark["id"] for mark in removed}
        return type(self)((*(mark for mark in self.marks if mark["id"] not in gone), *added), gone)

    def write(self, root: Path) -> None:
        """Sorted, so that marks in different code seldom conflict even where the rule for merging is ignored."""
        marks = sorted(self.marks, key=lambda mark: (mark["path"], mark["line"], mark["id"]))
        records = [_HEADER, *marks, *({"removed": each} for each in sorted(self.removed))]
        write_atomically(root / NAME, (json.dumps(record, ensure_ascii=False) + "\n" for record in records))
        attributes = (root / NAME).with_name(".gitattributes")
        if not attributes.exists():
            write_atomically(attributes, [f"{_MERGE_RULE}\n"])


def _records(text: str) -> dict[int, dict[str, Any]]:
    """By line. The two sides of a conflict that was committed unresolved both count."""
    records = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith(_CONFLICT_MARKERS):
            try:
                records[number] = json.loads(line)
            except ValueError, RecursionError:
                raise _damaged(number) from None
            if not isinstance(records[number], dict):
                raise _damaged(number)
    return records


def _checked(record: Mapping[str, Any], line: int) -> Mark:
    typed = all(key in record and isinstance(record[key], kind) for key, kind in _TYPES.items())
    if not (
        typed and _OBJECT_ID.fullmatch(record["blob"]) and all(isinstance(each, str) for each in record["digests"])
    ):
        raise _damaged(line)
    if not _DAY.fullmatch(record["date"]):
        raise UserError(f"Line {line} of {NAME} has the date {record['date']!r}. Write it as 2030-12-31.")
    return cast(Mark, record)


def _damaged(line: int) -> UserError:
    return UserError(f"Line {line} of {NAME} is not a mark. Delete that line, or restore the file from git.")
