"""`quality-gate: allow REASON`, in a comment in a function or just above it."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from quality_gate.changes.units import Unit, owners_of
from quality_gate.changes.verdict import GATED, Metrics, is_clearly_worse
from quality_gate.changes.versions import VERSIONS_REMEMBERED, Version
from quality_gate.collectors.product.records import Function, Measurement
from quality_gate.config.gate import Policy

FORM = "quality-gate: allow REASON"
DECORATOR_LINES = 3
MOST_GROWTH = 2
_START = attrgetter("start")
_ALLOW = re.compile(r"allow\b[\s:,(\-\u2013\u2014]*+(?!(?-i:REASON)\W*$)(.*\w.*)", re.I)
_MEANT_TO_SUPPRESS = re.compile(r"(?:al+ow(?:s|ed)?|ignore|disable|skip|suppress|off|noqa)\b", re.I)


class Allowance(NamedTuple):
    """A comment that suppresses findings."""

    line: int
    reason: str


def allowance_for(unit: Unit) -> Allowance | None:
    return _by_function(unit.version).get(id(unit.function))


def is_outgrown(then: Metrics, now: Metrics, policy: Policy) -> bool:
    """A suppression accepts a function as it was, with the small steps that any function may take."""
    doubled = (now[name] >= max(MOST_GROWTH * then[name], then[name] + policy.step) for name in GATED)
    return is_clearly_worse(then, now, policy) or any(doubled)


@lru_cache(VERSIONS_REMEMBERED)
def _by_function(version: Version) -> dict[int, Allowance]:
    """The first that applies to each function, by its identity."""
    measurement = version.measurement
    found: dict[int, Allowance] = {}
    if not (written := allowances(version)):
        return found
    owners, ends = owners_of(version), sorted(function.end for function in measurement.functions)
    for allowance in written:
        owner, below = owners[allowance.line - 1], _functions_below(measurement, ends, allowance.line)
        for function in below:
            found.setdefault(id(function), allowance)
        # Right above a method, the comment is that method's, and not also the file's.
        taken = below and not measurement.code_lines.count(1, allowance.line, below[0].start - 1)
        if owner is not measurement.outside or not taken:
            found.setdefault(id(owner), allowance)
    return found


def allowance_within(version: Version, first: int, last: int) -> Allowance | None:
    """One on those lines, or among the comments right above them."""
    above = len(version.measurement.code_lines[: first - 1].rstrip(b"\0"))
    return next((allowance for allowance in allowances(version) if above < allowance.line <= last), None)


def allowance_for_class(version: Version, first: int, last: int) -> Allowance | None:
    """One above it, or in it before its first method. The comments right above that method are the method's."""
    methods = (function.start for function in version.measurement.functions if first < function.start <= last)
    head = version.measurement.code_lines[: next(methods, last + 1) - 1].rstrip(b"\0")
    return allowance_within(version, first, len(head))


def allowances(version: Version) -> list[Allowance]:
    found = ((line, _ALLOW.match(text)) for line, text in version.measurement.directives)
    return [Allowance(line, match[1].strip()) for line, match in found if match]


def malformed(version: Version) -> list[tuple[int, str]]:
    directives = version.measurement.directives
    return [(line, text) for line, text in directives if _MEANT_TO_SUPPRESS.match(text) and not _ALLOW.match(text)]


def _functions_below(measurement: Measurement, ends: list[int], line: int) -> list[Function]:
    """Those that a comment on a line of its own introduces. Several can begin on one line."""
    functions = measurement.functions
    first = bisect_right(functions, line, key=_START)
    if first == len(functions) or measurement.code_lines[line - 1]:
        return []
    start = functions[first].start
    if bisect_right(ends, line) < bisect_left(ends, start):
        return []
    # Decorators may come between: a few among comments, or any number in one run.
    between = measurement.code_lines[line : start - 1].lstrip(b"\0")
    if between.count(1) > DECORATOR_LINES and 0 in between:
        return []
    return functions[first : bisect_right(functions, start, key=_START)]
