"""The baseline file: JSON with one record a line, each section sorted.

A checksum shows that a file is exactly as it was written. Its records are then found by bisecting the bytes, so
that a hook parses only the few that it needs. Any other file is parsed and checked in full, and put in that form.
"""

import json
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from quality_gate.baseline.format import FORMAT, SECTIONS, About, find_damage
from quality_gate.changes.verdict import GATED
from quality_gate.collectors.product.plugins import RULES_VERSION
from quality_gate.config.settings import BASELINE_FILE
from quality_gate.decoding import as_utf8
from quality_gate.errors import UserError

NAME = BASELINE_FILE
ALL_LANGUAGES = "all"
SCANS_BEFORE_AN_INDEX = 10
SHAPE = GATED[:3]
"""The metrics that no renaming changes."""
_SHAPE_FIELDS = slice(3, 3 + len(SHAPE))

_encode = json.JSONEncoder(separators=(",", ":"), sort_keys=True, allow_nan=False).encode


class Accepted(NamedTuple):
    """A function that was complex already when the baseline was made."""

    path: str
    name: str
    fingerprint: str
    metrics: Mapping[str, float]


def short_fingerprint(fingerprint: int) -> str:
    """As text, since JSON formatters round long numbers."""
    return f"{fingerprint:016x}"[-12:]


class Baseline:
    """The bytes of a baseline, whose records are parsed only when they are asked for."""

    def __init__(self, data: bytes) -> None:
        """`data` must be in the written form: use `parse_baseline` or `compose_baseline`."""
        self.data = data
        self.is_as_written = True
        """False if its content was edited by hand."""
        self._scans = 0
        self._spans = {}
        position = data.index(b"\n", data.index(b'\n"about":') + 1)
        self.about: About = json.loads(data[:position].removesuffix(b",") + b"}")["about"]
        for section in SECTIONS:
            first = data.index(b"\n", data.index(f'\n"{section}":['.encode(), position) + 1) + 1
            position = len(data) - len(b"]\n}\n") if section == "accepted" else data.index(b"\n]", first - 1) + 1
            self._spans[section] = (first, position)

    @property
    def counts_as_today(self) -> bool:
        """Whether its numbers were measured by the definitions of this release."""
        return self.about["engines"].get("rules") == str(RULES_VERSION)

    def records(self, section: str, *start: str) -> list[list[Any]]:
        """Those of a section that begin with the given fields."""
        first, last = self._spans[section]
        if start:
            prefix = _encode(start)[:-1].encode() + b","
            offsets = range(first, last)
            first, last = (first + bisect_left(offsets, key, key=self._line_at) for key in (prefix, prefix + b"\xff"))
        found: list[list[Any]] = json.loads(b"[" + self.data[first:last].rstrip(b",\n") + b"]")
        return found

    def function_count(self, language: str = ALL_LANGUAGES) -> int:
        return sum(sum(record[3]) for record in self.records("gate", language, GATED[0]))

    def is_risky(self, path: str) -> bool:
        return bool(self.records("risky", path))

    def accepted_in(self, path: str) -> list[Accepted]:
        return list(map(_accepted, self.records("accepted", path)))

    def accepted_as(self, word: str) -> list[Accepted]:
        """The functions, in any file, that have this name or fingerprint."""
        return [_accepted(record) for record in self._holding(word) if word in record[1:3]]

    def accepted_with(self, shape: list[int]) -> list[Accepted]:
        """The functions, in any file, that have these values of `SHAPE`."""
        return [_accepted(record) for record in self._holding(*shape) if record[_SHAPE_FIELDS] == shape]

    def _holding(self, *fields: str | int) -> Iterable[list[Any]]:
        self._scans += 1
        return self._scan(fields) if self._scans <= SCANS_BEFORE_AN_INDEX else self._index.get(fields, [])

    def _scan(self, fields: tuple[str | int, ...]) -> Iterator[list[Any]]:
        needle, position = f",{_encode(fields)[1:-1]},".encode(), self._spans["accepted"][0]
        while (position := self.data.find(needle, position)) >= 0:
            yield json.loads(self._line_at(position).rstrip(b","))
            position = self.data.index(b"\n", position)

    @cached_property
    def _index(self) -> dict[tuple[str | int, ...], list[list[Any]]]:
        index = defaultdict(list)
        for record in self.records("accepted"):
            for fields in {(record[1],), (record[2],), tuple(record[_SHAPE_FIELDS])}:
                index[fields].append(record)
        return index

    def _line_at(self, offset: int) -> bytes:
        return self.data[self.data.rfind(b"\n", 0, offset) + 1 : self.data.index(b"\n", offset)]


def compose_baseline(about: About, sections: Mapping[str, list[list[Any]]]) -> Baseline:
    parts = [f'"about":{_encode(about)}']
    for section in SECTIONS:
        lines = ",\n".join(sorted(map(_encode, sections.get(section, []))))
        parts.append(f'"{section}":[\n{lines}\n]' if lines else f'"{section}":[\n]')
    body = (",\n".join(parts) + "\n}\n").encode()
    return Baseline(_opening(body) + body)


def parse_baseline(data: bytes, source: str) -> Baseline:
    """`source` names the file in messages."""
    data = as_utf8(data)
    if b"\r" in data[:3]:
        data = data.replace(b"\r\n", b"\n")
    if data.startswith(_opening(memoryview(data)[len(_opening(b"")) :])) and data.endswith(b"]\n}\n"):
        return Baseline(data)
    document = _load(data, source)
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is int and version > FORMAT:
        raise UserError(
            f"{source} has format {version}, and this version of quality-gate reads up to {FORMAT}. "
            "Upgrade quality-gate, or write a new baseline with `quality-gate baseline`."
        )
    if damage := find_damage(document):
        raise _damaged(source, damage)
    baseline = compose_baseline(document["about"], document)
    baseline.is_as_written = f'"checksum":"{document.get("checksum")}"'.encode(errors="replace") in baseline.data[:64]
    return baseline


def _opening(body: bytes | memoryview) -> bytes:
    return b'{\n"format":%d,\n"checksum":"%08x",\n' % (FORMAT, zlib.crc32(body))


def _load(data: bytes, source: str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if b"\n<<<<<<< " in b"\n" + data:
            raise _damaged(source, "it holds the markers of a merge conflict") from None
        if data.startswith(b"version https://git-lfs"):
            raise UserError(f"{source} is a Git LFS pointer. Commit the baseline as a plain file.") from None
        raise _damaged(source, f"it is cut short or is not JSON ({error})") from None


def _damaged(source: str, damage: str) -> UserError:
    return UserError(f"{source} is damaged: {damage}. Write it anew with `quality-gate baseline`, and commit it.")


def _accepted(record: list[Any]) -> Accepted:
    return Accepted(record[0], record[1], record[2], dict(zip(GATED, record[3:], strict=True)))
