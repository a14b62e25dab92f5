"""Line coverage from Cobertura XML and LCOV."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree

from quality_gate.errors import UserError

_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_LCOV = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:#.*\s*)*+(?:TN|SF):")


class Coverage(NamedTuple):
    files: dict[str, dict[int, bool]]
    """Each path as the report has it, with whether each of its lines ran."""
    folders: list[str]
    """What the paths may be relative to."""


def read_coverage(data: bytes, source: str) -> Coverage | None:
    """None when the data is in neither format."""
    if _XML.match(data):
        return _cobertura(data, source)
    return _lcov(data, source) if _LCOV.match(data) else None


def mark(lines: dict[int, bool], number: int, ran: bool) -> None:
    """A line that several classes or test runs list is covered if any of them ran it."""
    lines[number] = ran or lines.get(number, False)


def _cobertura(data: bytes, source: str) -> Coverage:
    coverage = Coverage({}, [])
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(data)):
            if element.tag == "source" and element.text:
                coverage.folders.append(element.text.strip())
            elif element.tag == "class" and "filename" in element.attrib:
                lines = coverage.files.setdefault(element.attrib["filename"], {})
                for line in element.iter("line"):
                    mark(lines, int(line.attrib["number"]), float(line.attrib["hits"]) > 0)
                element.clear()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UserError(f"{source} is not valid Cobertura XML: {error}. Write the coverage report again.") from None
    if not coverage.files:
        raise UserError(f"{source} is XML, but lists no files as Cobertura does. Export it as Cobertura or LCOV.")
    return coverage


def _lcov(data: bytes, source: str) -> Coverage:
    coverage = Coverage({}, [])
    lines = None
    for position, text in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "surrogateescape"), 1):
        kind, _, value = text.strip().partition(":")
        if kind == "SF":
            lines = coverage.files.setdefault(value, {})
        elif kind == "end_of_record":
            lines = None
        elif kind == "DA" and lines is not None:
            try:
                number, hits, *_ = value.split(",")
                mark(lines, int(number), float(hits) > 0)
            except ValueError:
                problem = f"{source}, line {position} is not valid LCOV"
                raise UserError(f"{problem}. Write the coverage report again.") from None
    if lines is not None:
        raise UserError(f"{source} ends in the middle of a record. Write the coverage report again.")
    return coverage
