"""GitLab's Code Quality report."""

import json

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check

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
    return json.dumps(issues, indent=2) + "\n"
