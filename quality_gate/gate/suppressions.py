"""`quality-gate: allow REASON`, in a comment in a function or just above it."""

import re
from typing import NamedTuple

from quality_gate.changes.units import Unit, owners_of
from quality_gate.changes.versions import Version

FORM = "quality-gate: allow REASON"
DECORATOR_LINES = 3
_ALLOW = re.compile(r"allow\b[\s:,(\-\u2013\u2014]*+(?!(?-i:REASON)\W*$)(.*\w.*)", re.I)
_MEANT_TO_SUPPRESS = re.compile(r"(?:al+ow(?:s|ed)?|ignore|disable|skip|suppress|off|noqa)\b", re.I)


class Allowance(NamedTuple):
    line: int
    reason: str


def allowance_for(unit: Unit) -> Allowance | None:
    version = unit.version
    for allowance in allowances(version):
        owner = owners_of(version)[allowance.line - 1]
        below = _function_below(version, allowance.line)
        # Right above a method, the comment is that method's, and not also the file's.
        taken = below and not version.measurement.code_lines.count(1, allowance.line, below - 1)
        if (unit.function.start == below and unit.name) or (owner is unit.function and (unit.name or not taken)):
            return allowance
    return None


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


def _function_below(version: Version, line: int) -> int | None:
    """The first line of the function that a comment on a line of its own introduces."""
    measurement = version.measurement
    start = next((function.start for function in measurement.functions if function.start > line), None)
    if start is None or measurement.code_lines[line - 1]:
        return None
    if any(line < function.end < start for function in measurement.functions):
        return None
    # Decorators may come between: a few among comments, or any number in one run.
    between = measurement.code_lines[line : start - 1].lstrip(b"\0")
    return start if between.count(1) <= DECORATOR_LINES or 0 not in between else None
