"""Applies every rule to measured files."""

from collections.abc import Callable, Mapping, Sequence

from quality_gate.baseline.accepted import commit_accepted
from quality_gate.changes.earlier import EarlierVersions
from quality_gate.changes.matching import match_functions
from quality_gate.changes.units import Texts, Unit, units_of
from quality_gate.changes.versions import ChangedFile, Measurer, Version
from quality_gate.collectors.files.selection import Selection
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.criteria import Criteria
from quality_gate.gate.ledger import Ledger
from quality_gate.gate.outcomes import sort_files
from quality_gate.gate.rules.duplicates import judge_duplicates
from quality_gate.gate.rules.giants import is_long, judge_giants
from quality_gate.gate.rules.tangles import judge_against_baseline, judge_tangles, matters
from quality_gate.gate.rules.unreadable import judge_file, judge_files
from quality_gate.gate.scope import Scope, in_a_hook
from quality_gate.gate.setups import Setup
from quality_gate.git.changes import committed_files
from quality_gate.git.diffs import FileDiff
from quality_gate.paths import some_files
lazy from quality_gate.gate.rules.restorations import excuse_restored

_DOUBTED = (
    "Judged although a header says that it is generated, since the base does not: {}. "
    "For a new file that really is, add a line `PATH linguist-generated` to .gitattributes."
)
RULES: tuple[Callable[[Comparison, Ledger], None], ...] = (judge_files, judge_tangles, judge_giants, judge_duplicates)


def judge_scope(scope: Scope, setup: Setup, own: Selection, measurer: Measurer) -> Ledger:
    """Under one config and baseline. `own` is the selection by the change's own config and attributes."""
    criteria = Criteria.at(scope.base or scope.tip, setup.settings, setup.baseline, measurer)
    selection = setup.selection
    # Where no commit shows what the code was, a baseline of this repository does.
    is_first = bool(scope.base is None and setup.baseline and setup.baseline.about["commit"])
    unchanged = {diff.path: diff.blob for diff in scope.diffs[0] if diff.blob} if is_first else scope.unchanged
    first, *others = (sort_files(diffs, selection, own, measurer) for diffs in ([[]] if is_first else _to_read(scope)))
    ledger = judge_change(scope.base, first.files, criteria, selection, measurer, scope.covers, scope.fork)
    ledger.outcomes = first.outcomes | ledger.outcomes
    for other in others:
        ledger.keep_shared(
            judge_change(scope.base, other.files, criteria, selection, measurer, scope.covers, scope.fork)
        )
    if doubted := list(filter(scope.covers, first.doubted)):
        ledger.notices.append(_DOUBTED.format(some_files(doubted)))
    if unchanged:
        _judge_unchanged(unchanged, scope, selection, measurer, ledger)
    ledger.narrow_to(scope.covers)
    return ledger


def _to_read(scope: Scope) -> list[list[FileDiff]]:
    """Files that are not named can only excuse code in those that are, so without any they need not be read."""
    covered = [diff for diff in scope.diffs[0] if scope.covers(diff.path)]
    return scope.diffs if any(diff.blob for diff in covered) else [covered]


def judge_change(
    base: str | None,
    files: Sequence[ChangedFile],
    criteria: Criteria,
    selection: Selection,
    measurer: Measurer,
    covers: Callable[[str], bool] = lambda path: True,
    fork: str | None = None,
) -> Ledger:
    """`fork` is where the change's branch left the main line, if that is not `base`."""
    texts = Texts(measurer.read)
    matches = match_functions(files, texts, lambda unit: _is_notable(criteria, unit))
    ledger = Ledger(criteria, texts, EarlierVersions(measurer, base))
    ledger.functions += [unit.version.path for kind, _, unit in matches if kind != "same" and unit.name]
    comparison = Comparison(base, files, matches, criteria, selection, measurer, texts, covers)
    for rule in RULES:
        rule(comparison, ledger)
    if base and any(finding["level"] == "error" for finding in ledger.findings):
        excuse_restored(comparison, ledger, fork or base)
    ledger.may_add_up = {
        file.after.path for file in files if file.after and _is_doubtful(criteria, file.before, file.after)
    }
    for kind, old, unit in matches:
        if (kind != "same" or (old and old.version.path != unit.version.path)) and _is_notable(criteria, unit):
            ledger.may_add_up.add(unit.version.path)
    return ledger


def _is_notable(criteria: Criteria, unit: Unit) -> bool:
    return matters(criteria, unit) or is_long(criteria, unit)


def _is_doubtful(criteria: Criteria, before: Version | None, after: Version) -> bool:
    """Whether a rule could fail the file although no notable function changed."""
    policy, now = criteria.policy_for(after.path), after.measurement
    is_large = now.code_lines.count(1) > min(policy.class_lines, policy.file_lines)
    had_suppressions = bool(before and before.measurement.directives)
    return now.status != "analysed" or is_large or had_suppressions or policy.duplicate == "error"


def _judge_unchanged(
    blobs: Mapping[str, str], scope: Scope, selection: Selection, measurer: Measurer, ledger: Ledger
) -> None:
    if scope.base is None:
        ledger.notices.append("There is no earlier commit, so the code was held to what the baseline accepted.")
    ledger.earlier = EarlierVersions(measurer, scope.base, blobs)
    diffs = [FileDiff(path, blob, path, blob, None) for path, blob in blobs.items()]
    found = sort_files(diffs, selection, selection, measurer)
    # What was neither changed nor named by a person, and is not product code, is no part of this run.
    wanted = blobs.keys() if scope.base is None else set() if in_a_hook() else scope.named
    ledger.outcomes |= {
        path: file for path, file in found.outcomes.items() if file["outcome"] == "judged" or path in wanted
    }
    for version in (file.after for file in found.files if file.after):
        judge_file(version, version, ledger)
        for unit in units_of(version):
            if unit.name:
                ledger.functions.append(version.path)
            judge_against_baseline(unit, ledger)
    _excuse_what_was_unreadable(blobs, scope.base or scope.tip, measurer, ledger)


def _excuse_what_was_unreadable(blobs: Mapping[str, str], at: str | None, measurer: Measurer, ledger: Ledger) -> None:
    """A baseline accepts the code that it was made of, also what could not be read."""
    paths = [path for path, file in ledger.outcomes.items() if file["outcome"] == "not-judged" and path in blobs]
    if not (paths and at and (baseline := ledger.criteria.baseline)):
        return
    then = committed_files(measurer.objects, commit_accepted(baseline, measurer.objects, at), paths)
    for path in paths:
        if then.get(path) == blobs[path]:
            ledger.settle(path, "left-out", "unreadable, and as it was when the baseline was made")
