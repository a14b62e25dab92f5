"""The one way to a verdict, from a scope to a result."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from quality_gate.changes.versions import Measurer
from quality_gate.gate.judging import judge_scope
from quality_gate.gate.ledger import Ledger
from quality_gate.gate.scope import Scope, paths_in
from quality_gate.gate.setups import Setups, read_setups
from quality_gate.gate.unjudged_edits import unmatched_notices, unseen_notices
from quality_gate.git.branches import composed
from quality_gate.git.diffs import FileDiff
from quality_gate.git.repository import Repository
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.check import Check, CheckSummary, FileOutcome, Finding, Verdict
lazy from quality_gate.gate.advice import advise

_LOOSENED = (
    "The config, attributes or baseline that this change or its branch brings would let more pass, but a change "
    "cannot loosen its own gate, so the base's were used too. Merge those first, on their own."
)


def check_scope(
    repository: Repository,
    scope: Scope,
    warn_only: bool = False,
    tell_unseen: bool = True,
    measurer: Measurer | None = None,
    adviser: Callable[[list[Finding], Ledger], None] | None = None,
) -> Check:
    """Without `tell_unseen` there are no notices of what lies outside the scope, which saves looking there.

    A process that lives on brings its own `measurer`, and an `adviser` that puts the plans off until later.
    """
    setups = read_setups(repository, scope)
    measurer = measurer or Measurer(repository.objects, repository.common_folder)
    ledger = _judge(scope, setups, measurer)
    if scope.earlier and len(scope.diffs) == 1:
        _add_up_the_branch(scope, setups, measurer, ledger)
    notices = [*ledger.criteria.notices(), *setups.notices, *scope.notices, *ledger.notices]
    if tell_unseen:
        notices += unseen_notices(repository, scope, setups.own.selection, ledger.outcomes.values())
        notices += unmatched_notices(repository, scope, setups.own.settings)
    if ledger.findings:
        (adviser or advise)(ledger.findings, ledger)
    return _result(scope, ledger, notices, warn_only)


def verdict_of(files: Iterable[FileOutcome], findings: Iterable[Finding]) -> Verdict:
    if any(finding["level"] == "error" for finding in findings):
        return "fail"
    return "not-judged" if any(file["outcome"] == "not-judged" for file in files) else "pass"


def _judge(scope: Scope, setups: Setups, measurer: Measurer) -> Ledger:
    own = setups.own
    ledger = judge_scope(scope, own, own.selection, measurer)
    if setups.base:
        ledger.take_graver(judge_scope(scope, setups.base, own.selection, measurer), _LOOSENED)
    return ledger


def _add_up_the_branch(scope: Scope, setups: Setups, measurer: Measurer, ledger: Ledger) -> None:
    """Fails the step with which the branch as a whole begins to fail, so that CI finds nothing that no hook did.

    A step that puts a file back as it was at the fork passes, as CI will see no change there.
    """

    def judge_from_the_fork(diffs: Sequence[FileDiff], named: set[str]) -> Ledger:
        branch = copy(scope)
        branch.base, branch.diffs, branch.named, branch.unchanged = scope.fork, [list(diffs)], named, {}
        return _judge(branch, setups, measurer)

    notice = f"This branch's commits are judged together too, from {str(scope.fork)[:10]}, as they will be in CI."
    whole = composed(scope.earlier, scope.diffs[0])
    undone = ({finding["path"] for finding in ledger.findings} & paths_in(scope.diffs[0])) - paths_in(whole)
    if undone and verdict_of([], judge_from_the_fork(whole, set()).findings) == "pass":
        ledger.findings = [finding for finding in ledger.findings if finding["path"] not in undone]
    if setups.is_edited:
        ledger.take_graver(judge_from_the_fork(whole, set()), notice)
        return
    # The files that are edited again are few. The rest of the branch is read only if there is something to excuse.
    open_ones = set(filter(scope.covers, ledger.may_add_up))
    again = paths_in(scope.earlier) & {diff.old_path for diff in scope.diffs[0] if diff.path in open_ones}
    named = {diff.path for diff in scope.diffs[0] if diff.old_path in again}
    if named and ledger.graver_in(judge_from_the_fork([diff for diff in whole if diff.path in named], named)):
        now = judge_from_the_fork(whole, named)
        now.forget(judge_from_the_fork(scope.earlier, again))
        ledger.take_graver(now, notice)


def _result(scope: Scope, ledger: Ledger, notices: list[str], warn_only: bool) -> Check:
    findings = ledger.findings
    for finding in findings if warn_only else ():
        finding["level"] = "warning"
    findings.sort(key=lambda finding: (finding["level"], finding["path"], finding["line"], finding["message"]))
    errors = sum(finding["level"] == "error" for finding in findings)
    files = [ledger.outcomes[path] for path in sorted(ledger.outcomes)]
    judged = {file["path"] for file in files if file["outcome"] == "judged"}
    return Check(
        schema_version=SCHEMA_VERSION,
        verdict=verdict_of(files, findings),
        mode=scope.mode,
        base=scope.base,
        yardstick="built-in" if ledger.criteria.is_built_in else "baseline",
        notices=list(dict.fromkeys(notices)),
        summary=CheckSummary(
            files=len(judged),
            functions=sum(path in judged for path in ledger.functions),
            errors=errors,
            warnings=len(findings) - errors,
        ),
        findings=findings,
        suppressed=ledger.suppressed,
        files=files,
    )
