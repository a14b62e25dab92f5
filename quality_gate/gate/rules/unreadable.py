"""The rules on a file as a whole: that it can be read, and that its suppressions are well formed."""

from collections import Counter

from quality_gate.changes.units import Texts
from quality_gate.changes.versions import Version
from quality_gate.collectors.files.blobs import OVER_THE_LIMITS
from quality_gate.gate import suppressions
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.ledger import Ledger, finding_of
from quality_gate.syntax.parsing import parse_file
lazy from quality_gate.syntax.reading.unread_lines import unread_lines

_HEALTH = {"skipped": 0, "partial": 1, "analysed": 2}
_EXCLUDE = "Mend that, or leave the file out with `exclude`, in a change of its own."
_ALLOW = f"Mend that. If the code is valid, it is misread: add a comment `{suppressions.FORM}`."


def judge_files(comparison: Comparison, ledger: Ledger) -> None:
    for before, after in comparison.files:
        if after and not (before and before.blob == after.blob):
            judge_file(before, after, ledger)


def judge_file(before: Version | None, after: Version, ledger: Ledger) -> None:
    """For a file that did not change, both sides are the same."""
    for number, (line, _) in enumerate(suppressions.malformed(after)):
        remedy = f"Write it as `{suppressions.FORM}`; the reason is required."
        what = "has a comment that suppresses nothing."
        ledger.keep(finding_of(after, None, "no-reason", what, remedy, str(number), line=line, changed_line=line), None)
    now = after.measurement
    if now.left_out and (before is None or before.measurement.left_out):
        return
    if now.status == "skipped":
        is_spoilt = now.reason != OVER_THE_LIMITS and (before is None or health(before) > health(after))
        _report(after, ledger, f"cannot be analysed: {now.reason}.", _EXCLUDE, now.reason, is_spoilt)
    elif before and before.measurement.reason == OVER_THE_LIMITS:
        reason = f"for its earlier version, {OVER_THE_LIMITS}"
        _report(
            after,
            ledger,
            f"cannot be compared: {reason}.",
            f"Run it again, or add a comment `{suppressions.FORM}`.",
            reason,
            False,
        )
    elif now.status == "partial":
        is_spoilt = health(before) > health(after)
        hidden = _what_it_hides(before, after, ledger.texts)
        what = f"can be analysed only in part: {now.reason}."
        _report(after, ledger, what, _ALLOW, hidden or (now.reason if is_spoilt else None), is_spoilt)


def health(version: Version | None) -> int:
    return _HEALTH[version.measurement.status] if version else 0


def _report(version: Version, ledger: Ledger, what: str, remedy: str, unjudged: str | None, is_spoilt: bool) -> None:
    """`unjudged` says why the change to the file could not be judged. It fails only if it made the file unreadable."""
    allowed = next(iter(suppressions.allowances(version)), None)
    ledger.keep(finding_of(version, None, "not-analysed", what, remedy), allowed, lenient=not is_spoilt)
    if unjudged and allowed:
        ledger.settle(version.path, "left-out", f"read only in part, as line {allowed.line} allows")
    elif unjudged:
        ledger.settle(version.path, "not-judged", unjudged)


def _what_it_hides(before: Version | None, after: Version, texts: Texts) -> str | None:
    """Grammars misread some valid code. That stops the verdict only if the change wrote some of what is hidden."""
    if before is after:
        return None
    if (parsed := parse_file(after.path, texts.content(after))) is None:
        return after.measurement.reason
    earlier = before and parse_file(before.path, texts.content(before))
    lines = unread_lines(parsed)
    written = Counter(lines.values()) - Counter(unread_lines(earlier).values() if earlier else ())
    line = next((number for number, code in lines.items() if code in written), None)
    return f"a syntax error hides the code of line {line}" if line else None
