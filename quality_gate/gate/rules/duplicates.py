"""The rule on code that a change copies."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress

from quality_gate.changes.units import Unit, units_of
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.gate import suppressions
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.ledger import Ledger, finding_of
from quality_gate.results.common import Place
from quality_gate.syntax.text import most_statements_on
lazy from quality_gate.copies.added_code import AddedCode
lazy from quality_gate.copies.comparing import Copy
lazy from quality_gate.copies.in_change import CopyFinder
lazy from quality_gate.copies.index import CopyIndex
lazy from quality_gate.storage.cache import Cache

TOKENS_A_STATEMENT = 3
"""A file is not searched if its edited functions have fewer for each statement of the smallest copy."""
_REMEDY = "Call the code that is there, or move what the two share into one function."


def judge_duplicates(comparison: Comparison, ledger: Ledger) -> None:
    if not (grown := _grown_files(comparison)):
        return
    added, measurer = AddedCode(comparison.files, comparison.texts), comparison.measurer
    if not (additions := added.additions(grown)):
        return
    with Cache(measurer.repository_folder) as cache:
        index = CopyIndex(measurer.objects, cache)
        finder = CopyFinder(added, comparison.selection, index)
        copies = finder.find(comparison.base, additions, lambda path: ledger.criteria.policy_for(path).copy_statements)
    if absent := [path for path in index.absent if not comparison.selection.why_left_out(path)]:
        ledger.notices.append(
            f"This partial clone lacks {len(absent):,} of the source files, such as {absent[0]}, so no copy of them "
            "can be found. Clone without `--filter` to search them too."
        )
    units = {file.after.path: units_of(file.after) for file in grown if file.after}
    seen: Counter[tuple[str, str | None]] = Counter()
    for copy in copies:
        path, name = copy.place["path"], copy.place["function"]
        _report(ledger, copy, next(unit for unit in units[path] if unit.name == name), seen[path, name])
        seen[path, name] += 1


def _grown_files(comparison: Comparison) -> list[ChangedFile]:
    """Those that may have gained a copy. Most changes are too small to."""
    edited: Counter[int] = Counter()
    for kind, _, unit in comparison.matches:
        if kind != "same":
            edited[unit.file] += int(unit.metrics["tokens"])
    wanted = {}
    for number, file in enumerate(comparison.files):
        if file.after and comparison.covers(file.after.path):
            policy = comparison.criteria.policy_for(file.after.path)
            if policy.duplicate != "off" and edited[number] >= TOKENS_A_STATEMENT * policy.copy_statements:
                wanted[file] = policy.copy_statements
    comparison.texts.load_versions(side for file in wanted for side in file if side)
    return [file for file, least in wanted.items() if _most_new_statements(comparison, file) >= least]


def _most_new_statements(comparison: Comparison, file: ChangedFile) -> int:
    old, new = (Counter(_code_lines(comparison, side)) for side in file)
    return sum(most_statements_on(line) * count for line, count in (new - old).items())


def _code_lines(comparison: Comparison, version: Version | None) -> Iterable[bytes]:
    if version is None:
        return ()
    data = comparison.texts.content(version)
    return compress(data.split(b"\n"), version.measurement.code_lines) if b"\n" in data else data.split(b"\r")


def _report(ledger: Ledger, copy: Copy, unit: Unit, number: int) -> None:
    policy, first = ledger.criteria.policy_for(unit.version.path), copy.place["lines"][0]
    how = "" if copy.is_exact else ", with names changed"
    what = f"has a copy of {_described(copy.original)}: {copy.statements} statements at lines {_span(copy.place)}{how}."
    details = {"line": first, "changed_line": first, "limit": policy.copy_statements}
    finding = finding_of(unit.version, unit, "duplicate", what, _REMEDY, str(number), **details)
    finding["copy"] = {"lines": copy.place["lines"], "statements": copy.statements, "original": copy.original}
    allowed = suppressions.allowance_for(unit) or suppressions.allowance_within(unit.version, *copy.place["lines"])
    ledger.keep(finding, allowed, lenient=policy.duplicate == "warning")


def _described(place: Place) -> str:
    return f"{place['path']}:{_span(place)}" + (f" ({place['function']})" if place["function"] else "")


def _span(place: Place) -> str:
    return "{}-{}".format(*place["lines"])
