"""Reads line coverage: LCOV, Cobertura, JaCoCo, Clover, Go's profile, and the JSON of Istanbul and coverage.py."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from xml.etree import ElementTree

from quality_gate.errors import UserError

LAST_LINE = 10_000_000
_AGAIN = "Write the coverage report again."
_UTF16_DECLARATION = re.compile(rb"\A<\?xml[^>]*utf-?16[^>]*>", re.IGNORECASE)
_GO_BLOCK = re.compile(r"(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)")
_RAW_DATA = {b"SQLite format 3": "run `coverage xml`", b"\x01\xc0\xc0": "have JaCoCo write its XML report"}


@dataclass
class FileCoverage:
    """What a report says of one file."""

    path: str
    lines: dict[int, bool] = field(default_factory=dict)
    """Whether each line on which a statement starts ran."""
    blocks: list[tuple[int, int, bool]] = field(default_factory=list)
    """The first and last line of each run of statements, and whether it ran. Only Go counts so."""
    functions: list[tuple[str, int]] = field(default_factory=list)
    """Each name with its line."""

    def mark(self, line: Any, hits: Any) -> None:
        """A line that several classes or test runs list is covered if any of them ran it."""
        number = int(line)
        self.lines[number] = float(hits) > 0 or self.lines.get(number, False)


@dataclass
class CoverageReport:
    records: list[FileCoverage] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """What the paths may be relative to."""
    written: float | None = None
    """In seconds since 1970, where the report says."""


def read_coverage(data: bytes, source: str) -> CoverageReport | None:
    """None when the data is in none of the formats."""
    for start, remedy in _RAW_DATA.items():
        if data.startswith(start):
            raise UserError(f"{source} is a coverage tool's raw data. To get a report, {remedy}.")
    readers = (
        (rb"<", "XML", _from_xml),
        (rb"\{\s*[\"}]", "JSON", _from_json),
        (rb"mode: \w+", "Go's profile", _from_go_profile),
        (rb"(?:#.*\s*)*+(?:TN|SF):", "LCOV", _from_lcov),
    )
    for start, name, read in readers:
        if re.match(rb"\s*" + start, data):
            try:
                report = read(data)
            except (
                ElementTree.ParseError,
                ValueError,
                LookupError,
                TypeError,
                AttributeError,
                ArithmeticError,
            ) as error:
                problem = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise UserError(f"{source} is not valid coverage in {name}: {problem}. {_AGAIN}") from None
            except RecursionError:
                raise UserError(f"{source} is nested too deeply to be a coverage report. {_AGAIN}") from None
            if not report.records:
                raise UserError(f"{source} is {name}, but lists no file's lines. Give LCOV, Cobertura or JaCoCo's XML.")
            return report
    return None


def _text_lines(data: bytes) -> Iterator[tuple[int, str]]:
    return enumerate(map(str.strip, io.TextIOWrapper(io.BytesIO(data), "utf-8", "surrogateescape")), 1)


def _from_xml(data: bytes) -> CoverageReport:
    report = CoverageReport()
    # JaCoCo names a file within its package, and the package's element ends after those of its files.
    in_package: list[FileCoverage] = []
    # Such a file has been put into UTF-8 by now.
    data = _UTF16_DECLARATION.sub(b"", data.lstrip())
    for _, element in ElementTree.iterparse(io.BytesIO(data)):
        values = element.attrib
        if element.tag == "source" and element.text:
            report.folders.append(element.text.strip())
        elif element.tag == "class" and "filename" in values:
            report.records.append(_xml_record(values["filename"], element, "number", "hits"))
        elif element.tag == "file" and "name" in values:
            report.records.append(_xml_record(values.get("path", values["name"]), element, "num", "count"))
        elif element.tag == "sourcefile":
            in_package.append(_xml_record(values["name"], element, "nr", "ci"))
        elif element.tag == "package":
            for record in in_package:
                record.path = f"{values['name']}/{record.path}".removeprefix("/")
            report.records += in_package
            in_package = []
        elif (moment := values.get("timestamp") or values.get("dump", "")).isdecimal():
            # Most tools count milliseconds, and a few seconds.
            report.written = int(moment) / (1000 if len(moment) > 10 else 1)
    return report


def _xml_record(path: str, element: ElementTree.Element, number: str, hits: str) -> FileCoverage:
    record = FileCoverage(path)
    for line in element.iter("line"):
        # Clover counts a condition's two outcomes in place of its runs.
        counts = ("truecount", "falsecount") if "truecount" in line.attrib and hits not in line.attrib else (hits,)
        record.mark(line.attrib[number], sum(float(line.attrib[name]) for name in counts))
    element.clear()
    return record


def _from_json(data: bytes) -> CoverageReport:
    whole = json.loads(data)
    if "meta" in whole and "files" in whole:
        stamp = whole["meta"].get("timestamp")
        written = datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp() if stamp else None
        return CoverageReport([_coverage_py_record(*file) for file in whole["files"].items()], written=written)
    files = {path: file for path, file in whole.items() if isinstance(file, dict) and "statementMap" in file}
    return CoverageReport([_istanbul_record(*file) for file in files.items()])


def _coverage_py_record(path: str, file: dict[str, Any]) -> FileCoverage:
    record = FileCoverage(path)
    for key, hits in (("missing_lines", 0), ("executed_lines", 1)):
        for line in file[key]:
            record.mark(line, hits)
    functions = file.get("functions", {}).items()
    record.functions = [(name, int(each["start_line"])) for name, each in functions if "start_line" in each]
    return record


def _istanbul_record(path: str, file: dict[str, Any]) -> FileCoverage:
    record = FileCoverage(path)
    for key, statement in file["statementMap"].items():
        record.mark(statement["start"]["line"], file["s"][key])
    record.functions = [
        (str(each["name"]), int(each["loc"]["start"]["line"])) for each in file.get("fnMap", {}).values()
    ]
    return record


def _from_go_profile(data: bytes) -> CoverageReport:
    records: dict[str, FileCoverage] = {}
    for position, text in _text_lines(data):
        if not text or text.startswith("mode:"):
            continue
        block = _GO_BLOCK.fullmatch(text)
        if not block or int(block[3]) > LAST_LINE:
            raise ValueError(f"line {position} is no block of statements")
        record = records.setdefault(block[1], FileCoverage(block[1]))
        if int(block[4]):
            record.mark(block[2], block[5])
            record.blocks.append((int(block[2]), int(block[3]), int(block[5]) > 0))
    return CoverageReport(list(records.values()))


def _from_lcov(data: bytes) -> CoverageReport:
    report = CoverageReport()
    record = None
    for position, text in _text_lines(data):
        kind, _, value = text.partition(":")
        if kind == "SF":
            record = FileCoverage(value)
            report.records.append(record)
        elif kind == "end_of_record":
            record = None
        elif kind in ("DA", "FN") and record:
            try:
                _add_lcov_line(record, kind, value.split(","))
            except ValueError, IndexError:
                raise ValueError(f"line {position} lacks a number") from None
    if record:
        raise ValueError("it ends in the middle of a record")
    return report


def _add_lcov_line(record: FileCoverage, kind: str, values: list[str]) -> None:
    if kind == "DA":
        record.mark(values[0], values[1])
    else:
        record.functions.append((values[-1], int(values[0])))
