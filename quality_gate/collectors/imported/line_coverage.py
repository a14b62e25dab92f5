"""Lays coverage reports over the files of a commit, and adds them up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from quality_gate.collectors.imported.coverage_formats import CoverageReport, FileCoverage
from quality_gate.collectors.imported.foreign_paths import candidates_of
from quality_gate.collectors.product.records import Measurement, unqualified
from quality_gate.languages import COMPONENT, reader_of

# Source maps and docstrings put the odd statement on a line without code. An edit above it puts one in six there.
STRAY_SHARE = 0.08

type LinesRun = dict[int, bool]
"""Whether each line that a report lists ran."""


class MatchedReport(NamedTuple):
    """One report's records, by the repository's paths."""

    fitting: dict[str, LinesRun]
    stale: dict[str, LinesRun]
    """The lines do not fit the file, so the report was made of another version of it."""
    unmatched: list[str]


def place(
    report: CoverageReport, found_in: str, paths: Sequence[str], measured: Mapping[str, Measurement]
) -> MatchedReport:
    """`found_in` is the repository's folder that holds the report. `measured` has the product code among `paths`."""
    candidates = candidates_of({record.path for record in report.records}, paths, report.folders, found_in)
    placed = MatchedReport({}, {}, [])
    for record in report.records:
        path = _choose(record, candidates[record.path], measured)
        if path is None:
            placed.unmatched.append(record.path)
        elif path in measured:
            files = placed.fitting if _fits(record, path, measured[path]) else placed.stale
            add_up(files, {path: _lines_of(record, measured[path])})
    return placed._replace(unmatched=sorted(set(placed.unmatched)))


def add_up(total: dict[str, LinesRun], more: Mapping[str, LinesRun]) -> None:
    """A line ran if it ran in any report."""
    for path, lines in more.items():
        for number, ran in lines.items():
            known = total.setdefault(path, {})
            known[number] = ran or known.get(number, False)


def percent_run(ran: Iterable[bool]) -> float | None:
    every = list(ran)
    return 100 * sum(every) / len(every) if every else None


def percent_run_in(lines: LinesRun, ranges: Iterable[tuple[int, int]], heading_ends: int = 0) -> float | None:
    """A function's heading runs when its file is loaded, so it counts only where the body is on the same line."""
    listed = [number for first, last in ranges for number in range(first, last + 1) if number in lines]
    return percent_run(lines[number] for number in [each for each in listed if each > heading_ends] or listed)


def not_run(lines: LinesRun, measurement: Measurement) -> set[int]:
    """Reports list a statement's first line alone, so the code between two that did not run is taken with them."""
    missed = {number for number, ran in lines.items() if not ran}
    listed = sorted(lines)
    for first, following in pairwise(listed):
        if first in missed and following in missed:
            missed.update(number for number in range(first, following) if measurement.holds_code(number))
    return missed


def _choose(record: FileCoverage, candidates: set[str], measured: Mapping[str, Measurement]) -> str | None:
    """Among files of one name, the one that the record's lines fit."""
    if len(candidates) > 1:
        candidates = {path for path in candidates if path in measured and _fits(record, path, measured[path])}
    if len(candidates) > 1:
        candidates = {path for path in candidates if _reaches_every_function(record, measured[path])}
    return next(iter(candidates)) if len(candidates) == 1 else None


def _reaches_every_function(record: FileCoverage, measurement: Measurement) -> bool:
    return all(any(line in record.lines for line in range(each.start, each.end + 1)) for each in measurement.functions)


def _fits(record: FileCoverage, path: str, measurement: Measurement) -> bool:
    length = len(measurement.code_lines)
    last = max([*record.lines, *(end for _, end, _ in record.blocks)], default=0)
    if last > length + 1 or _misplaces_a_function(record, measurement):
        return False
    # V8 lists every line, blank or not.
    if last >= length - 1 and len(record.lines) >= last:
        return True
    # A component's markup has statements too, and is not among its lines of code.
    if reader_of(path) == COMPONENT:
        return True
    return sum(not measurement.holds_code(line) for line in record.lines if line > 1) <= STRAY_SHARE * len(record.lines)


def _misplaces_a_function(record: FileCoverage, measurement: Measurement) -> bool:
    """Whether functions that both know by name stand elsewhere."""
    extents: dict[str, list[range]] = defaultdict(list)
    for function in measurement.functions:
        extents[_bare(function.name)].append(range(function.start, function.end + 1))
    # Of several with one name, some may be closures that the model counts with the function around them.
    uses = Counter(_bare(name) for name, _ in record.functions)
    named = ((_bare(name), line) for name, line in record.functions)
    known = [(extents[name], line) for name, line in named if name in extents and uses[name] == 1]
    misplaced = sum(not any(line in extent for extent in places) for places, line in known)
    return misplaced > STRAY_SHARE * len(known)


def _bare(name: str) -> str:
    return unqualified(name).rpartition(":")[2]


def _lines_of(record: FileCoverage, measurement: Measurement) -> LinesRun:
    lines = {number: ran for number, ran in record.lines.items() if number > 0}
    for first, last, ran in record.blocks:
        for number in range(first, min(last, len(measurement.code_lines)) + 1):
            if measurement.holds_code(number):
                lines[number] = ran or lines.get(number, False)
    return lines
