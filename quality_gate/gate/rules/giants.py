"""The rule on the size of a function, a class or a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, Literal, NamedTuple

from quality_gate.changes.matching import Match
from quality_gate.changes.units import Unit, units_of
from quality_gate.changes.verdict import Metrics
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.gate import suppressions
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.criteria import Criteria
from quality_gate.gate.ledger import Ledger, Obstacle, finding_of

CLEAR_GROWTH = 0.25
"""Of the size up to which nothing of its kind is too large."""
_REMEDIES = {
    "function": "by moving its stages into functions of their own",
    "class": "by moving a group of its methods into a class of their own",
    "file": "by moving a group of its functions into a file of their own",
}


class _Size(NamedTuple):
    kind: Literal["function", "class", "file"]
    lines: int
    before: int
    """Its lines without what the change wrote. Code that was moved here or laid out anew counts as old."""
    floor: float
    limit: int

    @property
    def grew_clearly(self) -> bool:
        return self.lines - self.before >= CLEAR_GROWTH * self.floor

    @property
    def is_too_large(self) -> bool:
        return self.lines > self.limit and (self.before <= self.limit or self.grew_clearly)


def is_long(criteria: Criteria, unit: Unit) -> bool:
    return bool(unit.name) and unit.metrics["length"] > criteria.policy_for(unit.version.path).function_lines


def judge_giants(comparison: Comparison, ledger: Ledger) -> None:
    by_file = defaultdict(list)
    for match in comparison.matches:
        by_file[match.after.file].append(match)
    for number, matches in by_file.items():
        version = matches[0].after.version
        if comparison.covers(version.path) and ledger.criteria.policy_for(version.path).too_large != "off":
            _judge_file(ledger, comparison.files[number], version, matches)


def _judge_file(ledger: Ledger, file: ChangedFile, version: Version, matches: Sequence[Match]) -> None:
    """A file that is mostly one giant gets only that one's finding."""
    told = [*_judge_functions(ledger, matches), *_judge_classes(ledger, file.before, version, matches)]
    floor, lines = ledger.criteria.policy_for(version.path).file_lines, version.measurement.code_lines.count(1)
    if lines > floor and 2 * max(told, default=0) < lines:
        before = _lines_before(lines, matches, units_of(file.before), _code_lines(file.before))
        size = _Size("file", lines, before, floor, int(max(floor, ledger.criteria.far_beyond_files)))
        if size.is_too_large:
            _report(
                ledger,
                size,
                file.before,
                version,
                None,
                suppressions.allowance_for(matches[0].after),
                _first_edit(matches, 1),
            )


def _judge_functions(ledger: Ledger, matches: Sequence[Match]) -> Iterator[int]:
    """Yields the lines of each that is too large."""
    criteria = ledger.criteria
    for kind, old, unit in matches:
        if kind == "same" or not is_long(criteria, unit):
            continue
        size = _function_size(criteria, unit.version.path, unit.metrics, old.metrics if old else None)
        if size.is_too_large:
            what, remedy, details = _words(size)
            finding = finding_of(unit.version, unit, "too-large", what, remedy, **details)
            ledger.obstacles[finding["key"]] = _obstacle(criteria, unit, old)
            ledger.add(finding, unit, old, _is_mild(ledger, size, unit.version))
            yield size.lines


def _function_size(criteria: Criteria, path: str, now: Metrics, then: Metrics | None) -> _Size:
    lines = int(now["length"])
    before = _without_growth(lines, now["tokens"], then["tokens"], int(then["length"])) if then else 0
    return _Size("function", lines, before, criteria.policy_for(path).function_lines, criteria.most_lines(path, now))


def _obstacle(criteria: Criteria, unit: Unit, old: Unit | None) -> Obstacle:
    path, then = unit.version.path, old.metrics if old else None
    return Obstacle(
        unit,
        old,
        lambda metrics: not _function_size(criteria, path, metrics, then).is_too_large,
        lambda metrics: criteria.passes_as_new(path, metrics),
    )


def _judge_classes(ledger: Ledger, old: Version | None, version: Version, matches: Sequence[Match]) -> Iterator[int]:
    floor = ledger.criteria.policy_for(version.path).class_lines
    for name, first, last in version.measurement.classes:
        if (lines := _code_lines(version, first, last)) <= floor:
            continue
        own = [match for match in matches if match.after.name and first <= match.after.function.start <= last]
        earlier = next((span for other, *span in (old.measurement.classes if old else ()) if other == name), (1, 0))
        methods = [unit for unit in units_of(old) if unit.name and earlier[0] <= unit.function.start <= earlier[1]]
        before = _lines_before(lines, own, methods, _code_lines(old, *earlier))
        size = _Size("class", lines, before, floor, int(max(floor, ledger.criteria.far_beyond_files)))
        if size.is_too_large:
            allowed = suppressions.allowance_for_class(version, first, last)
            _report(ledger, size, old, version, (name, first), allowed, _first_edit(own, first))
            yield lines


def _lines_before(lines: int, matches: Sequence[Match], earlier: Iterable[Unit], earlier_lines: int) -> int:
    now = sum(match.after.metrics["tokens"] for match in matches)
    origins = {id(match.before.function): match.before for match in matches if match.before}
    then = max(sum(unit.metrics["tokens"] for unit in units) for units in (origins.values(), earlier))
    return _without_growth(lines, now, then, earlier_lines)


def _without_growth(lines: int, tokens: float, earlier_tokens: float, earlier_lines: int) -> int:
    """Growth is in tokens, which no formatter changes, and is never more than the lines show."""
    return max(earlier_lines, ceil(lines * earlier_tokens / tokens) if tokens else lines)


def _code_lines(version: Version | None, first: int = 1, last: int | None = None) -> int:
    return version.measurement.code_lines.count(1, first - 1, last) if version else 0


def _first_edit(matches: Sequence[Match], otherwise: int) -> int:
    return next((unit.function.start for kind, _, unit in matches if kind == "new" and unit.name), otherwise)


def _words(size: _Size) -> tuple[str, str, dict[str, Any]]:
    was = f"{size.before:,} -> " if size.before else ""
    what = f"is too large: {was}{size.lines:,} lines of code, where the limit for a {size.kind} is {size.limit:,}."
    most = size.limit if size.before <= size.limit else ceil(size.before + CLEAR_GROWTH * size.floor) - 1
    details = {"before": {"length": size.before} if size.before else None, "after": {"length": size.lines}}
    return what, f"Keep it within {most:,} lines, {_REMEDIES[size.kind]}.", {**details, "limit": size.limit}


def _is_mild(ledger: Ledger, size: _Size, version: Version) -> bool:
    """Only a change that itself wrote more than the limit fails. Data and declarations may well be long."""
    measurement = version.measurement
    is_mostly_data = size.kind != "function" and 2 * measurement.metrics["length_sum"] < measurement.metrics["sloc"]
    is_soft = ledger.criteria.policy_for(version.path).too_large == "warning"
    return is_soft or is_mostly_data or size.lines - size.before <= size.limit


def _report(
    ledger: Ledger,
    size: _Size,
    old: Version | None,
    version: Version,
    of_class: tuple[str, int] | None,
    allowed: suppressions.Allowance | None,
    changed_line: int,
) -> None:
    what, remedy, details = _words(size)
    name, line = of_class or ("", 1)
    then = ledger.when_allowed(old, allowed.reason) if allowed else None
    if allowed and then and _code_lines(version) - _code_lines(then) >= size.lines / suppressions.MOST_GROWTH:
        what += f" It has outgrown what the comment on line {allowed.line} accepted."
        remedy, allowed = f"{remedy} Or reword the comment's reason to accept it as it is now.", None
    finding = finding_of(
        version, None, "too-large", what, remedy, name, line=line, changed_line=changed_line, **details
    )
    if name:
        finding["message"] = f"The class {name} {what} {remedy}"
    ledger.keep(finding, allowed, _is_mild(ledger, size, version))
