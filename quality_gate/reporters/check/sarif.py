"""SARIF 2.1.0, within the rules of GitHub code scanning."""

import json
from typing import Any
from urllib.parse import quote

from quality_gate import __version__
from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import RULES, Check, Finding

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MOST_RESULTS = 25_000
"""GitHub rejects a file with more. Errors come first, so it is warnings that are cut."""

# Square brackets make a link in a message, and braces a placeholder.
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(check: Check) -> str:
    findings = check["findings"]
    # GitHub ignores SARIF's suppressions and would raise an alert for each, so they are told as notes.
    notes = [*check["notices"], *(f"{words.place(each)}: {words.suppression(each)}" for each in check["suppressed"])]
    if len(findings) > MOST_RESULTS:
        notes.append(f"Only the first {MOST_RESULTS:,} findings are listed.")
    notes += words.named_files(check, "left-out")
    unjudged = words.named_files(check, "not-judged")
    notifications = [{"level": "error", "message": _message(note)} for note in unjudged]
    notifications += [{"level": "note", "message": _message(note)} for note in notes]
    run = {
        "tool": {"driver": {"name": "quality-gate", "version": __version__, "rules": list(map(_rule, RULES.items()))}},
        "invocations": [{"executionSuccessful": not unjudged, "toolExecutionNotifications": notifications}],
        "results": list(map(_result, findings[:MOST_RESULTS])),
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(entry: tuple[str, str]) -> dict[str, Any]:
    name, meaning = entry
    return {
        "id": name,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": f"{meaning}."},
        "help": {"text": f"{meaning}. Each finding says what would pass. {words.HOW_TO_SUPPRESS}"},
        "properties": {"tags": ["maintainability"]},
    }


def _result(finding: Finding) -> dict[str, Any]:
    line = finding["changed_line"]
    place = {
        "artifactLocation": _file(finding["path"]),
        "region": {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 2},
    }
    related = [(finding["path"], step["lines"], step["text"]) for step in finding["plan"]]
    if copy := finding["copy"]:
        related.append((copy["original"]["path"], copy["original"]["lines"], "The original"))
    return {
        "ruleId": finding["rule"],
        "ruleIndex": list(RULES).index(finding["rule"]),
        "level": finding["level"],
        "message": _message(" ".join(words.with_advice(finding))),
        "locations": [{"physicalLocation": place}],
        "relatedLocations": [_related(number, *each) for number, each in enumerate(related, 1)],
        # GitHub's upload action adds `primaryLocationLineHash`, and warns of any other value under that name.
        "partialFingerprints": {"qualityGateKey/v1": finding["key"]},
    }


def _related(number: int, path: str, lines: tuple[int, int], text: str) -> dict[str, Any]:
    place = {"artifactLocation": _file(path), "region": {"startLine": lines[0], "endLine": lines[1]}}
    return {"id": number, "physicalLocation": place, "message": _message(text)}


def _file(path: str) -> dict[str, str]:
    return {"uri": quote(path, errors="surrogateescape")}


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_ESCAPES)}
