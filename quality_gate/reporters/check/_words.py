"""The sentences of a check, the same in each format that has any."""

from quality_gate.reporters.wording import counted
from quality_gate.results.check import Check, Finding, Suppression

HOW_TO_SUPPRESS = "If it has to stay as it is, say why in a comment above it: `quality-gate: allow REASON`."


def outcome(check: Check) -> str:
    summary = check["summary"]
    counts = ((summary["errors"], "error"), (summary["warnings"], "warning"), (len(check["suppressed"]), "suppression"))
    found = ", ".join(counted(number, noun) for number, noun in counts if number) or "no findings"
    where = f"since {(check['base'] or 'the start')[:10]}" if check["mode"] == "range" else check["mode"]
    extent = f"{counted(summary['functions'], 'function')} judged in {counted(summary['files'], 'file')} ({where})"
    return f"Quality gate {'passed' if check['verdict'] == 'pass' else 'failed'}: {found}; {extent}."


def place(entry: Finding | Suppression) -> str:
    return f"{entry['path']}:{entry['line']}"


def with_advice(finding: Finding) -> list[str]:
    """The message and the plan, a line each."""
    return [finding["message"], *finding["advice"]]


def suppression(entry: Suppression) -> str:
    return f"{entry['function'] or 'this code'} is allowed: {entry['reason']}"
