"""Applies every rule to measured files."""

from collections.abc import Callable, Sequence

from quality_gate.changes.matching import match_functions
from quality_gate.changes.units import Texts, units_of
from quality_gate.changes.versions import ChangedFile, Measurer, Version
from quality_gate.collectors.files.selection import Selection
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.criteria import Standard
from quality_gate.gate.ledger import Ledger
from quality_gate.gate.rules.duplicates import judge_duplicates
from quality_gate.gate.rules.giants import is_long, judge_giants
from quality_gate.gate.rules.tangles import judge_against_baseline, judge_tangles, matters
from quality_gate.gate.rules.unreadable import judge_file, judge_files

RULES: tuple[Callable[[Comparison, Ledger], None], ...] = (judge_files, judge_tangles, judge_giants, judge_duplicates)


def judge_change(
    base: str | None,
    files: Sequence[ChangedFile],
    standard: Standard,
    selection: Selection,
    measurer: Measurer,
    covers: Callable[[str], bool] = lambda path: True,
) -> Ledger:
    texts = Texts(measurer.read)
    matches = match_functions(files, texts, lambda unit: matters(standard, unit) or is_long(standard, unit))
    ledger = Ledger(standard, texts)
    ledger.functions += [unit.version.path for kind, _, unit in matches if kind != "same" and unit.name]
    comparison = Comparison(base, files, matches, standard, selection, measurer, texts, covers)
    for rule in RULES:
        rule(comparison, ledger)
    return ledger


def judge_unchanged(version: Version, ledger: Ledger) -> None:
    judge_file(version, version, ledger, changed=False)
    for unit in units_of(version):
        if unit.name:
            ledger.functions.append(version.path)
        judge_against_baseline(unit, ledger)
