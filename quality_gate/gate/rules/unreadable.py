"""The rules on a file as a whole: that it can be read, and that its suppressions are well formed."""

from quality_gate.changes.versions import Version
from quality_gate.gate import suppressions
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.ledger import Ledger, finding_of

_HEALTH = {"skipped": 0, "partial": 1, "analysed": 2}
_MADE_BY_A_TOOL = ("generated", "minified")


def judge_files(comparison: Comparison, ledger: Ledger) -> None:
    for before, after in comparison.files:
        if after and not (before and before.blob == after.blob):
            judge_file(before, after, ledger, changed=True)


def judge_file(before: Version | None, after: Version, ledger: Ledger, changed: bool) -> None:
    for number, (line, _) in enumerate(suppressions.malformed(after)):
        remedy = f"Write it as `{suppressions.FORM}`; the reason is required."
        what = "has a comment that suppresses nothing."
        ledger.keep(finding_of(after, None, "no-reason", what, remedy, str(number), line=line, changed_line=line), None)
    now = after.measurement
    if now.status == "analysed" or (now.left_out and (before is None or before.measurement.left_out)):
        return
    state = "is no longer judged" if now.left_out else "can be analysed only in part"
    if now.status == "skipped" and not now.left_out:
        state = "cannot be analysed"
    remedy = "Mend that, or leave the file out with `exclude`."
    if now.status == "partial":
        remedy = f"Mend that. If the code is valid, it is misread: add a comment `{suppressions.FORM}`."
    # Some valid code is misread, so a new file that is read in part is judged on that part.
    fails = changed and health(after) < (health(before) if before else 1) and now.reason not in _MADE_BY_A_TOOL
    finding = finding_of(after, None, "not-analysed", f"{state}: {now.reason}.", remedy)
    ledger.keep(finding, next(iter(suppressions.allowances(after)), None), lenient=not fails)


def health(version: Version | None) -> int:
    return _HEALTH[version.measurement.status] if version else 0
