"""The sentences of a check, the same in each format that has any."""

from quality_gate.languages import NOT_SOURCE
from quality_gate.reporters.wording import counted
from quality_gate.results.check import Check, Finding, Outcome, Suppression

HOW_TO_SUPPRESS = "If it has to stay as it is, say why in a comment above it: `quality-gate: allow REASON`."
HEADINGS: dict[Outcome, str] = {"not-judged": "Not judged", "left-out": "Left out"}
MOST_NAMED = 30
_VERDICTS = {"pass": "passed", "fail": "failed", "not-judged": "could not judge the change"}


def outcome(check: Check) -> str:
    return f"{headline(check)}: {tally(check)}"


def headline(check: Check) -> str:
    return f"Quality gate {_VERDICTS[check['verdict']]}"


def tally(check: Check) -> str:
    """What was found, and in how much code."""
    summary = check["summary"]
    counts = ((summary["errors"], "error"), (summary["warnings"], "warning"), (len(check["suppressed"]), "suppression"))
    found = ", ".join(counted(number, noun) for number, noun in counts if number) or "no findings"
    where = f"since {(check['base'] or 'the start')[:10]}" if check["mode"] == "range" else check["mode"]
    extent = f"{counted(summary['functions'], 'function')} judged in {counted(summary['files'], 'file')} ({where})"
    for kind, said in HEADINGS.items():
        if number := sum(file["outcome"] == kind for file in check["files"]):
            extent += f", {counted(number, 'file')} {said.lower()}"
    return f"{found}; {extent}."


def by_reason(check: Check, kind: Outcome) -> dict[str, list[str]]:
    """The source files that have this outcome. Other files are only counted."""
    paths: dict[str, list[str]] = {}
    for file in check["files"]:
        if file["outcome"] == kind and file["reason"] != NOT_SOURCE:
            paths.setdefault(file["reason"] or "", []).append(file["path"])
    return paths


def naming(kind: Outcome, reason: str, paths: list[str]) -> str:
    return f"{HEADINGS[kind]} ({reason}): {', '.join(paths)}"


def named_files(check: Check, kind: Outcome) -> list[str]:
    return [naming(kind, reason, _first_of(paths)) for reason, paths in by_reason(check, kind).items()]


def _first_of(paths: list[str]) -> list[str]:
    more = len(paths) - MOST_NAMED
    return [*paths[:MOST_NAMED], f"and {more:,} more, which --format json lists"] if more > 0 else paths


def place(entry: Finding | Suppression) -> str:
    return f"{entry['path']}:{entry['line']}"


def with_advice(finding: Finding) -> list[str]:
    """The message and the plan, a line each."""
    return [finding["message"], *finding["advice"]]


def suppression(entry: Suppression) -> str:
    return f"{entry['function'] or 'this code'} is allowed: {entry['reason']}"
