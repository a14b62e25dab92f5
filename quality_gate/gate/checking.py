"""The one way to a verdict, from a scope to a result."""

from quality_gate.changes.versions import Measurer, Version, changed_files, require_content, sides_of
from quality_gate.collectors.files.blobs import Blob
from quality_gate.gate.advice import advise
from quality_gate.gate.criteria import Standard
from quality_gate.gate.judging import judge_change, judge_unchanged
from quality_gate.gate.ledger import Ledger
from quality_gate.gate.scope import Scope
from quality_gate.gate.sources import Sources, read_sources, require_sound_rules
from quality_gate.gate.unjudged_edits import left_out_notices, unseen_notices
from quality_gate.git.repository import Repository
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.check import Check, CheckSummary, Finding


def check_scope(repository: Repository, scope: Scope, warn_only: bool = False, tell_unseen: bool = True) -> Check:
    sources = read_sources(repository, scope)
    result = _check(repository, scope, sources, warn_only, tell_unseen)
    if result["verdict"] == "fail":
        return result
    require_sound_rules(repository, scope)
    if sources.without_config:
        until_now = _check(repository, scope, sources.without_config, warn_only, tell_unseen)
        return until_now if until_now["verdict"] == "fail" else result
    return result


def _check(repository: Repository, scope: Scope, sources: Sources, warn_only: bool, tell_unseen: bool) -> Check:
    selection, objects = sources.selection, repository.objects
    sides = [[sides_of(diff, selection) for diff in diffs] for diffs in scope.diffs]
    changed = [new for _, new in sides[0] if new and scope.covers(new.path)]
    unchanged = [Blob(path, blob, selection.forces(path)) for path, blob in scope.unchanged.items()]
    unchanged = [blob for blob in unchanged if not selection.why_left_out(blob.path)]
    sides = sides if changed else [[]]
    blobs = [*unchanged, *(blob for pairs in sides for pair in pairs for blob in pair if blob)]
    notices = sources.notices + (
        unseen_notices(repository, scope, selection, changed + unchanged) if tell_unseen else []
    )
    measurer = Measurer(objects, repository.common_folder)
    measured = measurer.measure(blobs)
    require_content(blobs, measured, objects)
    notices += scope.notices + left_out_notices(changed + unchanged, measured)
    standard = Standard(sources.settings.gate, sources.baseline)
    judge, *others = (
        judge_change(scope.base, changed_files(pairs, measured), standard, selection, measurer, scope.covers)
        for pairs in sides
    )
    judge.findings = _against_every_parent(judge.findings, [other.findings for other in others])
    for blob in unchanged:
        judge_unchanged(Version(blob.path, blob.id, measured[blob.key]), judge)
    return _result(
        scope, judge, [*standard.notices(), *judge.notices, *notices], len(changed) + len(unchanged), warn_only
    )


def _against_every_parent(findings: list[Finding], others: list[list[Finding]]) -> list[Finding]:
    """A merge answers only for what neither side brought, and as gravely as the mildest side has it."""
    for other in others:
        mild = {(each["path"], each["function"]): each for each in other if each["level"] == "warning"}
        grave = {(each["path"], each["function"]) for each in other if each["level"] == "error"}
        places = ((finding, (finding["path"], finding["function"])) for finding in findings)
        kept = (finding if place in grave else mild.get(place) for finding, place in places)
        findings = list({finding["key"]: finding for finding in kept if finding}.values())
    return findings


def _result(scope: Scope, judge: Ledger, notices: list[str], files: int, warn_only: bool) -> Check:
    findings = [finding for finding in judge.findings if scope.covers(finding["path"])]
    advise(findings, judge)
    for finding in findings if warn_only else ():
        finding["level"] = "warning"
    findings.sort(key=lambda finding: (finding["level"], finding["path"], finding["line"], finding["message"]))
    errors = sum(finding["level"] == "error" for finding in findings)
    functions = sum(map(scope.covers, judge.functions))
    return Check(
        schema_version=SCHEMA_VERSION,
        verdict="fail" if errors else "pass",
        mode=scope.mode,
        base=scope.base,
        yardstick="built-in" if judge.standard.is_built_in else "baseline",
        notices=notices,
        summary=CheckSummary(files=files, functions=functions, errors=errors, warnings=len(findings) - errors),
        findings=findings,
        suppressed=[entry for entry in judge.suppressed if scope.covers(entry["path"])],
    )
