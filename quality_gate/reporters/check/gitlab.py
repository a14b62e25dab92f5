"""GitLab's Code Quality report."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check, Outcome

_SEVERITIES = {"error": "major", "warning": "minor"}


def render(check: Check) -> str:
    issues = [
        {
            "description": printable(" ".join(words.with_advice(finding))),
            "check_name": finding["rule"],
            "fingerprint": finding["key"],
            "severity": _SEVERITIES[finding["level"]],
            "location": {"path": printable(finding["path"]), "lines": {"begin": finding["changed_line"]}},
        }
        for finding in check["findings"]
    ]
    issues += [*_files(check, "not-judged", "critical"), *_files(check, "left-out", "info")]
    return json.dumps(issues, indent=2) + "\n"


def _files(check: Check, kind: Outcome, severity: str) -> Iterator[dict[str, Any]]:
    """The report is a list of issues and nothing else, so there is one for each reason."""
    for reason, paths in words.by_reason(check, kind).items():
        text = printable(words.naming(kind, reason, paths))
        yield {
            "description": text,
            "check_name": kind,
            "fingerprint": blake2b(text.encode(), digest_size=16).hexdigest(),
            "severity": severity,
            "location": {"path": printable(paths[0]), "lines": {"begin": 1}},
        }
